/* Texture files, told by their content: DDS, TGA or BMP, each gzipped or not. */
#ifndef MODREF_IMAGE_TEXTURE_FILE_H
#define MODREF_IMAGE_TEXTURE_FILE_H

#include "image/image.h"

enum {
    TEXTURE_FILE_MAX_SIDE = 16384,
    TEXTURE_FILE_MAX_PIXELS = 8192 * 8192,
    TEXTURE_FILE_MAX_BYTES = 512 << 20 /* after inflating */
};

/* Decodes the largest level into a new image, top row first. If it cannot, *fault says why in a
 * lower-case clause that the arena owns, and the job goes on; if the job has failed, *fault is
 * that failure. */
bool texture_file_decode(struct image *image, struct arena *arena, const uint8_t *bytes,
                         size_t size, const char **fault);

#endif
