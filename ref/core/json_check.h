/* The lexical pass of json_parse (spec/bem.md 3.1). */
#ifndef MODREF_CORE_JSON_CHECK_H
#define MODREF_CORE_JSON_CHECK_H

#include "core/json.h"

/* A number that is more than a few plain digits. cJSON would lose how it was written. */
struct spelled_number {
    size_t ordinal; /* among all numbers of the text */
    const char *text;
    size_t length;
    double value;
};

struct json_survey {
    LIST(struct spelled_number) spelled;
    size_t value_count;
};

/* A fault's message says what is wrong, but not yet where. */
bool json_check(struct arena *scratch, const char *text, size_t size, int root_depth,
                struct json_survey *survey, struct json_fault *fault);

#endif
