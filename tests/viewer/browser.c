/* Drives the page in headless Chromium. The scenarios are in the scripts beside this file. */
#include "core/files.h"
#include "viewer/fixtures.h"

#include <signal.h>
#include <sys/wait.h>
#include <time.h>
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

/* The data of the pages that a scenario goes on to, since a browser for each would be slow. */
static const char *further_pages = "";

/* Sets view.html aside for the scenario, as its next further page. */
static void keep_page(struct outcome run)
{
    cr_assert(strstr(run.out, "wrote view.html"), "%s%s", run.out, run.err);
    const char *page = read_bytes(scratch_path("view.html"), NULL);
    further_pages = text_of("%s<template>%s</template>", further_pages,
                            strstr(page, "<!-- The data follows. -->"));
}

/* Runs NAME_scenario.js on a page. `facts` is JSON that the scenario holds the page to. */
static void drive_page(const char *file, const char *name, const char *facts)
{
    const char *browser = find_browser();
    const char *page =
        write_text("driven.html",
                   text_of("%s%s<script>%s%s\ndrivePage(%sScenario, %s);</script>",
                           read_bytes(scratch_path(file), NULL), further_pages, script("harness"),
                           script(text_of("%s_scenario", name)), name, facts));
    /* Chromium will not start as root with its sandbox. */
    struct outcome run = run_program(
        "timeout", "300", browser, "--headless", "--disable-gpu", "--enable-unsafe-swiftshader",
        "--disable-quic", "--no-first-run", "--disable-background-networking",
        "--disable-component-update", "--disable-sync", "--window-size=900,600",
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

static const char *macro(const char *name, const char *head, const char *torso)
{
    return text_of("<macro name=\"%s\"><properties><models>"
                   "<model type=\"head\" ref=\"extensions/figure/assets/%s\"/>"
                   "<model type=\"torso\" ref=\"extensions/figure/assets/%s\"/>"
                   "</models></properties></macro>",
                   name, head, torso);
}

/* A mod with a sound variant and one whose elbow is torn. */
static void write_variants(const char *mod, const char *sound, const char *torn, bool torn_first)
{
    const char *macros[] = {macro(sound, "figure_head", "figure_body"),
                            macro(torn, "figure_head", "torn")};
    copy_humanoid("sound", mod);
    copy_file(humanoid_path("torn-elbow", "mod/assets/figure_body.xac"),
              text_of("%s/assets/torn.xac", mod));
    write_text(text_of("%s/libraries/character_macros.xml", mod),
               text_of("<macros>%s%s</macros>", macros[torn_first], macros[!torn_first]));
}

Test(viewer_page, controls_work_and_names_stay_text)
{
    write_variants("mod", HOSTILE_XML, "torn", false);
    write_text("mod/content.xml", "<content id=\"figure\" name=\"" HOSTILE_XML "\"/>");
    keep_page(run_modref("view", humanoid_path("sunk-feet", "mod"), HUMANOID_RIG));
    keep_page(run_modref("view", "mod", HUMANOID_RIG));
    drive_page("view.html", "controls",
               pose_json(humanoid_path("torn-elbow", "mod/assets/figure_body.xac"),
                         humanoid_path("sound", "motions/walk.xsm"), "0.31"));
}

Test(viewer_page, lists_are_readable_and_each_mod_keeps_its_own_state)
{
    write_variants("mods/a", "plain", "torn", false);
    copy_humanoid("sound", "mods/b");
    copy_humanoid("sound", "mods/c");
    write_text("mods/d.bem", "no package");
    keep_page(run_modref("view", "mods", HUMANOID_RIG));
    write_variants("mods/a", "plain", "renamed", true);
    keep_page(run_modref("view", "mods", HUMANOID_RIG));

    const char *walk = humanoid_path("sound", "motions/walk.xsm");
    for (int i = 0; i < 63; i++)
        copy_file(walk, text_of("many/a_walk_with_a_name_too_long_for_one_line_%02d.xsm", i));
    keep_page(run_modref("view", "mods/a", "--baseline", humanoid_path("sound", "baseline"),
                         "--motion", "many", "--start", "45"));
    keep_page(
        run_modref("view", project_path("corpora/cases/xac/chunk/node-v4.xac"), "--no-check"));
    drive_page("view.html", "lists", "null");
}

Test(viewer_page, real_actors_are_skinned_as_pose_skins_them_and_stay_in_view)
{
    static const char *const samples[][2] = {
        {"tos/npc_lecifer_set", "tos/npc_lecifer_run"},
        {"paradox/Spanish_Infantry", "paradox/infantry_attack"},
        {"paradox/Horse", "paradox/Horse_Moving"},
        {"paradox/USCav_Interwar", "paradox/InterwarCavalryAttack"},
        {"paradox/BritishFighter", "paradox/FighterMove"}};
    const char *poses = "";
    for (size_t i = 0; i < COUNT_OF(samples); i++) {
        const char *actor = sample_path(text_of("emfx/%s.xac", samples[i][0])),
                   *motion = sample_path(text_of("emfx/%s.xsm", samples[i][1]));
        keep_page(run_modref("view", actor, "--motion", motion, "--no-check"));
        poses = i >= 2 ? text_of("%s[],", poses)
                       : text_of("%s[%s,%s,%s],", poses, pose_json(actor, motion, "0"),
                                 pose_json(actor, motion, "0.37"), pose_json(actor, motion, "99"));
    }
    drive_page("view.html", "pose", text_of("[%s]", poses));
}

/* The first has a root offset, and the second a driver that tears it for one frame. */
Test(viewer_page, packages_on_a_rig_are_skinned_as_pose_skins_them_and_stay_in_view)
{
    static const char *const fixtures[] = {"raised", "one-frame"};
    const char *poses = "";
    for (size_t i = 0; i < COUNT_OF(fixtures); i++) {
        const char *folder = text_of("corpora/cases/motion/package/%s", fixtures[i]);
        const char *package = project_path(text_of("%s/package.bem", folder));
        const char *rig = project_path(text_of("%s/rig.xac", folder));
        const char *motion = project_path(text_of("%s/motions/walk.xsm", folder));
        keep_page(run_modref("view", package, "--rig", rig, "--motion", motion));
        struct outcome run =
            run_modref("pose", package, motion, "--rig", rig, "--time", "0.32", "--json");
        cr_assert_eq(run.status, 0, "%s%s", run.out, run.err);
        poses = text_of("%s[{\"time\":0.32,\"meshes\":(%s).meshes}],", poses, run.out);
    }
    drive_page("view.html", "pose", text_of("[%s]", poses));
}

Test(viewer_page, options_sliders_drivers_and_materials_work)
{
    keep_page(run_modref("view", flag_package(), "--parameters", "height:1000"));
    keep_page(run_modref("view", pair_package()));
    keep_page(run_modref("view", pair_package(), "--options", "cape:off"));
    keep_page(run_modref("view", project_path("corpora/examples/figure.bem")));
    drive_page("view.html", "package", "null");
}

static bool page_comes_to_hold(const char *text)
{
    const char *path = scratch_path("view.html");
    for (int tries = 0; tries < 600; tries++) {
        if (file_facts(path).kind == FILE_REGULAR && strstr(read_bytes(path, NULL), text))
            return true;
        nanosleep(&(struct timespec){.tv_nsec = 100000000}, NULL);
    }
    return false;
}

static void keep_version(const char *text, const char *file)
{
    cr_expect(page_comes_to_hold(text), "%s", text);
    copy_file(scratch_path("view.html"), file);
}

/* The watcher's versions are recorded first, and the scenario then points the page at each. */
Test(viewer_page, watch_updates_the_open_page_at_the_same_frame)
{
    copy_humanoid("sound", "mod");
    const char *page = scratch_path("view.html"), *log = scratch_path("log");
    const char *modref = built_path("modref"), *mod = scratch_path("mod");
    const char *words[] = {modref, "view", mod, HUMANOID_RIG, "--watch", "--out", page, NULL};
    pid_t watcher = fork();
    if (watcher == 0) {
        if (freopen(log, "w", stdout) && freopen(log, "a", stderr))
            execv(modref, (char *const *)words);
        _exit(127);
    }
    cr_assert_gt(watcher, 0);
    keep_version("\"name\":\"Figure\"", "first.html");
    cr_expect(rename(mod, scratch_path("moved")) == 0);
    keep_version("\"failure\":\"", "gone.html");
    copy_file(humanoid_path("torn-elbow", "mod/assets/figure_body.xac"),
              "moved/assets/figure_body.xac");
    cr_expect(rename(scratch_path("moved"), mod) == 0);
    keep_version("\"rule\":\"motion.weights.wrong-bone", "torn.html");
    kill(watcher, SIGTERM);
    waitpid(watcher, NULL, 0);
    drive_page("first.html", "watch",
               pose_json(humanoid_path("torn-elbow", "mod/assets/figure_body.xac"),
                         humanoid_path("sound", "motions/walk.xsm"), "0.31"));
}
