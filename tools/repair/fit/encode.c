#include "repair/fit/encode.h"

static void encode_r8(const struct rgba pixels[BLOCK_PIXELS], uint8_t *block)
{
    *block = pixels->r;
}

static block_encoder *const ENCODERS[] = {
    [TEXTURE_BC1] = encode_bc1, [TEXTURE_BC3] = encode_bc3, [TEXTURE_BC4] = encode_bc4,
    [TEXTURE_BC5] = encode_bc5, [TEXTURE_BC7] = encode_bc7, [TEXTURE_R8] = encode_r8};

struct encoding {
    const struct image *image;
    uint32_t format;
    uint8_t *bytes;
};

/* A block that reaches past the image repeats its last pixels. */
static void encode_row_of_blocks(void *user, size_t row)
{
    const struct encoding *encoding = user;
    const struct image *image = encoding->image;
    const struct texture_layout *layout = texture_layout(encoding->format);
    uint32_t edge = layout->edge, top = (uint32_t)row * edge;
    uint8_t *block = encoding->bytes + texture_level_size(encoding->format, image->width, top);
    for (uint32_t left = 0; left < image->width; left += edge, block += layout->bytes) {
        struct rgba pixels[BLOCK_PIXELS], *next = pixels;
        for (uint32_t y = top; y < top + edge; y++) {
            for (uint32_t x = left; x < left + edge; x++)
                *next++ = *image_at(image, MIN(x, image->width - 1), MIN(y, image->height - 1));
        }
        ENCODERS[encoding->format](pixels, block);
    }
}

void encode_image(struct job *job, const struct image *image, uint32_t format, uint8_t *bytes)
{
    uint32_t edge = texture_layout(format)->edge;
    struct encoding encoding = {image, format, bytes};
    job_run_parallel(job, (image->height + edge - 1) / edge,
                     &(struct parallel_work){.run = encode_row_of_blocks, .user = &encoding});
}
