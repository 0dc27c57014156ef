#include "rig/metrics/kernels.h"

#include <math.h>

struct segment segment_between(const double start[3], const double end[3])
{
    double axis[3] = {end[0] - start[0], end[1] - start[1], end[2] - start[2]};
    double squared = axis[0] * axis[0] + axis[1] * axis[1] + axis[2] * axis[2];
    struct segment segment;
    for (int i = 0; i < 3; i++) {
        segment.start[i] = (float)start[i];
        segment.axis[i] = (float)axis[i];
        segment.inverse[i] = squared > 1e-18 ? (float)(axis[i] / squared) : 0;
    }
    return segment;
}

/* motion.md 4.3: joint tear is a vertex's distance to the segment of its dominant bone. */
float segment_distance(const struct segment *segment, const float *point)
{
    float x = point[0] - segment->start[0];
    float y = point[1] - segment->start[1];
    float z = point[2] - segment->start[2];
    float along = x * segment->inverse[0] + y * segment->inverse[1] + z * segment->inverse[2];
    along = MAX(along, 0);
    along = MIN(along, 1);
    x -= along * segment->axis[0];
    y -= along * segment->axis[1];
    z -= along * segment->axis[2];
    return sqrtf(x * x + y * y + z * z);
}

void sum_vertices_plain(struct lane_sums *sums, const struct segment *segment,
                        const float *positions, const uint32_t *vertices, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        const float *point = &positions[3 * (size_t)vertices[i]];
        sums->distance[i % LANES] += segment_distance(segment, point);
        sums->x[i % LANES] += point[0];
        sums->lowest[i % LANES] = MIN(point[1], sums->lowest[i % LANES]);
    }
}

struct vertex_sums sum_vertices(const struct segment *segment, const float *positions,
                                const uint32_t *vertices, size_t count)
{
    struct lane_sums lanes = {0};
    for (int lane = 0; lane < LANES; lane++)
        lanes.lowest[lane] = INFINITY;
    size_t done = sum_vertices_avx2(&lanes, segment, positions, vertices, count);
    sum_vertices_plain(&lanes, segment, positions, vertices + done, count - done);
    struct vertex_sums sums = {.lowest = INFINITY};
    for (int lane = 0; lane < LANES; lane++) {
        sums.distance += lanes.distance[lane];
        sums.x += lanes.x[lane];
        sums.lowest = MIN(lanes.lowest[lane], sums.lowest);
    }
    return sums;
}

float squared_length(const float *positions, struct edge edge)
{
    const float *from = &positions[3 * (size_t)edge.from], *to = &positions[3 * (size_t)edge.to];
    float x = to[0] - from[0], y = to[1] - from[1], z = to[2] - from[2];
    return x * x + y * y + z * z;
}

/* motion.md 4.4: the stretch is the largest quotient of an edge's posed and rest lengths, here
 * squared. */
void most_stretch_plain(float *most, const float *positions, const uint32_t *vertices,
                        const float *factors, size_t count)
{
    float so_far = *most;
    for (size_t i = 0; i < count; i++) {
        float stretch =
            squared_length(positions, (struct edge){vertices[i], vertices[i + 1]}) * factors[i];
        so_far = MAX(stretch, so_far);
    }
    *most = so_far;
}

float most_stretch(const float *positions, const uint32_t *vertices, const float *factors,
                   size_t count, float most)
{
    size_t done = most_stretch_avx2(&most, positions, vertices, factors, count);
    most_stretch_plain(&most, positions, vertices + done, factors + done, count - done);
    return most;
}
