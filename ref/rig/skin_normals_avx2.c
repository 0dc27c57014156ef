/* skin_normals_plain on four vertices at once. It does the same operations in the same order, and
 * fuses none, so it gives the same bits. */
#include "core/lanes.h"
#include "rig/skin.h"

#if defined(__x86_64__)

#include <immintrin.h>

enum { VERTICES_AT_ONCE = 4 };

/* A lane for each vertex. */
struct directions {
    __m256d x, y, z;
};

/* Dividing by 1 leaves a vector of length 0 as it is. */
static ALWAYS_INLINE AVX2 struct directions normalised(struct directions v)
{
    __m256d length = _mm256_sqrt_pd(v.x * v.x + v.y * v.y + v.z * v.z);
    length = _mm256_blendv_pd(length, _mm256_set1_pd(1), (__m256d)(length == 0));
    return (struct directions){v.x / length, v.y / length, v.z / length};
}

static ALWAYS_INLINE AVX2 __m256d column(const struct skin_matrix *matrix, int index)
{
    return _mm256_cvtps_pd(_mm_loadu_ps(matrix->columns[index]));
}

/* Each vertex's normal, turned by the bone of one of its slots. */
static ALWAYS_INLINE AVX2 struct directions
turned(const struct skin_matrix *matrices, const uint16_t *nodes, size_t width, const double *rest)
{
    __m256d each[VERTICES_AT_ONCE];
#pragma GCC unroll 4
    for (size_t i = 0; i < VERTICES_AT_ONCE; i++, rest += 3) {
        const struct skin_matrix *m = &matrices[nodes[i * width]];
        each[i] = column(m, 0) * rest[0] + column(m, 1) * rest[1] + column(m, 2) * rest[2];
    }
    __m256d xz_01 = _mm256_unpacklo_pd(each[0], each[1]),
            y_01 = _mm256_unpackhi_pd(each[0], each[1]);
    __m256d xz_23 = _mm256_unpacklo_pd(each[2], each[3]),
            y_23 = _mm256_unpackhi_pd(each[2], each[3]);
    return (struct directions){_mm256_permute2f128_pd(xz_01, xz_23, 0x20),
                               _mm256_permute2f128_pd(y_01, y_23, 0x20),
                               _mm256_permute2f128_pd(xz_01, xz_23, 0x31)};
}

static ALWAYS_INLINE AVX2 void turn_group(const struct skin_matrix *matrices, const uint16_t *nodes,
                                          const float *weights, size_t width, const float *rest,
                                          float *out)
{
    double wide[3 * VERTICES_AT_ONCE];
#pragma GCC unroll 3
    for (size_t i = 0; i < COUNT_OF(wide); i += 4)
        _mm256_storeu_pd(wide + i, _mm256_cvtps_pd(_mm_loadu_ps(rest + i)));
    struct directions sum = {0};
    for (size_t slot = 0; slot < width; slot++) {
        const float *own = weights + slot;
        __m256d weight =
            _mm256_cvtps_pd(_mm_setr_ps(own[0], own[width], own[2 * width], own[3 * width]));
        __m256d counts = (__m256d)(weight != 0);
        if (!_mm256_movemask_pd(counts))
            break;
        /* A slot without weight adds +0, which changes no sum: none is ever -0. */
        struct directions term = normalised(turned(matrices, nodes + slot, width, wide));
        sum.x += _mm256_and_pd(weight * term.x, counts);
        sum.y += _mm256_and_pd(weight * term.y, counts);
        sum.z += _mm256_and_pd(weight * term.z, counts);
    }
    sum = normalised(sum);
    __m128 x = _mm256_cvtpd_ps(sum.x), y = _mm256_cvtpd_ps(sum.y), z = _mm256_cvtpd_ps(sum.z);
#pragma GCC unroll 4
    for (size_t i = 0; i < VERTICES_AT_ONCE; i++, rest += 3, out += 3) {
        out[0] = x[i], out[1] = y[i], out[2] = z[i];
        if (weights[i * width] == 0)
            memcpy(out, rest, 3 * sizeof *out);
    }
}

static AVX2 void turn_mesh(const struct skin *skin, const struct skin_matrix *matrices,
                           const float *rest, size_t count, float *out)
{
    size_t width = skin->width;
    for (size_t vertex = 0; vertex < count; vertex += VERTICES_AT_ONCE)
        turn_group(matrices, skin->nodes + vertex * width, skin->weights + vertex * width, width,
                   rest + 3 * vertex, out + 3 * vertex);
}

#endif

size_t skin_normals_avx2(const struct skin *skin, const struct skin_matrix *matrices,
                         const float *rest, uint32_t count, float *out)
{
#if defined(__x86_64__)
    if (__builtin_cpu_supports("avx2")) {
        count -= count % VERTICES_AT_ONCE;
        turn_mesh(skin, matrices, rest, count, out);
        return count;
    }
#endif
    (void)skin, (void)matrices, (void)rest, (void)count, (void)out;
    return 0;
}
