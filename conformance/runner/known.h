/* Lists of known failures: spec/schemas/known-failures.schema.json. */
#ifndef CONFORM_KNOWN_H
#define CONFORM_KNOWN_H

#include "suite.h"

void mark_known_failures(suite *s, const char *path);
text known_failures_of(const cJSON *report);

#endif
