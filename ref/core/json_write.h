/* Building JSON with cJSON. Each adder takes a key for an object, or NULL for an array, and does
 * nothing to a NULL parent, so a result is built without a check at every step. */
#ifndef MODREF_CORE_JSON_WRITE_H
#define MODREF_CORE_JSON_WRITE_H

#include "core/arena.h"

#include <cJSON.h>

/* Hands a tree to the arena. Returns it, or NULL if the job has no memory. */
cJSON *json_own(struct arena *arena, cJSON *tree);

cJSON *json_add(cJSON *parent, const char *key, cJSON *item);
cJSON *json_add_object(cJSON *parent, const char *key);
cJSON *json_add_array(cJSON *parent, const char *key);
void json_add_string(cJSON *parent, const char *key, const char *string); /* NULL gives null */
void json_add_bool(cJSON *parent, const char *key, bool value);
void json_add_count(cJSON *parent, const char *key, uint64_t count);
void json_add_number(cJSON *parent, const char *key, double value); /* not finite: null */
/* With the fewest digits that read back as the same f32. */
void json_add_f32(cJSON *parent, const char *key, float value);
void json_add_f32s(cJSON *parent, const char *key, const float *values, size_t count);
void json_add_sha256(cJSON *parent, const char *key, const void *bytes, size_t size);

/* A deep copy of parsed JSON, for printing: its numbers stay as they were written. */
cJSON *json_copy(const cJSON *parsed);

/* One line of valid UTF-8, whatever bytes the strings hold; NULL if the job has no memory. */
const char *json_print(struct arena *arena, const cJSON *json);
const char *json_print_indented(struct arena *arena, const cJSON *json);

#endif
