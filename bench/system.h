/* Every call of the benchmarks to the operating system. */
#ifndef MODREF_BENCH_SYSTEM_H
#define MODREF_BENCH_SYSTEM_H

#include "core/arena.h"

#define PEAK_MEMORY_FLAG "--peak-memory-of"

double thread_seconds(void);
double wall_seconds(void);
/* The CPU time of all threads, and of the commands that have ended. */
double process_seconds(void);
long process_number(void);

/* The processor, the system and the compiler, in one line. */
const char *describe_machine(struct arena *arena);

/* Runs a command, a NULL-ended list, without its output. Gives its exit status and its CPU time. */
int time_command(const char *const *command, double *seconds);

/* What the program does under PEAK_MEMORY_FLAG: runs a command, and writes its peak resident
 * bytes, as a uint64_t, to standard output. Returns the command's exit status. */
int report_peak_memory(char *const *command);

/* Runs a command that ends in report_peak_memory, and gives its exit status. */
int read_peak_memory(const char *const *command, uint64_t *bytes);

#endif
