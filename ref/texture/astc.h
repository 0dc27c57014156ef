/* ASTC through libastcenc. In a build without it, whatever needs it fails the job. */
#ifndef MODREF_TEXTURE_ASTC_H
#define MODREF_TEXTURE_ASTC_H

#include "texture/texture.h"

bool astc_is_built_in(void);

/* An encoder at the library's fast preset. Opening one is slow, so it serves many images. */
struct astc_encoder {
    struct astc_codec *codec;
    uint32_t format;
    struct job *job;
};

/* It uses as many threads as the job allows. The output does not depend on their number. */
bool astc_encoder_open(struct astc_encoder *encoder, struct arena *arena, uint32_t format,
                       bool srgb);

/* Writes texture_level_size() bytes. */
void astc_encode(const struct astc_encoder *encoder, const struct image *image, uint8_t *blocks);

/* A block that is not valid decodes to magenta. */
bool astc_decode(struct texture_decoder *decoder, struct image *image, uint32_t format,
                 const uint8_t *blocks);

#endif
