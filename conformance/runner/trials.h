/* Runs the implementation on the chosen trials, several at once. */
#ifndef CONFORM_TRIALS_H
#define CONFORM_TRIALS_H

#include "suite.h"

void run_trials(const options *o, suite *s);

#endif
