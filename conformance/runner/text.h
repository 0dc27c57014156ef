/* Strings, and giving up. */
#ifndef CONFORM_TEXT_H
#define CONFORM_TEXT_H

#include "core/basics.h"

enum { EXIT_CONFORMS, EXIT_UNEXPECTED_PASS, EXIT_FAILS, EXIT_CANNOT_JUDGE };

/* Starts as {0}. The owner frees `data`. */
typedef struct {
    char *data;
    size_t size, capacity;
} text;

void text_add(text *to, const char *data, size_t size);
void text_put(text *to, const char *string);
void text_printf(text *to, const char *format, ...) PRINTF_LIKE(2, 3);
void text_drop_start(text *from, size_t size);
/* Appends about `limit` bytes. A control, or a byte that is not UTF-8, is written as \xNN. */
void text_put_printable(text *to, const char *string, size_t limit);
/* The same for each line, with `separator` between them. */
void text_put_lines(text *to, const char *lines, const char *separator);
/* The same for XML and HTML. */
void text_put_markup(text *to, const char *string);
const char *text_of(const text *from);

bool same(const char *a, const char *b);
bool in_comma_list(const char *item, const char *list);
/* Takes the first item off the list, which becomes NULL after its last. */
bool next_in_comma_list(const char **list, text *item);

/* Passes an allocation through, or gives up if it failed. */
void *allocated(void *memory) __attribute__((returns_nonnull));
_Noreturn void give_up(const char *format, ...) PRINTF_LIKE(1, 2);

#endif
