/* One moment of a skeleton, and meshes in that moment. Only pose_start allocates. Threads may
 * share the model and the clip, each with a pose of its own.
 *
 *   pose_start(&pose, arena, &model.skeleton);
 *   clip_bind(&clip, arena, &motion, &model.skeleton);
 *   pose_at(&pose, &clip, seconds);
 *   pose_positions(&pose, mesh, mesh->positions, out);
 */
#ifndef MODREF_RIG_POSE_H
#define MODREF_RIG_POSE_H

#include "rig/model.h"
#include "rig/motion.h"

/* Each array has an item for each node. */
struct pose {
    const struct skeleton *skeleton;
    struct transform *locals;
    struct matrix *world;
    struct skin_matrix *skin;
};

/* Starts in the bind pose. False if the job has failed. */
bool pose_start(struct pose *pose, struct arena *arena, const struct skeleton *skeleton);

/* Samples the clip into `locals`, and derives `world` and `skin` from them. */
void pose_at(struct pose *pose, const struct clip *clip, double time);

/* Adds weight * delta to copies of one mesh's vectors (spec/posing.md 5). `normals` may be NULL. */
void morph_apply(const struct morph_part *part, float weight, float *positions, float *normals);

/* For a mesh with or without a skin. `rest` is the mesh's own array or a morphed copy of it, and
 * must not overlap `out`. */
void pose_positions(const struct pose *pose, const struct mesh *mesh, const float *rest,
                    float *out);
void pose_normals(const struct pose *pose, const struct mesh *mesh, const float *rest, float *out);

#endif
