/* BC7, in the order of its bits: mode, partition, rotation, selector, end points, parity bits,
 * indices. The tables are those of BPTC in the Khronos Data Format Specification. */
#include "texture/bc7.h"

enum { MAX_SUBSETS = 3 };

const struct bc7_mode BC7_MODES[8] = {
    {3, 4, 0, 0, 4, 0, PARITY_PER_END, 3, 0}, {2, 6, 0, 0, 6, 0, PARITY_PER_SUBSET, 3, 0},
    {3, 6, 0, 0, 5, 0, NO_PARITY, 2, 0},      {2, 6, 0, 0, 7, 0, PARITY_PER_END, 2, 0},
    {1, 0, 2, 1, 5, 6, NO_PARITY, 2, 3},      {1, 0, 2, 0, 7, 8, NO_PARITY, 2, 2},
    {1, 0, 0, 0, 7, 7, PARITY_PER_END, 4, 0}, {2, 6, 0, 0, 5, 5, PARITY_PER_END, 2, 0},
};

/* The subset of each pixel, lowest bits first: one bit each for two subsets, two for three. */
const uint16_t BC7_TWO_SUBSETS[64] = {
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
const uint8_t BC7_ANCHOR_SECOND_OF_TWO[64] = {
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
const uint8_t BC7_WEIGHTS[5][16] = {
    [2] = {0, 21, 43, 64},
    [3] = {0, 9, 18, 27, 37, 46, 55, 64},
    [4] = {0, 4, 9, 13, 17, 21, 26, 30, 34, 38, 43, 47, 51, 55, 60, 64},
};

/* The four channels of a colour, 16 bits each, so that one product weighs them all. */
typedef uint64_t lanes;
static const lanes EACH_LANE = 0x0001000100010001, ALPHA_LANE = 0xFFFF000000000000;

struct block {
    uint64_t low, high; /* the bits not yet taken */
    const struct bc7_mode *mode;
    unsigned partition;
    lanes ends[2 * MAX_SUBSETS];
};

static uint64_t take(struct block *block, unsigned count)
{
    if (count == 0)
        return 0;
    uint64_t value = block->low & (((uint64_t)1 << count) - 1);
    block->low = block->low >> count | block->high << (64 - count);
    block->high >>= count;
    return value;
}

static unsigned subset_of(const struct block *block, unsigned pixel)
{
    if (block->mode->subsets == 2)
        return (unsigned)BC7_TWO_SUBSETS[block->partition] >> pixel & 1;
    return block->mode->subsets == 3 ? THREE_SUBSETS[block->partition] >> 2 * pixel & 3 : 0;
}

/* widen_to_byte in each lane, after the parity bit if the mode has one. */
static lanes widen(const struct bc7_mode *mode, lanes values, unsigned bits, uint64_t parity)
{
    if (mode->parity != NO_PARITY) {
        values = values << 1 | parity * EACH_LANE;
        bits++;
    }
    values <<= 8 - bits;
    return (values | values >> bits) & 0xFF * EACH_LANE;
}

static void read_end_points(struct block *block)
{
    const struct bc7_mode *mode = block->mode;
    unsigned end_count = 2U * mode->subsets;
    lanes colours[2 * MAX_SUBSETS] = {0}, alphas[2 * MAX_SUBSETS];
    for (unsigned channel = 0; channel < ALPHA; channel++) {
        for (unsigned end = 0; end < end_count; end++)
            colours[end] |= take(block, mode->colour_bits) << 16 * channel;
    }
    for (unsigned end = 0; end < end_count; end++)
        alphas[end] = take(block, mode->alpha_bits) << 16 * ALPHA;
    uint64_t parity = 0;
    for (unsigned end = 0; end < end_count; end++) {
        if (mode->parity == PARITY_PER_END || (mode->parity == PARITY_PER_SUBSET && end % 2 == 0))
            parity = take(block, 1);
        lanes colour = widen(mode, colours[end], mode->colour_bits, parity);
        lanes alpha =
            mode->alpha_bits ? widen(mode, alphas[end], mode->alpha_bits, parity) : 255 * EACH_LANE;
        block->ends[end] = (colour & ~ALPHA_LANE) | (alpha & ALPHA_LANE);
    }
}

/* Puts back the top bit, a 0, that an anchor's index leaves out. */
static uint64_t complete_anchor(uint64_t indices, unsigned bits, unsigned anchor)
{
    uint64_t below = ((uint64_t)1 << (bits * anchor + bits - 1)) - 1;
    return (indices & below) | (indices & ~below) << 1;
}

/* Sixteen indices of `bits` each, that of pixel 0 lowest. */
static uint64_t read_indices(struct block *block, unsigned bits)
{
    unsigned subsets = block->mode->subsets, partition = block->partition;
    uint64_t indices = complete_anchor(take(block, BLOCK_PIXELS * bits - subsets), bits, 0);
    if (subsets == 2)
        return complete_anchor(indices, bits, BC7_ANCHOR_SECOND_OF_TWO[partition]);
    if (subsets == 3) {
        unsigned second = ANCHOR_SECOND_OF_THREE[partition],
                 third = ANCHOR_THIRD_OF_THREE[partition];
        indices = complete_anchor(indices, bits, MIN(second, third));
        return complete_anchor(indices, bits, MAX(second, third));
    }
    return indices;
}

/* ((64 - w) * from + w * to + 32) >> 6 in each lane, with the lanes then closed up to bytes. */
static uint32_t interpolate(lanes from, lanes to, unsigned weight)
{
    lanes mixed = (64 * from + 32 * EACH_LANE + weight * (to - from)) >> 6 & 0xFF * EACH_LANE;
    mixed = (mixed | mixed >> 8) & 0x0000FFFF0000FFFF;
    return (uint32_t)(mixed | mixed >> 16);
}

/* Reads one list of indices, and gives the colour that it selects for each pixel, red lowest. */
static void read_colours(struct block *block, unsigned bits, uint32_t colours[BLOCK_PIXELS])
{
    uint32_t palettes[MAX_SUBSETS][16];
    unsigned subsets = block->mode->subsets, index_count = 1U << bits;
    for (unsigned subset = 0; subset < subsets; subset++) {
        for (unsigned index = 0; index < index_count; index++) {
            palettes[subset][index] = interpolate(
                block->ends[2 * subset], block->ends[2 * subset + 1], BC7_WEIGHTS[bits][index]);
        }
    }
    uint64_t indices = read_indices(block, bits);
    for (unsigned i = 0; i < BLOCK_PIXELS; i++)
        colours[i] = palettes[subset_of(block, i)][indices >> bits * i & (index_count - 1)];
}

void decode_bc7(const uint8_t *block, struct rgba pixels[BLOCK_PIXELS])
{
    if (!bc7_has_mode(block)) {
        memset(pixels, 0, BLOCK_PIXELS * sizeof *pixels);
        return;
    }
    struct block bits = {.low = load_u64(block), .high = load_u64(block + 8), .mode = BC7_MODES};
    while (!take(&bits, 1))
        bits.mode++;
    const struct bc7_mode *mode = bits.mode;
    bits.partition = (unsigned)take(&bits, mode->partition_bits);
    unsigned rotation = (unsigned)take(&bits, mode->rotation_bits);
    uint64_t selector = take(&bits, mode->selector_bits);
    read_end_points(&bits);

    uint32_t colours[BLOCK_PIXELS], seconds[BLOCK_PIXELS];
    read_colours(&bits, mode->index_bits, colours);
    if (mode->second_index_bits) {
        /* The second list gives alpha or, with the selector, colour. A rotation then exchanges
         * alpha with the channel before its number. */
        read_colours(&bits, mode->second_index_bits, seconds);
        uint32_t from_second = selector ? 0x00FFFFFF : 0xFF000000;
        unsigned shift = 8 * (rotation ? rotation - 1 : ALPHA);
        for (unsigned i = 0; i < BLOCK_PIXELS; i++) {
            uint32_t colour = (colours[i] & ~from_second) | (seconds[i] & from_second);
            uint32_t difference = (colour >> shift ^ colour >> 24) & 0xFF;
            colours[i] = colour ^ difference << shift ^ difference << 24;
        }
    }
    for (unsigned i = 0; i < BLOCK_PIXELS; i++)
        store_u32((uint8_t *)&pixels[i], colours[i]);
}
