/* The runner's calls to the operating system: os_posix.c or os_windows.c. */
#ifndef CONFORM_OS_H
#define CONFORM_OS_H

#include "text.h"

enum { MAX_JOBS = 256, MAX_OUTPUT = 64 << 20 };

typedef struct {
    enum { EXITED, CRASHED, TIMED_OUT } ending;
    int status;               /* The exit status, or what caused the crash */
    text output, diagnostics; /* Each cut off at about MAX_OUTPUT */
} process;

/* Runs a shell command with no input, then ends whatever it left running. Each concurrent caller
 * has a `job` number of its own. */
process os_run(unsigned job, const char *command, double timeout_seconds);
/* Appends a word that the shell takes literally. `open_quote` is the quote that the command has
 * open at this point, or NUL. */
void os_put_quoted(text *command, const char *word, char open_quote);

/* The path of the job's temporary file, which is removed at exit. */
const char *os_temporary_file(unsigned job);
/* Both are allocated, and NULL for a path that does not exist. */
char *os_absolute_path(const char *path);
char *os_program_path(const char *invoked_as);
bool os_replace_file(const char *from, const char *to);

unsigned os_cores(void);
double os_seconds(void);

#endif
