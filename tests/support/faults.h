#ifndef MODREF_TESTS_FAULTS_H
#define MODREF_TESTS_FAULTS_H

#include "core/job.h"

/* Runs an operation once as it is, then once more for each of its allocations, file reads and file
 * writes, with that one failing. Each such run must end unjudged, with a message and no leak.
 * `options` may be NULL. Returns the verdict of the first run. Keep the input small. */
modref_verdict replay_faults(const modref_options *options,
                             void (*operation)(struct job *job, const void *user),
                             const void *user);

#endif
