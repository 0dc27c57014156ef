/* A set of edges, ordered so that each starts where the last one ended wherever that can be. A
 * frame then reads one position for each edge, not two. */
#ifndef MODREF_RIG_METRICS_WALK_H
#define MODREF_RIG_METRICS_WALK_H

#include "core/arena.h"
#include "rig/metrics/kernels.h"

/* Step i leads from vertex i to vertex i + 1. Each edge is one step, and the others are jumps. */
struct walk {
    size_t steps;
    uint32_t *vertices;
    bool *is_jump; /* for each step */
};

/* The walk is empty if the job has failed. */
struct walk walk_edges(struct arena *arena, const struct edge *edges, size_t count,
                       uint32_t vertex_count);

/* With the lower end first. */
static inline struct edge walk_step(const struct walk *walk, size_t step)
{
    uint32_t a = walk->vertices[step], b = walk->vertices[step + 1];
    return (struct edge){MIN(a, b), MAX(a, b)};
}

#endif
