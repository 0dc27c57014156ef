/* The tables of BC7 that an encoder needs too. */
#ifndef MODREF_TEXTURE_BC7_H
#define MODREF_TEXTURE_BC7_H

#include "texture/blocks.h"

enum { CHANNELS = 4, ALPHA = 3 };

enum bc7_parity { NO_PARITY, PARITY_PER_END, PARITY_PER_SUBSET };

struct bc7_mode {
    uint8_t subsets, partition_bits, rotation_bits, selector_bits, colour_bits, alpha_bits;
    uint8_t parity, index_bits, second_index_bits;
};

extern const struct bc7_mode BC7_MODES[8];
extern const uint16_t BC7_TWO_SUBSETS[64];
extern const uint8_t BC7_ANCHOR_SECOND_OF_TWO[64], BC7_WEIGHTS[5][16];

/* Repeats the top bits of a value of 4 to 8 bits down, to make eight. */
static inline unsigned widen_to_byte(unsigned value, unsigned bits)
{
    value <<= 8 - bits;
    return value | value >> bits;
}

#endif
