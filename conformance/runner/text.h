/* Strings, small files, and giving up. */
#ifndef CONFORM_TEXT_H
#define CONFORM_TEXT_H

#include <stdbool.h>
#include <stddef.h>

#ifdef __MINGW32__
#define PRINTF_STYLE gnu_printf
#else
#define PRINTF_STYLE printf
#endif

#define PRINTF_LIKE(text, first) __attribute__((format(PRINTF_STYLE, text, first)))

enum { EXIT_CONFORMS, EXIT_UNEXPECTED_PASS, EXIT_FAILS, EXIT_CANNOT_JUDGE };

/* Starts as {0}. The owner frees `data`. */
typedef struct {
    char *data;
    size_t size, capacity;
} text;

void text_add(text *to, const char *data, size_t size);
void text_put(text *to, const char *string);
void text_printf(text *to, const char *format, ...) PRINTF_LIKE(2, 3);
/* Appends up to `limit` bytes as printable ASCII, writing any other byte as \xNN. */
void text_put_printable(text *to, const char *string, size_t limit);
const char *text_of(const text *from);

bool same(const char *a, const char *b);
bool in_comma_list(const char *item, const char *list);

bool read_file(const char *path, text *content);
bool write_file(const char *path, const char *content);

/* Passes an allocation through, or gives up if it failed. */
void *allocated(void *memory) __attribute__((returns_nonnull));
_Noreturn void give_up(const char *format, ...) PRINTF_LIKE(1, 2);

#endif
