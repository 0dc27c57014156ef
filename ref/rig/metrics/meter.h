/* Measuring one model in one motion, a frame at a time (spec/motion.md 4). Only meter_start
 * allocates; a meter belongs to one thread. Lengths are in centimetres. */
#ifndef MODREF_RIG_METRICS_METER_H
#define MODREF_RIG_METRICS_METER_H

#include "rig/metrics/layout.h"
#include "rig/pose.h"

/* A number that the model has nothing to give for is NaN. */
struct frame_reading {
    double tear, stretch, lowest;
    double rip;              /* the largest tear of an edge */
    double sole;             /* the lowest vertex of a foot */
    double foot_x[2];        /* by side: the sum of the meshes' means */
    uint32_t foot_meshes[2]; /* and how many there are */
    double leg_x[LEG_BONES];
    const struct mesh_layout *most_stretched, *most_ripped;
    const struct patch *lowest_patch, *broken_patch; /* broken: a position is not finite */
};

struct meter {
    const struct model_layout *layout;
    const struct clip *clip;
    const struct pose *pose;
    const float *const *shapes; /* for each mesh, its positions before posing; NULL if as stored */

    bool *in_rig;
    uint32_t *child; /* for each node, the one that its segment ends at, or NONE */
    double matched;  /* NaN if the rig is empty */

    struct frame_reading reading;
    struct vertex_sums *sums; /* for each patch, in the model's units */
    float *positions;         /* of the mesh last posed */
    const float *factors;     /* of its edges */
    float *own_factors;
};

/* The meter watches the pose and the shapes, which the caller changes between readings. */
bool meter_start(struct meter *meter, struct arena *arena, const struct model_layout *layout,
                 const struct clip *clip, const struct pose *pose, const float *const *shapes);

/* Sets `reading` and `sums`. */
void meter_read(struct meter *meter);

/* Sets `positions` and `factors`. */
void meter_pose_mesh(struct meter *meter, const struct mesh_layout *mesh);

/* Whether the node has a segment, so that its vertices count towards joint tear. */
static inline bool meter_has_segment(const struct meter *meter, uint32_t node)
{
    return node != NONE && meter->child[node] != NONE;
}

/* For a node without one, the point where it is; for NONE, the origin. */
struct segment meter_segment(const struct meter *meter, uint32_t node);

#endif
