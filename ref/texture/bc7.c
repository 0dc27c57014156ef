/* BC7, in the order of its bits: mode, partition, rotation, selector, end points, parity bits,
 * indices. The tables are those of BPTC in the Khronos Data Format Specification. */
#include "texture/blocks.h"

enum { CHANNELS = 4, ALPHA = 3, MAX_SUBSETS = 3 };

enum parity { NO_PARITY, PARITY_PER_END, PARITY_PER_SUBSET };

static const struct mode {
    uint8_t subsets, partition_bits, rotation_bits, selector_bits, colour_bits, alpha_bits;
    uint8_t parity, index_bits, second_index_bits;
} MODES[] = {
    {3, 4, 0, 0, 4, 0, PARITY_PER_END, 3, 0}, {2, 6, 0, 0, 6, 0, PARITY_PER_SUBSET, 3, 0},
    {3, 6, 0, 0, 5, 0, NO_PARITY, 2, 0},      {2, 6, 0, 0, 7, 0, PARITY_PER_END, 2, 0},
    {1, 0, 2, 1, 5, 6, NO_PARITY, 2, 3},      {1, 0, 2, 0, 7, 8, NO_PARITY, 2, 2},
    {1, 0, 0, 0, 7, 7, PARITY_PER_END, 4, 0}, {2, 6, 0, 0, 5, 5, PARITY_PER_END, 2, 0},
};

/* The subset of each pixel, lowest bits first: one bit each for two subsets, two for three. */
static const uint16_t TWO_SUBSETS[64] = {
    0xcccc, 0x8888, 0xeeee, 0xecc8, 0xc880, 0xfeec, 0xfec8, 0xec80, 0xc800, 0xffec, 0xfe80,
    0xe800, 0xffe8, 0xff00, 0xfff0, 0xf000, 0xf710, 0x008e, 0x7100, 0x08ce, 0x008c, 0x7310,
    0x3100, 0x8cce, 0x088c, 0x3110, 0x6666, 0x366c, 0x17e8, 0x0ff0, 0x718e, 0x399c, 0xaaaa,
    0xf0f0, 0x5a5a, 0x33cc, 0x3c3c, 0x55aa, 0x9696, 0xa55a, 0x73ce, 0x13c8, 0x324c, 0x3bdc,
    0x6996, 0xc33c, 0x9966, 0x0660, 0x0272, 0x04e4, 0x4e40, 0x2720, 0xc936, 0x936c, 0x39c6,
    0x639c, 0x9336, 0x9cc6, 0x817e, 0xe718, 0xccf0, 0x0fcc, 0x7744, 0xee22,
};
static const uint32_t THREE_SUBSETS[64] = {
    0xaa685050, 0x6a5a5040, 0x5a5a4200, 0x5450a0a8, 0xa5a50000, 0xa0a05050, 0x5555a0a0, 0x5a5a5050,
    0xaa550000, 0xaa555500, 0xaaaa5500, 0x90909090, 0x94949494, 0xa4a4a4a4, 0xa9a59450, 0x2a0a4250,
    0xa5945040, 0x0a425054, 0xa5a5a500, 0x55a0a0a0, 0xa8a85454, 0x6a6a4040, 0xa4a45000, 0x1a1a0500,
    0x0050a4a4, 0xaaa59090, 0x14696914, 0x69691400, 0xa08585a0, 0xaa821414, 0x50a4a450, 0x6a5a0200,
    0xa9a58000, 0x5090a0a8, 0xa8a09050, 0x24242424, 0x00aa5500, 0x24924924, 0x24499224, 0x50a50a50,
    0x500aa550, 0xaaaa4444, 0x66660000, 0xa5a0a5a0, 0x50a050a0, 0x69286928, 0x44aaaa44, 0x66666600,
    0xaa444444, 0x54a854a8, 0x95809580, 0x96969600, 0xa85454a8, 0x80959580, 0xaa141414, 0x96960000,
    0xaaaa1414, 0xa05050a0, 0xa0a5a5a0, 0x96000000, 0x40804080, 0xa9a8a9a8, 0xaaaaaa44, 0x2a4a5254,
};

/* A subset's anchor is the pixel whose index leaves out its top bit. Subset 0 has pixel 0. */
static const uint8_t ANCHOR_SECOND_OF_TWO[64] = {
    15, 15, 15, 15, 15, 15, 15, 15, 15, 15, 15, 15, 15, 15, 15, 15, 15, 2,  8, 2,  2, 8,
    8,  15, 2,  8,  2,  2,  8,  8,  2,  2,  15, 15, 6,  8,  2,  8,  15, 15, 2, 8,  2, 2,
    2,  15, 15, 6,  6,  2,  6,  8,  15, 15, 2,  2,  15, 15, 15, 15, 15, 2,  2, 15,
};
static const uint8_t ANCHOR_SECOND_OF_THREE[64] = {
    3,  3,  15, 15, 8, 3,  15, 15, 8,  8,  6, 6,  6, 5,  3, 3,  3,  3,  8,  15, 3,  3,
    6,  10, 5,  8,  8, 6,  8,  5,  15, 15, 8, 15, 3, 5,  6, 10, 8,  15, 15, 3,  15, 5,
    15, 15, 15, 15, 3, 15, 5,  5,  5,  8,  5, 10, 5, 10, 8, 13, 15, 12, 3,  3,
};
static const uint8_t ANCHOR_THIRD_OF_THREE[64] = {
    15, 8, 8, 3,  15, 15, 3,  8,  15, 15, 15, 15, 15, 15, 15, 8,  15, 8,  15, 3,  15, 8,
    15, 8, 3, 15, 6,  10, 15, 15, 10, 8,  15, 3,  15, 10, 10, 8,  9,  10, 6,  15, 8,  15,
    3,  6, 6, 8,  15, 3,  15, 15, 15, 15, 15, 15, 15, 15, 15, 15, 3,  15, 15, 8,
};

