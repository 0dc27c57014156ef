/* skin_positions_plain with one matrix column to a 128-bit register, on any processor. It does the
 * same operations in the same order, and fuses none, so it gives the same bits. */
#include "rig/skin_loop.h"

static inline f32x4 skin_vertex(const struct skin_matrix *matrices, const uint16_t *nodes,
                                const float *weights, uint32_t width, const float *rest)
{
    const f32x4 *term = (const f32x4 *)&matrices[nodes[0]];
    f32x4 x = term[0] * weights[0], y = term[1] * weights[0];
    f32x4 z = term[2] * weights[0], shift = term[3] * weights[0];
#pragma GCC unroll 3
    for (uint32_t slot = 1; slot < width; slot++) {
        term = (const f32x4 *)&matrices[nodes[slot]];
        x += weights[slot] * term[0];
        y += weights[slot] * term[1];
        z += weights[slot] * term[2];
        shift += weights[slot] * term[3];
    }
    return (x * rest[0] + z * rest[2]) + (y * rest[1] + shift);
}

void skin_positions_lanes(const struct skin *skin, const struct skin_matrix *matrices,
                          const float *rest, uint32_t count, float *out)
{
    skin_any_width(skin_vertex, skin, matrices, rest, count, out);
}
