/* The pass of json_parse over the text (spec/bem.md 3.1). */
#ifndef MODREF_CORE_JSON_PARSE_H
#define MODREF_CORE_JSON_PARSE_H

#include "core/json.h"

/* A tree that may still have repeated keys. A fault's message says what is wrong, but not yet
 * where. */
cJSON *json_read_text(struct arena *arena, const char *text, size_t size, int root_depth,
                      struct json_fault *fault);

#endif
