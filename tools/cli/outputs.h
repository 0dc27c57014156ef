/* The command's rules for what it writes. They hold for every file made with core/output.h by a job
 * that has the invocation's options, so a command needs no code for them.
 *
 * - Without --force, a file is replaced only by one of its own kind (output_kinds.h) or by the same
 *   bytes, and an input never is.
 * - What an earlier run left in the --out folder goes, whether or not this run writes anything.
 *   Nothing else there is touched.
 * - A signal that ends the process first removes all unfinished files (interrupt.h). */
#ifndef MODREF_CLI_OUTPUTS_H
#define MODREF_CLI_OUTPUTS_H

#include "cli/command.h"

/* Around a command's run. */
void outputs_begin(struct invocation *call);
void outputs_end(struct invocation *call);

/* Asked before any work, so that a slip in --report costs nothing. If not, it is a usage error. */
bool report_path_is_free(struct invocation *call, const char *path);

#endif
