/* skin_positions_plain with two matrix columns to a register. It does the same operations in the
 * same order, and fuses none, so it gives the same bits. */
#include "rig/skin.h"

#if defined(__x86_64__)

#include <immintrin.h>

#define AVX2 __attribute__((target("avx2")))
#define INLINE inline __attribute__((always_inline))

/* Where the first two and the last two columns of matrix 0 are. With a base of its own for each,
 * one shifted index addresses both halves of any matrix, which saves an addition an influence. */
struct halves {
    const float *first, *last;
};

enum { MATRIX_FLOATS = 16 };

static INLINE AVX2 __m256 weighted(const float *half, size_t node, __m256 weight)
{
    return _mm256_mul_ps(weight, _mm256_loadu_ps(half + MATRIX_FLOATS * node));
}

/* Gives x, y, z and a number to ignore. */
static INLINE AVX2 __m128 skin_vertex(struct halves matrices, const uint16_t *nodes,
                                      const float *weights, uint32_t width, const float *rest)
{
    __m256 weight = _mm256_broadcast_ss(&weights[0]);
    __m256 first = weighted(matrices.first, nodes[0], weight);
    __m256 last = weighted(matrices.last, nodes[0], weight);
#pragma GCC unroll 3
    for (uint32_t slot = 1; slot < width; slot++) {
        weight = _mm256_broadcast_ss(&weights[slot]);
        first = _mm256_add_ps(first, weighted(matrices.first, nodes[slot], weight));
        last = _mm256_add_ps(last, weighted(matrices.last, nodes[slot], weight));
    }
    __m256 x_y =
        _mm256_blend_ps(_mm256_broadcast_ss(&rest[0]), _mm256_broadcast_ss(&rest[1]), 0xF0);
    __m256 z_1 = _mm256_blend_ps(_mm256_broadcast_ss(&rest[2]), _mm256_set1_ps(1), 0xF0);
    __m256 sums = _mm256_add_ps(_mm256_mul_ps(first, x_y), _mm256_mul_ps(last, z_1));
    return _mm_add_ps(_mm256_castps256_ps128(sums), _mm256_extractf128_ps(sums, 1));
}

/* Each store spills into the next vertex, which is written afterwards. */
static INLINE AVX2 void skin_run(const struct skin *skin, struct halves matrices, uint32_t width,
                                 const float *rest, uint32_t count, float *out)
{
    const uint16_t *nodes = skin->nodes;
    const float *weights = skin->weights;
#pragma GCC unroll 4
    for (size_t left = count; left > 0; left--) {
        /* The shift drops the sign, since -0 is no weight either. */
        if (__builtin_expect(f32_bits(weights[0]) << 1 != 0, 1))
            _mm_storeu_ps(out, skin_vertex(matrices, nodes, weights, width, rest));
        else
            memcpy(out, rest, 3 * sizeof *out);
        nodes += width;
        weights += width;
        rest += 3;
        out += 3;
    }
}

/* The usual width gets a loop of its own, which the compiler unrolls. */
static AVX2 void skin_any_width(const struct skin *skin, struct halves matrices, const float *rest,
                                uint32_t count, float *out)
{
    if (skin->width == 4)
        skin_run(skin, matrices, 4, rest, count, out);
    else
        skin_run(skin, matrices, skin->width, rest, count, out);
}

bool skin_positions_avx2(const struct skin *skin, const struct skin_matrix *matrices,
                         const float *rest, uint32_t count, float *out)
{
    bool supported = __builtin_cpu_supports("avx2");
    if (supported && count > 0) {
        /* The last vertex has no neighbour to spill into. */
        size_t last = count - 1, slot = last * skin->width;
        const float *floats = (const float *)matrices;
        skin_any_width(skin, (struct halves){floats, floats + MATRIX_FLOATS / 2}, rest, count - 1,
                       out);
        struct skin tail = {skin->width, &skin->nodes[slot], &skin->weights[slot]};
        skin_positions_plain(&tail, matrices, &rest[3 * last], 1, &out[3 * last]);
    }
    return supported;
}

#else

bool skin_positions_avx2(const struct skin *skin, const struct skin_matrix *matrices,
                         const float *rest, uint32_t count, float *out)
{
    (void)skin, (void)matrices, (void)rest, (void)count, (void)out;
    return false;
}

#endif
