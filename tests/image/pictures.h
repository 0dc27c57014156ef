/* What the tests of images share. */
#ifndef MODREF_TESTS_IMAGE_PICTURES_H
#define MODREF_TESTS_IMAGE_PICTURES_H

#include "support/support.h"
#include "texture/image.h"

#define TEST_ARENA (&test_job()->arena)

uint8_t *random_bytes(uint64_t seed, size_t size);
struct image new_image(uint32_t width, uint32_t height);
struct image random_image(uint64_t seed, uint32_t width, uint32_t height);

bool same_colour(struct rgba a, struct rgba b);
size_t count_pixels(const struct image *image, struct rgba colour);
void assert_same_pixels(const struct image *ours, const struct rgba *expected, const char *what);

/* A file's bytes under construction. */
struct file_bytes {
    uint8_t *bytes;
    size_t size;
};

/* A DDS header, then `data_size` random bytes. `dxgi` counts only with the FourCC "DX10". */
struct file_bytes dds_file(const char *fourcc, uint32_t dxgi, uint32_t width, uint32_t height,
                           size_t data_size);

struct image decode_file(struct file_bytes file);

/* What Pillow makes of the file. Skips the test, saying so, where Pillow is absent. */
struct rgba *oracle_pixels(struct file_bytes file, size_t pixel_count);

void skip_without_astc(void);

#endif
