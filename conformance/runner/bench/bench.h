/* --bench: the workloads of bench/, through the protocol, against the reference. */
#ifndef CONFORM_BENCH_H
#define CONFORM_BENCH_H

#include "options.h"

/* Returns the exit status. */
int bench(const options *o);

#endif
