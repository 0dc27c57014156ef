/* The humanoid packages through the command line. */
#include "check/fixtures.h"
#include "package/fixtures.h"

#define PACKAGE humanoid_file("sound/package.bem")
#define ACTOR_RIG "--rig", humanoid_file("sound/rig.xac")
#define GLTF_RIG "--rig", humanoid_file("sound/rig.glb")
#define WALK humanoid_file("sound/motions/walk.xsm")

static void expect_the_walk(const cJSON *report)
{
    const cJSON *expected = parse_json(read_bytes(humanoid_file("sound/walk-pose.json"), NULL));
    const cJSON *wanted = json_at(expected, "meshes/0/positions"), *point;
    const cJSON *found = json_at(report, "meshes/0/positions");
    cr_assert(cJSON_GetArraySize(wanted) > 100);
    cr_assert_eq(cJSON_GetArraySize(found), cJSON_GetArraySize(wanted));
    found = found->child;
    cJSON_ArrayForEach (point, wanted) {
        for (int axis = 0; axis < 3; axis++) {
            cr_assert_float_eq(cJSON_GetArrayItem(found, axis)->valuedouble,
                               cJSON_GetArrayItem(point, axis)->valuedouble, 1e-4);
        }
        found = found->next;
    }
}

Test(package_humanoid, walks_on_an_actor_as_the_oracle_says)
{
    expect_the_walk(posed(PACKAGE, WALK, ACTOR_RIG, "--time", "0.4"));
}

Test(package_humanoid, walks_on_gltf_as_the_oracle_says)
{
    expect_the_walk(posed(PACKAGE, "walk", GLTF_RIG, "--time", "0.4"));
    expect_the_walk(posed(PACKAGE, WALK, GLTF_RIG, "--time", "0.4"));
    expect_the_walk(posed(PACKAGE, ACTOR_RIG, "--motion", humanoid_file("sound/rig.glb"), "--anim",
                          "walk", "--time", "0.4"));
    expect_refusal(run_modref("pose", PACKAGE, "run", GLTF_RIG), "idle, walk, sit");
}

/* The conformance cases do the same on the actor. */
Test(package_humanoid, each_defect_is_caught_by_its_metric_on_gltf)
{
    static const struct {
        const char *name, *rule;
        int status;
    } defects[] = {
        {"cat-walk", "motion.feet-gap", 1},       {"torn-elbow", "motion.weights.wrong-bone", 2},
        {"sunk-feet", "motion.ground-gap", 1},    {"one-frame", "motion.ground-gap", 1},
        {"flipped-winding", "motion.winding", 2}, {"foreign-bone-names", "motion.match-rate", 1},
    };
    cJSON *sound = checked(0, PACKAGE, GLTF_RIG);
    cr_expect_eq(cJSON_GetArraySize(json_at(sound, "findings")), 0);
    cr_expect_eq(cJSON_GetArraySize(json_at(sound, "animations")), 3);
    cr_expect_eq(number_at(sound, "static/winding/torso/vanilla"), 0);
    for (size_t i = 0; i < COUNT_OF(defects); i++) {
        const char *path = humanoid_file(text_of("%s/package.bem", defects[i].name));
        const cJSON *report = checked(defects[i].status, path, GLTF_RIG), *finding;
        bool is_caught = false;
        cJSON_ArrayForEach (finding, json_at(report, "findings"))
            is_caught |= equal(string_at(finding, "rule"), defects[i].rule);
        cr_expect(is_caught, "%s", defects[i].name);
    }
}

Test(package_humanoid, another_package_or_an_actor_is_the_baseline)
{
    const char *sunk = humanoid_file("sunk-feet/package.bem");
    checked(0, sunk, ACTOR_RIG, "--motion", WALK, "--compare-mod", sunk);
    checked(1, sunk, ACTOR_RIG, "--motion", WALK, "--baseline", PACKAGE);
    checked(0, PACKAGE, "--baseline", humanoid_file("sound/rig.xac"), "--motion", WALK);
    cr_expect_str_eq(string_at(checked(1, PACKAGE), "findings/0/rule"), "motion.missing.baseline");
}

Test(package_humanoid, a_driver_at_half_its_cycle_is_the_slider_at_half)
{
    const char *path = "meshes/0/positions";
    cJSON *driven = posed(PACKAGE, "--play", "breath", "--time", "2.5");
    cr_expect(cJSON_Compare(json_at(driven, path),
                            json_at(posed(PACKAGE, "--parameters", "girth:500"), path), true));
    cr_expect_not(
        cJSON_Compare(json_at(driven, path), json_at(posed(PACKAGE, "--time", "2.5"), path), true));
}

Test(package_humanoid, mistakes_are_named)
{
    expect_refusal(run_modref("pose", PACKAGE, WALK), "give --rig");
    expect_refusal(run_modref("pose", PACKAGE, "--rig", "absent.xac"), "absent.xac");
    expect_refusal(run_modref("pose", PACKAGE, "--rig", write_text("a.xac", "XAC cut")), "the rig");
    expect_refusal(run_modref("pose", PACKAGE, "--rig", write_text("a.obj", "v 0 0 0")), "no XAC");
    expect_refusal(run_modref("pose", PACKAGE, ACTOR_RIG, "--motion", "absent.xsm"), "absent.xsm");
    expect_refusal(run_modref("pose", PACKAGE, "--play", "hum"), "no driver hum");
    expect_refusal(run_modref("pose", humanoid_file("sound/rig.xac"), ACTOR_RIG),
                   "is for a BEM package");
    const char *actor = humanoid_file("sound/rig.xac"),
               *walk = humanoid_file("sound/motions/walk.xsm");
    expect_refusal(run_modref("pose", actor, walk, "--motion", walk), "takes one motion file");
    expect_refusal(run_modref("pose", actor, "--anim", "walk"), "takes one motion file");
    expect_refusal(run_modref("check", PACKAGE, "--variant", "a"), "--options");
}
