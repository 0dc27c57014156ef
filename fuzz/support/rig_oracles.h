/* What ref/rig promises of any model or motion that a reader accepts. */
#ifndef MODREF_FUZZ_RIG_ORACLES_H
#define MODREF_FUZZ_RIG_ORACLES_H

#include "rig/model.h"
#include "rig/motion.h"
#include "target.h"

void require_sound_model(const struct model *model);
void require_sound_motion(const struct motion *motion);

/* A refusal has a reason, every finding lies in the file, and memory is in proportion to it. */
void require_fair_reading(const struct job *job, bool accepted, size_t size);

#endif
