#include "text.h"

#include <stdarg.h>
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

void text_put_printable(text *to, const char *string, size_t limit)
{
    for (size_t i = 0; string[i]; i++) {
        unsigned char byte = (unsigned char)string[i];
        if (i == limit) {
            text_put(to, "...");
            return;
        }
        text_printf(to, byte >= ' ' && byte <= '~' ? "%c" : "\\x%02x", byte);
    }
}

const char *text_of(const text *from)
{
    return from->data ? from->data : "";
}

bool same(const char *a, const char *b)
{
    return strcmp(a, b) == 0;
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

bool read_file(const char *path, text *content)
{
    FILE *file = fopen(path, "rb");
    if (!file)
        return false;
    char chunk[16384];
    for (size_t size; (size = fread(chunk, 1, sizeof chunk, file));)
        text_add(content, chunk, size);
    bool whole = !ferror(file);
    fclose(file);
    return whole;
}

bool write_file(const char *path, const char *content)
{
    FILE *file = fopen(path, "wb");
    if (!file)
        return false;
    bool written = fputs(content, file) >= 0;
    return fclose(file) == 0 && written;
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
