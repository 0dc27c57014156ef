/* Compares an answer's result with the expected one. */
#ifndef CONFORM_MATCH_H
#define CONFORM_MATCH_H

#include "text.h"

#include <cJSON.h>

/* Objects match as subsets, arrays by length and order, numbers within the tolerance. A null also
 * matches an absent member. The first difference is described in `expected` and `got`. */
bool result_matches(const cJSON *wanted, const cJSON *given, double tolerance, text *expected,
                    text *got);

/* Appends a value as a short line of printable text. */
void put_json(text *to, const cJSON *value);

#endif
