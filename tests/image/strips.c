#include "support/support.h"
#include "texture/texture.h"

static bool take_random(void *seed, uint8_t *bytes, size_t size)
{
    for (size_t i = 0; i < size; i++)
        bytes[i] = (uint8_t)next_random(seed);
    return true;
}

Test(image_strips, give_what_decoding_whole_and_then_shrinking_gives)
{
    static const uint32_t formats[] = {TEXTURE_RGBA32, TEXTURE_BC1, TEXTURE_BC7, TEXTURE_R8};
    struct arena *arena = &test_job()->arena;
    for (uint64_t round = 1; round <= 64; round++) {
        uint64_t seed = round, first = round, second = round;
        struct texture_stream level = {formats[round % 4], 1 + random_below(&seed, 40),
                                       1 + random_below(&seed, 300), take_random, &first};
        unsigned shift = random_below(&seed, 6);
        size_t size = (size_t)texture_level_size(level.format, level.width, level.height);
        uint8_t *bytes = NEW(arena, uint8_t, size);
        struct image whole, expected, actual;
        cr_assert(take_random(&second, bytes, size) &&
                  texture_decode(&whole, arena, level.format, level.width, level.height, bytes) &&
                  image_shrink(&expected, arena, &whole, shift) &&
                  texture_decode_shrunk(&actual, arena, &level, shift));
        cr_assert(actual.width == expected.width && actual.height == expected.height);
        cr_assert_arr_eq(actual.pixels, expected.pixels, (size_t)4 * actual.width * actual.height);
    }
}

Test(image_strips, need_far_less_memory_than_the_large_picture)
{
    struct job job;
    struct image image;
    job_start(&job, NULL, "");
    struct texture_stream level = {TEXTURE_BC1, 512, 2048, take_random, &(uint64_t){1}};
    cr_assert(texture_decode_shrunk(&image, &job.arena, &level, 2));
    cr_assert_lt(job.memory_peak, 512 * 2048 * sizeof(struct rgba) / 4);
    job_end(&job);
}
