#include "compress.h"

#include "scratch.h"

#include <stdbool.h>
#include <string.h>

enum { LONGEST_PERIOD = 256, ZSTD_BLOCK = 128 * 1024 };
enum { SHORTEST_MATCH = 4, LONGEST_MATCH = 258, DEFLATE_WINDOW = 32768, HASHES = 8191 };
enum { END_OF_BLOCK = 256 };
enum { BLOCK_RAW, BLOCK_RLE, BLOCK_COMPRESSED };

typedef struct {
    bytes *to;
    uint64_t pending;
    unsigned count;
} bit_writer;

static void put_bits(bit_writer *out, uint64_t value, unsigned count)
{
    out->pending |= value << out->count;
    for (out->count += count; out->count >= 8; out->count -= 8) {
        put_u8(out->to, out->pending);
        out->pending >>= 8;
    }
}

static void flush_bits(bit_writer *out)
{
    put_bits(out, 0, (8 - out->count) % 8);
}

static unsigned top_bit(size_t value)
{
    unsigned bit = 0;
    while (value >>= 1)
        bit++;
    return bit;
}

/* The least distance at which all `size` bytes repeat earlier ones, or 0. */
static size_t period_of(const uint8_t *data, size_t size, size_t history)
{
    for (size_t period = 1; period <= LONGEST_PERIOD && period <= history; period++)
        if (data[0] == *(data - period) && memcmp(data, data - period, size) == 0)
            return period;
    return 0;
}

/* RFC 8878 3.1.1.3: 256 raw literals, then one match for the rest. With each of the three codes
 * in RLE mode, the bit stream holds nothing but their extra bits. */
static void put_periodic_block(bytes *to, const uint8_t *data, size_t size, size_t period)
{
    size_t match = size - LONGEST_PERIOD - 3, offset = period + 3;
    put_u16(to, LONGEST_PERIOD << 4 | 0x4);
    put(to, data, LONGEST_PERIOD);
    put_u8(to, 1);
    put_u8(to, 0x54);
    put_u8(to, top_bit(LONGEST_PERIOD) + 19);
    put_u8(to, top_bit(offset));
    put_u8(to, top_bit(match) + 36);
    bit_writer out = {to, 0, 0};
    put_bits(&out, 0, top_bit(LONGEST_PERIOD));
    put_bits(&out, match - ((size_t)1 << top_bit(match)), top_bit(match));
    put_bits(&out, offset - ((size_t)1 << top_bit(offset)), top_bit(offset));
    put_bits(&out, 1, 1);
    flush_bits(&out);
}

static void put_block(bytes *to, const uint8_t *data, size_t size, bool last)
{
    bool uniform = !data || (size > 1 && period_of(data + 1, size - 1, 1));
    size_t period = uniform || size < (size_t)2 * LONGEST_PERIOD
                        ? 0
                        : period_of(data + LONGEST_PERIOD, size - LONGEST_PERIOD, LONGEST_PERIOD);
    if (uniform) {
        put_uint(to, size << 3 | BLOCK_RLE << 1 | last, 3);
        put_u8(to, data ? data[0] : 0);
    } else if (period) {
        bytes body = {0};
        put_periodic_block(&body, data, size, period);
        put_uint(to, body.size << 3 | BLOCK_COMPRESSED << 1 | last, 3);
        put(to, body.data, body.size);
    } else {
        put_uint(to, size << 3 | BLOCK_RAW << 1 | last, 3);
        put(to, data, size);
    }
}

void put_zstd_blocks(bytes *to, const bytes *content)
{
    size_t done = 0;
    do {
        size_t size = content->size - done < ZSTD_BLOCK ? content->size - done : ZSTD_BLOCK;
        put_block(to, content->data ? content->data + done : NULL, size,
                  done + size == content->size);
        done += size;
    } while (done < content->size);
}

static bytes frame_header(const bytes *content)
{
    bytes frame = {0};
    /* The magic number, a descriptor for a four-byte content size, and a 128 KiB window. */
    put_notation(&frame, "hex 28b52ffd 80 38");
    put_u32(&frame, content->size);
    return frame;
}

bytes zstd_frame(const bytes *content)
{
    bytes frame = frame_header(content);
    put_zstd_blocks(&frame, content);
    return frame;
}

/* A block of `count` like sequences: one literal or none, then a match. */
typedef struct {
    size_t count, literals, match, distance;
} run;

/* Records that are numbered in turn differ in one byte from the last, and from the 256th last. */
enum { RECORD = 16, SHORTEST_RUN = 131, MOST_SEQUENCES = 4095 };

static run run_at(const uint8_t *here, size_t history, size_t left)
{
    static const size_t distances[] = {(size_t)256 * RECORD, RECORD, 96};
    left = left < ZSTD_BLOCK ? left : ZSTD_BLOCK;
    for (size_t i = 0; i < COUNT_OF(distances); i++) {
        size_t distance = distances[i], length = 0, count = 0;
        if (distance > history)
            continue;
        const uint8_t *before = here - distance;
        if (memcmp(here, before, left) == 0)
            length = left;
        while (length < left && here[length] == before[length])
            length++;
        if (length >= SHORTEST_RUN)
            return (run){1, 0, length, distance};
        for (size_t at = 0; at + RECORD <= left && count < MOST_SEQUENCES; at += RECORD, count++)
            if (here[at] == before[at] || memcmp(here + at + 1, before + at + 1, RECORD - 1) != 0 ||
                (distance != RECORD && here[at] != here[0]))
                break;
        if (count * RECORD >= SHORTEST_RUN)
            return (run){count, 1, RECORD - 1, distance};
    }
    return (run){0};
}

