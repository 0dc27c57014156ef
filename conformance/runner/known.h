/* Lists of known failures: spec/schemas/known-failures.schema.json. */
#ifndef CONFORM_KNOWN_H
#define CONFORM_KNOWN_H

#include "suite.h"

void mark_known_failures(suite *s, const char *path);
void put_known_failures(text *to, const suite *s);

#endif
