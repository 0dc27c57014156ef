/* The runner's calls to the operating system: os_posix.c or os_windows.c. */
#ifndef CONFORM_OS_H
#define CONFORM_OS_H

#include "text.h"

enum { MAX_JOBS = 256, MAX_OUTPUT = 64 << 20 };

/* A running shell command. */
typedef struct child child;

typedef struct {
    enum { EXITED, CRASHED, TIMED_OUT } ending;
    int status;               /* The exit status, or what caused the crash */
    text output, diagnostics; /* The start of the one and the end of the other, up to MAX_OUTPUT */
} process;

/* Comes before any thread, child or temporary file. They are then cleared away at any end.
 * Temporary files go below `work`, or with NULL in the system's folder for them. */
void os_prepare(const char *work);

child *os_start(const char *command);
/* Does not wait for the child to read. */
void os_send(child *running, const char *input);
void os_close_input(child *running);
/* Adds to `seen` what the child prints within the wait, and says whether anything happened. */
bool os_collect(child *running, process *seen, int milliseconds);
bool os_has_ended(child *running);
/* Ends the child and all that it started, and frees it. One that still ran counts as timed out. */
void os_end(child *running, process *seen);

/* Appends a word that the shell takes literally. `open_quote` is the quote that the command has
 * open at this point, or NUL. */
void os_put_quoted(text *command, const char *word, char open_quote);

/* The absolute path of this run's own folder, which the first call makes. */
const char *os_temporary_folder(void);
/* True also if it was there. */
bool os_make_folder(const char *path);
/* Both are allocated, and NULL for a path that does not exist. */
char *os_absolute_path(const char *path);
char *os_program_path(const char *invoked_as);
bool os_replace_file(const char *from, const char *to);

unsigned os_cores(void);
double os_seconds(void);

/* What both systems do with a chunk that the child printed. */
static inline void keep_printed(process *seen, bool is_diagnostics, const char *chunk, size_t size)
{
    if (is_diagnostics && seen->diagnostics.size > MAX_OUTPUT)
        text_drop_start(&seen->diagnostics, MAX_OUTPUT / 2);
    if (is_diagnostics || seen->output.size < MAX_OUTPUT)
        text_add(is_diagnostics ? &seen->diagnostics : &seen->output, chunk, size);
}

#endif
