/* The builder's memory and its way of giving up. Nothing is freed piece by piece: what a source
 * case or a generator allocates, cJSON nodes included, is released when it is done. */
#ifndef CONFORMANCE_SCRATCH_H
#define CONFORMANCE_SCRATCH_H

#include <stdarg.h>
#include <stddef.h>

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))
#define PRINTF_LIKE(text, first) __attribute__((format(printf, text, first)))

/* Zero-filled. */
void *scratch(size_t size) __attribute__((returns_nonnull));
void *scratch_mark(void);
void scratch_release(void *mark);

char *text_copy(const char *start, size_t length);
char *text_format(const char *format, ...) PRINTF_LIKE(1, 2);
char *text_vformat(const char *format, va_list arguments) PRINTF_LIKE(1, 0);

/* Names the source line or case that die() blames. */
void blame(const char *place);
const char *blamed_place(void);
_Noreturn void die(const char *format, ...) PRINTF_LIKE(1, 2);

#endif
