#include "support/support.h"

/* A triangle on a bent limb, with the morph target "lift". */
static const char *fixture(const char *name)
{
    return project_path(text_of("corpora/cases/animation/morph/before-skinning/%s", name));
}

#define ACTOR fixture("actor.xac")
#define MOTION fixture("motion.xsm")

Test(emfx_pose, json_has_nodes_and_meshes)
{
    struct outcome run = run_modref("pose", ACTOR, MOTION, "--time", "-1", "--morph", "lift=0.5",
                                    "--normals", "--json");
    cr_assert_eq(run.status, 0, "%s", run.err);
    const cJSON *pose = parse_json(run.out);
    cr_expect_str_eq(string_at(pose, "nodes/1/name"), "limb");
    cr_expect_eq(number_at(pose, "nodes/1/world/0"), 1);
    cr_expect_eq(number_at(pose, "nodes_with_track"), 1);
    cr_expect_float_eq(number_at(pose, "meshes/0/positions/1/0"), -2, 1e-5);
    cr_expect_float_eq(number_at(pose, "meshes/0/normals/0/1"), 1, 1e-5);
}

Test(emfx_pose, text_without_a_motion_shows_the_bind_pose)
{
    struct outcome run = run_modref("pose", ACTOR);
    cr_assert_eq(run.status, 0);
    cr_expect(strstr(run.out, "0 of 2 nodes have a track"), "%s", run.out);
    cr_expect(strstr(run.out, "3 vertices from (0.000, 0.000, 0.000) to (1.000, 1.000, 1.000)"));
}

Test(emfx_pose, swapped_files_are_each_named)
{
    struct outcome run = run_modref("pose", MOTION, ACTOR);
    cr_assert_eq(run.status, 2);
    cr_expect(strstr(run.out, "motion.xsm: error") && strstr(run.out, "not an actor"));
    cr_expect(strstr(run.out, "actor.xac: error") && strstr(run.out, "not a motion"));
}

Test(emfx_pose, bad_arguments_cannot_be_judged)
{
    static const char *const cases[][3] = {{"--time", "soon", "--time"},
                                           {"--morph", "lift", "NAME=WEIGHT"},
                                           {"--morph", "lift=1e99", "NAME=WEIGHT"},
                                           {"--morph", "frown=1", "frown"},
                                           {"absent.xsm", "--normals", "absent.xsm"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        struct outcome run = run_modref("pose", ACTOR, cases[i][0], cases[i][1]);
        cr_expect_eq(run.status, 3);
        cr_expect(strstr(run.err, cases[i][2]), "%s", run.err);
    }
}
