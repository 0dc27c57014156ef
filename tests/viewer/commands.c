#include "core/files.h"
#include "support/schema.h"
#include "viewer/fixtures.h"

#define SOUND humanoid_path("sound", "mod")
#define SMALL "--width", "40", "--height", "60"

static cJSON *result_of(struct outcome run, int status)
{
    cr_assert_eq(run.status, status, "%s%s", run.out, run.err);
    return parse_json(run.out);
}

static void expect_size(const char *file, uint32_t width, uint32_t height)
{
    struct image image = read_png(scratch_path(file));
    cr_expect(image.width == width && image.height == height, "%s is %u by %u", file, image.width,
              image.height);
}

Test(viewer_render, a_strip_has_mod_and_baseline_for_each_frame_and_a_row_for_each_motion)
{
    const cJSON *result = result_of(run_modref("render", "--mod", SOUND, HUMANOID_RIG, SMALL,
                                               "--anims", "2,0", "--frames", "0,3,15", "--json"),
                                    0);
    expect_size("shot.png", 3 * 2 * 40, 2 * 60);
    cr_expect_str_eq(string_at(result, "animations/0/animation"), "walk");
    cr_expect_float_eq(number_at(result, "animations/1/frames_s/1"), 0.2, 1e-6);
}

Test(viewer_render, a_ring_of_a_lone_actor_needs_no_game)
{
    const char *actor = humanoid_path("sound", "baseline/figure_body.xac");
    cr_expect_eq(run_modref("render", actor, SMALL, "--views", "3", "--shot", "a/b.png").status, 0);
    expect_size("a/b.png", 3 * 40, 60);
}

Test(viewer_render, heat_finds_the_failing_metric)
{
    const cJSON *result = result_of(run_modref("render", humanoid_path("sunk-feet", "mod"),
                                               HUMANOID_RIG, SMALL, "--heat", "worst", "--json"),
                                    1);
    cr_expect_str_eq(string_at(result, "heat"), "ground-gap");
    cr_expect(fits_schema(read_schema("render"), result));

    expect_size("shot.png", 2 * 40, 60);
}

/* How many pixels of the first cell differ from its corner, the background. */
static uint32_t drawn_pixels(const char *flag, const char *value)
{
    struct outcome run =
        run_modref("render", SOUND, "--width=80", "--height=120", "--no-bones", flag, value);
    cr_assert_eq(run.status, 0, "%s%s", run.out, run.err);
    struct image image = read_png(scratch_path("shot.png"));
    uint32_t count = 0;
    /* The labels take the top and the bottom rows. */
    for (size_t i = (size_t)20 * image.width; i < (size_t)100 * image.width; i++)
        count += i % image.width < 80 &&
                 memcmp(&image.pixels[i], image.pixels, sizeof *image.pixels) != 0;
    return count;
}

Test(viewer_render, it_closes_in_on_a_bone_and_hides_a_material)
{
    uint32_t whole = drawn_pixels("--frames", "0");
    cr_expect_gt(whole, 0);
    cr_expect_gt(drawn_pixels("--bone", "head"), 2 * whole);
    cr_expect_eq(drawn_pixels("--bone", "Bip01_L_Hand"), drawn_pixels("--bone", "l hand"));
    cr_expect_eq(drawn_pixels("--hide", "SURFACE"), 0);
    cr_expect(strstr(run_modref("render", SOUND, "--bone", "tail").err, "Bip01 Pelvis"));
    cr_expect(strstr(run_modref("render", SOUND, "--hide", "hair").err, "figure.surface"));
    cr_expect_eq(run_modref("render", SOUND, "--heat", "diagnosis").status, 3);
}

Test(viewer_shots, each_finding_is_shown_close_up_where_it_shows)
{
    const cJSON *shot,
        *report = result_of(run_modref("check", humanoid_path("torn-elbow", "mod"), HUMANOID_RIG,
                                       SMALL, "--out", "out", "--json"),
                            2);
    int found = 0;
    cJSON_ArrayForEach (shot, json_at(report, "shots")) {
        if (!equal(string_at(shot, "view"), "finding"))
            continue;
        found++;
        cr_expect_str_eq(string_at(shot, "rule"), "motion.weights.wrong-bone");
        cr_expect(strstr(string_at(shot, "bone"), "Bip01 L ") && string_at(shot, "animation"));
        struct image image = read_png(scratch_path(text_of("out/%s", string_at(shot, "file"))));
        cr_expect_eq(image.width, 4 * 2 * 40);
    }
    cr_expect_eq(found, 1);
}

