/* --explore: differential fuzzing of an implementation against the reference. */
#ifndef CONFORM_EXPLORE_H
#define CONFORM_EXPLORE_H

#include "options.h"

/* Returns the exit status. */
int explore(const options *o);

#endif
