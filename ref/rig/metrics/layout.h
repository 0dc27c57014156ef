/* A model sorted for measuring: its vertices by dominant bone, and its edges (spec/motion.md 4.2).
 * It depends on no motion, so threads share it. */
#ifndef MODREF_RIG_METRICS_LAYOUT_H
#define MODREF_RIG_METRICS_LAYOUT_H

#include "rig/metrics/anatomy.h"
#include "rig/metrics/kernels.h"
#include "rig/metrics/metrics.h"
#include "rig/metrics/walk.h"
#include "rig/model.h"

/* The vertices of one mesh that one bone dominates. */
struct patch {
    uint32_t mesh;
    uint32_t node; /* NONE for vertices without weight */
    enum side foot;
    uint32_t count;
    const uint32_t *vertices;
};

struct mesh_layout {
    uint32_t mesh;
    size_t first_patch, end_patch;
    struct walk edges, tears; /* those that skinning can stretch; those of them that can tear */
    float *factors;           /* see edge_factors */
};

struct model_layout {
    const struct model *model;
    const struct rig_family *family;
    struct anatomy anatomy;
    LIST(struct mesh_layout) meshes; /* the visible ones that have vertices */
    LIST(struct patch) patches;
    bool *is_weighted;            /* for each node */
    uint32_t left_leg[LEG_BONES]; /* nodes, or NONE */
    float reach;                  /* the largest coordinate of any vertex, without its sign */
    size_t most_vertices, most_factors;
};

/* False if the job has failed. */
bool lay_out_model(struct model_layout *layout, struct arena *arena, const struct model *model,
                   const struct rig_family *family);

/* For each step of `edges`, 1 over the square of the length that its stretch is measured against,
 * or 0 for a jump. Then the same for the tear of each step of `tears`. */
void edge_factors(const struct model_layout *layout, const struct mesh_layout *mesh,
                  const float *rest, float *factors);

/* The weight of a vertex on a node; 0 in a mesh without a skin. */
float weight_on(const struct skin *skin, uint32_t vertex, uint32_t node);

/* NONE for a vertex without weight. */
uint32_t dominant_bone(const struct mesh *mesh, uint32_t vertex);

#endif
