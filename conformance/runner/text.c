#include "text.h"

#include <stdarg.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static char *extend(text *to, size_t more)
{
    if (!to->data || to->size + more >= to->capacity) {
        to->capacity = to->size * 2 + more + 64;
        to->data = allocated(realloc(to->data, to->capacity));
    }
    to->size += more;
    to->data[to->size] = '\0';
    return to->data + to->size - more;
}

void text_add(text *to, const char *data, size_t size)
{
    memcpy(extend(to, size), data, size);
}

void text_put(text *to, const char *string)
{
    text_add(to, string, strlen(string));
}

void text_printf(text *to, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    size_t size = (size_t)vsnprintf(NULL, 0, format, arguments);
    va_end(arguments);
    va_start(arguments, format);
    vsnprintf(extend(to, size), size + 1, format, arguments);
    va_end(arguments);
}

void text_drop_start(text *from, size_t size)
{
    if (size == 0)
        return;
    from->size -= size;
    memmove(from->data, from->data + size, from->size + 1);
}

/* The length of the UTF-8 character that stands here. 0 if there is none, or if it is a control
 * that could move the cursor or turn the direction of a line. */
static size_t printable_length(const unsigned char *at)
{
    static const uint32_t lowest[] = {0, ' ', 0xA0, 0x800, 0x10000};
    size_t length = *at < 0x80 ? 1 : *at < 0xC0 ? 0 : *at < 0xE0 ? 2 : *at < 0xF0 ? 3 : 4;
    uint32_t code = length == 1 ? *at : *at & (0xFFu >> length);
    for (size_t i = 1; i < length; i++) {
        if ((at[i] & 0xC0) != 0x80)
            return 0;
        code = code << 6 | (at[i] & 0x3Fu);
    }
    bool no_character = code < lowest[length] || code > 0x10FFFF ||
                        (code >= 0xD800 && code <= 0xDFFF) || code == 0xFFFE || code == 0xFFFF;
    bool control =
        code == 0x7F || (code >= 0x2028 && code <= 0x202E) || (code >= 0x2066 && code <= 0x2069);
    return no_character || control ? 0 : length;
}

void text_put_printable(text *to, const char *string, size_t limit)
{
    for (size_t i = 0, length; string[i]; i += length ? length : 1) {
        if (i >= limit) {
            text_put(to, "...");
            return;
        }
        length = printable_length((const unsigned char *)string + i);
        if (length)
            text_add(to, string + i, length);
        else
            text_printf(to, "\\x%02x", (unsigned char)string[i]);
    }
}

void text_put_lines(text *to, const char *lines, const char *separator)
{
    text line = {0};
    for (bool more = true; more;) {
        size_t length = strcspn(lines, "\n");
        line.size = 0;
        text_add(&line, lines, length - (length > 0 && lines[length - 1] == '\r'));
        for (char *tab = line.data; (tab = strchr(tab, '\t'));)
            *tab = ' ';
        text_put_printable(to, line.data, SIZE_MAX);
        more = lines[length] != '\0';
        text_put(to, more ? separator : "");
        lines += length + 1;
    }
    free(line.data);
}

void text_put_markup(text *to, const char *string)
{
    text printable = {0};
    text_put_lines(&printable, string, "\n");
    for (const char *at = printable.data; *at; at++) {
        if (strchr("&<>\"", *at))
            text_printf(to, "&#%d;", *at);
        else
            text_add(to, at, 1);
    }
    free(printable.data);
}

const char *text_of(const text *from)
{
    return from->data ? from->data : "";
}

bool same(const char *a, const char *b)
{
    return strcmp(a, b) == 0;
}

bool next_in_comma_list(const char **list, text *item)
{
    if (!*list)
        return false;
    size_t length = strcspn(*list, ",");
    item->size = 0;
    text_add(item, *list, length);
    *list = (*list)[length] ? *list + length + 1 : NULL;
    return true;
}

bool in_comma_list(const char *item, const char *list)
{
    for (;; list++) {
        size_t length = strcspn(list, ",");
        if (length == strlen(item) && memcmp(list, item, length) == 0)
            return true;
        list += length;
        if (!*list)
            return false;
    }
}

void *allocated(void *memory)
{
    if (!memory)
        give_up("out of memory");
    return memory;
}

void give_up(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    fputs("modref-conform: ", stderr);
    vfprintf(stderr, format, arguments);
    fputc('\n', stderr);
    va_end(arguments);
    exit(EXIT_CANNOT_JUDGE);
}
