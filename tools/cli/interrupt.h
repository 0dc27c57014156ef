/* Ctrl+C, SIGTERM, a closed terminal or a closed pipe: the unfinished files of every job are
 * removed, and the process then ends as it would have. These are `hold` and `release` of struct
 * output_guard. A signal that comes between them waits, so a job's files are put in place all or
 * none. */
#ifndef MODREF_CLI_INTERRUPT_H
#define MODREF_CLI_INTERRUPT_H

#include "core/job.h"

void hold_interrupts(void);
void release_interrupts(struct job *job);

#endif
