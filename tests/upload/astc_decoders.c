/* Opening a decoder of ASTC is slow, so the number of strips must not decide how often it is done.
 */
#include "packages.h"

#include "image/pictures.h"
#include "repair/fit/fit.h"
#include "texture/astc_shim.h"

static int decoders_opened;

/* NOLINTBEGIN(bugprone-reserved-identifier): the linker gives these names. */
/* Weak, since a build without libastcenc has none. */
__attribute__((weak)) struct astc_codec *__real_astc_shim_open(unsigned edge, enum astc_use use,
                                                               unsigned threads);
struct astc_codec *__wrap_astc_shim_open(unsigned edge, enum astc_use use, unsigned threads);

struct astc_codec *__wrap_astc_shim_open(unsigned edge, enum astc_use use, unsigned threads)
{
    decoders_opened += use == ASTC_DECODE;
    return __real_astc_shim_open(edge, use, threads);
}
/* NOLINTEND(bugprone-reserved-identifier) */

enum { WIDTH = 12, HEIGHT = 1200, MOST_BYTES = WIDTH * HEIGHT };

Test(upload_astc_decoders, a_conversion_opens_one_for_each_block_size)
{
    skip_without_astc();
    const struct test_texture textures[] = {
        {SHAPE(ASTC_4X4, WIDTH, HEIGHT, 1), .bytes = random_bytes(1, MOST_BYTES)},
        {SHAPE(ASTC_6X6, WIDTH, HEIGHT, 1), .bytes = random_bytes(2, MOST_BYTES)},
        {SHAPE(ASTC_6X6, WIDTH, HEIGHT, 1), .bytes = random_bytes(3, MOST_BYTES)}};
    fit_package(test_job(), &(modref_input){.path = package_of("in.bem", textures)},
                scratch_path("out.bem"), &(modref_conversion){0},
                (struct fit_limits){.side = HEIGHT / 4});
    cr_assert_eq(job_verdict(test_job()), MODREF_OK);
    cr_assert_eq(decoders_opened, 2);
}

static bool take_zeros(void *user, uint8_t *bytes, size_t size)
{
    (void)user;
    memset(bytes, 0, size);
    return true;
}

Test(upload_astc_decoders, a_picture_of_many_strips_opens_one)
{
    skip_without_astc();
    struct image image;
    struct texture_stream level = {TEXTURE_ASTC_5X5, WIDTH, HEIGHT, take_zeros, NULL};
    cr_assert(texture_decode_shrunk(&image, &test_job()->arena, &level, 0));
    cr_assert_eq(decoders_opened, 1);
}
