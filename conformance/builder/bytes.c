#include "bytes.h"

#include "scratch.h"
#include "words.h"

#include <sha2.h>
#include <stdlib.h>
#include <string.h>

void reserve(bytes *to, size_t more)
{
    if (to->size + more >= to->capacity) {
        to->capacity = to->size * 2 + more + 64;
        uint8_t *grown = scratch(to->capacity);
        if (to->size)
            memcpy(grown, to->data, to->size);
        to->data = grown;
    }
}

static uint8_t *extend(bytes *to, size_t more)
{
    reserve(to, more);
    to->size += more;
    to->data[to->size] = 0;
    return to->data + to->size - more;
}

void put(bytes *to, const void *data, size_t size)
{
    uint8_t *end = extend(to, size);
    if (data)
        memcpy(end, data, size);
}

void put_text(bytes *to, const char *text)
{
    put(to, text, strlen(text));
}

void put_zeros(bytes *to, size_t count)
{
    put(to, NULL, count);
}

void put_uint(bytes *to, uint64_t value, size_t width)
{
    uint8_t *end = extend(to, width);
    for (size_t i = 0; i < width; i++)
        end[i] = (uint8_t)(value >> 8 * i);
}

void put_u8(bytes *to, uint64_t value)
{
    put_uint(to, value, 1);
}

void put_u16(bytes *to, uint64_t value)
{
    put_uint(to, value, 2);
}

void put_u32(bytes *to, uint64_t value)
{
    put_uint(to, value, 4);
}

void put_u64(bytes *to, uint64_t value)
{
    put_uint(to, value, 8);
}

void put_f32(bytes *to, double value)
{
    float single = (float)value;
    uint32_t bits;
    memcpy(&bits, &single, sizeof bits);
    put_u32(to, bits);
}

static void put_repeated(bytes *to, const char *word, const char *star)
{
    bytes unit = {0};
    put_notation(&unit, text_copy(star + 2, strlen(star) - 3));
    size_t total = unit.size * (size_t)evaluate(text_copy(word, (size_t)(star - word)));
    if (total == 0)
        return;
    uint8_t *end = memcpy(extend(to, total), unit.data, unit.size);
    for (size_t done = unit.size; done < total; done *= 2)
        memcpy(end + done, end, done < total - done ? done : total - done);
}

static void put_sized(bytes *to, const char *notation)
{
    bytes content = {0};
    put_notation(&content, notation);
    put_u32(to, content.size);
    put(to, content.data, content.size);
}

/* chunk(TYPE VERSION BYTES), as in spec/emfx.md 1.4 */
static void put_chunk(bytes *to, const char *notation)
{
    bytes body = {0};
    put_u32(to, (uint64_t)evaluate(need_word(&notation)));
    uint64_t version = (uint64_t)evaluate(need_word(&notation));
    put_notation(&body, notation);
    put_u32(to, body.size);
    put_u32(to, version);
    put(to, body.data, body.size);
}

/* counted(COUNT BYTES) */
static void put_counted(bytes *to, const char *notation)
{
    bytes rest = {0};
    size_t count = (size_t)evaluate(need_word(&notation));
    put_notation(&rest, notation);
    reserve(to, count * (4 + rest.size));
    for (size_t i = 0; i < count; i++) {
        put_u32(to, i);
        put(to, rest.data, rest.size);
    }
}

/* at(OFFSET BYTES) */
static void put_over(bytes *to, const char *notation)
{
    bytes fresh = {0};
    size_t offset = (size_t)evaluate(need_word(&notation));
    put_notation(&fresh, notation);
    if (!fresh.data || !to->data || offset + fresh.size > to->size)
        die("at(%zu ...) is outside %zu bytes", offset, to->size);
    memcpy(to->data + offset, fresh.data, fresh.size);
}

static void put_hex(bytes *to, const char *digits)
{
    if (strlen(digits) % 2 || digits[strspn(digits, "0123456789abcdef")])
        die("'%s' is not hexadecimal bytes", digits);
    for (; *digits; digits += 2)
        put_u8(to, strtoul(text_copy(digits, 2), NULL, 16));
}

static void put_typed(bytes *to, const char *type, const char *word)
{
    if (same(type, "hex"))
        put_hex(to, word);
    else if (same(type, "zeros"))
        put_zeros(to, (size_t)evaluate(word));
    else if (same(type, "f32"))
        put_f32(to, real_number(word));
    else
        put_uint(to, (uint64_t)evaluate(word), (size_t)evaluate(type + 1) / 8);
}

void put_notation(bytes *to, const char *notation)
{
    const char *type = "u8";
    for (const char *word; (word = next_word(&notation));) {
        const char *star = strstr(word, "*(");
        if (word[0] == '"' || word[0] == '\'')
            put(to, word + 1, strlen(word) - 2);
        else if (starts_with(word, "sized("))
            put_sized(to, text_copy(word + 6, strlen(word) - 7));
        else if (starts_with(word, "chunk("))
            put_chunk(to, text_copy(word + 6, strlen(word) - 7));
        else if (starts_with(word, "counted("))
            put_counted(to, text_copy(word + 8, strlen(word) - 9));
        else if (starts_with(word, "at("))
            put_over(to, text_copy(word + 3, strlen(word) - 4));
        else if (star)
            put_repeated(to, word, star);
        else if (listed(word, "u8 u16 u32 u64 f32 hex zeros"))
            type = word;
        else
            put_typed(to, type, word);
    }
}

uint64_t get_uint(const bytes *from, size_t offset, size_t width)
{
    if (offset + width > from->size)
        die("offset %zu is past the end of %zu bytes", offset, from->size);
    uint64_t value = 0;
    for (size_t i = 0; i < width; i++)
        value |= from->data ? (uint64_t)from->data[offset + i] << 8 * i : 0;
    return value;
}

float get_f32(const bytes *from, size_t offset)
{
    uint32_t bits = (uint32_t)get_uint(from, offset, sizeof bits);
    float value;
    memcpy(&value, &bits, sizeof value);
    return value;
}

char *bytes_text(const bytes *from)
{
    return from->data ? (char *)from->data : scratch(1);
}

char *bytes_sha256(const bytes *from)
{
    return SHA256Data((const uint8_t *)bytes_text(from), from->size,
                      scratch(SHA256_DIGEST_STRING_LENGTH));
}
