/* The faults of a baseline or a rig are not the mod's, so a job whose findings nobody sees reads
 * it.
 */
#ifndef MODREF_SCENE_QUIET_H
#define MODREF_SCENE_QUIET_H

#include "core/job.h"

/* It ends when the arena is cleared. NULL if the arena's job has failed. */
struct job *start_quiet_job(struct arena *arena);

/* What the quiet job has read may not be overwritten either, and its failure is the job's. `what`
 * starts the message. False if the job has failed. */
bool take_over_failure(struct job *job, const struct job *quiet, const char *what);

#endif
