#include "emfx/cursor.h"

#include "core/text.h"

#include <libxml/encoding.h>
#include <limits.h>
#include <math.h>

bool stop(struct cursor *cursor, enum rule_id rule, size_t offset, const char *format, ...)
{
    if (reading(cursor)) {
        char message[FAILURE_SIZE];
        va_list arguments;
        va_start(arguments, format);
        vsnprintf(message, sizeof message, format, arguments);
        va_end(arguments);
        report(cursor->job, rule, at_offset(offset), "%s", message);
    }
    cursor->stopped = true;
    return false;
}

struct cursor cursor_at(const struct cursor *cursor, size_t offset)
{
    struct cursor other = *cursor;
    other.at = offset;
    return other;
}

/* emfx.md 1.1: no read goes past the end of the file. */
static const uint8_t *take(struct cursor *cursor, uint64_t size)
{
    size_t left = cursor->end - cursor->at;
    if (size > left) {
        stop(cursor, EMFX_TRUNCATED, cursor->at,
             "the file ends inside %s: %s bytes are needed and %s are left", cursor->inside,
             grouped(size), grouped(left));
    }
    if (!reading(cursor))
        return NULL;
    cursor->at += (size_t)size;
    return cursor->bytes + cursor->at - size;
}

void skip(struct cursor *cursor, uint64_t size)
{
    take(cursor, size);
}

static uint32_t read_unsigned(struct cursor *cursor, size_t size)
{
    const uint8_t *bytes = take(cursor, size);
    uint32_t value = 0;
    for (size_t i = 0; bytes && i < size; i++)
        value = value << 8 | bytes[cursor->big_endian ? i : size - 1 - i];
    return value;
}

uint8_t next_u8(struct cursor *cursor)
{
    return (uint8_t)read_unsigned(cursor, 1);
}

uint16_t next_u16(struct cursor *cursor)
{
    return (uint16_t)read_unsigned(cursor, 2);
}

uint32_t next_u32(struct cursor *cursor)
{
    return read_unsigned(cursor, 4);
}

float next_f32(struct cursor *cursor)
{
    return f32_from_bits(next_u32(cursor));
}

bool next_floats(struct cursor *cursor, float *values, size_t count)
{
    bool finite = true;
    for (size_t i = 0; i < count; i++) {
        values[i] = next_f32(cursor);
        finite = finite && isfinite(values[i]);
    }
    return finite;
}

bool next_widened(struct cursor *cursor, double *values, size_t count)
{
    bool finite = true;
    for (size_t i = 0; i < count; i++) {
        values[i] = next_f32(cursor);
        finite = finite && isfinite(values[i]);
    }
    return finite;
}

/* emfx.md 1.1: a count times the least size of one item does not exceed the bytes that follow
 * it. */
uint32_t next_count(struct cursor *cursor, uint64_t least_size, const char *things)
{
    size_t offset = cursor->at;
    uint32_t count = next_u32(cursor);
    size_t left = cursor->end - cursor->at;
    if (count * least_size <= left)
        return count;
    stop(cursor, EMFX_COUNT, offset, "%s claims %s %s, but only %s bytes of the file are left",
         cursor->inside, grouped(count), things, grouped(left));
    return 0;
}

/* emfx.md 1.2: a string is a count and that many bytes. Unless they are valid UTF-8, each stands
 * for the Unicode character of the same number. */
const char *next_string(struct cursor *cursor, struct arena *arena)
{
    uint32_t size = next_count(cursor, 1, "bytes of text");
    const uint8_t *bytes = take(cursor, size);
    if (bytes && is_utf8((const char *)bytes, size))
        return copy_text(arena, (const char *)bytes, size);
    int length = (int)MIN(size, INT_MAX / 2), room = 2 * length;
    unsigned char *text = bytes ? NEW(arena, unsigned char, (size_t)room + 1) : NULL;
    if (!text)
        return "";
    isolat1ToUTF8(text, &room, bytes, &length);
    return (const char *)text;
}

void skip_string(struct cursor *cursor)
{
    skip(cursor, next_count(cursor, 1, "bytes of text"));
}
