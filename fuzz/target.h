/* What a fuzz target includes. targets/NAME.c defines fuzz_NAME, which takes any bytes and aborts
 * when an oracle fails. See docs/fuzzing.md. */
#ifndef MODREF_FUZZ_TARGET_H
#define MODREF_FUZZ_TARGET_H

#include "core/job.h"

#define ENTRY(name) void fuzz_##name(const uint8_t *data, size_t size);
#include "fuzz_targets.inc"
#undef ENTRY

#define FUZZ_REQUIRE(condition) ((condition) ? (void)0 : fuzz_fail(__FILE__, __LINE__, #condition))
_Noreturn void fuzz_fail(const char *file, int line, const char *condition);

/* Limits small enough to keep every execution short: job_start(&job, fuzz_options(), "fuzz"). */
const modref_options *fuzz_options(void);

/* Whether an input gets the oracles that are too costly for all: one in 16 does, by its hash. That
 * holds only while an engine searches and has set `fuzz_is_searching`. In a replay all do. */
bool fuzz_is_sampled(const uint8_t *data, size_t size);
extern bool fuzz_is_searching;

#endif
