/* The input is glTF text or a GLB, without a folder. */
#include "rig/pose.h"
#include "scene/rig_gltf.h"
#include "support/rig_oracles.h"

static void check_motion(struct job *job, const struct rig *rig, const struct scene_motion *listed)
{
    struct job child;
    struct motion motion;
    struct clip clip;
    struct pose pose;
    job_start_child(&child, job, "motion");
    bool is_read = listed->load(listed, &motion, &child.arena);
    FUZZ_REQUIRE(is_read == !child.failed);
    if (is_read && clip_bind(&clip, &child.arena, &motion, &rig->model.skeleton) &&
        pose_start(&pose, &child.arena, &rig->model.skeleton)) {
        require_sound_motion(&motion);
        /* Whatever their names, the file's nodes each get their own track. */
        for (uint32_t node = 0; node < rig->file_node_count; node++)
            FUZZ_REQUIRE(clip.track_of_node[node] == node);
        pose_at(&pose, &clip, motion_duration(&motion) / 2);
    }
    job_end(&child);
}

void fuzz_gltf(const uint8_t *data, size_t size)
{
    struct job job;
    job_start(&job, fuzz_options(), "fuzz");
    struct source source = source_from_memory(&job, data, size);
    const struct rig *rig =
        rig_from_gltf(&job.arena, &(struct gltf_rig_request){"fuzz", 1, &source, size % 2 == 1});
    FUZZ_REQUIRE((rig == NULL) == job.failed && job.inputs.count == 0);
    if (rig)
        require_sound_model(&rig->model);
    for (size_t i = 0; rig && i < rig->motions.count; i++)
        check_motion(&job, rig, &rig->motions.items[i]);
    job_end(&job);
}
