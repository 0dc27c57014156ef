/* skin_positions_plain with two matrix columns to a register. It does the same operations in the
 * same order, and fuses none, so it gives the same bits. */
#include "rig/skin_loop.h"

#if defined(__x86_64__)

#include <immintrin.h>

static inline AVX2 __m256 weighted(const struct skin_matrix *matrix, size_t column, __m256 weight)
{
    return _mm256_mul_ps(weight, _mm256_loadu_ps((const float *)matrix + 4 * column));
}

static inline AVX2 f32x4 skin_vertex(const struct skin_matrix *matrices, const uint16_t *nodes,
                                     const float *weights, uint32_t width, const float *rest)
{
    __m256 weight = _mm256_broadcast_ss(&weights[0]);
    __m256 first = weighted(&matrices[nodes[0]], 0, weight);
    __m256 last = weighted(&matrices[nodes[0]], 2, weight);
#pragma GCC unroll 3
    for (uint32_t slot = 1; slot < width; slot++) {
        weight = _mm256_broadcast_ss(&weights[slot]);
        first = _mm256_add_ps(first, weighted(&matrices[nodes[slot]], 0, weight));
        last = _mm256_add_ps(last, weighted(&matrices[nodes[slot]], 2, weight));
    }
    __m256 twice = _mm256_broadcast_ps((const void *)rest);
    __m256 x_y = _mm256_permutevar_ps(twice, _mm256_setr_epi32(0, 0, 0, 0, 1, 1, 1, 1));
    __m256 z_1 = _mm256_blend_ps(_mm256_broadcast_ss(&rest[2]), _mm256_set1_ps(1), 0xF0);
    __m256 sums = _mm256_add_ps(_mm256_mul_ps(first, x_y), _mm256_mul_ps(last, z_1));
    return _mm_add_ps(_mm256_castps256_ps128(sums), _mm256_extractf128_ps(sums, 1));
}

static AVX2 void skin_mesh(const struct skin *skin, const struct skin_matrix *matrices,
                           const float *rest, uint32_t count, float *out)
{
    skin_any_width(skin_vertex, skin, matrices, rest, count, out);
}

bool skin_positions_avx2(const struct skin *skin, const struct skin_matrix *matrices,
                         const float *rest, uint32_t count, float *out)
{
    bool supported = __builtin_cpu_supports("avx2");
    if (supported)
        skin_mesh(skin, matrices, rest, count, out);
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
