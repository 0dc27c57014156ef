/* An upright tube of height 1, in rings of TUBE_AROUND vertices. */
#ifndef MODREF_BENCH_TUBE_H
#define MODREF_BENCH_TUBE_H

#include <math.h>
#include <stdint.h>

enum { TUBE_AROUND = 20 };

struct tube_vertex {
    float position[3], normal[3];
};

static inline struct tube_vertex tube_vertex(uint32_t vertex, uint32_t count)
{
    float angle = 6.2831853F * (float)(vertex % TUBE_AROUND) / TUBE_AROUND;
    float height = (float)(vertex - vertex % TUBE_AROUND) / (float)count;
    return (struct tube_vertex){{cosf(angle) / 10, height, sinf(angle) / 10},
                                {cosf(angle), 0, sinf(angle)}};
}

/* Each vertex has six: two triangles up to the next ring, or for the last ring those below it. */
static inline uint32_t tube_index(uint32_t index, uint32_t count)
{
    uint32_t vertex = index / 6 - (index / 6 + TUBE_AROUND < count ? 0 : TUBE_AROUND);
    uint32_t next = vertex - vertex % TUBE_AROUND + (vertex + 1) % TUBE_AROUND;
    return (uint32_t[]){vertex, vertex + TUBE_AROUND, next,
                        next,   vertex + TUBE_AROUND, next + TUBE_AROUND}[index % 6];
}

#endif
