#include "check/fixtures.h"
#include "core/files.h"

static bool holds(const char *text, const char *part)
{
    return strstr(text, part) != NULL;
}

Test(check_command, each_defect_is_caught_by_its_metric_and_placed)
{
    static const struct {
        const char *name, *rule, *bone;
        int status;
    } defects[] = {
        {"cat-walk", "motion.feet-gap", "Toe0", 1},
        {"torn-elbow", "motion.weights.wrong-bone", "L Hand", 2},
        {"sunk-feet", "motion.ground-gap", "Toe0", 1},
        {"one-frame", "motion.edge-stretch", "Spine1", 1},
        {"moved-bone", "motion.skeleton", "L Forearm", 2},
    };
    for (size_t i = 0; i < COUNT_OF(defects); i++) {
        cJSON *report = checked(
            defects[i].status, check_fixture(text_of("%s/mod", defects[i].name)), SOUND_BASELINE,
            "--motion", check_fixture(text_of("%s/motions/walk.xsm", defects[i].name)));
        cr_expect_str_eq(string_at(report, "spots/0/rule"), defects[i].rule);
        cr_expect(holds(string_at(report, "spots/0/bone"), defects[i].bone), "%s", defects[i].name);
        if (defects[i].status == 1) {
            const char *message = string_at(report, "animations/0/flags/0");
            cr_expect(holds(message, " in walk at ") && holds(message, "mesh figure") &&
                          holds(message, defects[i].bone),
                      "%s", message);
        }
    }
}

Test(check_command, an_undecided_figure_is_a_dash_in_the_text)
{
    struct outcome outcome =
        run_modref("check", check_fixture("sound/mod"), "--baseline", "absent.xac", ONE_WALK);
    cr_expect(holds(outcome.out, "(-), flatness"), "%s", outcome.out);
    cr_expect_not(holds(outcome.out, "nan)"), "%s", outcome.out);
}

/* Six samples fall between keys 3 and 4, and 6 and 7, of 15; the defect is in key 5. */
Test(check_command, samples_can_miss_what_every_frame_finds)
{
    cJSON *report =
        checked(0, "--mod", check_fixture("one-frame/mod"), SOUND_BASELINE, "--samples", "6",
                "--motion", check_fixture("one-frame/motions"), "--anim", "WALK.xsm");
    cr_expect_eq(cJSON_GetArraySize(json_at(report, "animations")), 1);
    cr_expect_eq(number_at(report, "animations/0/frames"), 6);
}

Test(check_command, out_gets_the_report_the_summary_the_shots_and_the_page)
{
    struct outcome outcome =
        run_modref("check", "--mod", check_fixture("cat-walk/mod"), SOUND_BASELINE, ONE_WALK,
                   "--out", "out", "--width", "40", "--height", "60");
    cr_assert_eq(outcome.status, 1, "%s", outcome.err);
    cJSON *report = parse_json(read_bytes(scratch_path("out/report.json"), NULL));
    static const char *const fields[] = {"tool",
                                         "generated",
                                         "elapsed_s",
                                         "how_to_read",
                                         "mod_dir",
                                         "mod_variant",
                                         "mod_variants/0",
                                         "mod_assets/head",
                                         "static/normals/head/note",
                                         "flags",
                                         "hard_failures",
                                         "variants/0/status",
                                         "animations/0/asset",
                                         "animations/0/metrics/lateral_chain_ok/vanilla",
                                         "shots/0/frames_s"};
    for (size_t i = 0; i < COUNT_OF(fields); i++)
        cr_expect(json_at(report, fields[i]), "%s", fields[i]);
    cr_expect_str_eq(string_at(report, "status"), "warn");
    cr_expect(holds(read_bytes(scratch_path("out/summary.txt"), NULL), "[motion.feet-gap]"));
    cr_expect_eq(file_facts(scratch_path("out/shots/walk.png")).kind, FILE_REGULAR);
    cr_expect_eq(file_facts(scratch_path("out/index.html")).kind, FILE_REGULAR);
}

Test(check_command, no_output_replaces_a_motion_or_a_baseline)
{
    const char *motion = copy_check_fixture("sound/motions/walk.xsm", "a/summary.txt");
    const char *actor = copy_check_fixture("sound/baseline/figure_body.xac", "b/report.json");
    const char *mod = check_fixture("sound/mod/assets/figure_body.xac");
    checked(3, mod, SOUND_BASELINE, "--motion", motion, "--out", "a", "--shots", "0");
    checked(3, mod, "--baseline", actor, "--skeleton-only", "--out", "b");
    cr_expect(starts_with(read_bytes(motion, NULL), "XSM "));
    cr_expect(starts_with(read_bytes(actor, NULL), "XAC "));
}

Test(check_command, skeleton_only_lists_each_bone_and_needs_no_motion)
{
    checked(0, check_fixture("flipped-winding/mod"), SOUND_BASELINE, "--skeleton-only");
    struct outcome outcome =
        run_modref("check", check_fixture("moved-bone/mod"), SOUND_BASELINE, "--skeleton-only");
    cr_expect_eq(outcome.status, 2);
    cr_expect(holds(outcome.out, "Bip01 L Forearm              deviates          2 cm"), "%s",
              outcome.out);
    cr_expect(holds(outcome.out, "Bip01 R Toe0Nub"));
}

