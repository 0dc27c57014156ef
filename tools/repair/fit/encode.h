/* From pixels to the formats that need no library: the reverse of spec/upload.md 4.4. */
#ifndef MODREF_REPAIR_FIT_ENCODE_H
#define MODREF_REPAIR_FIT_ENCODE_H

#include "texture/blocks.h"
#include "texture/texture.h"

typedef void block_encoder(const struct rgba pixels[BLOCK_PIXELS], uint8_t *block);

/* In BC1, a pixel whose alpha is below 128 becomes transparent black. */
block_encoder encode_bc1, encode_bc3, encode_bc4, encode_bc5, encode_bc7;

/* Writes texture_level_size() bytes of a BC format or R8, on as many threads as the job allows. */
void encode_image(struct job *job, const struct image *image, uint32_t format, uint8_t *bytes);

#endif
