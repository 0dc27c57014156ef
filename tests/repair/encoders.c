/* The BC encoders, read back by Pillow and by the decoders that Pillow vouches for. */
#include "image/pictures.h"
#include "repair/fit/encode.h"

#include <math.h>
#include <stdlib.h>

static struct image round_trip(const struct image *image, uint32_t format)
{
    uint8_t *bytes =
        NEW(TEST_ARENA, uint8_t, texture_level_size(format, image->width, image->height));
    struct image decoded;
    encode_image(test_job(), image, format, bytes);
    cr_assert(texture_decode(&decoded, TEST_ARENA, format, image->width, image->height, bytes));
    return decoded;
}

struct misses {
    int worst;
    double decibels;
};

static struct misses misses_of(const struct rgba *pixels, const struct image *expected,
                               int channels)
{
    size_t count = (size_t)expected->width * expected->height;
    struct misses misses = {0};
    double squares = 0;
    for (size_t i = 0; i < count; i++) {
        for (int c = 0; c < channels; c++) {
            int miss = abs(((const uint8_t *)&pixels[i])[c] - ((uint8_t *)&expected->pixels[i])[c]);
            misses.worst = MAX(misses.worst, miss);
            squares += miss * miss;
        }
    }
    misses.decibels = 10 * log10(255.0 * 255 * channels * (double)count / squares);
    return misses;
}

/* Discs of their own colours on waves of light, with grain. The sides fill no whole blocks. */
static struct image discs(bool has_alpha)
{
    struct image image = new_image(126, 63);
    uint64_t random = 1;
    for (int i = 0; i < 126 * 63; i++) {
        int x = i % 126, y = i / 126, disc = hypot(x % 32 - 15, y % 32 - 15) < 11 ? x / 32 + 1 : 0;
        double light = 0.75 + 0.2 * sin(x * 0.3 + y * 0.1) + random_below(&random, 5) * 0.01;
        image.pixels[i] =
            (struct rgba){(uint8_t)((200 - 40 * disc) * light), (uint8_t)((90 + 35 * disc) * light),
                          (uint8_t)((60 + 70 * (disc % 3)) * light),
                          (uint8_t)(has_alpha ? 128 + 127 * cos(y * 0.15) : 255)};
    }
    return image;
}

Test(repair_encoders, pillow_reads_the_picture_back)
{
    static const struct {
        uint32_t format;
        const char *fourcc;
        int channels;
        bool has_alpha;
        double decibels;
    } rows[] = {{TEXTURE_BC1, "DXT1", 3, false, 31}, {TEXTURE_BC3, "DXT5", 4, true, 32},
                {TEXTURE_BC4, "ATI1", 1, false, 38}, {TEXTURE_BC5, "ATI2", 2, false, 38},
                {TEXTURE_BC7, "DX10", 3, false, 42}, {TEXTURE_BC7, "DX10", 4, true, 38}};
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        struct image image = discs(rows[i].has_alpha);
        size_t size = (size_t)texture_level_size(rows[i].format, image.width, image.height);
        struct file_bytes file = dds_file(rows[i].fourcc, 98, image.width, image.height, size);
        encode_image(test_job(), &image, rows[i].format, file.bytes + file.size - size);
        const struct rgba *pixels = oracle_pixels(file, (size_t)image.width * image.height);
        double decibels = misses_of(pixels, &image, rows[i].channels).decibels;
        cr_expect_geq(decibels, rows[i].decibels, "row %zu has %.1f dB", i, decibels);
    }
}

static struct image flat_blocks(void)
{
    struct image image = new_image(4 * 256, 8);
    uint64_t random = 2;
    for (int i = 0; i < 256; i++) {
        uint8_t grey = (uint8_t)i;
        struct rgba colour;
        store_u32((uint8_t *)&colour, (uint32_t)next_random(&random) | 0xFF000000);
        image_fill_box(&image, 4 * i, 0, 4, 4, (struct rgba){grey, grey, grey, 255});
        image_fill_box(&image, 4 * i, 4, 4, 4, colour);
    }
    return image;
}

/* An end point of 5 bits alone would be up to 4 off. */
Test(repair_encoders, a_flat_colour_keeps_its_tint)
{
    struct image image = flat_blocks();
    cr_expect_eq(misses_of(round_trip(&image, TEXTURE_BC7).pixels, &image, 4).worst, 0);
    cr_expect_eq(misses_of(round_trip(&image, TEXTURE_BC5).pixels, &image, 2).worst, 0);
    cr_expect_eq(misses_of(round_trip(&image, TEXTURE_R8).pixels, &image, 1).worst, 0);
    cr_expect_leq(misses_of(round_trip(&image, TEXTURE_BC1).pixels, &image, 4).worst, 2);
    cr_expect_leq(misses_of(round_trip(&image, TEXTURE_BC3).pixels, &image, 4).worst, 2);
}

Test(repair_encoders, what_is_opaque_or_clear_stays_so)
{
    static const uint32_t formats[] = {TEXTURE_BC1, TEXTURE_BC3, TEXTURE_BC7};
    for (size_t run = 0; run < 2 * COUNT_OF(formats); run++) {
        struct image image = run % 2 ? discs(false) : random_image(run, 64, 64);
        size_t count = (size_t)image.width * image.height;
        for (size_t i = 0; i < count; i++) {
            /* BC7 keeps whole blocks of one alpha, and the others any cut-out. */
            bool is_clear =
                i / image.width % 8 < 4 && (formats[run / 2] == TEXTURE_BC7 || i % 7 < 5);
            image.pixels[i].a = is_clear ? 0 : 255;
        }
        struct image decoded = round_trip(&image, formats[run / 2]);
        size_t changed = 0;
        for (size_t i = 0; i < count; i++)
            changed += decoded.pixels[i].a != image.pixels[i].a;
        cr_expect_eq(changed, 0, "run %zu", run);
    }
}

/* Each block has one channel that does not follow the others, or two lines of colour. */
Test(repair_encoders, bc7_finds_the_mode_that_suits_a_block)
{
    struct image image = new_image(4 * 200, 4);
    uint64_t random = 3;
    for (uint32_t block = 0; block < 200; block++) {
        uint8_t ends[4][4];
        for (int i = 0; i < 4; i++)
            store_u32(ends[i], (uint32_t)next_random(&random) | (block % 2 ? 0xFF000000 : 0));
        for (uint32_t i = 0; i < BLOCK_PIXELS; i++) {
            uint8_t *pixel = (uint8_t *)image_at(&image, 4 * block + i % 4, i / 4);
            uint32_t along = random_below(&random, 2), own = random_below(&random, 2);
            for (uint32_t c = 0; c < 4; c++) {
                pixel[c] =
                    block < 100
                        ? ends[c == block / 2 % 4 ? own : along][c]
                        : (uint8_t)MIN(255U, ends[i / 8][c] + ends[2 + i / 8][c] / 16U * along);
            }
        }
    }
    struct misses misses = misses_of(round_trip(&image, TEXTURE_BC7).pixels, &image, 4);
    cr_expect(misses.decibels > 42, "%.1f dB, %d", misses.decibels, misses.worst);
}
