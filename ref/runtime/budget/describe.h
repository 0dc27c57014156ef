/* Uploads as JSON (spec/schemas/budget.schema.json). Each function adds members to `object`. */
#ifndef MODREF_RUNTIME_BUDGET_DESCRIBE_H
#define MODREF_RUNTIME_BUDGET_DESCRIBE_H

#include "runtime/budget/worst.h"

/* spec/upload.md 2.6 */
#define POOL_BYTES (600 * MIB)

void describe_tally(cJSON *object, const struct tally *tally);
void describe_upload(cJSON *object, const struct upload *upload);

/* These two add the object "worst". The first is for a figure without a selection. */
void describe_worst_bytes(cJSON *object, uint64_t bytes, bool exact);
void describe_worst(cJSON *object, const struct worst_upload *worst);

#endif
