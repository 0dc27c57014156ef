/* The poses of glTF rigs, against three.js. */
#include "gltf/reader.h"
#include "oracles/gltf_oracles.h"
#include "scene/posed.h"
#include "scene/rig_gltf.h"

#include <math.h>

/* Keys that stand in for a curve are within 4e-5 of it. Chains of six bones, each a unit or two
 * long, add those errors up. */
static const double REST_TOLERANCE = 5e-5, MOTION_TOLERANCE = 2e-3;

/* A rig is mirrored in X. */
static double distance(const float ours[3], const double theirs[3])
{
    return hypot(hypot(ours[0] + theirs[0], ours[1] - theirs[1]), ours[2] - theirs[2]);
}

static const double *numbers_of(const cJSON *array)
{
    double *numbers = NEW(&test_job()->arena, double, (size_t)cJSON_GetArraySize(array));
    size_t count = 0;
    const cJSON *number;
    cJSON_ArrayForEach (number, array)
        numbers[count++] = number->valuedouble;
    return numbers;
}

/* The mirror reverses a triangle. Which corner comes first does not matter. */
static double triangle_error(const modref_posed_mesh *mesh, size_t triangle, const double *corners)
{
    double least = INFINITY;
    for (size_t first = 0; first < 3; first++) {
        double worst = 0;
        for (size_t i = 0; i < 3; i++) {
            size_t vertex = mesh->triangles[3 * triangle + (first + 3 - i) % 3];
            double error = distance(&mesh->positions[3 * vertex], &corners[9 * triangle + 3 * i]);
            worst = error <= worst ? worst : error;
        }
        least = fmin(least, worst);
    }
    return least;
}

static double node_error(const struct posed *posed, uint32_t node, const cJSON *theirs)
{
    const double *corners = numbers_of(json_at(theirs, "corners"));
    double worst =
        distance(&posed->nodes[node].world[12], &numbers_of(json_at(theirs, "world"))[12]);
    uint32_t triangles = 0;
    for (const modref_posed_mesh *mesh = posed->meshes; mesh < posed->meshes + posed->mesh_count;
         mesh++)
        triangles += mesh->node == node ? mesh->triangle_count : 0;
    cr_assert_eq(9 * triangles, (uint32_t)cJSON_GetArraySize(json_at(theirs, "corners")));
    for (uint32_t i = 0; i < posed->mesh_count; i++) {
        for (size_t k = 0; posed->meshes[i].node == node && k < triangles; k++)
            worst = fmax(worst, triangle_error(&posed->meshes[i], k, corners));
    }
    return worst;
}

static void expect_poses(const char *path, const cJSON *poses)
{
    struct job job;
    struct source source;
    struct gltf file;
    job_start(&job, NULL, path);
    const struct rig *rig =
        rig_from_gltf(&job.arena, &(struct gltf_rig_request){.path = path, .unit = 1});
    cr_assert(rig && source_open_file(&source, &job.arena, path) &&
                  gltf_read(&file, &job.arena, &source, path_folder(&job.arena, path)),
              "%s", job.failure);
    cr_assert_gt((size_t)cJSON_GetArraySize(poses), rig->motions.count);
    const cJSON *pose, *node;
    cJSON_ArrayForEach (pose, poses) {
        const cJSON *index = json_at(pose, "animation"), *nodes = json_at(pose, "nodes");
        const struct scene_motion *listed =
            cJSON_IsNumber(index) ? &rig->motions.items[index->valueint] : NULL;
        struct motion motion = {0};
        cr_assert(!listed || listed->load(listed, &motion, &job.arena), "%s", job.failure);
        modref_pose_request request = {.time = number_at(pose, "time")};
        const struct posed *posed = pose_model(&job, &rig->model, &motion, &request);
        cr_assert_geq((uint32_t)cJSON_GetArraySize(nodes) + 1, rig->file_node_count);
        cJSON_ArrayForEach (node, nodes) {
            uint32_t ours = file.document->model_nodes[(size_t)number_at(node, "index")];
            double error = node_error(posed, ours, node);
            cr_expect_leq(error, listed ? MOTION_TOLERANCE : REST_TOLERANCE,
                          "%s, %s at %g s: node %u is off by %g", path_name(path),
                          listed ? listed->name : "rest", request.time, ours, error);
        }
    }
    job_end(&job);
}

static void expect_as_in_three_js(const char *const *paths, size_t count, const char *times)
{
    expect_valid_gltf(paths, count);
    const cJSON *poses, *files = three_js_poses(paths, count, times);
    cJSON_ArrayForEach (poses, files)
        expect_poses(*paths++, poses);
}

Test(gltf_three, the_humanoid_and_random_rigs_pose_as_in_three_js)
{
    enum { RANDOM_RIGS = 12 };
    const char *paths[RANDOM_RIGS + 1] = {
        project_path("corpora/cases/motion/package/sound/rig.glb")};
    need_oracles();
    struct outcome written = run_program("node", project_path("tests/oracles/random_rigs.mjs"),
                                         text_of("%d", RANDOM_RIGS));
    cr_assert_eq(written.status, 0, "%s", written.err);
    for (int i = 0; i < RANDOM_RIGS; i++)
        paths[i + 1] = scratch_path(text_of("%d.gltf", i));
    expect_as_in_three_js(paths, COUNT_OF(paths), "0.05,0.43,0.91,9");
}
