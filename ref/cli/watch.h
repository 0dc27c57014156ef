/* Waiting for the files of a scene to change. */
#ifndef MODREF_CLI_WATCH_H
#define MODREF_CLI_WATCH_H

#include "cli/command.h"

/* A number that changes with the name, size or date of any file that the flags lead to, other than
 * `output`. */
uint64_t inputs_stamp(const struct invocation *call, const char *output);

/* Returns once the stamp differs and has come to rest, so that a file is not read half saved. */
void wait_for_change(const struct invocation *call, const char *output, uint64_t stamp);

#endif
