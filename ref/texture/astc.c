#include "texture/astc.h"

#ifdef MODREF_WITH_ASTC

#include "texture/astc_shim.h"

bool astc_is_built_in(void)
{
    return true;
}

bool astc_encoder_open(struct astc_encoder *encoder, struct arena *arena, uint32_t format,
                       bool srgb)
{
    struct astc_codec *codec =
        astc_shim_open(texture_layout(format)->edge, srgb ? ASTC_ENCODE_SRGB : ASTC_ENCODE_LINEAR,
                       arena->job->options.threads);
    *encoder = (struct astc_encoder){codec, format, arena->job};
    return arena_adopt(arena, codec, astc_shim_close);
}

struct encoding {
    const struct astc_encoder *encoder;
    const struct image *image;
    uint8_t *blocks;
};

static void encode_share(void *task, size_t thread)
{
    const struct encoding *encoding = task;
    const struct image *image = encoding->image;
    uint64_t size = texture_level_size(encoding->encoder->format, image->width, image->height);
    astc_shim_encode(encoding->encoder->codec, image->pixels, image->width, image->height,
                     encoding->blocks, (size_t)size, (unsigned)thread);
}

void astc_encode(const struct astc_encoder *encoder, const struct image *image, uint8_t *blocks)
{
    struct encoding encoding = {encoder, image, blocks};
    job_run_parallel(encoder->job, encoder->job->options.threads,
                     &(struct parallel_work){.run = encode_share, .user = &encoding});
    astc_shim_reset(encoder->codec);
}

bool astc_decode(struct texture_decoder *decoder, struct image *image, uint32_t format,
                 const uint8_t *blocks)
{
    struct astc_codec **kept = &decoder->astc[format - TEXTURE_ASTC_4X4];
    if (!*kept) {
        struct astc_codec *codec = astc_shim_open(texture_layout(format)->edge, ASTC_DECODE, 1);
        if (!arena_adopt(decoder->arena, codec, astc_shim_close))
            return false;
        *kept = codec;
    }
    astc_shim_decode(*kept, image->pixels, image->width, image->height, blocks,
                     (size_t)texture_level_size(format, image->width, image->height));
    return true;
}

#else

bool astc_is_built_in(void)
{
    return false;
}

bool astc_encoder_open(struct astc_encoder *encoder, struct arena *arena, uint32_t format,
                       bool srgb)
{
    (void)srgb;
    *encoder = (struct astc_encoder){NULL, format, arena->job};
    return job_fail(arena->job,
                    "this build has no libastcenc, so it cannot write ASTC; use a build "
                    "that has it, or give --rgba32 for textures that are uncompressed");
}

void astc_encode(const struct astc_encoder *encoder, const struct image *image, uint8_t *blocks)
{
    (void)encoder, (void)image, (void)blocks;
}

bool astc_decode(struct texture_decoder *decoder, struct image *image, uint32_t format,
                 const uint8_t *blocks)
{
    (void)image, (void)format, (void)blocks;
    return job_fail(decoder->arena->job, "this build has no libastcenc, so it cannot read ASTC");
}

#endif
