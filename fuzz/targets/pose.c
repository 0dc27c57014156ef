/* The input is an f32 time, an actor and a motion. The motion starts at the last XSM signature.
 * The tuned kernels of skinning and of the metrics give the bits of the plain ones. */
#include "rig/pose.h"
#include "emfx/emfx.h"
#include "rig/metrics/kernels.h"
#include "target.h"

#include <math.h>

/* A sampled position lies among its keys, and a sampled rotation has unit length. */
static void check_sample(const struct track *track, double time)
{
    struct transform local = track_sample(track, time);
    const struct channel *positions = &track->channels[CHANNEL_POSITION];
    double reach = 0;
    for (uint32_t i = 0; i < positions->count; i++)
        reach = fmax(reach, fabsf(positions->keys[i].value[0]));
    FUZZ_REQUIRE(positions->count == 0 || !(fabs(local.position[0]) > reach * (1 + 1e-12)));
    const double *q = local.rotation;
    double length = sqrt(q[0] * q[0] + q[1] * q[1] + q[2] * q[2] + q[3] * q[3]);
    FUZZ_REQUIRE(track->channels[CHANNEL_ROTATION].count == 0 || !(fabs(length - 1) > 1e-12));
}

static bool same_number(double a, double b)
{
    return (a == b && !signbit(a) == !signbit(b)) || (isnan(a) && isnan(b));
}

static void require_same_numbers(const float *a, const float *b, size_t count)
{
    for (size_t i = 0; i < count; i++)
        FUZZ_REQUIRE(same_number(a[i], b[i]));
}

/* The corners of the triangles serve as a list of vertices, and as a walk. The meter passes the
 * kernels positions that are not finite too. */
static void check_metrics(struct arena *arena, const struct mesh *mesh, const float *positions)
{
    size_t count = 3 * (size_t)mesh->triangle_count;
    float *factors = NEW(arena, float, count), tuned_most = 0, plain_most = 0;
    if (!count || !factors)
        return;
    const float *last = &positions[3 * (size_t)(mesh->vertex_count - 1)];
    struct segment segment = segment_between((double[]){positions[0], positions[1], positions[2]},
                                             (double[]){last[0], last[1], last[2]});
    struct lane_sums tuned = {0}, plain = {0};
    size_t done = sum_vertices_avx2(&tuned, &segment, positions, mesh->triangles, count);
    sum_vertices_plain(&plain, &segment, positions, mesh->triangles, done);
    require_same_numbers(tuned.lowest, plain.lowest, LANES);
    for (size_t lane = 0; lane < LANES; lane++) {
        FUZZ_REQUIRE(same_number(tuned.distance[lane], plain.distance[lane]));
        FUZZ_REQUIRE(same_number(tuned.x[lane], plain.x[lane]));
    }
    for (size_t i = 0; i < count; i++)
        factors[i] = (float)(i % 5);
    done = most_stretch_avx2(&tuned_most, positions, mesh->triangles, factors, count - 1);
    most_stretch_plain(&plain_most, positions, mesh->triangles, factors, done);
    FUZZ_REQUIRE(same_number(tuned_most, plain_most));
}

static void check_mesh(struct arena *arena, const struct pose *pose, const struct mesh *mesh)
{
    size_t count = 3 * (size_t)mesh->vertex_count;
    /* The kernels of the metrics read one number more. */
    float *chosen = NEW(arena, float, count), *plain = NEW(arena, float, count + 1);
    if (!chosen || !plain)
        return;
    if (mesh->normals)
        pose_normals(pose, mesh, mesh->normals, chosen);
    if (mesh->normals && mesh->skin.width) {
        skin_normals_plain(&mesh->skin, pose->skin, mesh->normals, mesh->vertex_count, plain);
        require_same_numbers(chosen, plain, count);
    }
    pose_positions(pose, mesh, mesh->positions, chosen);
    if (mesh->skin.width == 0)
        return;
    skin_positions_plain(&mesh->skin, pose->skin, mesh->positions, mesh->vertex_count, plain);
    require_same_numbers(chosen, plain, count);
    skin_positions_lanes(&mesh->skin, pose->skin, mesh->positions, mesh->vertex_count, chosen);
    require_same_numbers(chosen, plain, count);
    check_metrics(arena, mesh, plain);
}

static void check_pose(struct arena *arena, struct model *model, const struct motion *motion,
                       double time)
{
    struct pose pose;
    struct clip clip;
    if (!pose_start(&pose, arena, &model->skeleton) ||
        !clip_bind(&clip, arena, motion, &model->skeleton))
        return;
    for (uint32_t i = 0; i < motion->track_count; i++)
        check_sample(&motion->tracks[i], time);
    for (uint32_t i = 0; i < model->morph_count; i++) {
        for (uint32_t k = 0; k < model->morphs[i].part_count; k++) {
            const struct morph_part *part = &model->morphs[i].parts[k];
            struct mesh *mesh = &model->meshes[part->mesh];
            morph_apply(part, (float)time, mesh->positions, mesh->normals);
        }
    }
    pose_at(&pose, &clip, time);
    for (uint32_t i = 0; i < model->mesh_count; i++)
        check_mesh(arena, &pose, &model->meshes[i]);
}

void fuzz_pose(const uint8_t *data, size_t size)
{
    if (size < sizeof(float) + EMFX_MAGIC_SIZE)
        return;
    size_t split = size - EMFX_MAGIC_SIZE;
    while (split > sizeof(float) && memcmp(data + split, XSM_MAGIC, EMFX_MAGIC_SIZE) != 0)
        split--;
    struct job job;
    job_start(&job, fuzz_options(), "fuzz");
    struct source actor = source_from_memory(&job, data + sizeof(float), split - sizeof(float));
    struct source moves = source_from_memory(&job, data + split, size - split);
    struct model model;
    struct motion motion;
    if (xac_read(&model, &job.arena, &actor) && xsm_read(&motion, &job.arena, &moves))
        check_pose(&job.arena, &model, &motion, load_f32(data));
    job_end(&job);
}
