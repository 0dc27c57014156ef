#ifndef MODREF_TESTS_CONFORMANCE_SCHEMA_H
#define MODREF_TESTS_CONFORMANCE_SCHEMA_H

#include "support/support.h"

/* Reads spec/schemas/NAME.schema.json. */
const cJSON *conformance_schema(const char *name);
/* Knows the keywords that the suite's schemas use, and fails the test on any other. */
bool fits_schema(const cJSON *schema, const cJSON *value);

#endif
