/* The plain kernels on eight items at once. They do the same operations in the same order, and fuse
 * none, so they give the same bits. */
#include "core/lanes.h"
#include "rig/metrics/kernels.h"

#if defined(__x86_64__)

#include <immintrin.h>

/* A large mesh outgrows the cache, and the processor fetches it too late by itself. */
enum { BYTES_AHEAD = 2048, CACHE_LINE = 64 };

struct points {
    __m256 x, y, z;
};

static ALWAYS_INLINE AVX2 __m256 load_two(const float *positions, size_t low, size_t high)
{
    return _mm256_set_m128(_mm_loadu_ps(&positions[3 * high]), _mm_loadu_ps(&positions[3 * low]));
}

/* Register i holds the points i and i + 4. Gather instructions are slower than this. */
static ALWAYS_INLINE AVX2 struct points transpose(const __m256 pairs[4])
{
    __m256 xy_01 = _mm256_unpacklo_ps(pairs[0], pairs[1]);
    __m256 xy_23 = _mm256_unpacklo_ps(pairs[2], pairs[3]);
    __m256 z_01 = _mm256_unpackhi_ps(pairs[0], pairs[1]);
    __m256 z_23 = _mm256_unpackhi_ps(pairs[2], pairs[3]);
    return (struct points){_mm256_shuffle_ps(xy_01, xy_23, 0x44),
                           _mm256_shuffle_ps(xy_01, xy_23, 0xEE),
                           _mm256_shuffle_ps(z_01, z_23, 0x44)};
}

static ALWAYS_INLINE AVX2 struct points load_points(const float *positions,
                                                    const uint32_t *vertices)
{
    __m256 pairs[4];
#pragma GCC unroll 4
    for (int i = 0; i < 4; i++)
        pairs[i] = load_two(positions, vertices[i], vertices[i + 4]);
    return transpose(pairs);
}

static ALWAYS_INLINE AVX2 struct points spread(const float vector[3])
{
    return (struct points){_mm256_set1_ps(vector[0]), _mm256_set1_ps(vector[1]),
                           _mm256_set1_ps(vector[2])};
}

static ALWAYS_INLINE AVX2 __m256 dot(struct points a, struct points b)
{
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static ALWAYS_INLINE AVX2 void add_lanes(__m256d sums[2], __m256 values)
{
    sums[0] += _mm256_cvtps_pd(_mm256_castps256_ps128(values));
    sums[1] += _mm256_cvtps_pd(_mm256_extractf128_ps(values, 1));
}

/* One group's steps hang on each other and would leave the processor waiting. So both loops work on
 * neighbouring groups at once, and start with a group of zeros, which changes nothing. */
static AVX2 void sum_groups(struct lane_sums *sums, const struct segment *segment,
                            const float *positions, const uint32_t *vertices, size_t count)
{
    struct points start = spread(segment->start), axis = spread(segment->axis);
    struct points inverse = spread(segment->inverse);
    __m256d distance[2] = {_mm256_loadu_pd(sums->distance), _mm256_loadu_pd(sums->distance + 4)};
    __m256d x[2] = {_mm256_loadu_pd(sums->x), _mm256_loadu_pd(sums->x + 4)};
    __m256 lowest = _mm256_loadu_ps(sums->lowest);
    struct points next = load_points(positions, vertices);
    __m256 squared = _mm256_setzero_ps();
    for (size_t i = LANES; i <= count; i += LANES) {
        const float *last = &positions[3 * (size_t)vertices[i - 1]];
        fetch_ahead(vertices + i, BYTES_AHEAD);
        fetch_ahead(last, BYTES_AHEAD);
        fetch_ahead(last, BYTES_AHEAD + CACHE_LINE);
        struct points point = next;
        if (i < count)
            next = load_points(positions, vertices + i);
        add_lanes(distance, _mm256_sqrt_ps(squared));
        struct points away = {point.x - start.x, point.y - start.y, point.z - start.z};
        __m256 along = _mm256_max_ps(dot(away, inverse), _mm256_setzero_ps());
        along = _mm256_min_ps(along, _mm256_set1_ps(1));
        away = (struct points){away.x - along * axis.x, away.y - along * axis.y,
                               away.z - along * axis.z};
        squared = dot(away, away);
        add_lanes(x, point.x);
        lowest = _mm256_min_ps(point.y, lowest);
    }
    add_lanes(distance, _mm256_sqrt_ps(squared));
    _mm256_storeu_pd(sums->distance, distance[0]);
    _mm256_storeu_pd(sums->distance + 4, distance[1]);
    _mm256_storeu_pd(sums->x, x[0]);
    _mm256_storeu_pd(sums->x + 4, x[1]);
    _mm256_storeu_ps(sums->lowest, lowest);
}

static AVX2 void stretch_groups(float *most, const float *positions, const uint32_t *vertices,
                                const float *factors, size_t count)
{
    __m256 lanes = _mm256_set1_ps(*most), factor = {0};
    struct points span = {0};
    for (const uint32_t *end = vertices + count; vertices < end;
         vertices += LANES, factors += LANES) {
        fetch_ahead(vertices, BYTES_AHEAD);
        fetch_ahead(factors, BYTES_AHEAD);
        fetch_ahead(&positions[3 * (size_t)*vertices], BYTES_AHEAD);
        __m256 pairs[4], from = load_two(positions, vertices[0], vertices[4]);
#pragma GCC unroll 4
        for (int i = 0; i < 4; i++) {
            __m256 to = load_two(positions, vertices[i + 1], vertices[i + 5]);
            pairs[i] = to - from;
            from = to;
        }
        lanes = _mm256_max_ps(dot(span, span) * factor, lanes);
        span = transpose(pairs);
        factor = _mm256_loadu_ps(factors);
    }
    lanes = _mm256_max_ps(dot(span, span) * factor, lanes);
    float each[LANES];
    _mm256_storeu_ps(each, lanes);
    for (int lane = 0; lane < LANES; lane++)
        *most = MAX(each[lane], *most);
}

static size_t in_whole_groups(size_t count)
{
    return (size_t)(__builtin_cpu_supports("avx2") != 0) * (count - count % LANES);
}

size_t sum_vertices_avx2(struct lane_sums *sums, const struct segment *segment,
                         const float *positions, const uint32_t *vertices, size_t count)
{
    size_t done = in_whole_groups(count);
    if (done)
        sum_groups(sums, segment, positions, vertices, done);
    return done;
}

size_t most_stretch_avx2(float *most, const float *positions, const uint32_t *vertices,
                         const float *factors, size_t count)
{
    size_t done = in_whole_groups(count);
    if (done)
        stretch_groups(most, positions, vertices, factors, done);
    return done;
}

#else

size_t sum_vertices_avx2(struct lane_sums *sums, const struct segment *segment,
                         const float *positions, const uint32_t *vertices, size_t count)
{
    (void)sums, (void)segment, (void)positions, (void)vertices, (void)count;
    return 0;
}

size_t most_stretch_avx2(float *most, const float *positions, const uint32_t *vertices,
                         const float *factors, size_t count)
{
    (void)most, (void)positions, (void)vertices, (void)factors, (void)count;
    return 0;
}

#endif
