/* What a finding says, and the failures that mod authors have really met. */
#include "check/fixtures.h"
#include "support/schema.h"

Test(check_causes, one_cause_is_one_finding_that_says_how_much_and_where)
{
    static const struct {
        const char *name, *words;
        int status;
    } cases[] = {
        /* A face vanished, and stations flickered. */
        {"winding/one-leg", "flipped winding", 2},
        {"budget/flickering-stations", "15.500 times", 2},
        /* The body was see-through from outside. */
        {"inside-out/whole", "% of the surface is inside out", 2},
        {"inside-out/one-leg", "most at bone Bip01 L ", 2},
        /* One flat colour, stripes, and cloth that flickered. */
        {"uv.collapsed/zero", "one flat colour", 1},
        {"uv.wild/pixels", "far outside 0 to 1", 1},
        {"uv.not-finite/one-vertex", "not finite", 2},
        {"layers/duplicate", "coincident layers", 1},

        {"scale/metres", "100 times too small (metres and centimetres)", 2},
        {"scale/with-its-skeleton", "whole actor has the wrong scale", 2},
        {"scale/along-one-axis", "mesh along Y has the wrong scale", 2},
        {"turned/z-up", "90 degrees about X", 2},
        {"mirrored/other-handedness", "mirrored along Z", 2},
        {"shifted/a-hand-forward", "Z -10.0", 2},
        {"bind-pose.far/a-pose", "turned by 45 degrees", 2},
        {"weights.far-bone/hand-on-foot", "near Bip01 L Hand, follows Bip01 R Foot", 2},
        {"normals.broken/inwards", "point inwards", 2},
        {"skeleton.undriven/beside-its-namesake", "Hand.001, which stands for Bip01 L Hand", 2},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const cJSON *report = checked(cases[i].status, TRIAL(cases[i].name));
        cr_expect_eq(cJSON_GetArraySize(json_at(report, "causes")), 1, "%s", cases[i].name);
        const char *message =
            string_at(finding_in(report, string_at(report, "causes/0/rule")), "message");
        cr_expect(strstr(message, cases[i].words), "%s", message);
    }
}

Test(check_causes, symptoms_are_listed_under_their_cause)
{
    const cJSON *report = checked(2, TRIAL("weights.far-bone/hand-on-foot"));
    cr_expect(strstr(string_at(finding_in(report, "motion.weights.far-bone"), "symptoms/0"),
                     "edge stretch"));
    cr_expect(strstr(string_at(finding_in(report, "motion.weights.far-bone"), "symptoms/0"),
                     "(rule motion."));
    cr_expect_str_eq(string_at(report, "spots/1/symptom_of"), "motion.weights.far-bone");
    cr_expect(fits_schema(read_schema("check"), report) &&
              fits_schema(read_schema("report"), report));
    cr_expect(strstr(run_modref("check", TRIAL("weights.far-bone/hand-on-foot")).out,
                     "\n  symptom: edge stretch"));
}

/* Shipped mods always warned, for their skirts. */
Test(check_causes, cloth_passes)
{
    const cJSON *report = checked(0, check_fixture("wide-skirt/mod"), SOUND_BASELINE, ONE_WALK);
    cr_expect_gt(number_at(report, "animations/0/metrics/joint_tear_cm/ratio"), 1.35);
    cr_expect_str_eq(string_at(finding_in(report, "motion.joint-tear"), "severity"), "note");
}

Test(check_causes, shipped_actors_and_our_example_have_no_fault_of_their_own)
{
    const cJSON *report = checked(1, project_path("corpora/examples/figure.bem"));
    cr_expect_eq(cJSON_GetArraySize(json_at(report, "findings")), 2);
    cr_expect(starts_with(string_at(finding_in(report, "motion.missing.baseline"), "message"),
                          "figure.bem: "));
    finding_in(report, "motion.missing.motion");
    static const char *const actors[] = {"tos/boss_wastrel_set", "tos/npc_lecifer_hair",
                                         "paradox/ITAV_mech0", "paradox/Horse",
                                         "paradox/BritishFighter"};
    for (size_t i = 0; i < COUNT_OF(actors); i++)
        checked(1, sample_path(text_of("emfx/%s.xac", actors[i])));
}

