/* Drives the page in headless Chromium. The scenarios are in the scripts beside this file. */
#include "viewer/fixtures.h"

#include <unistd.h>

#define HOSTILE_XML "&lt;/script>&lt;img src=x onerror=window.hacked=1>&lt;!--"

static const char *find_browser(void)
{
    static const char *const names[] = {"chromium", "chromium-browser", "google-chrome"};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        if (run_program("sh", "-c", "command -v \"$0\"", names[i]).status == 0)
            return names[i];
    }
    cr_skip_test("Chromium is not on PATH");
    return NULL;
}

static const char *script(const char *name)
{
    return read_bytes(project_path(text_of("tests/viewer/%s.js", name)), NULL);
}

/* Runs a scenario on view.html. `facts` is JSON that the scenario holds the page to. */
static void drive(const char *scenario, const char *facts)
{
    const char *browser = find_browser();
    const char *page = write_text(
        "driven.html", text_of("%s<script>%s%s%s\ndrivePage(%s, %s);</script>",
                               read_bytes(scratch_path("view.html"), NULL), script("harness"),
                               script("scenarios"), script("package_scenario"), scenario, facts));
    /* Chromium will not start as root with its sandbox. */
    struct outcome run = run_program(
        "timeout", "300", browser, "--headless", "--disable-gpu", "--enable-unsafe-swiftshader",
        "--disable-quic", "--no-first-run", "--disable-background-networking",
        "--disable-component-update", "--disable-sync", "--window-size=900,500",
        text_of("--user-data-dir=%s", scratch_path("profile")), "--dump-dom",
        text_of("file://%s", page), geteuid() == 0 ? "--no-sandbox" : NULL);
    cr_assert_eq(run.status, 0, "%.2000s", run.err);
    cr_expect(strstr(run.out, "<body>Every expectation held.</body>"), "%.4000s", run.out);
}

static const char *pose_json(const char *actor, const char *motion, const char *time)
{
    struct outcome run = run_modref("pose", actor, motion, "--time", time, "--json");
    cr_assert_eq(run.status, 0, "%s", run.err);
    return text_of("{\"time\":%s,\"meshes\":(%s).meshes}", time, run.out);
}

Test(viewer_page, controls_work_and_names_stay_text)
{
    copy_humanoid("torn-elbow", "mods/a");
    copy_humanoid("sound", "mods/b");
    write_text("mods/c.bem", "no package");
    write_text("mods/a/content.xml", "<content id=\"figure\" name=\"" HOSTILE_XML "\"/>");
    write_text("mods/a/libraries/character_macros.xml",
               "<macros><macro name=\"whole\"><properties><models>"
               "<model type=\"head\" ref=\"extensions/figure/assets/figure_head\"/>"
               "<model type=\"torso\" "
               "ref=\"extensions/figure/assets/figure_body\"/></models></properties></macro>"
               "<macro name=\"" HOSTILE_XML "\"><properties><models>"
               "<model type=\"torso\" "
               "ref=\"extensions/figure/assets/figure_body\"/></models></properties></macro>"
               "</macros>");
    struct outcome run = run_modref("view", "mods", HUMANOID_RIG);
    cr_assert(strstr(run.out, "wrote view.html"), "%s%s", run.out, run.err);
    drive("controlsScenario", pose_json(humanoid_path("torn-elbow", "mod/assets/figure_body.xac"),
                                        humanoid_path("sound", "motions/walk.xsm"), "0.31"));
}

static void compare_with_pose(const char *actor, const char *motion)
{
    struct outcome run = run_modref("view", actor, "--motion", motion, "--no-check");
    cr_assert_eq(run.status, 0, "%s%s", run.out, run.err);
    drive("poseScenario",
          text_of("[%s,%s,%s]", pose_json(actor, motion, "0"), pose_json(actor, motion, "0.37"),
                  pose_json(actor, motion, "99")));
}

Test(viewer_page, real_actors_are_skinned_as_pose_skins_them)
{
    compare_with_pose(sample_path("emfx/tos/npc_lecifer_set.xac"),
                      sample_path("emfx/tos/npc_lecifer_run.xsm"));
    compare_with_pose(sample_path("emfx/paradox/Spanish_Infantry.xac"),
                      sample_path("emfx/paradox/infantry_attack.xsm"));
}

Test(viewer_page, options_sliders_and_drivers_work)
{
    struct outcome run = run_modref("view", flag_package(), "--parameters", "height:1000");
    cr_assert_eq(run.status, 0, "%s%s", run.out, run.err);
    drive("packageScenario", "null");
}

/* The first has a root offset, and the second a driver that tears it for one frame. */
Test(viewer_page, packages_on_a_rig_are_skinned_as_pose_skins_them)
{
    static const char *const fixtures[] = {"raised", "one-frame"};
    for (size_t i = 0; i < COUNT_OF(fixtures); i++) {
        const char *folder = project_path(text_of("corpora/cases/motion/package/%s", fixtures[i]));
        const char *package = text_of("%s/package.bem", folder),
                   *rig = text_of("%s/rig.xac", folder);
        const char *motion = text_of("%s/motions/walk.xsm", folder);
        struct outcome run = run_modref("view", package, "--rig", rig, "--motion", motion);
        cr_assert_eq(run.status, 0, "%s%s", run.out, run.err);
        run = run_modref("pose", package, motion, "--rig", rig, "--time", "0.32", "--json");
        cr_assert_eq(run.status, 0, "%s%s", run.out, run.err);
        drive("poseScenario", text_of("[{\"time\":0.32,\"meshes\":(%s).meshes}]", run.out));
    }
}
