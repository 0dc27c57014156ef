/* three.js poses each export as modref_pose poses its source. */
#include "export/exports.h"
#include "oracles/gltf_oracles.h"

#include <math.h>

/* As a share of the model's reach from the origin. A turn is exported to within 2e-4 radians. */
static const double TOLERANCE = 5e-4;

struct comparison {
    double scale[3]; /* from the source's space to glTF's */
    double error, reach;
};

/* The mirror reverses each triangle. */
static void compare_mesh(struct comparison *comparison, const modref_posed_mesh *mesh,
                         const cJSON *corners)
{
    cr_assert_eq((uint32_t)cJSON_GetArraySize(corners), 9 * mesh->triangle_count);
    const cJSON *theirs = corners->child;
    for (size_t i = 0; i < 9 * (size_t)mesh->triangle_count; i++, theirs = theirs->next) {
        size_t vertex = mesh->triangles[i / 9 * 3 + 2 - i / 3 % 3];
        double ours = mesh->positions[3 * vertex + i % 3] * comparison->scale[i % 3];
        double error = cJSON_IsNumber(theirs) ? fabs(ours - theirs->valuedouble) : INFINITY;
        comparison->error = error <= comparison->error ? comparison->error : error;
        comparison->reach = fmax(comparison->reach, fabs(ours));
    }
}

static modref_report *pose_subject(struct subject subject, const char *animation, double time)
{
    modref_options options = DEFAULT_OPTIONS;
    options.selection[MODREF_SELECT_OPTIONS] = subject.options;
    options.selection[MODREF_SELECT_PARAMETERS] = subject.parameters;
    modref_pose_request request = {.motion = animation ? subject.motion : NULL,
                                   .animation = subject.rig ? animation : NULL,
                                   .time = time,
                                   .rig.path = subject.rig};
    modref_report *report = modref_pose(&(modref_input){.path = subject.path}, &request, &options);
    cr_assert_leq(modref_report_verdict(report), MODREF_WARN, "%s", subject.path);
    return report;
}

static void expect_pose(struct subject subject, const struct exported *exported, const cJSON *pose)
{
    const cJSON *index = json_at(pose, "animation");
    const char *animation =
        cJSON_IsNumber(index)
            ? string_at(exported->result, text_of("animations/%d", index->valueint))
            : NULL;
    modref_report *report = pose_subject(subject, animation, number_at(pose, "time"));
    /* An actor is in centimetres and faces -Z. A package is in metres and faces +Z. */
    struct comparison comparison = subject.rig ? (struct comparison){.scale = {-1, 1, 1}}
                                               : (struct comparison){.scale = {0.01, 0.01, -0.01}};
    const cJSON *listed = json_at(exported->result, "meshes")->child;
    const modref_posed_mesh *mesh;
    for (size_t i = 0; (mesh = modref_posed_mesh_at(report, i)); i++) {
        if (!mesh->is_visible || mesh->triangle_count == 0)
            continue;
        compare_mesh(&comparison, mesh,
                     json_at(pose, text_of("nodes/%g/corners", number_at(listed, "node"))));
        listed = listed->next;
    }
    cr_expect_null(listed);
    cr_expect_leq(comparison.error, TOLERANCE * comparison.reach,
                  "%s, %s at %g s: off by %g of %g m", subject.path, animation ? animation : "rest",
                  number_at(pose, "time"), comparison.error, comparison.reach);
    modref_report_free(report);
}

/* three.js reads four weights of a vertex. */
static bool has_more_weights(const struct exported *exported)
{
    const cJSON *mesh;
    bool has_more = false;
    cJSON_ArrayForEach (mesh, json_at(exported->json, "meshes"))
        has_more |= json_at(mesh, "primitives/0/attributes/JOINTS_1") != NULL;
    return has_more;
}

static void expect_as_in_three_js(const struct subject *subjects, size_t count, const char *times,
                                  size_t least_poses)
{
    need_oracles();
    struct exported *exports = NEW(&test_job()->arena, struct exported, count);
    const char **paths = NEW(&test_job()->arena, const char *, count);
    for (size_t i = 0; i < count; i++) {
        exports[i] = export_of(subjects[i]);
        cr_assert(paths[i] = exports[i].path, "%s: %s", subjects[i].path, exports[i].fault);
    }
    size_t compared = 0;
    const cJSON *pose, *poses = three_js_poses(paths, count, times)->child;
    for (size_t i = 0; i < count; i++, poses = poses->next) {
        /* Scales of 1e-30 have an inverse that glTF cannot hold, as the export says. */
        if (has_more_weights(&exports[i]) || ends_with(subjects[i].path, "tiny-scales.xac"))
            continue;
        cJSON_ArrayForEach (pose, poses) {
            expect_pose(subjects[i], &exports[i], pose);
            compared++;
        }
    }
    cr_assert_geq(compared, least_poses);
}

Test(export_three, poses_every_actor_of_the_suite_as_modref_does)
{
    struct subjects cases = sound_cases("animation/");
    expect_as_in_three_js(cases.list.items, cases.list.count, "0.43,1.3", 150);
}

Test(export_three, poses_packages_on_their_rigs_as_modref_does)
{
    struct subjects cases = sound_cases("gltf/");
    expect_as_in_three_js(cases.list.items, cases.list.count, "0.43,1.3", 100);
}

#define HUMANOID(file) project_path("corpora/cases/motion/package/sound/" file)

Test(export_three, poses_the_humanoid_as_modref_does)
{
    struct subject subjects[] = {
        {.path = HUMANOID("package.bem"), HUMANOID("rig.glb")},
        {.path = HUMANOID("package.bem"), HUMANOID("rig.xac"), HUMANOID("motions/walk.xsm")}};
    expect_as_in_three_js(subjects, COUNT_OF(subjects), "0.43", 4);
}

Test(export_three, poses_actors_of_other_games_as_modref_does)
{
    static const char *const pairs[][2] = {
        {"paradox/Horse.xac", "paradox/Horse_Moving.xsm"},
        {"paradox/Zulu_Infantry.xac", "paradox/Zulu_Attack.xsm"},
        {"paradox/ITAV_mech0.xac", "paradox/ITAV_Mech0Attack.xsm"},
        {"tos/npc_lecifer_set.xac", "tos/npc_lecifer_run.xsm"}};
    struct subject subjects[COUNT_OF(pairs)];
    for (size_t i = 0; i < COUNT_OF(pairs); i++)
        subjects[i] = (struct subject){sample_path(text_of("emfx/%s", pairs[i][0])),
                                       .motion = sample_path(text_of("emfx/%s", pairs[i][1]))};
    expect_as_in_three_js(subjects, COUNT_OF(subjects), "0.11,0.43", 12);
}
