/* Runs work on several threads, and tells how far it is. */
#ifndef CONFORM_JOBS_H
#define CONFORM_JOBS_H

#include "text.h"

/* Calls `work` once for each job from 0, all at once, and waits for them. */
void run_jobs(unsigned count, void (*work)(void *shared, unsigned job), void *shared);

/* Guards what the jobs share. */
void lock_jobs(void);
void unlock_jobs(void);

/* A line on standard error, at most every few seconds: it is meant for a log as much as for a
 * terminal. The caller holds the lock. */
void tell_progress(const char *format, ...) PRINTF_LIKE(1, 2);

#endif
