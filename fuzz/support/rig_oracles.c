#include "support/rig_oracles.h"

#include <math.h>

static void require_sound_skeleton(const struct skeleton *skeleton)
{
    struct job job;
    job_start(&job, NULL, "oracle");
    bool *placed = NEW(&job.arena, bool, skeleton->count);
    for (uint32_t i = 0; placed && i < skeleton->count; i++) {
        uint32_t node = skeleton->order[i], parent = skeleton->nodes[node].parent;
        FUZZ_REQUIRE(!placed[node] && (parent == NONE || placed[parent]));
        placed[node] = true;
    }
    job_end(&job);
}

static void require_sound_skin(const struct mesh *mesh, const struct skeleton *skeleton)
{
    const struct skin *skin = &mesh->skin;
    FUZZ_REQUIRE(skin->width <= MAX_INFLUENCES);
    for (size_t vertex = 0; vertex < mesh->vertex_count; vertex++) {
        double sum = 0;
        for (size_t slot = vertex * skin->width; slot < (vertex + 1) * skin->width; slot++) {
            FUZZ_REQUIRE(skin->nodes[slot] < skeleton->count);
            FUZZ_REQUIRE(skin->weights[slot] == 0 || !skeleton->singular[skin->nodes[slot]]);
            sum += skin->weights[slot];
        }
        FUZZ_REQUIRE(sum == 0 || fabs(sum - 1) < 1e-6);
    }
}

static void require_sound_mesh(const struct mesh *mesh, const struct model *model)
{
    FUZZ_REQUIRE(mesh->node < model->skeleton.count && mesh->positions);
    for (size_t i = 0; i < 3 * (size_t)mesh->triangle_count; i++)
        FUZZ_REQUIRE(mesh->triangles[i] < mesh->vertex_count);
    uint32_t triangles = 0;
    for (uint32_t i = 0; i < mesh->submesh_count; i++) {
        const struct submesh *submesh = &mesh->submeshes[i];
        FUZZ_REQUIRE(submesh->first_triangle == triangles);
        FUZZ_REQUIRE(submesh->material == NONE || submesh->material < model->material_count);
        triangles += submesh->triangle_count;
    }
    FUZZ_REQUIRE(triangles == mesh->triangle_count);
    require_sound_skin(mesh, &model->skeleton);
}

void require_sound_model(const struct model *model)
{
    require_sound_skeleton(&model->skeleton);
    for (uint32_t i = 0; i < model->mesh_count; i++)
        require_sound_mesh(&model->meshes[i], model);
    for (uint32_t i = 0; i < model->morph_count; i++) {
        for (uint32_t k = 0; k < model->morphs[i].part_count; k++) {
            const struct morph_part *part = &model->morphs[i].parts[k];
            FUZZ_REQUIRE(part->mesh < model->mesh_count);
            for (uint32_t d = 0; d < part->delta_count; d++)
                FUZZ_REQUIRE(part->deltas[d].vertex < model->meshes[part->mesh].vertex_count);
        }
    }
}

void require_sound_motion(const struct motion *motion)
{
    double duration = motion_duration(motion);
    for (uint32_t track = 0; track < motion->track_count; track++) {
        for (int kind = 0; kind < CHANNEL_KINDS; kind++) {
            const struct channel *channel = &motion->tracks[track].channels[kind];
            for (uint32_t i = 0; i < channel->count; i++) {
                float time = channel->keys[i].time;
                FUZZ_REQUIRE(isfinite(time) && time <= duration);
                FUZZ_REQUIRE(i == 0 || channel->keys[i - 1].time <= time);
            }
        }
    }
}

void require_fair_reading(const struct job *job, bool accepted, size_t size)
{
    FUZZ_REQUIRE(accepted == (job->errors == 0 && !job->failed));
    for (size_t i = 0; i < job->findings.count; i++)
        FUZZ_REQUIRE((uint64_t)job->findings.items[i].shown.offset <= size);
    /* The worst cases are files of nothing but empty records. The constant is for findings. */
    FUZZ_REQUIRE(job->memory_peak <= 20 * (uint64_t)size + 256 * KIB);
}
