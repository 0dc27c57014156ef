/* spec/bem-tasks.md, where packing differs from judging. */
#include "core/files.h"
#include "core/json_write.h"
#include "packages.h"
#include "runtime/scenes.h"

static void copy_task(const char *name)
{
    cr_assert_eq(
        run_program("cp", "-R", project_path(text_of("corpora/cases/task/%s", name)), "模组")
            .status,
        0);
}

static void edit(const char *file, const char *script)
{
    cr_assert_eq(run_program("sed", "-i", script, text_of("模组/%s", file)).status, 0);
}

Test(bem_tasks, upstreams_task_packs_to_the_expected_project)
{
    const char *task = sample_path("authoring/task/export.bemproj.json");
    cr_assert_eq(run_modref("pack", task, "-o", "a.bem").status, 0);
    cr_assert_eq(run_modref("pack", sample_path("authoring/task/expected"), "-o", "b.bem").status,
                 0);
    cr_assert_eq(run_program("cmp", "a.bem", "b.bem").status, 0);
}

Test(bem_tasks, a_task_is_packed_to_its_own_output_with_its_sliders_and_slices)
{
    static const uint8_t second_draw[] = {2, 0, 1, 0, 0, 0};
    copy_task("sound");
    cr_assert_eq(run_modref("pack", "模组/a.bemproj.json").status, 0);
    cr_assert_eq(run_modref("unpack", "模组/out/a.bem", "-o", "u").status, 0);
    const cJSON *manifest =
        json_at(parse_json(read_bytes(scratch_path("u/project.json"), NULL)), "manifest");
    cr_expect_str_eq(string_at(manifest, "component_rules/0/candidates/1/when/eq/1"), "off");
    int slice = (int)number_at(manifest, "meshes/0/draws/1/indices");
    cr_expect_arr_eq(read_bytes(scratch_path(text_of("u/payloads/%04d.bin", slice)), NULL),
                     second_draw, 6);
    const cJSON *posed =
        parse_json(run_modref("pose", "--json", "模组/out/a.bem", "--parameters", "size:500").out);
    cr_expect(number_at(posed, "meshes/0/positions/0/0") == 0.5 &&
              number_at(posed, "meshes/0/positions/2/2") == 0.5);
}

Test(bem_tasks,
     a_folder_stands_for_its_one_task_and_a_bare_project_names_the_task_that_it_leaves_out)
{
    copy_task("sound");
    struct outcome folder = run_modref("pack", "模组", "-o", "a.zip");
    cr_expect(folder.status == 0 && strstr(folder.out, "BEM 1.3") &&
                  strstr(folder.out, "a.bemproj.json"),
              "%s", folder.out);
    struct outcome bare = run_modref("pack", "模组/source", "-o", "b.bem");
    cr_expect(bare.status == 0 && strstr(bare.out, "BEM 1.0") &&
                  strstr(bare.out, "was not applied"),
              "%s", bare.out);
    cr_expect(strstr(run_modref("pack", "模组/source").err, "--out"));
    write_text("模组/b.bemproj.json", "{\"kind\": \"bem-export-task\",");
    cr_expect(strstr(run_modref("pack", "模组", "-o", "c.bem").err, "several export tasks"));
    cr_expect(strstr(run_modref("pack", "模组/b.bemproj.json").out, "bem.task.form"));
}

Test(bem_tasks, a_task_neither_writes_outside_its_folder_nor_packs_a_file_from_there)
{
    copy_task("targets-raw");
    cr_assert_eq(run_program("ln", "-s", "..", "模组/out").status, 0);
    cr_expect_eq(run_modref("pack", "模组").status, 3);
    edit("a.bemproj.json", "s|out/a.bem|new/../../a.bem|");
    cr_expect_eq(run_modref("pack", "模组").status, 3);
    cr_expect_not(exists("a.bem"));
    cr_assert_eq(run_program("mv", "模组/shapes/t.bin", "private.bin").status, 0);
    edit("shapes/morphs.json", "s|t.bin|../../private.bin|");
    struct outcome run = run_modref("pack", "模组", "-o", "b.bem");
    cr_expect(run.status == 2 && strstr(run.out, "lies outside") && !exists("b.bem"), "%s",
              run.out);
}

static unsigned packed, refused;

static void pack_whole_or_not_at_all(const char *changed)
{
    static const char *task, *output;
    task = task ? task : scratch_path("模组/a.bemproj.json");
    output = output ? output : scratch_path("a.bem");
    modref_report *report = modref_pack(task, output, MODREF_BINARY, NULL);
    bool is_packed = modref_report_verdict(report) <= MODREF_WARN;
    modref_report_free(report);
    report = modref_validate(&(modref_input){.path = output}, NULL);
    bool is_sound = modref_report_verdict(report) <= MODREF_WARN;
    modref_report_free(report);
    if (is_sound != is_packed || (remove(output) == 0) != is_packed)
        cr_assert_fail("with another %s, the verdict and the output disagree", changed);
    ++*(is_packed ? &packed : &refused);
}

Test(bem_tasks, with_any_one_value_damaged_the_package_is_sound_or_is_not_written)
{
    static const char *const files[] = {"模组/a.bemproj.json", "模组/shapes/morphs.json",
                                        "模组/source/project.json"};
    copy_task("targets-json");
    for (size_t i = 0; i < COUNT_OF(files); i++)
        damage_each_value(scratch_path(files[i]), files[i], pack_whole_or_not_at_all);
    cr_expect(packed > 0 && refused > 10 * packed, "%u, %u", packed, refused);
}

