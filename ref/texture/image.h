/* Pictures in memory. */
#ifndef MODREF_TEXTURE_IMAGE_H
#define MODREF_TEXTURE_IMAGE_H

#include "core/job.h"

struct rgba {
    uint8_t r, g, b, a;
};
_Static_assert(sizeof(struct rgba) == 4, "pixels are handed to codecs as bytes");

/* Rows follow one another without padding. Row 0 is the top of a picture, and v = 0 of a texture.
 */
struct image {
    uint32_t width, height;
    struct rgba *pixels;
};

/* Transparent black. Neither side may be 0. False if the job has no memory. */
bool image_create(struct image *image, struct arena *arena, uint32_t width, uint32_t height);

static inline struct rgba *image_at(const struct image *image, uint32_t x, uint32_t y)
{
    return &image->pixels[(size_t)y * image->width + x];
}

/* A side after `level` halvings, fewer than 32. */
static inline uint32_t level_side(uint32_t side, unsigned level)
{
    return MAX(side >> level, 1);
}

void image_fill(struct image *image, struct rgba colour);

void image_flip_rows(struct image *image);

/* These two clip to the image that they draw on, and do not blend. */
void image_fill_box(struct image *image, int x, int y, uint32_t width, uint32_t height,
                    struct rgba colour);
void image_blit(struct image *sheet, int x, int y, const struct image *cell);

/* spec/upload.md 4.3: a new image with each side shifted right by `shift` (below 32), but not
 * below 1. A pixel is the rounded mean of its box, channel by channel. */
bool image_shrink(struct image *small, struct arena *arena, const struct image *large,
                  unsigned shift);

/* The least shift that brings both sides down to `longest_side`, which is not 0. */
unsigned shift_to_fit(uint32_t width, uint32_t height, uint32_t longest_side);

#endif
