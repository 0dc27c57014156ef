/* The work of `pose`, which the conformance answer shares. Each function reports its findings to
 * the job and adds to job->result (spec/schemas/pose.schema.json). */
#ifndef MODREF_CLI_POSING_H
#define MODREF_CLI_POSING_H

#include "core/job.h"
#include "rig/model.h"
#include "rig/motion.h"

struct morph_weight {
    const char *name;
    float weight;
};

struct pose_request {
    double time;
    bool with_normals;
    LIST(struct morph_weight) morphs;
};

/* For a model and a motion from any format. A morph that the model lacks fails the job. */
void pose_model(struct job *job, const struct model *model, const struct motion *motion,
                const struct pose_request *request);

/* Without a motion (NULL), the actor stays in its bind pose. */
void pose_actor_file(struct job *job, const char *actor_path, const char *motion_path,
                     const struct pose_request *request);

/* The result as text, with the bounds of each mesh in place of its vertices. */
void print_pose(const cJSON *result);

#endif