/* As in put_periodic_block. An offset of 1 after a literal repeats the last distance. */
static void put_run(bytes *to, const uint8_t *here, run r, bool repeats_distance)
{
    bytes body = {0};
    size_t literals = r.count * r.literals, match = r.match - 3;
    size_t offset = repeats_distance && literals ? 1 : r.distance + 3;
    bool uniform = literals && r.distance != RECORD;
    put_u16(&body, literals << 4 | 0x4 | uniform);
    for (size_t i = 0; i < (uniform ? 1 : literals); i++)
        put_u8(&body, here[i * RECORD]);
    if (r.count >= 128)
        put_u8(&body, 128 + (r.count >> 8));
    put_u8(&body, r.count);
    put_u8(&body, 0x54);
    put_u8(&body, r.literals);
    put_u8(&body, top_bit(offset));
    put_u8(&body, literals ? match : top_bit(match) + 36);
    bit_writer out = {&body, 0, 0};
    for (size_t i = 0; i < r.count; i++) {
        if (!literals)
            put_bits(&out, match - ((size_t)1 << top_bit(match)), top_bit(match));
        put_bits(&out, offset - ((size_t)1 << top_bit(offset)), top_bit(offset));
    }
    put_bits(&out, 1, 1);
    flush_bits(&out);
    put_uint(to, body.size << 3 | BLOCK_COMPRESSED << 1, 3);
    put(to, body.data, body.size);
}

bytes zstd_frame_of_runs(const bytes *content)
{
    bytes frame = frame_header(content);
    size_t done = 0, distance = 0;
    /* The last byte is left for the last block. */
    for (size_t at = 0; at + 1 < content->size;) {
        run r = run_at(content->data + at, at, content->size - 1 - at);
        if (at > done && (r.count || at + 1 - done == ZSTD_BLOCK)) {
            put_block(&frame, content->data + done, at - done, false);
            done = at;
        }
        if (r.count == 0) {
            at++;
            continue;
        }
        put_run(&frame, content->data + at, r, r.distance == distance);
        distance = r.distance;
        done = at += r.count * (r.literals + r.match);
    }
    put_block(&frame, content->data + done, content->size - done, true);
    return frame;
}

/* Huffman codes go in from their top bit. */
static void put_code(bit_writer *out, unsigned code, unsigned length)
{
    while (length-- > 0)
        put_bits(out, code >> length & 1, 1);
}

static void put_symbol(bit_writer *out, unsigned symbol)
{
    if (symbol < 144)
        put_code(out, 0x30 + symbol, 8);
    else if (symbol < 256)
        put_code(out, 0x100 + symbol, 9);
    else if (symbol < 280)
        put_code(out, symbol - 256, 7);
    else
        put_code(out, 0xc0 + symbol - 280, 8);
}

static unsigned bits_to_drop(size_t value, size_t bound)
{
    unsigned dropped = 0;
    while (value >> dropped >= bound)
        dropped++;
    return dropped;
}

/* RFC 1951 3.2.5: a code for the top bits of each number, then the others as they are. */
static void put_match(bit_writer *out, size_t length, size_t distance)
{
    size_t rest = length - 3;
    unsigned extra = length == LONGEST_MATCH ? 0 : bits_to_drop(rest, 8);
    put_symbol(out, length == LONGEST_MATCH ? 285 : 257 + 4 * extra + (unsigned)(rest >> extra));
    put_bits(out, rest & ((1u << extra) - 1), extra);
    rest = distance - 1;
    extra = bits_to_drop(rest, 4);
    put_code(out, 2 * extra + (unsigned)(rest >> extra), 5);
    put_bits(out, rest & ((1u << extra) - 1), extra);
}

bytes deflate_stream(const bytes *content)
{
    bytes stream = {0};
    bit_writer out = {&stream, 0, 0};
    size_t *last_seen = scratch(HASHES * sizeof *last_seen);
    put_bits(&out, 3, 3); /* The final block, with the fixed codes */
    for (size_t at = 0; at < content->size;) {
        size_t left = content->size - at, length = 0, distance = 0;
        if (left >= SHORTEST_MATCH) {
            size_t *seen = &last_seen[get_uint(content, at, SHORTEST_MATCH) % HASHES];
            distance = at - *seen;
            *seen = at;
        }
        const uint8_t *here = content->data + at, *before = here - distance;
        if (distance > 0 && distance <= DEFLATE_WINDOW)
            while (length < left && length < LONGEST_MATCH && here[length] == before[length])
                length++;
        if (length >= SHORTEST_MATCH)
            put_match(&out, length, distance);
        else
            put_symbol(&out, *here);
        at += length >= SHORTEST_MATCH ? length : 1;
    }
    put_symbol(&out, END_OF_BLOCK);
    flush_bits(&out);
    return stream;
}
