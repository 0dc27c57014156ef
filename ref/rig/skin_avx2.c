/* skin_positions_plain with two matrix columns to a register. It does the same operations in the
 * same order, and fuses none, so it gives the same bits. */
#include "rig/skin.h"

#if defined(__x86_64__)

#include <immintrin.h>

#define AVX2 __attribute__((target("avx2")))
#define INLINE inline __attribute__((always_inline))

/* Reads four floats of `rest`, and gives x, y, z and a number to ignore. */
static INLINE AVX2 __m128 skin_vertex(const struct skin_matrix *matrices, const uint16_t *nodes,
                                      const float *weights, uint32_t width, const float *rest)
{
    __m128 point = _mm_loadu_ps(rest);
    if (f32_bits(weights[0]) == 0)
        return point;

    __m256 weight = _mm256_broadcast_ss(&weights[0]);
    const float *columns = (const float *)&matrices[nodes[0]];
    __m256 first_two = _mm256_mul_ps(weight, _mm256_loadu_ps(columns));
    __m256 last_two = _mm256_mul_ps(weight, _mm256_loadu_ps(columns + 8));
#pragma GCC unroll 3
    for (uint32_t slot = 1; slot < width; slot++) {
        weight = _mm256_broadcast_ss(&weights[slot]);
        columns = (const float *)&matrices[nodes[slot]];
        first_two = _mm256_add_ps(first_two, _mm256_mul_ps(weight, _mm256_loadu_ps(columns)));
        last_two = _mm256_add_ps(last_two, _mm256_mul_ps(weight, _mm256_loadu_ps(columns + 8)));
    }

    __m256 x_y = _mm256_permutevar_ps(_mm256_set_m128(point, point),
                                      _mm256_setr_epi32(0, 0, 0, 0, 1, 1, 1, 1));
    __m256 z_1 = _mm256_blend_ps(_mm256_broadcast_ss(&rest[2]), _mm256_set1_ps(1), 0xF0);
    __m256 halves = _mm256_add_ps(_mm256_mul_ps(first_two, x_y), _mm256_mul_ps(last_two, z_1));
    return _mm_add_ps(_mm256_castps256_ps128(halves), _mm256_extractf128_ps(halves, 1));
}

/* Each store spills into the next vertex, which is written afterwards. */
static INLINE AVX2 void skin_run(const struct skin *skin, const struct skin_matrix *matrices,
                                 uint32_t width, const float *rest, uint32_t count, float *out)
{
    const uint16_t *nodes = skin->nodes;
    const float *weights = skin->weights;
    for (size_t vertex = 0; vertex < count; vertex++, nodes += width, weights += width) {
        _mm_storeu_ps(&out[3 * vertex],
                      skin_vertex(matrices, nodes, weights, width, &rest[3 * vertex]));
    }
}

/* The usual width gets a loop of its own, which the compiler unrolls. */
static AVX2 void skin_any_width(const struct skin *skin, const struct skin_matrix *matrices,
                                const float *rest, uint32_t count, float *out)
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
        skin_any_width(skin, matrices, rest, count - 1, out);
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
