/* Scores what the implementation did in one trial. */
#ifndef CONFORM_JUDGE_H
#define CONFORM_JUDGE_H

#include "os.h"
#include "suite.h"

/* Sets the trial's outcome, and says in words what was expected and what came. */
void judge(const options *o, trial *t, const process *ran);

#endif
