/* Generates the cases that are too large to ship. */
#ifndef CONFORM_LARGE_H
#define CONFORM_LARGE_H

#include "options.h"

/* Returns their allocated folder. */
char *generate_large_cases(const options *o);

#endif
