#ifndef MODREF_CLI_PARALLEL_H
#define MODREF_CLI_PARALLEL_H

#include "cli/command.h"

extern const struct flag JOBS_FLAGS[]; /* --jobs */

/* Runs work(user, i) for each i below count, on the threads that --jobs allows, and
 * finish(user, i) in order, one at a time, so that output does not depend on timing. */
void run_in_parallel(struct invocation *call, size_t count, void (*work)(void *user, size_t index),
                     void (*finish)(void *user, size_t index), void *user);

#endif
