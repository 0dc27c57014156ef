/* The lines and words of a script, be it one of events (spec/runtime.md 8.5) or one of drivers
 * (spec/drivers.md 9.1).
 *
 *   struct script_reader reader;
 *   if (script_start(&reader, arena, path, text, size))
 *       while (script_next_line(&reader))
 *           switch (script_take_verb(&reader, VERBS)) ...
 */
#ifndef MODREF_RUNTIME_LOAD_SCRIPT_READER_H
#define MODREF_RUNTIME_LOAD_SCRIPT_READER_H

#include "core/job.h"

/* Its strings live as long as the arena. */
struct script_reader {
    uint32_t number;  /* of the line, from 1 */
    char *rest;       /* what has not been taken of the line, without blanks at either end */
    const char *verb; /* the line's first word in lower case, once it has been taken */
    char *next_line;
};

/* Skips a byte-order mark. False, with the job failed, if the bytes are not text. */
bool script_start(struct script_reader *reader, struct arena *arena, const char *path,
                  const char *text, size_t size);

/* Moves to the next line that is neither blank nor a comment. False at the end. */
bool script_next_line(struct script_reader *reader);

/* Cuts the next word off the line; "" at its end. */
char *script_take_word(struct script_reader *reader);

/* Takes a word in any letter case, and gives its position in a NULL-ended list, or -1. */
int script_take_verb(struct script_reader *reader, const char *const *verbs);

#endif
