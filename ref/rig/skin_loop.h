/* The loop over vertices that the two tuned paths of skin_positions share. */
#ifndef MODREF_RIG_SKIN_LOOP_H
#define MODREF_RIG_SKIN_LOOP_H

#include "core/lanes.h"
#include "rig/skin.h"

/* Gives x, y, z and a number to ignore. It may read a fourth number at `rest`. */
typedef f32x4 vertex_skinner(const struct skin_matrix *matrices, const uint16_t *nodes,
                             const float *weights, uint32_t width, const float *rest);

/* A large mesh comes from memory more slowly than it is skinned, unless it is asked for early. */
enum { VERTICES_AT_ONCE = 4, VERTICES_AHEAD = 128 };

/* Each store spills into the next vertex, which is written afterwards. So the last few vertices are
 * left to the plain path. */
static ALWAYS_INLINE void skin_loop(vertex_skinner *skin_vertex, struct skin skin,
                                    const struct skin_matrix *matrices, const float *rest,
                                    uint32_t count, float *out)
{
    for (; count > VERTICES_AT_ONCE; count -= VERTICES_AT_ONCE) {
        fetch_ahead(skin.nodes, sizeof *skin.nodes * skin.width * VERTICES_AHEAD);
        fetch_ahead(skin.weights, sizeof *skin.weights * skin.width * VERTICES_AHEAD);
        fetch_ahead(rest, sizeof(float[3]) * VERTICES_AHEAD);
        fetch_ahead(out, sizeof(float[3]) * VERTICES_AHEAD);
#pragma GCC unroll 4
        for (int i = 0; i < VERTICES_AT_ONCE; i++, rest += 3, out += 3) {
            /* The shift drops the sign, since -0 is no weight either. */
            if (__builtin_expect(f32_bits(skin.weights[0]) << 1 != 0, 1))
                *(f32x4 *)out = skin_vertex(matrices, skin.nodes, skin.weights, skin.width, rest);
            else
                memcpy(out, rest, 3 * sizeof *out);
            skin.nodes += skin.width;
            skin.weights += skin.width;
        }
    }
    skin_positions_plain(&(struct skin){skin.width, skin.nodes, skin.weights}, matrices, rest,
                         count, out);
}

/* The usual width gets a loop of its own, which the compiler unrolls. */
static ALWAYS_INLINE void skin_any_width(vertex_skinner *skin_vertex, const struct skin *skin,
                                         const struct skin_matrix *matrices, const float *rest,
                                         uint32_t count, float *out)
{
    if (skin->width == 4)
        skin_loop(skin_vertex, (struct skin){4, skin->nodes, skin->weights}, matrices, rest, count,
                  out);
    else
        skin_loop(skin_vertex, *skin, matrices, rest, count, out);
}

#endif
