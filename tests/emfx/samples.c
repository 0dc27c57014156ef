/* Real actors and motions, against the figures of an independent reader. */
#include "api/api.h"
#include "core/json.h"
#include "emfx/emfx.h"
#include "rig/pose.h"
#include "support/support.h"

#include <math.h>

static const cJSON *expected(const char *part)
{
    return json_get(parse_json(read_bytes(sample_path("emfx/expected.json"), NULL)), part);
}

static const char *sample(const char *name)
{
    return sample_path(text_of("emfx/%s", name));
}

static void expect_counts(const cJSON *file, const cJSON *shown)
{
    const cJSON *field;
    cJSON_ArrayForEach (field, file) {
        const cJSON *found = json_get(shown, field->string);
        if (equal(field->string, "duration"))
            cr_expect_float_eq(cJSON_GetNumberValue(found), field->valuedouble, 1e-6);
        else if (!equal(field->string, "sha256") && !equal(field->string, "motions"))
            cr_expect(cJSON_Compare(found, field, true), "%s: %s", file->string, field->string);
    }
}

Test(emfx_samples, every_file_is_ok_with_the_expected_counts_in_little_memory)
{
    const cJSON *file;
    int seen = 0;
    cJSON_ArrayForEach (file, expected("files")) {
        if (!ends_with(file->string, ".xac") && !ends_with(file->string, ".xsm"))
            continue;
        struct job job;
        job_start(&job, NULL, file->string);
        inspect_input(&job, &(modref_input){.path = sample(file->string)}, NULL);
        cr_expect_eq(job.findings.count, 0, "%s", job_json(&test_job()->arena, &job));
        cr_expect_leq((double)job.memory_peak, 6 * number_at(file, "bytes") + 8192, "%s",
                      job.label);
        expect_counts(file, parse_json(job_json(&test_job()->arena, &job)));
        job_end(&job);
        seen++;
    }
    cr_assert_geq(seen, 37);
}

static void expect_near(const double found[3], const cJSON *wanted, const cJSON *pair)
{
    for (int axis = 0; axis < 3; axis++) {
        cr_expect_float_eq(found[axis], cJSON_GetArrayItem(wanted, axis)->valuedouble,
                           number_at(pair, "tolerance"), "%s", string_at(pair, "motion"));
    }
}

static void expect_extent(const struct model *model, float *const *posed, const cJSON *frame,
                          const cJSON *pair)
{
    double low[3] = {NAN, NAN, NAN}, high[3] = {NAN, NAN, NAN}, mean[3] = {0}, count = 0;
    for (uint32_t i = 0; i < model->mesh_count; i++) {
        if (!mesh_is_visible(&model->meshes[i]))
            continue;
        count += model->meshes[i].vertex_count;
        for (size_t k = 0; k < 3 * model->meshes[i].vertex_count; k++) {
            low[k % 3] = fmin(low[k % 3], posed[i][k]);
            high[k % 3] = fmax(high[k % 3], posed[i][k]);
            mean[k % 3] += posed[i][k];
        }
    }
    expect_near(low, json_get(frame, "min"), pair);
    expect_near(high, json_get(frame, "max"), pair);
    expect_near((double[]){mean[0] / count, mean[1] / count, mean[2] / count},
                json_get(frame, "mean"), pair);
}

static void expect_frame(const struct model *model, const struct pose *pose, const cJSON *frame,
                         const cJSON *pair)
{
    struct arena *arena = &test_job()->arena;
    float **posed = NEW(arena, float *, model->mesh_count);
    for (uint32_t i = 0; i < model->mesh_count; i++) {
        posed[i] = NEW(arena, float, 3 * model->meshes[i].vertex_count);
        pose_positions(pose, &model->meshes[i], model->meshes[i].positions, posed[i]);
    }
    const cJSON *item;
    cJSON_ArrayForEach (item, json_get(frame, "bones")) {
        size_t node = (size_t)number_at(item, "node");
        const struct matrix *world = &pose->world[node];
        cr_expect_str_eq(model->skeleton.nodes[node].name, string_at(item, "name"));
        expect_near((double[]){world->at[0][3], world->at[1][3], world->at[2][3]},
                    json_get(item, "world"), pair);
    }
    cJSON_ArrayForEach (item, json_get(frame, "vertices")) {
        const float *at =
            &posed[(size_t)number_at(item, "mesh")][3 * (size_t)number_at(item, "vertex")];
        expect_near((double[]){at[0], at[1], at[2]}, json_get(item, "world"), pair);
    }
    expect_extent(model, posed, frame, pair);
}

Test(emfx_samples, every_pose_is_reproduced)
{
    struct arena *arena = &test_job()->arena;
    const cJSON *pair, *frame;
    int frames = 0;
    cJSON_ArrayForEach (pair, expected("poses")) {
        struct model model;
        struct motion motion;
        struct clip clip;
        struct pose pose;
        cr_assert(xac_read_file(&model, arena, sample(string_at(pair, "actor"))));
        cr_assert(xsm_read_file(&motion, arena, sample(string_at(pair, "motion"))));
        cr_assert(clip_bind(&clip, arena, &motion, &model.skeleton));
        cr_assert(pose_start(&pose, arena, &model.skeleton));
        cr_expect_eq(clip.matched, number_at(pair, "nodes_with_track"));
        cJSON_ArrayForEach (frame, json_get(pair, "frames")) {
            pose_at(&pose, &clip, number_at(frame, "t"));
            expect_frame(&model, &pose, frame, pair);
            frames++;
        }
    }
    cr_assert_gt(frames, 0);
}
