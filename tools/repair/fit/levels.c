/* Each new level is made from the stored level of its number, or from the last one. */
#include "repair/fit/encode.h"
#include "repair/fit/filter.h"
#include "repair/fit/steps.h"

static uint32_t source_level(const struct bem_texture *texture, const struct texture_plan *plan,
                             uint32_t level)
{
    return MIN(plan->skip + level, texture->mips - 1);
}

static struct extent extent_at(uint32_t width, uint32_t height, uint32_t level)
{
    return (struct extent){level_side(width, level), level_side(height, level)};
}

static bool same_extent(struct extent a, struct extent b)
{
    return a.width == b.width && a.height == b.height;
}

bool needs_filter(const struct bem_texture *texture, const struct texture_plan *plan)
{
    return !same_extent(extent_at(texture->width, texture->height, source_level(texture, plan, 0)),
                        extent_at(plan->width, plan->height, 0));
}

static struct filter_style style_of(const struct transfer *transfer)
{
    enum normal_encoding normal = transfer->plan->normal;
    uint32_t format = transfer->texture->format;
    /* BC5 has no blue to hold Z, whatever its label says. */
    bool is_xy = normal == NORMAL_XY || (normal == NORMAL_XYZ && format == TEXTURE_BC5);
    return (struct filter_style){is_xy                     ? FILTER_NORMAL_XY
                                 : normal == NORMAL_XYZ    ? FILTER_NORMAL_XYZ
                                 : transfer->texture->srgb ? FILTER_SRGB
                                                           : FILTER_DATA,
                                 .has_holes = format == TEXTURE_BC1};
}

static bool copy_level(struct transfer *transfer, struct extent extent)
{
    struct arena scratch = {.job = transfer->job};
    uint64_t left = texture_level_size(transfer->plan->format, extent.width, extent.height);
    size_t most = (size_t)MIN(left, MIB);
    uint8_t *bytes = NEW(&scratch, uint8_t, most);
    bool sound = bytes != NULL;
    for (size_t size; sound && left; left -= size) {
        size = (size_t)MIN(left, most);
        sound =
            payload_read(&transfer->reader, bytes, size) && put_converted(transfer, bytes, size);
    }
    arena_clear(&scratch);
    return sound;
}

static bool encode_strip(struct transfer *transfer, struct image *strip, struct arena *scratch)
{
    uint32_t format = transfer->plan->format;
    if (format == TEXTURE_RGBA32 || texture_is_astc(format))
        return write_strip(transfer, strip, scratch);
    size_t size = (size_t)texture_level_size(format, strip->width, strip->height);
    uint8_t *bytes = NEW(scratch, uint8_t, size);
    if (!bytes)
        return false;
    encode_image(transfer->job, strip, format, bytes);
    return put_converted(transfer, bytes, size);
}

/* Rows that fill no block wait for the next, unless they are the last. */
static bool encode_waiting_rows(struct transfer *transfer, struct image *waiting, bool are_last,
                                struct arena *scratch)
{
    uint32_t rest = are_last ? 0 : waiting->height % texture_layout(transfer->plan->format)->edge;
    struct image strip = {waiting->width, waiting->height - rest, waiting->pixels};
    bool sound = !strip.height || encode_strip(transfer, &strip, scratch);
    memmove(waiting->pixels, image_at(waiting, 0, strip.height),
            (size_t)rest * waiting->width * sizeof(struct rgba));
    waiting->height = rest;
    return sound;
}

static bool recode_level(struct transfer *transfer, struct extent from, struct extent to)
{
    struct arena arena = {.job = transfer->job}, scratch = arena;
    struct filter *filter = NULL;
    struct image strip, waiting = {0};
    /* A side grows only to fill one block, so a strip never gives more than a strip. */
    if (!same_extent(from, to) &&
        image_create(&waiting, &arena, to.width, MIN(to.height, 2 * STRIP_ROWS)))
        filter = filter_new(&arena, style_of(transfer), from, to);
    waiting.height = 0;
    bool sound = !transfer->job->failed;
    for (uint32_t left = from.height, rows; sound && left; left -= rows) {
        rows = MIN(left, STRIP_ROWS);
        sound = read_strip(transfer, &strip, &scratch, from.width, rows);
        if (sound && filter)
            filter_strip(filter, &strip, &waiting);
        sound = sound && (filter ? encode_waiting_rows(transfer, &waiting, rows == left, &scratch)
                                 : encode_strip(transfer, &strip, &scratch));
        arena_clear(&scratch);
    }
    arena_clear(&arena);
    return sound;
}

bool shrink_levels(struct transfer *transfer)
{
    const struct bem_texture *texture = transfer->texture;
    const struct texture_plan *plan = transfer->plan;
    bool sound = seek_level(transfer, source_level(texture, plan, 0));
    for (uint32_t level = 0; sound && level < plan->mips; level++) {
        struct extent from =
            extent_at(texture->width, texture->height, source_level(texture, plan, level));
        struct extent to = extent_at(plan->width, plan->height, level);
        sound = plan->only_shrinks && same_extent(from, to) ? copy_level(transfer, to)
                                                            : recode_level(transfer, from, to);
    }
    return sound;
}
