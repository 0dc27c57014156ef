/* A case of one lone actor, its baseline and a motion. */
#ifndef CONFORMANCE_TRIALS_H
#define CONFORMANCE_TRIALS_H

#include "animation/humanoid.h"
#include "builder/emit.h"

/* A figure without bones and a motion without tracks are left out of the case. */
typedef struct {
    figure mod, baseline;
    figure_motion motion;
} trial;

enum { TRIAL_FPS = 4, TRIAL_SIDES = 5 };

/* The humanoid against itself, with so many rings of vertices along each bone. */
trial walking_trial(unsigned rings);

/* The name and the rule are without "motion" before them. */
draft *begin_trial(const char *name, const char *verdict, const char *rule, const trial *t);
void add_trial(const char *name, const char *verdict, const char *rule, const trial *t,
               const char *steps);

#endif
