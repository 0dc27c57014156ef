/* ASTC through libastcenc. In a build without it, whatever needs it fails the job. */
#ifndef MODREF_TEXTURE_ASTC_H
#define MODREF_TEXTURE_ASTC_H

#include "texture/texture.h"

bool astc_is_built_in(void);

/* A caller's threads. `run` calls work(task, i) once for each i below `count`, in any order or at
 * once, and returns when all have ended. */
struct workers {
    unsigned count;
    void (*run)(void *user, size_t count, void (*work)(void *task, size_t index), void *task);
    void *user;
};

/* An encoder at the library's fast preset. Opening one is slow, so it serves many images. */
struct astc_encoder {
    struct astc_codec *codec;
    uint32_t format;
    const struct workers *workers;
};

/* `workers` may be NULL. The output does not depend on it. */
bool astc_encoder_open(struct astc_encoder *encoder, struct arena *arena, uint32_t format,
                       bool srgb, const struct workers *workers);

/* Writes texture_level_size() bytes. */
void astc_encode(const struct astc_encoder *encoder, const struct image *image, uint8_t *blocks);

/* A block that is not valid decodes to magenta. */
bool astc_decode(struct job *job, struct image *image, uint32_t format, const uint8_t *blocks);

#endif
