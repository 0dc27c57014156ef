/* spec/upload.md 4.4: one compressed block to its 4 by 4 pixels, row by row. */
#ifndef MODREF_TEXTURE_BLOCKS_H
#define MODREF_TEXTURE_BLOCKS_H

#include "texture/image.h"

enum { BLOCK_EDGE = 4, BLOCK_PIXELS = 16 };

typedef void block_decoder(const uint8_t *block, struct rgba pixels[BLOCK_PIXELS]);

block_decoder decode_bc1, decode_bc3, decode_bc4, decode_bc5, decode_bc7;

/* A block without a mode decodes to transparent black. */
static inline bool bc7_has_mode(const uint8_t *block)
{
    return block[0] != 0;
}

#endif