/* In 64ths, by the bits of an index and then by its value. */
static const uint8_t WEIGHTS[5][16] = {
    [2] = {0, 21, 43, 64},
    [3] = {0, 9, 18, 27, 37, 46, 55, 64},
    [4] = {0, 4, 9, 13, 17, 21, 26, 30, 34, 38, 43, 47, 51, 55, 60, 64},
};

struct block {
    uint64_t low, high; /* the bits not yet taken */
    const struct mode *mode;
    unsigned partition;
    unsigned ends[2 * MAX_SUBSETS][CHANNELS];
};

static unsigned take(struct block *block, unsigned count)
{
    if (count == 0)
        return 0;
    unsigned value = (unsigned)block->low & ((1U << count) - 1);
    block->low = block->low >> count | block->high << (64 - count);
    block->high >>= count;
    return value;
}

static unsigned subset_of(const struct block *block, unsigned pixel)
{
    if (block->mode->subsets == 2)
        return (unsigned)TWO_SUBSETS[block->partition] >> pixel & 1;
    return block->mode->subsets == 3 ? THREE_SUBSETS[block->partition] >> 2 * pixel & 3 : 0;
}

static unsigned anchor_mask(const struct block *block)
{
    unsigned partition = block->partition;
    if (block->mode->subsets == 2)
        return 1U | 1U << ANCHOR_SECOND_OF_TWO[partition];
    if (block->mode->subsets == 3)
        return 1U | 1U << ANCHOR_SECOND_OF_THREE[partition] |
               1U << ANCHOR_THIRD_OF_THREE[partition];
    return 1;
}

static unsigned channel_bits(const struct mode *mode, unsigned channel)
{
    return channel == ALPHA ? mode->alpha_bits : mode->colour_bits;
}

/* Appends the parity bit, if the mode has one, and repeats the top bits down to make eight. */
static unsigned widen(const struct mode *mode, unsigned channel, unsigned value, unsigned parity)
{
    unsigned bits = channel_bits(mode, channel);
    if (bits == 0)
        return 255;
    if (mode->parity != NO_PARITY) {
        value = value << 1 | parity;
        bits++;
    }
    value <<= 8 - bits;
    return value | value >> bits;
}

static void read_end_points(struct block *block)
{
    const struct mode *mode = block->mode;
    unsigned end_count = 2U * mode->subsets, parity = 0;
    for (unsigned channel = 0; channel < CHANNELS; channel++) {
        for (unsigned end = 0; end < end_count; end++)
            block->ends[end][channel] = take(block, channel_bits(mode, channel));
    }
    for (unsigned end = 0; end < end_count; end++) {
        if (mode->parity == PARITY_PER_END || (mode->parity == PARITY_PER_SUBSET && end % 2 == 0))
            parity = take(block, 1);
        for (unsigned channel = 0; channel < CHANNELS; channel++)
            block->ends[end][channel] = widen(mode, channel, block->ends[end][channel], parity);
    }
}

static void read_weights(struct block *block, unsigned bits, uint8_t weights[BLOCK_PIXELS])
{
    unsigned anchors = anchor_mask(block);
    for (unsigned i = 0; i < BLOCK_PIXELS; i++)
        weights[i] = WEIGHTS[bits][take(block, bits - (anchors >> i & 1))];
}

static struct rgba interpolate(const struct block *block, unsigned subset, unsigned colour_weight,
                               unsigned alpha_weight, unsigned rotation)
{
    const unsigned *from = block->ends[2 * subset], *to = block->ends[2 * subset + 1];
    uint8_t value[CHANNELS];
    for (unsigned channel = 0; channel < CHANNELS; channel++) {
        unsigned weight = channel == ALPHA ? alpha_weight : colour_weight;
        value[channel] =
            (uint8_t)(((64 - weight) * from[channel] + weight * to[channel] + 32) >> 6);
    }
    if (rotation) {
        uint8_t alpha = value[ALPHA];
        value[ALPHA] = value[rotation - 1];
        value[rotation - 1] = alpha;
    }
    return (struct rgba){value[0], value[1], value[2], value[ALPHA]};
}

void decode_bc7(const uint8_t *block, struct rgba pixels[BLOCK_PIXELS])
{
    if (!bc7_has_mode(block)) {
        memset(pixels, 0, BLOCK_PIXELS * sizeof *pixels);
        return;
    }
    struct block bits = {.low = load_u64(block), .high = load_u64(block + 8), .mode = MODES};
    while (!take(&bits, 1))
        bits.mode++;
    const struct mode *mode = bits.mode;
    bits.partition = take(&bits, mode->partition_bits);
    unsigned rotation = take(&bits, mode->rotation_bits);
    unsigned selector = take(&bits, mode->selector_bits);
    read_end_points(&bits);

    uint8_t weights[2][BLOCK_PIXELS];
    read_weights(&bits, mode->index_bits, weights[0]);
    const uint8_t *colour = weights[0], *alpha = weights[0];
    if (mode->second_index_bits) {
        read_weights(&bits, mode->second_index_bits, weights[1]);
        colour = weights[selector];
        alpha = weights[!selector];
    }
    for (unsigned i = 0; i < BLOCK_PIXELS; i++)
        pixels[i] = interpolate(&bits, subset_of(&bits, i), colour[i], alpha[i], rotation);
}
