#include "scratch.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef union block {
    union block *older;
    max_align_t alignment;
} block;

enum { CHUNK = 32768, SMALL = 1024 };

static block *newest;
/* Small pieces are cut from a chunk, which no mark divides. */
static char *chunk;
static size_t chunk_left;
static char blamed[256] = "modref-cases";

static void *new_block(size_t size)
{
    block *fresh = calloc(1, sizeof *fresh + size);
    if (!fresh)
        die("out of memory");
    fresh->older = newest;
    newest = fresh;
    return fresh + 1;
}

void *scratch(size_t size)
{
    if (size > SMALL)
        return new_block(size);
    size += _Alignof(max_align_t) - size % _Alignof(max_align_t);
    if (size > chunk_left) {
        chunk = new_block(CHUNK);
        chunk_left = CHUNK;
    }
    chunk_left -= size;
    return chunk + chunk_left;
}

void *scratch_mark(void)
{
    chunk_left = 0;
    return newest;
}

void scratch_release(void *mark)
{
    chunk_left = 0;
    while (newest != mark) {
        block *older = newest->older;
        free(newest);
        newest = older;
    }
}

char *text_copy(const char *start, size_t length)
{
    return memcpy(scratch(length + 1), start, length);
}

char *text_vformat(const char *format, va_list arguments)
{
    va_list again;
    va_copy(again, arguments);
    size_t size = (size_t)vsnprintf(NULL, 0, format, again) + 1;
    va_end(again);
    char *text = scratch(size);
    vsnprintf(text, size, format, arguments);
    return text;
}

char *text_format(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    char *text = text_vformat(format, arguments);
    va_end(arguments);
    return text;
}

void blame(const char *place)
{
    snprintf(blamed, sizeof blamed, "%s", place);
}

const char *blamed_place(void)
{
    return blamed;
}

void die(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    fprintf(stderr, "%s: ", blamed);
    vfprintf(stderr, format, arguments);
    fputc('\n', stderr);
    va_end(arguments);
    exit(3);
}
