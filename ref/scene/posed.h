/* A model at one moment of a motion, as `pose` hands it out. */
#ifndef MODREF_SCENE_POSED_H
#define MODREF_SCENE_POSED_H

#include "core/job.h"
#include "modref/pose.h"
#include "rig/model.h"
#include "rig/motion.h"

struct posed {
    modref_posed_node *nodes;
    modref_posed_mesh *meshes;
    uint32_t node_count, mesh_count;
};

/* Takes the request's time, morphs and wish for normals, and adds the pose to the job's result
 * (spec/schemas/pose.schema.json). It refers to the model's arrays. NULL if the job has failed, as
 * a morph that the model lacks makes it. */
const struct posed *pose_model(struct job *job, const struct model *model,
                               const struct motion *motion, const modref_pose_request *request);

#endif
