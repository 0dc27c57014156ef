/* A rig from glTF (spec/bem-motion.md 1.2 to 1.4). */
#ifndef MODREF_SCENE_RIG_GLTF_H
#define MODREF_SCENE_RIG_GLTF_H

#include "gltf/gltf.h"
#include "scene/rig.h"

struct gltf_rig_request {
    const char *path;
    double unit; /* the metres in one unit of the file */
    /* For a GLB that is not at `path`, or else NULL. It may name no other file. */
    const struct source *content;
    bool was_fbx;
};

/* NULL means that the job has failed. */
struct rig *rig_from_gltf(struct arena *arena, const struct gltf_rig_request *request);

/* Its step in bind_poses.c: puts the rig's skinned meshes into one space, and turns their joints
 * into nodes. `meshes` has an item for each mesh of the rig. */
bool rig_bind_meshes(struct rig *rig, struct arena *arena, const struct gltf_mesh *meshes);

/* `space`, with its linear part divided by the length of the X axis of `scaled`. */
struct matrix without_scale(struct matrix space, const struct matrix *scaled);

#endif
