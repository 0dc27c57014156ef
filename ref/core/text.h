/* Strings, free of locale. Those made here are never NULL: a failed allocation fails the job and
 * gives "". */
#ifndef MODREF_CORE_TEXT_H
#define MODREF_CORE_TEXT_H

#include "core/arena.h"

#include <stdarg.h>

/* A growing string: struct text text = {.arena = arena}; */
struct text {
    struct arena *arena;
    char *bytes;
    size_t length, capacity;
};

void text_add(struct text *text, const char *format, ...) PRINTF_LIKE(2, 3);
void text_add_list(struct text *text, const char *format, va_list arguments) PRINTF_LIKE(2, 0);
void text_add_bytes(struct text *text, const void *bytes, size_t size);
const char *text_string(const struct text *text);

const char *format_string(struct arena *arena, const char *format, ...) PRINTF_LIKE(2, 3);
const char *copy_string(struct arena *arena, const char *string);
const char *copy_text(struct arena *arena, const char *bytes, size_t length);
const char *lower_case(struct arena *arena, const char *string); /* ASCII letters only */

static inline bool equal(const char *a, const char *b)
{
    return *a == *b && strcmp(a, b) == 0; /* most words differ at once, which saves the call */
}

static inline bool is_digit(char c)
{
    return c >= '0' && c <= '9';
}

static inline char to_lower(char c)
{
    return (char)(c >= 'A' && c <= 'Z' ? c - 'A' + 'a' : c);
}

bool equal_ignoring_case(const char *a, const char *b);
bool starts_with(const char *string, const char *prefix);
bool ends_with(const char *string, const char *suffix);
bool ends_with_ignoring_case(const char *string, const char *suffix);

/* The position of `word` in a NULL-ended list, or -1. */
int word_index(const char *word, const char *const *words);

void sort_strings(const char **strings, size_t count);

/* Reads decimal digits, saturating at UINT64_MAX. Returns the first byte that is no digit. */
const char *scan_decimal(const char *text, uint64_t *value);

/* Reads a number in JSON's grammar. Returns its length, or 0. The value may be infinite. */
size_t scan_number(const char *text, size_t size, double *value);

/* The length of the well-formed UTF-8 sequence that starts `bytes`, or 0. */
size_t utf8_decode(const char *bytes, size_t size, uint32_t *code_point);
/* Writes 1 to 4 bytes, and gives their count. */
size_t utf8_encode(char *bytes, uint32_t code_point);
/* Whether all is well formed, up to `size` or a NUL. */
bool is_utf8(const char *bytes, size_t size);

/* The length of a leading byte-order mark: 3 or 0. */
size_t bom_length(const char *bytes, size_t size);

/* For messages, and valid to the end of the enclosing block: "4,210" and "1.5 MiB". */
enum { NUMBER_SIZE = 32 };
#define grouped(number) format_grouped((char[NUMBER_SIZE]){0}, number)
#define size_text(bytes) format_size((char[NUMBER_SIZE]){0}, bytes)
const char *format_grouped(char *buffer, uint64_t number);
const char *format_size(char *buffer, uint64_t bytes);

/* Likewise, in place of printf's f and g, whose decimal point follows the host program's locale:
 * so many digits after the point (at most 17), or so many that count. */
enum { REAL_SIZE = 64 };
#define decimals(value, count) format_decimals((char[REAL_SIZE]){0}, value, count)
#define significant(value, count) format_significant((char[REAL_SIZE]){0}, value, count)
const char *format_decimals(char *buffer, double value, int count);
const char *format_significant(char *buffer, double value, int count);

#endif
