/* The block decoders. The input is a format, a width, and then blocks. A block's pixels depend on
 * nothing but that block, and lie within what its format can hold. */
#include "target.h"

#include "texture/texture.h"

enum { HEAD_SIZE = 2, MOST_BYTES = 4096 };

static void check_channels(uint32_t format, struct rgba pixel)
{
    if (format == TEXTURE_BC4 || format == TEXTURE_R8)
        FUZZ_REQUIRE(pixel.g == 0 && pixel.b == 0 && pixel.a == 255);
    if (format == TEXTURE_BC5)
        FUZZ_REQUIRE(pixel.b == 0 && pixel.a == 255);
    if (format == TEXTURE_BC1)
        FUZZ_REQUIRE(pixel.a == 255 || (pixel.r | pixel.g | pixel.b | pixel.a) == 0);
}

static void check_last_block(struct job *job, const struct image *whole, uint32_t format,
                             const uint8_t *end)
{
    const struct texture_layout *layout = texture_layout(format);
    uint32_t edge = layout->edge;
    struct image alone;
    FUZZ_REQUIRE(texture_decode(&alone, &job->arena, format, edge, edge, end - layout->bytes));
    uint32_t left = (whole->width - 1) / edge * edge, top = whole->height - edge;
    for (uint32_t y = 0; y < edge; y++) {
        FUZZ_REQUIRE(memcmp(image_at(whole, left, top + y), image_at(&alone, 0, y),
                            (whole->width - left) * sizeof(struct rgba)) == 0);
    }
}

void fuzz_blocks(const uint8_t *data, size_t size)
{
    /* ASTC is decoded by a library that gives the fuzzer no feedback. */
    if (size < HEAD_SIZE || size > MOST_BYTES || !texture_layout(data[0]) ||
        texture_is_astc(data[0]))
        return;
    uint32_t format = data[0], width = data[1] % 32U + 1;
    size_t row_size = (size_t)texture_level_size(format, width, 1);
    size_t rows = (size - HEAD_SIZE) / row_size;
    if (rows == 0)
        return;
    struct job job;
    job_start(&job, fuzz_options(), "fuzz");
    struct image image;
    /* The blocks end where the input does, so that a read past them is caught. */
    FUZZ_REQUIRE(texture_decode(&image, &job.arena, format, width,
                                (uint32_t)rows * texture_layout(format)->edge,
                                data + size - rows * row_size));
    for (size_t i = 0; i < (size_t)image.width * image.height; i++)
        check_channels(format, image.pixels[i]);
    check_last_block(&job, &image, format, data + size);
    job_end(&job);
}