Test(viewer_render, names_a_motion_or_baseline_that_was_asked_for_in_vain)
{
    struct outcome run =
        run_modref("render", SOUND, SMALL, "--anim", "dance", "--baseline", "lost");
    cr_expect_eq(run.status, 1, "%s", run.err);
    cr_expect(strstr(run.out, "missing motion dance") && strstr(run.out, "missing baseline lost"),
              "%s", run.out);
}

Test(viewer_render, bad_flags_are_named_and_nothing_is_written)
{
    static const char *const bad[][2] = {{"--frames", "1,,2"}, {"--frames", "-1"},
                                         {"--anims", "3"},     {"--heat", "fever"},
                                         {"--width", "0"},     {"--elevation", "91"}};
    for (size_t i = 0; i < COUNT_OF(bad); i++) {
        struct outcome run = run_modref("render", SOUND, HUMANOID_RIG, bad[i][0], bad[i][1]);
        cr_expect(run.status == 3 && strstr(run.err, bad[i][0]), "%s: %s", bad[i][0], run.err);
    }
    cr_expect_not(exists("shot.png"));
}

Test(viewer_commands, never_write_over_an_input)
{
    const char *original = humanoid_path("sound", "motions/walk.xsm");
    const char *motion = copy_file(original, "walk.xsm");
    copy_humanoid("sound", "mods/a");
    cr_expect_eq(run_modref("render", SOUND, SMALL, "--motion", motion, "-o", motion).status, 3);
    cr_expect_eq(run_modref("view", "mods", "--motion", motion, "-o", motion).status, 3);
    cr_expect_eq(file_facts(motion).size, file_facts(original).size);
}

Test(viewer_commands, an_unreadable_motion_is_a_missing_one_and_the_others_are_shown)
{
    const char *torn = write_text("torn.xsm", "XSM"),
               *walk = humanoid_path("sound", "motions/walk.xsm");
    static const char *const commands[][3] = {
        {"render", "-o", "a.png"}, {"view", "-o", "a.html"}, {"check", "--out", "a"}};
    for (size_t i = 0; i < COUNT_OF(commands); i++) {
        const char *const *words = commands[i];
        struct outcome run =
            run_modref(words[0], "--mod", SOUND, "--baseline", humanoid_path("sound", "baseline"),
                       "--motion", torn, walk, words[1], words[2]);
        cr_expect(run.status == 1 && strstr(run.out, "missing motion torn"), "%s", run.out);
        cr_expect(exists(words[2]));
    }
}

Test(viewer_view, flags_set_where_the_page_starts)
{
    result_of(run_modref("view", SOUND, HUMANOID_RIG, "--start", "2", "--no-bones", "--no-check",
                         "--no-textures", "--azimuth", "90", "--all-variants", "--out", "site/",
                         "--json"),
              0);
    const cJSON *mod = mod_of_page(scratch_path("site/index.html"), 0);
    cr_expect_eq(number_at(mod, "firstMotion"), 2);
    cr_expect_eq(number_at(mod, "look/azimuth"), 90);
    cr_expect(cJSON_IsTrue(json_at(mod, "look/allVariants")));
    cr_expect(cJSON_IsFalse(json_at(mod, "look/bones")) && cJSON_IsFalse(json_at(mod, "checked")));
    cr_expect(cJSON_IsNull(json_at(mod, "figures/0/actors/0/materials/0/image")));

    cr_expect_eq(run_modref("view", SOUND, HUMANOID_RIG, "--start", "3").status, 3);
    cr_expect_eq(run_modref("view", "absent").status / 2, 1);
    cr_expect_not(exists("view.html"));
}

