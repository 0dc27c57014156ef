/* Checked reads of a file in memory, in its byte order (spec/emfx.md 1.1).
 *
 * The first read past the end reports it and stops the cursor. Every later read gives zero, so a
 * parser reads a whole record and then asks `reading` once. */
#ifndef MODREF_EMFX_CURSOR_H
#define MODREF_EMFX_CURSOR_H

#include "core/findings.h"

struct cursor {
    struct job *job;
    const uint8_t *bytes; /* the outermost file, so that every offset is one that a user can find */
    size_t at, end;
    bool big_endian;
    bool stopped;
    const char *inside; /* for messages: "a mesh" */
};

static inline bool reading(const struct cursor *cursor)
{
    return !cursor->stopped && !cursor->job->failed;
}

/* Reports a fault after which the rest of the file cannot be trusted. Gives false. */
bool stop(struct cursor *cursor, enum rule_id rule, size_t offset, const char *format, ...)
    PRINTF_LIKE(4, 5);

/* A second cursor, for going back to bytes that the first has passed. */
struct cursor cursor_at(const struct cursor *cursor, size_t offset);

void skip(struct cursor *cursor, uint64_t size);
uint8_t next_u8(struct cursor *cursor);
uint16_t next_u16(struct cursor *cursor);
uint32_t next_u32(struct cursor *cursor);
float next_f32(struct cursor *cursor);
/* These give false if some number is not finite. */
bool next_floats(struct cursor *cursor, float *values, size_t count);
bool next_widened(struct cursor *cursor, double *values, size_t count);

/* Reads a u32 count of things that take at least `least_size` bytes each. A count that the rest of
 * the file cannot hold stops the cursor and gives 0, so it is safe to allocate for the result. */
uint32_t next_count(struct cursor *cursor, uint64_t least_size, const char *things);

/* As UTF-8; never NULL. */
const char *next_string(struct cursor *cursor, struct arena *arena);
void skip_string(struct cursor *cursor);

#endif
