#include "rig/pose.h"
#include "support/support.h"

#include <math.h>

static double random_signed(uint64_t *seed)
{
    return random_below(seed, 2001) / 1000.0 - 1;
}

static struct transform random_transform(uint64_t *seed)
{
    struct transform transform;
    for (int i = 0; i < 4; i++) {
        transform.rotation[i] = random_signed(seed);
        transform.scale_rotation[i] = random_signed(seed);
    }
    for (int i = 0; i < 3; i++) {
        transform.position[i] = 10 * random_signed(seed);
        transform.scale[i] = copysign(1 + random_signed(seed) / 2, random_signed(seed));
    }
    return transform;
}

static void expect_identity(const struct matrix *left, const struct matrix *right)
{
    struct matrix product = matrix_product(left, right);
    for (int i = 0; i < 12; i++)
        cr_assert_float_eq(product.at[i / 4][i % 4], IDENTITY_MATRIX.at[i / 4][i % 4], 1e-9);
}

Test(rig_skeleton, an_inverse_undoes_its_matrix)
{
    uint64_t seed = 1;
    for (int round = 0; round < 100; round++) {
        struct transform transform = random_transform(&seed);
        struct matrix matrix = transform_matrix(&transform), inverse;
        cr_assert(matrix_invert(&matrix, &inverse));
        expect_identity(&inverse, &matrix);
    }
}

Test(rig_skeleton, only_an_inverse_that_is_not_finite_is_singular)
{
    struct matrix tiny = {{{1e-200, 0, 0, 0}, {0, 1e-200, 0, 0}, {0, 0, -1e-200, 0}}}, inverse;
    cr_assert(matrix_invert(&tiny, &inverse));
    expect_identity(&inverse, &tiny);
    const double entries[] = {0, 1e-310, NAN, INFINITY};
    for (size_t i = 0; i < 3 * COUNT_OF(entries); i++) {
        struct matrix matrix = IDENTITY_MATRIX;
        matrix.at[i % 3][i % 3] = entries[i / 3];
        cr_expect_not(matrix_invert(&matrix, &inverse), "case %zu", i);
    }
}

/* Each node's parent is the next one, so the whole chain is stored children first. */
static struct skeleton backward_chain(uint32_t count)
{
    struct skeleton chain = {.nodes = NEW(&test_job()->arena, struct node, count), .count = count};
    for (uint32_t i = 0; i < count; i++) {
        chain.nodes[i] = (struct node){"link", i + 1 < count ? i + 1 : NONE, IDENTITY_TRANSFORM};
        chain.nodes[i].bind.position[1] = 1;
    }
    return chain;
}

Test(rig_skeleton, a_deep_chain_needs_no_deep_stack)
{
    struct skeleton chain = backward_chain(100000);
    cr_assert(skeleton_prepare(&chain, &test_job()->arena, &(uint32_t){0}));
    cr_assert_eq(chain.bind_world[0].at[1][3], 100000);
}

Test(rig_skeleton, a_cycle_is_named_by_a_node_on_it)
{
    struct skeleton chain = backward_chain(6);
    chain.nodes[5].parent = 3;
    uint32_t looped;
    cr_assert_not(skeleton_prepare(&chain, &test_job()->arena, &looped));
    cr_assert(looped >= 3 && looped <= 5);
}

Test(rig_skeleton, names_are_normalised)
{
    static const char *const pairs[][2] = {{" Bip01_L.Foot\t", "bip01 l foot"},
                                           {"_a__b. ", "a  b"},
                                           {"._ ", ""},
                                           {"", ""},
                                           {"\xC3\x84", "\xC3\x84"}};
    for (size_t i = 0; i < COUNT_OF(pairs); i++)
        cr_expect_str_eq(normalised_name(&test_job()->arena, pairs[i][0]), pairs[i][1]);
}

Test(rig_skeleton, sampling_finds_the_right_keys_among_uneven_times)
{
    enum { KEYS = 40 };
    struct key keys[KEYS];
    for (int i = 0; i < KEYS; i++)
        keys[i] = (struct key){(float)(i * i), {(float)i}};
    struct track track = {.name = "a", .rest = IDENTITY_TRANSFORM, .channels = {{keys, KEYS}}};
    cr_assert_eq(track_sample(&track, NAN).position[0], 0);
    for (int i = 0; i + 1 < KEYS; i++) {
        cr_assert_eq(track_sample(&track, i * i).position[0], i);
        cr_assert_eq(track_sample(&track, i * i + (2 * i + 1) / 4.0).position[0], i + 0.25);
    }
}

Test(rig_skeleton, a_morph_needs_no_normals)
{
    struct morph_delta delta = {1, {2, 4, 6}, {1, 1, 1}};
    float positions[6] = {0, 0, 0, 1, 1, 1};
    morph_apply(&(struct morph_part){0, 1, &delta}, 0.5F, positions, NULL);
    cr_assert(positions[0] == 0 && positions[3] == 2 && positions[4] == 3 && positions[5] == 4);
}
