#include "rig/skin.h"
#include "support/faults.h"
#include "support/support.h"

#include <math.h>

enum { BONES = 9 };

static float random_float(uint64_t *seed)
{
    return (float)random_below(seed, 1 << 20) / 5000 - 100;
}

struct scene {
    struct skin skin;
    struct skin_matrix matrices[BONES];
    float *rest;
};

/* Some vertices get no weight, and some fewer than the width. */
static struct scene random_scene(uint64_t *seed, uint32_t count, uint32_t width)
{
    struct scene scene = {.rest = NEW(&test_job()->arena, float, 3 * count)};
    cr_assert(skin_start(&scene.skin, &test_job()->arena, count, width));
    for (int i = 0; i < BONES * 12; i++)
        scene.matrices[i / 12].columns[i % 4][i % 3] = random_float(seed) / 50;
    for (uint32_t i = 0; i < 3 * count; i++)
        scene.rest[i] = random_float(seed);
    for (uint32_t vertex = 0; vertex < count; vertex++) {
        struct influence influences[MAX_INFLUENCES];
        for (uint32_t i = 0; i < width; i++) {
            influences[i].weight = random_float(seed) + 60;
            influences[i].node = (uint16_t)random_below(seed, BONES);
        }
        skin_set_vertex(&scene.skin, vertex, influences, width);
    }
    return scene;
}

/* The other order of work, in f64: move by each bone, then weight. */
static double moved_then_weighted(const struct scene *scene, size_t vertex, size_t axis)
{
    const struct skin *skin = &scene->skin;
    const float *p = &scene->rest[3 * vertex];
    double sum = 0, total = 0;
    for (size_t slot = vertex * skin->width; slot < (vertex + 1) * skin->width; slot++) {
        const float(*c)[4] = scene->matrices[skin->nodes[slot]].columns;
        sum += skin->weights[slot] * ((double)c[0][axis] * p[0] + (double)c[1][axis] * p[1] +
                                      (double)c[2][axis] * p[2] + c[3][axis]);
        total += skin->weights[slot];
    }
    return total == 0 ? p[axis] : sum;
}

Test(rig_skin, all_paths_give_the_same_bits_and_the_weighted_sum)
{
    uint64_t seed = 5;
    for (uint32_t width = 1; width <= MAX_INFLUENCES; width++) {
        for (uint32_t count = 0; count < 200; count = 3 * count + 1) {
            struct scene scene = random_scene(&seed, count, width);
            float *plain = NEW(&test_job()->arena, float, 3 * count);
            float *chosen = NEW(&test_job()->arena, float, 3 * count);
            float *lanes = NEW(&test_job()->arena, float, 3 * count);
            skin_positions_lanes(&scene.skin, scene.matrices, scene.rest, count, lanes);
            skin_positions_plain(&scene.skin, scene.matrices, scene.rest, count, plain);
            skin_positions(&scene.skin, scene.matrices, scene.rest, count, chosen);
            size_t faults = 0;
            for (size_t i = 0; i < 3 * count; i++) {
                faults += f32_bits(plain[i]) != f32_bits(chosen[i]);
                faults += f32_bits(plain[i]) != f32_bits(lanes[i]);
                faults += !(fabs(plain[i] - moved_then_weighted(&scene, i / 3, i % 3)) < 1e-3);
            }
            cr_assert_eq(faults, 0, "width %u, %u vertices", width, count);
        }
    }
}

/* Among them are normals of length 0, a bone that flattens everything, and a broken one. */
Test(rig_skin, both_paths_give_the_same_normals)
{
    uint64_t seed = 6;
    size_t faults = 0;
    for (uint32_t width = 1; width <= MAX_INFLUENCES; width++) {
        for (uint32_t count = 1; count < 200; count = 3 * count + 1) {
            struct scene scene = random_scene(&seed, count, width);
            scene.matrices[1] = (struct skin_matrix){0};
            scene.matrices[0].columns[1][1] = width % 2 ? INFINITY : -0.0F;
            memcpy(scene.rest, (float[]){-0.0F, 0, -0.0F}, sizeof(float[3]));
            float *plain = NEW(&test_job()->arena, float, 3 * count);
            float *chosen = NEW(&test_job()->arena, float, 3 * count);
            skin_normals_plain(&scene.skin, scene.matrices, scene.rest, count, plain);
            skin_normals(&scene.skin, scene.matrices, scene.rest, count, chosen);
            for (uint32_t i = 0; i < 3 * count; i++)
                faults += f32_bits(plain[i]) != f32_bits(chosen[i]) &&
                          !(isnan(plain[i]) && isnan(chosen[i]));
        }
    }
    cr_assert_eq(faults, 0);
}

