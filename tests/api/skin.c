/* modref_skin, on numbers whose products are exact. */
#include "modref/skin.h"

#include "rig/skin.h"
#include "support/support.h"

#include <math.h>

/* A move by (10, 20, 30), and a quarter turn that takes x to y. */
static const float MATRICES[2][16] = {{1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 10, 20, 30, 1},
                                      {0, 1, 0, 0, -1, 0, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1}};
static const float REST[] = {1, 2, 3, 1, 2, 3, 4, 5, 6, 4, 0, 8};
static const float NORMALS[] = {1, 0, 0, 1, 0, 0, 0, 0, 2, 1, 0, 0};
static const uint16_t JOINTS[] = {0, 0, 1, 1, 0, 0, 0, 1};
static const float WEIGHTS[] = {1, 0, 1, 0, -0.0F, 0, 0.5F, 0.5F};

static modref_skin_job sound_job(float *positions, float *normals)
{
    return (modref_skin_job){.vertex_count = 4,
                             .positions = REST,
                             .normals = normals ? NORMALS : NULL,
                             .influences = 2,
                             .joints = JOINTS,
                             .weights = WEIGHTS,
                             .matrices = MATRICES,
                             .matrix_count = 2,
                             .out_positions = positions,
                             .out_normals = normals};
}

Test(api_skin, vertices_are_moved_turned_left_alone_and_blended)
{
    /* The last is the mean of (14, 20, 38) and (0, 4, 8). A thirteenth number must stay. */
    static const float expected[] = {11, 22, 33, -2, 1, 3, 4, 5, 6, 7, 12, 23, 99};
    const float half_root = (float)sqrt(0.5);
    const float expected_normals[] = {1, 0, 0, 0, 1, 0, 0, 0, 2, half_root, half_root, 0};
    float positions[13] = {[12] = 99}, normals[12];
    modref_skin_job job = sound_job(positions, normals);
    cr_assert(modref_skin(&job));
    cr_expect_arr_eq(positions, expected, sizeof expected);
    cr_expect_arr_eq(normals, expected_normals, sizeof normals);
    job.vertex_count = 0;
    cr_expect(modref_skin(&job));
}

Test(api_skin, any_width_and_alignment_gives_the_bits_of_the_plain_kernel)
{
    enum { VERTICES = 37, BONES = 5, SLOTS = VERTICES * MODREF_MOST_INFLUENCES };
    uint64_t random = 1;
    for (uint32_t width = 1; width <= MODREF_MOST_INFLUENCES; width++) {
        float room[16 * (BONES + 1)], rest[3 * VERTICES], weights[SLOTS], out[3 * VERTICES],
            plain[3 * VERTICES];
        uint16_t joints[SLOTS];
        for (size_t i = 0; i < COUNT_OF(room); i++)
            room[i] = (float)random_below(&random, 100) / 7;
        for (size_t i = 0; i < COUNT_OF(rest); i++)
            rest[i] = (float)random_below(&random, 100) / 7;
        for (size_t i = 0; i < SLOTS; i++) {
            joints[i] = (uint16_t)random_below(&random, BONES);
            weights[i] = (float)(1 + random_below(&random, 100)) / 700;
        }
        const float *matrices = room + width;
        cr_assert(modref_skin(&(modref_skin_job){VERTICES, rest, NULL, width, joints, weights,
                                                 (const float(*)[16])matrices, BONES, out, NULL}));
        skin_positions_plain(&(struct skin){width, joints, weights},
                             (const struct skin_matrix *)matrices, rest, VERTICES, plain);
        cr_expect_arr_eq(out, plain, sizeof out, "width %u", width);
    }
}

Test(api_skin, a_bad_job_is_refused_with_nothing_written)
{
    static const float untouched[24];
    static const float bad_weights[][8] = {{1, -1}, {NAN}, {INFINITY}, {[7] = 1}};
    float out[24] = {0};
    modref_skin_job jobs[16], *job = jobs;
    for (size_t i = 0; i < COUNT_OF(jobs); i++)
        jobs[i] = sound_job(out, out + 12);
    (job++)->positions = NULL;
    (job++)->normals = NULL;
    (job++)->joints = NULL;
    (job++)->weights = NULL;
    (job++)->matrices = NULL;
    (job++)->out_positions = NULL;
    (job++)->out_normals = NULL;
    (job++)->influences = 0;
    (job++)->influences = MODREF_MOST_INFLUENCES + 1;
    (job++)->matrix_count = 1;
    (job++)->positions = out;
    (job++)->out_normals = out + 11;
    for (size_t i = 0; i < COUNT_OF(bad_weights); i++)
        (job++)->weights = bad_weights[i];
    for (size_t i = 0; i < COUNT_OF(jobs); i++)
        cr_expect_not(modref_skin(&jobs[i]), "job %zu", i);
    cr_expect_not(modref_skin(NULL));
    cr_expect_arr_eq(out, untouched, sizeof out);
}
