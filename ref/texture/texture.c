#include "texture/texture.h"

#include "texture/astc.h"
#include "texture/blocks.h"

enum { STRIP_BLOCKS = 8 };

/* spec/bem.md 8.1 */
static const struct format {
    struct texture_layout layout;
    block_decoder *decode;
} FORMATS[] = {
    [TEXTURE_RGBA32] = {{"RGBA32", 1, 4, false}, NULL},
    [TEXTURE_R8] = {{"R8", 1, 1, false}, NULL},
    [TEXTURE_BC1] = {{"BC1", 4, 8, true}, decode_bc1},
    [TEXTURE_BC3] = {{"BC3", 4, 16, true}, decode_bc3},
    [TEXTURE_BC4] = {{"BC4", 4, 8, true}, decode_bc4},
    [TEXTURE_BC5] = {{"BC5", 4, 16, true}, decode_bc5},
    [TEXTURE_BC7] = {{"BC7", 4, 16, true}, decode_bc7},
    [TEXTURE_ASTC_4X4] = {{"ASTC 4x4", 4, 16, false}, NULL},
    [TEXTURE_ASTC_5X5] = {{"ASTC 5x5", 5, 16, false}, NULL},
    [TEXTURE_ASTC_6X6] = {{"ASTC 6x6", 6, 16, false}, NULL},
};

const struct texture_layout *texture_layout(uint32_t format)
{
    return format < COUNT_OF(FORMATS) && FORMATS[format].layout.name ? &FORMATS[format].layout
                                                                     : NULL;
}

static uint64_t block_count(uint32_t format, uint32_t width, uint32_t height)
{
    uint64_t edge = FORMATS[format].layout.edge;
    return (width + edge - 1) / edge * ((height + edge - 1) / edge);
}

uint64_t texture_level_size(uint32_t format, uint32_t width, uint32_t height)
{
    return block_count(format, width, height) * FORMATS[format].layout.bytes;
}

uint64_t texture_chain_size(uint32_t format, uint32_t width, uint32_t height, uint32_t levels)
{
    uint64_t size = 0, block_bytes = FORMATS[format].layout.bytes;
    for (uint32_t level = 0; level < levels; level++) {
        uint64_t blocks = block_count(format, level_side(width, level), level_side(height, level));
        if (blocks > (UINT64_MAX - size) / block_bytes)
            return UINT64_MAX;
        size += blocks * block_bytes;
    }
    return size;
}

bool texture_is_decodable(uint32_t format)
{
    return texture_is_astc(format) ? astc_is_built_in() : texture_layout(format) != NULL;
}

static void put_whole_block(struct image *image, uint32_t x, uint32_t y, const struct rgba *pixels)
{
    for (uint32_t row = 0; row < BLOCK_EDGE; row++, pixels += BLOCK_EDGE)
        memcpy(image_at(image, x, y + row), pixels, BLOCK_EDGE * sizeof *pixels);
}

static void decode_blocks(struct image *image, const struct format *format, const uint8_t *bytes)
{
    const uint32_t edge = BLOCK_EDGE;
    struct rgba pixels[BLOCK_PIXELS];
    struct image block = {edge, edge, pixels};
    for (uint32_t y = 0; y < image->height; y += edge) {
        for (uint32_t x = 0; x < image->width; x += edge) {
            format->decode(bytes, pixels);
            if (x + edge <= image->width && y + edge <= image->height)
                put_whole_block(image, x, y, pixels);
            else
                image_blit(image, (int)x, (int)y, &block);
            bytes += format->layout.bytes;
        }
    }
}

bool texture_decode_into(struct texture_decoder *decoder, struct image *image, uint32_t format,
                         const uint8_t *bytes)
{
    if (texture_is_astc(format))
        return astc_decode(decoder, image, format, bytes);
    if (!texture_layout(format))
        return job_fail(decoder->arena->job, "there is no texture format %" PRIu32, format);
    size_t pixel_count = (size_t)image->width * image->height;
    if (format == TEXTURE_RGBA32) {
        memcpy(image->pixels, bytes, pixel_count * sizeof(struct rgba));
    } else if (format == TEXTURE_R8) {
        for (size_t i = 0; i < pixel_count; i++)
            image->pixels[i] = (struct rgba){bytes[i], 0, 0, 255};
    } else {
        decode_blocks(image, &FORMATS[format], bytes);
    }
    return true;
}

bool texture_decode(struct image *image, struct arena *arena, uint32_t format, uint32_t width,
                    uint32_t height, const uint8_t *bytes)
{
    struct arena scratch = {.job = arena->job};
    bool is_decoded =
        image_create(image, arena, width, height) &&
        texture_decode_into(&(struct texture_decoder){.arena = &scratch}, image, format, bytes);
    arena_clear(&scratch);
    return is_decoded;
}

bool texture_decode_shrunk(struct image *image, struct arena *arena,
                           const struct texture_stream *level, unsigned shift)
{
    /* A strip is whole blocks, and whole boxes of the filter. */
    uint32_t small_rows = STRIP_BLOCKS * FORMATS[level->format].layout.edge;
    struct arena codecs = {.job = arena->job};
    struct texture_decoder decoder = {.arena = &codecs};
    bool is_read = image_create(image, arena, level_side(level->width, shift),
                                level_side(level->height, shift));
    for (uint32_t y = 0; is_read && y < image->height; y += small_rows) {
        struct arena scratch = {.job = arena->job};
        struct image strip, small;
        uint32_t rows = (uint32_t)MIN((uint64_t)small_rows << shift, level->height - (y << shift));
        uint64_t size = texture_level_size(level->format, level->width, rows);
        uint8_t *bytes = NEW(&scratch, uint8_t, size);
        is_read = bytes && level->read(level->user, bytes, (size_t)size) &&
                  image_create(&strip, &scratch, level->width, rows) &&
                  texture_decode_into(&decoder, &strip, level->format, bytes) &&
                  (!shift || image_shrink(&small, &scratch, &strip, shift));
        if (is_read)
            image_blit(image, 0, (int)y, shift ? &small : &strip);
        arena_clear(&scratch);
    }
    arena_clear(&codecs);
    return is_read;
}