Test(rig_skin, a_broken_bone_does_not_reach_vertices_without_weight_on_it)
{
    struct skin skin;
    struct skin_matrix matrices[2] = {{{{NAN, NAN, NAN}}}, {{{2, 0, 0}, {0, 2, 0}, {0, 0, 2}}}};
    cr_assert(skin_start(&skin, &test_job()->arena, 1, 4));
    skin_set_vertex(&skin, 0, (struct influence[]){{0, 0}, {1, 1}}, 2);
    float out[3];
    skin_positions(&skin, matrices, (float[]){1, 2, 3}, 1, out);
    cr_assert(out[0] == 2 && out[1] == 4 && out[2] == 6);
}

Test(rig_skin, a_stretched_bone_has_no_more_say_in_a_normal)
{
    struct skin skin;
    struct skin_matrix matrices[2] = {{{{100, 0, 0}}}, {{{0, 1, 0}}}};
    cr_assert(skin_start(&skin, &test_job()->arena, 1, 3));
    skin_set_vertex(&skin, 0, (struct influence[]){{3, 0}, {4, 1}}, 2);
    float out[3];
    skin_normals(&skin, matrices, (float[]){1, 0, 0}, 1, out);
    cr_assert_float_eq(out[0], 0.6, 1e-6);
    cr_assert_float_eq(out[1], 0.8, 1e-6);
}

static const uint32_t PALETTE[] = {7, 300, NONE, 65536};

/* The record under test is the second, so that a wrong stride shows. */
static void expect_unpacked(enum packed_layout layout, const uint8_t *record,
                            struct influence first, struct influence second)
{
    uint8_t records[2 * PACKED_FLOAT] = {0};
    memcpy(records + layout, record, layout);
    struct skin skin;
    cr_assert(skin_unpack(&skin, &test_job()->arena,
                          &(struct packed_skin){layout, records, 2, PALETTE, COUNT_OF(PALETTE)}));
    cr_assert_eq(skin.width, 4);
    cr_expect(skin.nodes[4] == first.node && skin.nodes[5] == second.node);
    cr_expect_float_eq(skin.weights[4], first.weight, 1e-6);
    cr_expect_float_eq(skin.weights[5], second.weight, 1e-6);
    cr_expect(skin.weights[6] == 0 && skin.weights[7] == 0);
}

Test(rig_skin, the_three_packed_layouts)
{
    expect_unpacked(PACKED_RIGID, (uint8_t[]){1, 0, 0, 0}, (struct influence){1, 300},
                    (struct influence){0, 300});
    expect_unpacked(PACKED_UNORM16, (uint8_t[]){0, 0x40, 0, 0, 0, 0xC0, 0, 0, 0, 0, 1, 0},
                    (struct influence){0.25F, 7}, (struct influence){0.75F, 300});
    uint8_t record[PACKED_FLOAT];
    for (uint32_t lost = 2; lost <= 4; lost++) {
        for (size_t slot = 0; slot < 4; slot++) {
            store_f32(record + 4 * slot, (float[]){0.1F, 0.6F, 0, 0.3F}[slot]);
            store_u32(record + 16 + 4 * slot, (uint32_t[]){1, lost, 1, 0}[slot]);
        }
        expect_unpacked(PACKED_FLOAT, record, (struct influence){0.25F, 300},
                        (struct influence){0.75F, 7});
    }
}

static void unpack_one(struct job *job, const void *user)
{
    skin_unpack(&(struct skin){0}, &job->arena,
                &(struct packed_skin){PACKED_RIGID, user, 1, PALETTE, 1});
}

Test(rig_skin, unpacking_survives_failed_allocations)
{
    cr_assert_eq(replay_faults(NULL, unpack_one, (uint8_t[4]){0}), MODREF_OK);
}
