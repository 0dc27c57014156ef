#include "texture/image.h"

bool image_create(struct image *image, struct arena *arena, uint32_t width, uint32_t height)
{
    *image = (struct image){width, height, NEW(arena, struct rgba, (uint64_t)width * height)};
    return image->pixels != NULL;
}

/* The part of `length` pixels from `start` that lies inside a side. Empty if end <= first. */
struct span {
    int64_t first, end;
};

static struct span clip_span(int start, uint32_t length, uint32_t side)
{
    return (struct span){MAX(start, 0), MIN((int64_t)start + length, (int64_t)side)};
}

void image_fill_box(struct image *image, int x, int y, uint32_t width, uint32_t height,
                    struct rgba colour)
{
    struct span columns = clip_span(x, width, image->width);
    struct span rows = clip_span(y, height, image->height);
    for (int64_t row = rows.first; row < rows.end; row++) {
        for (int64_t column = columns.first; column < columns.end; column++)
            *image_at(image, (uint32_t)column, (uint32_t)row) = colour;
    }
}

void image_fill(struct image *image, struct rgba colour)
{
    image_fill_box(image, 0, 0, image->width, image->height, colour);
}

void image_blit(struct image *sheet, int x, int y, const struct image *cell)
{
    struct span columns = clip_span(x, cell->width, sheet->width);
    struct span rows = clip_span(y, cell->height, sheet->height);
    if (columns.end <= columns.first)
        return;
    for (int64_t row = rows.first; row < rows.end; row++) {
        memcpy(image_at(sheet, (uint32_t)columns.first, (uint32_t)row),
               image_at(cell, (uint32_t)(columns.first - x), (uint32_t)(row - y)),
               (size_t)(columns.end - columns.first) * sizeof(struct rgba));
    }
}

static struct rgba box_mean(const struct image *image, uint32_t left, uint32_t top, uint32_t edge)
{
    uint32_t width = MIN(edge, image->width - left), height = MIN(edge, image->height - top);
    uint64_t count = (uint64_t)width * height;
    uint64_t r = count / 2, g = r, b = r, a = r;
    for (uint32_t y = 0; y < height; y++) {
        const struct rgba *row = image_at(image, left, top + y);
        for (uint32_t x = 0; x < width; x++) {
            r += row[x].r;
            g += row[x].g;
            b += row[x].b;
            a += row[x].a;
        }
    }
    /* NOLINTNEXTLINE(clang-analyzer-core.*): a box starts inside the image, so it is not empty */
    return (struct rgba){(uint8_t)(r / count), (uint8_t)(g / count), (uint8_t)(b / count),
                         (uint8_t)(a / count)};
}

bool image_shrink(struct image *small, struct arena *arena, const struct image *large,
                  unsigned shift)
{
    if (!image_create(small, arena, level_side(large->width, shift),
                      level_side(large->height, shift)))
        return false;
    for (uint32_t y = 0; y < small->height; y++) {
        for (uint32_t x = 0; x < small->width; x++)
            *image_at(small, x, y) = box_mean(large, x << shift, y << shift, 1U << shift);
    }
    return true;
}

unsigned shift_to_fit(uint32_t width, uint32_t height, uint32_t longest_side)
{
    unsigned shift = 0;
    while (MAX(width, height) >> shift > longest_side)
        shift++;
    return shift;
}

void image_flip_rows(struct image *image)
{
    for (uint32_t y = 0; y < image->height / 2; y++) {
        struct rgba *upper = image_at(image, 0, y);
        struct rgba *lower = image_at(image, 0, image->height - 1 - y);
        for (uint32_t x = 0; x < image->width; x++) {
            struct rgba kept = upper[x];
            upper[x] = lower[x];
            lower[x] = kept;
        }
    }
}
