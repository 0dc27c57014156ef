#include "rig/pose.h"

#include "core/job.h"

static void derive_matrices(struct pose *pose)
{
    skeleton_world(pose->skeleton, pose->locals, pose->world);
    skin_matrices(pose->skeleton, pose->world, pose->skin);
}

bool pose_start(struct pose *pose, struct arena *arena, const struct skeleton *skeleton)
{
    pose->skeleton = skeleton;
    pose->locals = NEW(arena, struct transform, skeleton->count);
    pose->world = NEW(arena, struct matrix, skeleton->count);
    pose->skin = skin_matrices_new(arena, skeleton->count);
    if (arena->job->failed)
        return false;
    for (uint32_t node = 0; node < skeleton->count; node++)
        pose->locals[node] = skeleton->nodes[node].bind;
    derive_matrices(pose);
    return true;
}

void pose_at(struct pose *pose, const struct clip *clip, double time)
{
    clip_sample(clip, time, pose->locals);
    derive_matrices(pose);
}

void morph_apply(const struct morph_part *part, float weight, float *positions, float *normals)
{
    for (uint32_t i = 0; i < part->delta_count; i++) {
        const struct morph_delta *delta = &part->deltas[i];
        for (size_t axis = 0; axis < 3; axis++) {
            size_t at = 3 * (size_t)delta->vertex + axis;
            positions[at] += weight * delta->position[axis];
            if (normals)
                normals[at] += weight * delta->normal[axis];
        }
    }
}

/* spec/posing.md 7.4: a mesh without a skin moves with its node. */
static void carry(struct matrix world, const float *rest, uint32_t count, bool are_normals,
                  float *out)
{
    for (int row = 0; are_normals && row < 3; row++)
        world.at[row][3] = 0;
    for (uint32_t vertex = 0; vertex < count; vertex++, rest += 3, out += 3) {
        double moved[3];
        matrix_apply(&world, (double[]){rest[0], rest[1], rest[2]}, moved);
        if (are_normals)
            vector_normalise(moved);
        for (int axis = 0; axis < 3; axis++)
            out[axis] = (float)moved[axis];
    }
}

void pose_positions(const struct pose *pose, const struct mesh *mesh, const float *rest, float *out)
{
    if (mesh->skin.width > 0)
        skin_positions(&mesh->skin, pose->skin, rest, mesh->vertex_count, out);
    else
        carry(pose->world[mesh->node], rest, mesh->vertex_count, false, out);
}

void pose_normals(const struct pose *pose, const struct mesh *mesh, const float *rest, float *out)
{
    if (mesh->skin.width > 0)
        skin_normals(&mesh->skin, pose->skin, rest, mesh->vertex_count, out);
    else
        carry(pose->world[mesh->node], rest, mesh->vertex_count, true, out);
}
