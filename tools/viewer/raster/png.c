#include "viewer/raster/raster.h"

#include <png.h>

/* From this size on, the wait counts for more than the bytes. */
enum { HURRIED_PIXELS = 4096 * 4096 };

uint8_t *image_to_png(struct arena *arena, const struct image *image, size_t *size)
{
    png_image png = {.version = PNG_IMAGE_VERSION,
                     .width = image->width,
                     .height = image->height,
                     .format = PNG_FORMAT_RGBA};
    if ((uint64_t)image->width * image->height >= HURRIED_PIXELS)
        png.flags = PNG_IMAGE_FLAG_FAST;
    png_alloc_size_t length = PNG_IMAGE_PNG_SIZE_MAX(png);
    uint8_t *bytes = NEW(arena, uint8_t, length);
    if (!bytes)
        return NULL;
    if (!png_image_write_to_memory(&png, bytes, &length, 0, image->pixels, 0, NULL)) {
        job_fail(arena->job, "cannot make a PNG of %" PRIu32 "x%" PRIu32 " pixels: %s",
                 image->width, image->height, png.message);
        return NULL;
    }
    *size = length;
    return arena_resize(arena, bytes, length, 1);
}