Test(check_command, the_top_level_is_the_worst_variant_on_any_number_of_threads)
{
    copy_check_fixture("sound/mod/assets/figure_body.xac", "mod/amber_body.xac");
    copy_check_fixture("cat-walk/mod/assets/figure_body.xac", "mod/birch_body.xac");
    copy_check_fixture("moved-bone/mod/assets/figure_body.xac", "mod/cedar_body.xac");
    const char *motions = check_fixture("sound/motions");
    cJSON *report = checked(2, "mod", SOUND_BASELINE, "--motion", motions, "-j", "3");
    cr_expect_str_eq(string_at(report, "mod_variant"), "cedar");
    cr_expect_str_eq(string_at(report, "variants/0/status"), "ok");
    cr_expect_str_eq(string_at(report, "variants/1/status"), "warn");
    cJSON *alone = checked(2, "mod", SOUND_BASELINE, "--motion", motions, "-j", "1");
    cr_expect(cJSON_Compare(json_at(report, "variants"), json_at(alone, "variants"), true));

    report = checked(0, "mod", "--compare-mod", check_fixture("sound/mod"), ONE_WALK, "--variant",
                     "AMBER");
    cr_expect_eq(cJSON_GetArraySize(json_at(report, "variants")), 1);
    cr_expect_eq(cJSON_GetArraySize(json_at(report, "mod_variants")), 3);
    cr_expect(
        holds(string_at(checked(3, "mod", "--variant", "oak"), "error"), "amber, birch, cedar"));
    cr_expect(
        holds(run_modref("check", "mod", "--list-variants").out, "birch\n  torso: birch_body.xac"));
    cr_expect(holds(
        run_modref("check", project_path("corpora/examples/figure.bem"), "--list-variants").err,
        "inspect"));
}

Test(check_command, what_is_missing_is_named_and_never_ok)
{
    const char *mod = check_fixture("sound/mod");
    cJSON *report = checked(1, mod, "--baseline", "gone.xac", ONE_WALK);
    cr_expect_str_eq(string_at(report, "missing/0/name"), "gone.xac");
    write_text("cut.xsm", "XSM \1");
    report = checked(1, mod, SOUND_BASELINE, ONE_WALK, "gone.xsm", "cut.xsm");
    cr_expect_str_eq(string_at(report, "missing/0/name"), "gone.xsm");
    cr_expect_str_eq(string_at(report, "missing/1/name"), "cut");
    cr_expect_eq(cJSON_GetArraySize(json_at(report, "animations")), 1);
    report = checked(1, mod, SOUND_BASELINE, ONE_WALK, "--anim", "swim");
    cr_expect_str_eq(string_at(report, "missing/0/name"), "swim");

    const char *actor = copy_check_fixture("sound/mod/assets/figure_body.xac", "own/body.xac");
    write_text("own/figure_surface.dds", "DDS ");
    report = checked(0, actor, SOUND_BASELINE, ONE_WALK);
    cr_expect_str_eq(string_at(report, "missing/0/kind"), "texture");
}

/* The last four bytes of the file are the time of a key. */
Test(check_command, one_endless_motion_leaves_the_findings_on_the_others)
{
    size_t size;
    const char *walk = check_fixture("torn-elbow/motions/walk.xsm");
    uint8_t *bytes = (uint8_t *)read_bytes(walk, &size);
    store_f32(bytes + size - 4, 1e9F);
    struct outcome run =
        run_modref("check", check_fixture("torn-elbow/mod"), SOUND_BASELINE, "--json", "--motion",
                   write_bytes("endless.xsm", bytes, size), walk);
    cr_assert(run.status == 1 || run.status == 2, "%s", run.out);
    cr_expect(holds(run.out, "endless.xsm: it lasts 1e+09 s") &&
                  holds(run.out, "motion.joint-tear"),
              "%s", run.out);
}

Test(check_command, bad_requests_say_what_is_wrong)
{
    const char *mod = check_fixture("sound/mod");
    cr_expect(holds(string_at(checked(3, "--samples", "2"), "error"), "--mod"));
    cr_expect(holds(string_at(checked(3, "nowhere"), "error"), "nowhere"));
    cr_expect(holds(string_at(checked(3, mod, "--mod", mod), "error"), "once"));
    cr_expect(holds(string_at(checked(3, mod, "--body", "nobody"), "error"), "nobody"));
    cr_expect(holds(string_at(checked(3, mod, SOUND_BASELINE, "--compare-mod", mod), "error"),
                    "give one"));
    write_text("empty/content.xml", "<content id='empty'/>");
    cr_expect_str_eq(string_at(checked(2, "empty", "--out", "out"), "status"), "fail");
    cr_expect(holds(read_bytes(scratch_path("out/report.json"), NULL), "motion.no-actor"));
}

Test(check_command, real_actors_are_ok_against_themselves)
{
    static const char *const pairs[][3] = {
        {"tos/npc_lecifer_set.xac", "tos/npc_lecifer_run.xsm", "tos/npc_lecifer_idle.xsm"},
        {"paradox/Spanish_Infantry.xac", "paradox/infantry_attack.xsm",
         "paradox/infantry_moving.xsm"}};
    const char *folder = sample_path("emfx");
    for (size_t i = 0; i < COUNT_OF(pairs); i++) {
        const char *actor = text_of("%s/%s", folder, pairs[i][0]);
        cJSON *report =
            checked(0, actor, "--baseline", actor, "--motion",
                    text_of("%s/%s", folder, pairs[i][1]), text_of("%s/%s", folder, pairs[i][2]));
        cr_expect_eq(number_at(report, "animations/1/metrics/joint_tear_cm/ratio"), 1);
        cr_expect_gt(number_at(report, "animations/0/metrics/edge_stretch/mod"), 1);
    }
}