Test(viewer_commands, a_package_without_a_rig_shows_its_rest_shape)
{
    struct outcome run =
        run_modref("render", flag_package(), "--options", "flag:on&dye:blue", "--no-bones");
    cr_assert_eq(run.status, 0, "%s%s", run.out, run.err);
    struct image image = read_png(scratch_path("shot.png"));
    struct rgba inside = *image_at(&image, 330 * 2 / 3, 540 / 2 + 30);
    cr_expect(image.width == 330 && inside.r == 0 && inside.b > 99);

    cr_assert_eq(run_modref("view", "packages").status, 0);
    const cJSON *mod = mod_of_page(scratch_path("view.html"), 0);
    cr_expect_str_eq(string_at(mod, "figures/0/package/groups/1/choices/2/name"), "None");
}

Test(viewer_shots, check_pictures_motions_and_heat_under_safe_names)
{
    const char *walk = humanoid_path("sound", "motions/walk.xsm");
    const cJSON *report = result_of(
        run_modref("check", "--mod", humanoid_path("sunk-feet", "mod"), "--baseline",
                   humanoid_path("sound", "baseline"), "--motion", copy_file(walk, "a b.xsm"),
                   copy_file(walk, "A?b.xsm"), SMALL, "--out", "out", "--json"),
        1);
    expect_size("out/shots/a_b.png", 6 * 2 * 40, 60);
    expect_size("out/shots/a_b_views.png", 4 * 2 * 40, 60);
    cr_expect(exists("out/shots/A_b-2.png") && exists("out/shots/ground-gap_heat.png"));
    cr_expect_str_eq(string_at(report, "shots/0/file"), "shots/a_b.png");
    cr_expect_float_eq(number_at(report, "shots/0/frames_s/1"), 1.5 / 6, 1e-6);
    cr_expect_str_eq(string_at(mod_of_page(scratch_path("out/index.html"), 0), "places/0/metric"),
                     "ground-gap");
}

static bool page_has_error(const char *page)
{
    const cJSON *finding;
    cJSON_ArrayForEach (finding, json_at(mod_of_page(scratch_path(page), 0), "findings")) {
        if (equal(string_at(finding, "severity"), "error"))
            return true;
    }
    return false;
}

static void expect_error_on_both_pages(const char *mod)
{
    cr_expect_eq(run_modref("view", mod).status, 2);
    cr_expect_eq(run_modref("check", mod, SMALL, "--out", "out").status, 2);
    cr_expect(page_has_error("view.html") && page_has_error("out/index.html"), "%s", mod);
}

Test(viewer_findings, an_error_is_on_the_page_whatever_is_left_to_draw)
{
    copy_humanoid("sound", "cut");
    write_text("cut/assets/figure_body.xac", "XAC ");
    expect_error_on_both_pages("cut");
    copy_humanoid("sound", "deleted");
    cr_assert(remove(scratch_path("deleted/assets/figure_body.xac")) == 0);
    expect_error_on_both_pages("deleted");
    expect_error_on_both_pages("cut/assets/figure_body.xac");
    expect_error_on_both_pages(write_text("torn.bem", "no package"));
}

Test(viewer_findings, the_page_lists_what_check_reports)
{
    const char *mod = humanoid_path("torn-elbow", "mod");
    const cJSON *report = result_of(run_modref("check", mod, HUMANOID_RIG, "--json"), 2), *wanted;
    const cJSON *result = result_of(run_modref("view", mod, HUMANOID_RIG, "--json"), 0);
    const cJSON *page = mod_of_page(scratch_path("view.html"), 0), *listed;
    cr_expect_eq(cJSON_GetArraySize(json_at(page, "findings")),
                 cJSON_GetArraySize(json_at(report, "findings")));
    cJSON_ArrayForEach (wanted, json_at(report, "findings")) {
        bool is_listed = false;
        cJSON_ArrayForEach (listed, json_at(page, "findings"))
            is_listed |= cJSON_Compare(listed, wanted, true);
        cr_expect(is_listed, "%s", string_at(wanted, "message"));
    }
    cr_expect_eq(number_at(result, "check_findings"), 1);
    cr_expect_str_eq(
        string_at(page, text_of("findings/%d/rule", (int)number_at(page, "places/0/finding"))),
        "motion.weights.wrong-bone");
}

Test(viewer_findings, a_page_does_not_tell_where_its_mod_lies)
{
    copy_humanoid("sound", "private/mod");
    cr_assert_eq(run_modref("view", scratch_path("private/mod")).status, 0);
    cr_expect_null(strstr(read_bytes(scratch_path("view.html"), NULL), "private/"));
}
