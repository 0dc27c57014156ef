/* The two loops that run over every posed vertex and edge (spec/motion.md 4.3 to 4.6). Positions
 * are packed x, y, z, with one more readable number after the last. */
#ifndef MODREF_RIG_METRICS_KERNELS_H
#define MODREF_RIG_METRICS_KERNELS_H

#include "core/basics.h"

struct segment {
    float start[3];
    float axis[3];    /* from the start to the end */
    float inverse[3]; /* the axis over its squared length; zeros if it has none */
};

struct segment segment_between(const double start[3], const double end[3]);
float segment_distance(const struct segment *segment, const float *point);

/* Vertex i is added to lane i % LANES, so that a wide processor can add in the same order. */
enum { LANES = 8 };
struct lane_sums {
    double distance[LANES], x[LANES];
    float lowest[LANES];
};

struct vertex_sums {
    double distance, x;
    float lowest;
};

struct vertex_sums sum_vertices(const struct segment *segment, const float *positions,
                                const uint32_t *vertices, size_t count);

struct edge {
    uint32_t from, to;
};

float squared_length(const float *positions, struct edge edge);

/* The largest squared length of `count` steps from one vertex to the next, each times its factor,
 * and at least `most`. A factor of 0 leaves a step out. */
float most_stretch(const float *positions, const uint32_t *vertices, const float *factors,
                   size_t count, float most);

/* The plain loops define the results. The tuned ones give the same bits for as many whole groups of
 * LANES as there are, and return how many items that was: 0 on a processor without AVX2. */
void sum_vertices_plain(struct lane_sums *sums, const struct segment *segment,
                        const float *positions, const uint32_t *vertices, size_t count);
size_t sum_vertices_avx2(struct lane_sums *sums, const struct segment *segment,
                         const float *positions, const uint32_t *vertices, size_t count);
void most_stretch_plain(float *most, const float *positions, const uint32_t *vertices,
                        const float *factors, size_t count);
size_t most_stretch_avx2(float *most, const float *positions, const uint32_t *vertices,
                         const float *factors, size_t count);

#endif
