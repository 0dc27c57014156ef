/* The largest items of an upload, and what would shrink each. */
#ifndef MODREF_RUNTIME_BUDGET_LARGEST_H
#define MODREF_RUNTIME_BUDGET_LARGEST_H

#include "runtime/budget/upload.h"

/* Adds the array "largest" to `object`. */
void describe_largest(cJSON *object, const struct upload *upload);

#endif
