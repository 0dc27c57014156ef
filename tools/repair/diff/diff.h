/* `diff`: what changed between two packages, or two X4 mods (docs/repair.md). */
#ifndef MODREF_REPAIR_DIFF_DIFF_H
#define MODREF_REPAIR_DIFF_DIFF_H

#include "api/api.h"

/* Fills the job's result (diff.schema.json). Each way in which players lose what they have saved
 * counts as a warning. An input that is not sound fails the job. `game` may be NULL. */
void diff_inputs(struct job *job, const modref_input *old, const modref_input *new,
                 const modref_game *game);

#endif
