#include "pictures.h"

#include "support/faults.h"
#include "texture/astc.h"

#include <stdlib.h>

/* The sides are no multiples of 4, so the last blocks are cut. */
enum { WIDTH = 510, HEIGHT = 255, BLOCKS = 128 * 64, PIXELS = WIDTH * HEIGHT };

Test(image_blocks, bc1_to_bc5_match_the_oracle_on_random_blocks)
{
    static const struct {
        const char *fourcc;
        size_t block_size;
    } formats[] = {{"DXT1", 8}, {"DXT5", 16}, {"ATI1", 8}, {"ATI2", 16}};
    for (size_t f = 0; f < COUNT_OF(formats); f++) {
        size_t size = BLOCKS * formats[f].block_size;
        struct file_bytes file = dds_file(formats[f].fourcc, 0, WIDTH, HEIGHT, size);
        /* Equal end points choose a mode too, and chance seldom gives them. */
        for (size_t at = 128; at < 128 + 512; at += 8)
            memset(file.bytes + at, file.bytes[at], 4);
        struct rgba *expected = oracle_pixels(file, PIXELS);
        bool oracle_gives_grey = equal(formats[f].fourcc, "ATI1");
        for (size_t i = 0; oracle_gives_grey && i < PIXELS; i++)
            expected[i].g = expected[i].b = 0;
        struct image ours = decode_file(file);
        assert_same_pixels(&ours, expected, formats[f].fourcc);
    }
}

Test(image_blocks, bc7_matches_the_oracle_in_every_mode_and_partition)
{
    struct file_bytes file = dds_file("DX10", 98, WIDTH, HEIGHT, BLOCKS * 16);
    for (unsigned i = 0; i < BLOCKS; i++) {
        /* The six bits after the mode hold the partition, or the rotation and selector. */
        uint8_t *block = file.bytes + 148 + 16 * i;
        unsigned mode = i % 8, head = (i / 8 % 64 * 2 + 1) << mode;
        store_u16(block, (uint16_t)((unsigned)load_u16(block) >> (mode + 7) << (mode + 7) | head));
    }
    struct image ours = decode_file(file);
    assert_same_pixels(&ours, oracle_pixels(file, PIXELS), "BC7");
}

Test(image_blocks, a_bc7_block_without_a_mode_is_transparent)
{
    uint8_t *block = random_bytes(1, 16);
    block[0] = 0;
    struct image image = random_image(1, 4, 4);
    cr_assert(texture_decode_into(&(struct texture_decoder){.arena = TEST_ARENA}, &image,
                                  TEXTURE_BC7, block));
    cr_assert_eq(count_pixels(&image, (struct rgba){0}), 16);
}

Test(image_blocks, plain_formats_keep_their_bytes)
{
    const uint8_t bytes[] = {1, 2, 3, 4, 5, 6, 7, 8};
    struct image image;
    cr_assert(texture_decode(&image, TEST_ARENA, TEXTURE_RGBA32, 1, 2, bytes));
    cr_assert_arr_eq(image.pixels, bytes, sizeof bytes);
    cr_assert(texture_decode(&image, TEST_ARENA, TEXTURE_R8, 2, 1, bytes));
    assert_same_pixels(&image, (struct rgba[]){{1, 0, 0, 255}, {2, 0, 0, 255}}, "R8");
}

Test(image_blocks, an_unknown_format_fails_the_job)
{
    cr_assert(texture_is_decodable(TEXTURE_BC7));
    cr_assert(!texture_is_decodable(11) && !texture_is_decodable(64));
    struct image image;
    cr_assert_not(texture_decode(&image, TEST_ARENA, 11, 1, 1, (const uint8_t *)""));
    cr_assert_str_eq(test_job()->failure, "there is no texture format 11");
}

/* ASTC's void-extent block: a fixed head, then one colour in 16-bit channels. */
static const uint8_t ONE_COLOUR[] = {0xfc, 0xfd, 0xff, 0xff, 0xff, 0xff, 0xff, 0xff,
                                     0x10, 0x10, 0x80, 0x80, 0xf0, 0xf0, 0xff, 0xff};

static void decode_one_colour(struct job *job, const void *user)
{
    (void)user;
    struct image image;
    if (texture_decode(&image, &job->arena, TEXTURE_ASTC_5X5, 5, 3, ONE_COLOUR))
        cr_assert_eq(count_pixels(&image, (struct rgba){0x10, 0x80, 0xf0, 0xff}), 15);
}

Test(image_blocks, astc_decodes_a_block_written_by_hand)
{
    skip_without_astc();
    cr_assert_eq(replay_faults(NULL, decode_one_colour, NULL), MODREF_OK);
}

Test(image_blocks, astc_keeps_a_gradient)
{
    skip_without_astc();
    struct image image = new_image(13, 7), back;
    for (uint8_t i = 0; i < 13 * 7; i++)
        image.pixels[i] = (struct rgba){(uint8_t)(i % 13 * 9), (uint8_t)(i % 13 * 4), 200, 255};
    for (uint32_t format = TEXTURE_ASTC_4X4; format <= TEXTURE_ASTC_6X6; format++) {
        struct astc_encoder encoder;
        uint8_t *blocks = NEW(TEST_ARENA, uint8_t, texture_level_size(format, 13, 7));
        cr_assert(astc_encoder_open(&encoder, TEST_ARENA, format, format % 2));
        astc_encode(&encoder, &image, blocks);
        cr_assert(texture_decode(&back, TEST_ARENA, format, 13, 7, blocks));
        int worst = 0;
        for (size_t i = 0; i < 13 * 7 * 4; i++)
            worst = MAX(worst, abs(((uint8_t *)image.pixels)[i] - ((uint8_t *)back.pixels)[i]));
        cr_assert_leq(worst, 4);
    }
}
