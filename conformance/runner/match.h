/* Compares an answer's result with the expected one. */
#ifndef CONFORM_MATCH_H
#define CONFORM_MATCH_H

#include "json.h"

/* A field is named by the keys that lead to it, joined by dots: components.draws.count. A name may
 * leave out keys at its start, and then stands for every field that ends so. */
bool result_has_field(const cJSON *result, const char *name);

typedef struct {
    double tolerance;
    bool as_f32;       /* Numbers also match if they round to one f32 */
    const char *lacks; /* Comma-separated fields that are not compared, or NULL */
    /* The first difference is appended to these. */
    text *expected, *got, *symptom;
} comparison;

/* Objects match as subsets, arrays by length and order, numbers within the tolerance. A null also
 * matches an absent member. */
bool result_matches(const comparison *how, const cJSON *wanted, const cJSON *given);

#endif
