#include "runtime/upload/convert.h"

#include "bem/payload.h"
#include "core/text.h"
#include "texture/blocks.h"

#include <math.h>

/* A whole number of blocks in every format that is read or written. */
enum { STRIP_ROWS = 96 };

struct transfer {
    struct converter *converter;
    uint32_t index;
    const struct bem_texture *texture;
    const struct texture_plan *plan;
    struct payload_reader reader;
    uint64_t position; /* in the source payload */
    uint8_t *output;
};

static bool check_bc7_modes(const struct transfer *transfer, const uint8_t *blocks, uint64_t size)
{
    uint32_t block_size = texture_layout(TEXTURE_BC7)->bytes;
    for (uint64_t at = 0; at < size; at += block_size) {
        if (!bc7_has_mode(blocks + at)) {
            report(transfer->converter->package->job, CONVERT_BC7_MODE,
                   at_pointer("/textures/%" PRIu32, transfer->index),
                   "texture %" PRIu32 " (%s) has a block without a mode at byte %s of its payload",
                   transfer->index, transfer->texture->original_name,
                   grouped(transfer->position + at));
            return false;
        }
    }
    return true;
}

static bool read_strip(struct transfer *transfer, struct image *strip, struct arena *scratch,
                       uint32_t width, uint32_t rows)
{
    uint32_t format = transfer->texture->format;
    uint64_t size = texture_level_size(format, width, rows);
    uint8_t *blocks = NEW(scratch, uint8_t, size);
    if (!blocks || !payload_read(&transfer->reader, blocks, (size_t)size) ||
        (format == TEXTURE_BC7 && !check_bc7_modes(transfer, blocks, size)))
        return false;
    transfer->position += size;
    return texture_decode(strip, scratch, format, width, rows, blocks);
}

/* upload.md 4.5: every step is rounded to f32. */
static void rebuild_normals(struct image *image)
{
    for (size_t i = 0; i < (size_t)image->width * image->height; i++) {
        struct rgba *pixel = &image->pixels[i];
        float x = (float)pixel->r * (2.0F / 255) - 1, y = (float)pixel->g * (2.0F / 255) - 1;
        float z = sqrtf(fmaxf(0, 1 - x * x - y * y));
        pixel->b = (uint8_t)lroundf((z + 1) * 127.5F);
    }
}

static void write_strip(struct transfer *transfer, struct image *strip)
{
    struct converter *converter = transfer->converter;
    const struct texture_plan *plan = transfer->plan;
    uint64_t size = texture_level_size(plan->format, strip->width, strip->height);
    if (plan->normal == NORMAL_XY)
        rebuild_normals(strip);
    if (texture_is_astc(plan->format))
        astc_encode(&converter->encoders[transfer->texture->srgb], strip, transfer->output);
    else
        memcpy(transfer->output, strip->pixels, (size_t)size);
    transfer->output += size;
    converter->done += size;
    job_progress(converter->package->job, transfer->texture->original_name, converter->done,
                 converter->total);
}

/* Makes one level from source level `level`, halved `shift` times. */
static bool convert_level(struct transfer *transfer, uint32_t level, uint32_t shift)
{
    struct arena scratch = {.job = transfer->converter->package->job};
    uint32_t width = level_side(transfer->texture->width, level);
    uint32_t rows_left = level_side(transfer->texture->height, level);
    bool tall_enough = rows_left >> shift > 0, sound = true;
    while (sound && rows_left) {
        uint32_t rows = MIN(rows_left, (uint32_t)STRIP_ROWS << shift);
        struct image source, strip;
        sound = read_strip(transfer, &source, &scratch, width, rows);
        /* upload.md 4.3: last rows that fill no box are dropped, unless they are all there is. */
        if (sound && (rows >> shift || !tall_enough)) {
            strip = source;
            sound = !shift || image_shrink(&strip, &scratch, &source, shift);
            if (sound)
                write_strip(transfer, &strip);
        }
        rows_left -= rows;
        arena_clear(&scratch);
    }
    return sound;
}

static bool skip_levels(struct transfer *transfer, uint32_t levels)
{
    const struct bem_texture *texture = transfer->texture;
    uint64_t end = texture_chain_size(texture->format, texture->width, texture->height, levels);
    uint8_t discarded[16 * KIB];
    while (transfer->position < end) {
        size_t size = (size_t)MIN(end - transfer->position, sizeof discarded);
        if (!payload_read(&transfer->reader, discarded, size))
            return false;
        transfer->position += size;
    }
    return true;
}

bool convert_texture(struct converter *converter, uint32_t index, const struct texture_plan *plan,
                     uint8_t *output)
{
    struct bem_package *package = converter->package;
    const struct bem_texture *texture = &package->textures[index];
    struct astc_encoder *encoder = &converter->encoders[texture->srgb];
    if (texture_is_astc(plan->format) && !encoder->codec &&
        !astc_encoder_open(encoder, package->arena, plan->format, texture->srgb))
        return false;

    /* upload.md 4.2: stored levels are used while there are any; only the rest of the skip is
     * filtered. */
    uint32_t base = MIN(plan->skip, texture->mips - 1);
    struct transfer transfer = {converter, index, texture, plan, .output = output};
    bool sound = payload_open(&transfer.reader, &package->container, texture->payload) &&
                 skip_levels(&transfer, base);
    for (uint32_t level = base; sound && level < texture->mips; level++)
        sound = convert_level(&transfer, level, plan->skip - base);
    return payload_close(&transfer.reader) && sound;
}
