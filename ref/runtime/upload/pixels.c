#include "runtime/upload/convert.h"

#include "core/output.h"
#include "core/text.h"
#include "texture/blocks.h"

#include <math.h>

/* Fewer are not worth a thread. */
enum { BAND_PIXELS = 32 * 1024 };

static uint64_t source_position(const struct transfer *transfer)
{
    const struct payload_reader *reader = &transfer->reader;
    return reader->container->payloads[reader->id].size - reader->remaining;
}

static bool check_bc7_modes(const struct transfer *transfer, const uint8_t *blocks, uint64_t size)
{
    uint32_t block_size = texture_layout(TEXTURE_BC7)->bytes;
    for (uint64_t at = 0; at < size; at += block_size) {
        if (!bc7_has_mode(blocks + at)) {
            report(transfer->job, CONVERT_BC7_MODE,
                   at_pointer("/textures/%" PRIu32, transfer->index),
                   "texture %" PRIu32 " (%s) has a block without a mode at byte %s of its payload",
                   transfer->index, transfer->texture->original_name,
                   grouped(source_position(transfer) - size + at));
            return false;
        }
    }
    return true;
}

struct decoding {
    const struct transfer *transfer;
    const uint8_t *blocks;
    const struct image *strip;
    uint32_t band_rows;
};

static void decode_band(void *user, size_t index)
{
    const struct decoding *decoding = user;
    const struct image *strip = decoding->strip;
    uint32_t format = decoding->transfer->texture->format;
    uint32_t top = (uint32_t)index * decoding->band_rows;
    struct image band = {strip->width, MIN(decoding->band_rows, strip->height - top),
                         image_at(strip, 0, top)};
    texture_decode_into(&decoding->transfer->converter->decoder, &band, format,
                        decoding->blocks + texture_level_size(format, strip->width, top));
}

bool read_strip(struct transfer *transfer, struct image *strip, struct arena *scratch,
                uint32_t width, uint32_t rows)
{
    uint32_t format = transfer->texture->format;
    uint64_t size = texture_level_size(format, width, rows);
    uint8_t *blocks = NEW(scratch, uint8_t, size);
    bool needs_modes = format == TEXTURE_BC7 && !transfer->plan->only_shrinks;
    if (!blocks || !payload_read(&transfer->reader, blocks, (size_t)size) ||
        (needs_modes && !check_bc7_modes(transfer, blocks, size)) ||
        !image_create(strip, scratch, width, rows))
        return false;
    /* Only the decoder of ASTC uses the job, so it gets one band. */
    uint32_t band_rows =
        texture_is_astc(format) ? rows : (BAND_PIXELS / width / BLOCK_EDGE + 1) * BLOCK_EDGE;
    struct decoding decoding = {transfer, blocks, strip, band_rows};
    job_run_parallel(transfer->job, (rows + band_rows - 1) / band_rows,
                     &(struct parallel_work){.run = decode_band, .user = &decoding});
    return !transfer->job->failed;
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

bool put_converted(struct transfer *transfer, const void *bytes, size_t size)
{
    struct converter *converter = transfer->converter;
    if (converter->spill)
        output_write(converter->spill, bytes, size);
    else
        memcpy(converter->memory + converter->done, bytes, size);
    converter->done += size;
    job_progress(transfer->job, transfer->texture->original_name, converter->done,
                 converter->total);
    return !transfer->job->failed;
}

bool write_strip(struct transfer *transfer, struct image *strip, struct arena *scratch)
{
    struct converter *converter = transfer->converter;
    const struct texture_plan *plan = transfer->plan;
    size_t size = (size_t)texture_level_size(plan->format, strip->width, strip->height);
    if (plan->normal == NORMAL_XY && !plan->only_shrinks)
        rebuild_normals(strip);
    if (!texture_is_astc(plan->format))
        return put_converted(transfer, strip->pixels, size);
    bool srgb = transfer->texture->srgb;
    struct astc_encoder *encoder = &converter->encoders[plan->format - TEXTURE_ASTC_4X4][srgb];
    uint8_t *blocks = NEW(scratch, uint8_t, size);
    if (!blocks || (!encoder->codec &&
                    !astc_encoder_open(encoder, converter->package->arena, plan->format, srgb)))
        return false;
    astc_encode(encoder, strip, blocks);
    return put_converted(transfer, blocks, size);
}

/* Makes one level from source level `level`, halved `shift` times. */
static bool convert_level(struct transfer *transfer, uint32_t level, uint32_t shift)
{
    struct arena scratch = {.job = transfer->job};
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
            sound = (!shift || image_shrink(&strip, &scratch, &source, shift)) &&
                    write_strip(transfer, &strip, &scratch);
        }
        rows_left -= rows;
        arena_clear(&scratch);
    }
    return sound;
}

bool seek_level(struct transfer *transfer, uint32_t level)
{
    const struct bem_texture *texture = transfer->texture;
    uint64_t start = texture_chain_size(texture->format, texture->width, texture->height, level);
    return payload_skip(&transfer->reader, start - source_position(transfer));
}

/* upload.md 4.2: stored levels are used while there are any; only the rest of the skip is
 * filtered. */
bool convert_as_a_phone(struct transfer *transfer)
{
    uint32_t mips = transfer->texture->mips, skip = transfer->plan->skip;
    uint32_t base = MIN(skip, mips - 1);
    bool sound = seek_level(transfer, base);
    for (uint32_t level = base; sound && level < mips; level++)
        sound = convert_level(transfer, level, skip - base);
    return sound;
}

bool convert_texture(struct converter *converter, uint32_t index, const struct texture_plan *plan)
{
    struct bem_package *package = converter->package;
    const struct bem_texture *texture = &package->textures[index];
    converter->decoder.arena = package->arena;
    struct transfer transfer = {converter, package->job, index, texture, .plan = plan};
    bool sound = payload_open(&transfer.reader, &package->container, texture->payload) &&
                 converter->convert_levels(&transfer);
    return payload_close(&transfer.reader) && sound;
}
