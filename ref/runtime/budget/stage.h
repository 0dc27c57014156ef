/* spec/upload.md 2.4: decoding an upload as a frugal loader does, one payload at a time. */
#ifndef MODREF_RUNTIME_BUDGET_STAGE_H
#define MODREF_RUNTIME_BUDGET_STAGE_H

#include "runtime/budget/upload.h"

struct staging {
    uint64_t payloads, bytes;
    uint64_t peak_bytes; /* the most that the job held beyond what it had before */
};

/* Decodes each payload whole, as it is stored, and frees it before the next. False after an error.
 */
bool stage_upload(struct staging *staging, const struct upload *upload);

#endif
