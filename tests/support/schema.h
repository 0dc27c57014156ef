/* Holding JSON to the schemas of spec/schemas. */
#ifndef MODREF_TESTS_SCHEMA_H
#define MODREF_TESTS_SCHEMA_H

#include "support/support.h"

/* Reads spec/schemas/NAME.schema.json. */
const cJSON *read_schema(const char *name);

/* The first place where the value breaks the schema, in words, or NULL. It knows the keywords that
 * our schemas use, and fails the test on any other. */
const char *schema_fault(const cJSON *schema, const cJSON *value);
#define fits_schema(schema, value) (schema_fault(schema, value) == NULL)

/* The same, but an object may not have a member that its `properties` lack. */
const char *closed_schema_fault(const cJSON *schema, const cJSON *value);

#endif