Test(check_causes, a_two_sided_material_cannot_be_inside_out)
{
    size_t size;
    const char *bytes = read_bytes(case_file("inside-out/whole", "actor.xac"), &size);
    write_bytes("m/body.xac", bytes, size);
    write_text("m/content.xml", "<content id='m'/>");
    write_text("m/libraries/character_macros.xml",
               "<macros><macro name='a'><properties><models><model type='torso' "
               "ref='extensions/m/body'/></models></properties></macro></macros>");
    for (int is_two_sided = 0; is_two_sided < 2; is_two_sided++) {
        write_text("m/libraries/material_library.xml",
                   text_of("<materiallibrary><collection name='figure'><material name='surface' "
                           "blendmode='%s'/></collection></materiallibrary>",
                           is_two_sided ? "TWOSIDED" : "NONE"));
        checked(is_two_sided ? 0 : 2, "m", "--baseline",
                case_file("inside-out/whole", "baseline.xac"), ONE_WALK);
    }
}

Test(check_causes, a_motion_that_fits_the_baseline_no_better_is_no_fault_unless_none_fits)
{
    const char *foreign = project_path("corpora/cases/motion/package/sound/motions/walk.xsm");
    const char *mod = check_fixture("sound/mod");
    finding_in(checked(0, mod, SOUND_BASELINE, ONE_WALK, foreign), "motion.harmless");
    finding_in(checked(1, mod, SOUND_BASELINE, "--motion", foreign), "motion.match-rate");
}

Test(check_causes, an_ignored_rule_takes_its_symptoms_along)
{
    const cJSON *report =
        checked(0, TRIAL("weights.far-bone/hand-on-foot"), "--ignore", "motion.weights.far-bone");
    cr_expect_eq(number_at(report, "ignored"), 1);
    cr_expect_str_eq(string_at(report, "variants/0/status"), "ok");
    cr_expect_eq(cJSON_GetArraySize(json_at(report, "spots")), 0);
    checked(2, TRIAL("weights.far-bone/hand-on-foot"), "--ignore", "motion.edge-stretch");
    report =
        checked(0, check_fixture("sound/mod"), SOUND_BASELINE, "--ignore", "motion.missing.motion");
    cr_expect_str_eq(string_at(report, "variants/0/status"), "ok");
}

Test(check_causes, a_fault_of_an_actor_that_variants_share_is_told_once)
{
    copy_check_fixture("torn-elbow/mod/assets/figure_body.xac", "m/body.xac");
    copy_check_fixture("sound/mod/assets/figure_head.xac", "m/a.xac");
    copy_check_fixture("sound/mod/assets/figure_head.xac", "m/b.xac");
    write_text("m/content.xml", "<content id='m'/>");
#define MACRO(name)                                                                                \
    "<macro name='" name "'><properties><models><model type='head' ref='extensions/m/" name        \
    "'/><model type='torso' ref='extensions/m/body'/></models></properties></macro>"
    write_text("m/libraries/character_macros.xml", "<macros>" MACRO("a") MACRO("b") "</macros>");
    const cJSON *report = checked(2, "m", SOUND_BASELINE, ONE_WALK);
    cr_expect(ends_with(string_at(finding_in(report, "motion.weights.wrong-bone"), "message"),
                        "also in 1 more variant"));
    cr_expect_str_eq(string_at(report, "variants/1/status"), "fail");
}

Test(check_causes, a_body_is_not_measured_against_a_head)
{
    copy_check_fixture("sound/baseline/figure_head.xac", "half/figure_head.xac");
    const cJSON *finding;
    cJSON *report =
        checked(1, check_fixture("sound/mod"), "--baseline", scratch_path("half"), ONE_WALK);
    cJSON_ArrayForEach (finding, json_at(report, "findings")) {
        if (!equal(string_at(finding, "severity"), "note"))
            cr_expect_str_eq(string_at(finding, "rule"), "motion.missing.baseline");
    }
}
