/* The skinning kernels that define the result (spec/posing.md 7). */
#include "rig/skin.h"

struct skin_matrix *skin_matrices_new(struct arena *arena, uint32_t count)
{
    const size_t size = sizeof(struct skin_matrix);
    char *room = arena_alloc(arena, (uint64_t)count + 1, size);
    return room ? (struct skin_matrix *)(room + size - (uintptr_t)room % size) : NULL;
}

/* posing.md 7.1: a skin matrix is world * inverse bind, computed in f64 and rounded to f32. */
void skin_matrices(const struct skeleton *skeleton, const struct matrix *world,
                   struct skin_matrix *matrices)
{
    for (uint32_t node = 0; node < skeleton->count; node++) {
        struct matrix exact = matrix_product(&world[node], &skeleton->inverse_bind[node]);
        for (int column = 0; column < 4; column++) {
            for (int row = 0; row < 3; row++)
                matrices[node].columns[column][row] = (float)exact.at[row][column];
            matrices[node].columns[column][3] = 0;
        }
    }
}

static struct skin_matrix blend_matrices(const struct skin_matrix *matrices, const uint16_t *nodes,
                                         const float *weights, uint32_t width)
{
    struct skin_matrix blend = matrices[nodes[0]];
#pragma GCC unroll 4
    for (int column = 0; column < 4; column++) {
        for (int row = 0; row < 4; row++)
            blend.columns[column][row] *= weights[0];
    }
    for (uint32_t slot = 1; slot < width; slot++) {
        const struct skin_matrix *term = &matrices[nodes[slot]];
#pragma GCC unroll 4
        for (int column = 0; column < 4; column++) {
            for (int row = 0; row < 4; row++)
                blend.columns[column][row] += weights[slot] * term->columns[column][row];
        }
    }
    return blend;
}

/* posing.md 7.2: the matrices are blended by weight first, in f32, and the blend moves the
 * position. */
void skin_positions_plain(const struct skin *skin, const struct skin_matrix *matrices,
                          const float *rest, uint32_t count, float *out)
{
    for (size_t vertex = 0; vertex < count; vertex++, rest += 3, out += 3) {
        const float *weights = &skin->weights[vertex * skin->width];
        if (weights[0] == 0) {
            memcpy(out, rest, 3 * sizeof *out);
            continue;
        }
        struct skin_matrix m =
            blend_matrices(matrices, &skin->nodes[vertex * skin->width], weights, skin->width);
        for (int row = 0; row < 3; row++) {
            out[row] = (m.columns[0][row] * rest[0] + m.columns[2][row] * rest[2]) +
                       (m.columns[1][row] * rest[1] + m.columns[3][row]);
        }
    }
}

void skin_positions(const struct skin *skin, const struct skin_matrix *matrices, const float *rest,
                    uint32_t count, float *out)
{
    if (!skin_positions_avx2(skin, matrices, rest, count, out))
        skin_positions_lanes(skin, matrices, rest, count, out);
}

/* posing.md 7.3: each matrix turns the normal, and the unit results are summed by weight and scaled
 * to length 1, in f64. */
void skin_normals_plain(const struct skin *skin, const struct skin_matrix *matrices,
                        const float *rest, uint32_t count, float *out)
{
    for (size_t vertex = 0; vertex < count; vertex++, rest += 3, out += 3) {
        const uint16_t *nodes = &skin->nodes[vertex * skin->width];
        const float *weights = &skin->weights[vertex * skin->width];
        double sum[3] = {0};
        for (uint32_t slot = 0; slot < skin->width && weights[slot] != 0; slot++) {
            const struct skin_matrix *m = &matrices[nodes[slot]];
            double turned[3];
            for (int row = 0; row < 3; row++) {
                turned[row] = (double)m->columns[0][row] * rest[0] +
                              (double)m->columns[1][row] * rest[1] +
                              (double)m->columns[2][row] * rest[2];
            }
            vector_normalise(turned);
            for (int row = 0; row < 3; row++)
                sum[row] += weights[slot] * turned[row];
        }
        vector_normalise(sum);
        for (int row = 0; row < 3; row++)
            out[row] = weights[0] == 0 ? rest[row] : (float)sum[row];
    }
}

void skin_normals(const struct skin *skin, const struct skin_matrix *matrices, const float *rest,
                  uint32_t count, float *out)
{
    size_t done = skin_normals_avx2(skin, matrices, rest, count, out), slots = done * skin->width;
    skin_normals_plain(&(struct skin){skin->width, skin->nodes + slots, skin->weights + slots},
                       matrices, rest + 3 * done, count - (uint32_t)done, out + 3 * done);
}
