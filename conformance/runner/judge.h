/* Scores what the implementation did in one trial. */
#ifndef CONFORM_JUDGE_H
#define CONFORM_JUDGE_H

#include "ask.h"
#include "suite.h"

/* Sets the trial's outcome, and says in words what was expected, what came, and how they differ. */
void judge(const options *o, trial *t, const reply *given);

#endif
