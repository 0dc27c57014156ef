/* Running modref-fbx, which lies beside the command. It gets one file as its standard input, and
 * writes to its standard output. */
#ifndef MODREF_IMPORT_CHILD_H
#define MODREF_IMPORT_CHILD_H

#include "core/text.h"

#define CHILD_NAME "modref-fbx"

/* Its exit statuses. It writes a GLB, a message, or nothing. */
enum { CHILD_CONVERTED = 0, CHILD_REFUSED = 20, CHILD_LACKED_MEMORY = 21 };

/* A child that waits, rather than works, is ended after this many times its processor time. */
enum { WAITING_FACTOR = 15 };

struct child_request {
    const char *input, *argument;
    uint32_t seconds; /* of processor time */
    uint64_t memory;  /* bytes; no more than that is taken of its output either */
};

struct child_outcome {
    enum { CHILD_IS_ABSENT, CHILD_NOT_STARTED, CHILD_EXITED, CHILD_CRASHED, CHILD_TIMED_OUT } end;
    uint32_t code; /* the system's error, the exit status, or the signal */
    struct text output;
};

/* The output's arena must be set. The child has ended when this returns. */
void run_child(struct child_outcome *outcome, const struct child_request *request);

#endif
