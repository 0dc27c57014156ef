/* modref-conform as a function. */
#ifndef MODREF_FUZZ_RUNNER_EMBEDDED_H
#define MODREF_FUZZ_RUNNER_EMBEDDED_H

#include <stdio.h>

/* Gives the exit status. Both of its standard streams go to `terminal`. */
__attribute__((visibility("default"))) int run_embedded_runner(int count, char **words,
                                                               FILE *terminal);

#endif