static const cJSON *manifest_packed(void)
{
    struct outcome run = run_modref("pack", "模组", "-o", "a.bem");
    cr_assert_eq(run.status, 0, "%s%s", run.out, run.err);
    return json_at(parse_json(run_modref("inspect", "--json", "a.bem").out), "package");
}

static void set_in(const char *file, const char *path, const char *value)
{
    const char *name = text_of("模组/%s", file);
    write_text(name, read_bytes(edited_json(scratch_path(name), path, value), NULL));
}

Test(bem_tasks, the_task_overrides_and_completes_its_project)
{
    copy_task("sound");
    set_in("source/project.json", "manifest/author", NULL);
    set_in("source/project.json", "manifest/game_baseline", "{}");
    set_in("source/project.json", "manifest/required_capabilities/0", "\"body-parameters\"");
    set_in("a.bemproj.json", "package/author", "\"作者\"");
    set_in("a.bemproj.json", "source", text_of("\"%s\"", scratch_path("模组/source/project.json")));
    set_in("a.bemproj.json", "game_baseline",
           "\"windows-x64 = 1.7.2 , android-arm64=1.7.3,hotfix=2\"");
    const cJSON *manifest = manifest_packed();
    cr_expect_str_eq(string_at(manifest, "author"), "作者");
    cr_expect_str_eq(string_at(manifest, "game_baseline/windows-x64"), "1.7.2");
    cr_expect_eq(number_at(manifest, "game_baseline/hotfix"), 2);
    static const char *const baselines[] = {"\"a=1,a=2\"", "\"a=1,b=2,c=3,d=4\""};
    for (size_t i = 0; i < COUNT_OF(baselines); i++) {
        set_in("a.bemproj.json", "game_baseline", baselines[i]);
        cr_expect(strstr(run_modref("pack", "模组").out, "not three different key=value"));
    }
}

Test(bem_tasks, a_record_or_a_target_of_another_form_is_refused)
{
    static const char *const records[] = {"[0,1,0]",      "[0,1,0,0,0]",  "[0.5,1,0,0]",
                                          "[0,0,1e39,0]", "[0,0,0,1e39]", "7"};
    copy_task("sound");
    for (size_t i = 0; i < COUNT_OF(records); i++) {
        set_in("shapes/morphs.json", "mesh_deformations/0/frames/1/deltas/1", records[i]);
        cr_expect(strstr(run_modref("pack", "模组").out, "[bem.task.morphs]"), "%s", records[i]);
    }
    set_in("shapes/morphs.json", "mesh_deformations/0/frames/1",
           "{\"value\":1000,\"target_positions\":\"t.json\"}");
    static const char *const targets[] = {"{}", "[[0,0],[0,0,0],[0,0,0]]",
                                          "[[1e39,0,0],[0,0,0],[0,0,0]]"};
    for (size_t i = 0; i < COUNT_OF(targets); i++) {
        write_text("模组/shapes/t.json", targets[i]);
        cr_expect(strstr(run_modref("pack", "模组").out, "[bem.task.morphs]"), "%s", targets[i]);
    }
}

Test(bem_tasks, an_output_on_a_drive_of_another_computer_is_not_written_here)
{
    copy_task("sound");
    set_in("a.bemproj.json", "output", "\"D:\\\\mods\\\\a.bem\"");
    struct outcome run =
        run_program("sh", "-c", "cd 模组 && \"$0\" pack a.bemproj.json", built_path("modref"));
    cr_expect(run.status == 3 && strstr(run.err, "lies outside its folder") && !exists("模组/D:"),
              "%s", run.err);
}

Test(bem_tasks, only_a_pack_task_of_this_project_is_named_as_left_out)
{
    static const char *const changes[][2] = {
        {"mode", "\"convert\""}, {"kind", "\"other\""}, {"source", NULL}, {"source", "\"b.json\""}};
    copy_task("sound");
    const char *sound = read_bytes(scratch_path("模组/a.bemproj.json"), NULL);
    write_text("模组/._a.bemproj.json", sound);
    write_text("模组/broken.bemproj.json", "{");
    for (size_t i = 0; i < COUNT_OF(changes); i++) {
        write_text("模组/a.bemproj.json", sound);
        set_in("a.bemproj.json", changes[i][0], changes[i][1]);
        struct outcome run = run_modref("pack", "模组/source", "-o", "b.bem");
        cr_expect(run.status == 0 && !strstr(run.out, "was not applied"), "%s", run.out);
    }
}

Test(bem_tasks, a_project_with_options_keeps_them_and_takes_the_sliders)
{
    copy_task("without-morphs");
    cr_assert_eq(run_program("rm", "-r", "模组/source").status, 0);
    write_project("模组/source", triangle_manifest(",\"composable-options\"", TRIANGLE_OPTIONS),
                  TRIANGLE_PAYLOADS, 5);
    const char *groups =
        json_print(&test_job()->arena, json_at(manifest_packed(), "option_groups"));
    set_in("a.bemproj.json", "deformations", "\"shapes/morphs.json\"");
    set_in("source/project.json", "manifest/parameters", "[]");
    const cJSON *manifest = manifest_packed();
    cr_expect_str_eq(json_print(&test_job()->arena, json_at(manifest, "option_groups")), groups);
    cr_expect_str_eq(string_at(manifest, "parameters/0/id"), "size");
}
