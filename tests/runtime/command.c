/* modref load and modref profile, as their users meet them. */
#include "bem/packages.h"
#include "core/json.h"
#include "core/json_write.h"
#include "runtime/scenes.h"

#define load_scene(scene, ...)                                                                     \
    run_modref("load", scene_file(scene, "package.bem"), "--profile",                              \
               scene_file(scene, "profile.json"), __VA_ARGS__)
#define ON_A_PHONE "--platform", "android-arm64", "--device-formats", "both"

#define expect_words(outcome, status, ...)                                                         \
    expect_output(outcome, status, (const char *[]){__VA_ARGS__, NULL})
static void expect_output(struct outcome outcome, int status, const char *const *words)
{
    cr_expect_eq(outcome.status, status, "%s%s", outcome.out, outcome.err);
    for (; *words; words++) {
        cr_expect(strstr(status == 3 ? outcome.err : outcome.out, *words), "no \"%s\" in\n%s%s",
                  *words, outcome.out, outcome.err);
    }
}

Test(runtime_field, an_update_changes_an_index_count)
{
    expect_words(load_scene("matching/index-count", NULL), 2, "reason=index-count",
                 "has 87,288 indices, but the package expects 87,120", "retarget");
    expect_words(load_scene("repairs/moved-slots", NULL), 1, "will load on Windows",
                 "(87,120 indices) no longer fits, and the game repairs that", "(87,288 indices)");
}

Test(runtime_field, an_update_merges_meshes)
{
    expect_words(load_scene("matching/mesh-name", NULL), 2, "reason=mesh-name",
                 "nearest: panel_merged_lod0 with 6 indices");
    expect_words(load_scene("repairs/vfxpart01-cloth06", NULL), 1, "will load on Windows",
                 "id=jsspsi-vfxpart01-cloth06-world");
}

Test(runtime_field, ten_bone_slots_are_permuted)
{
    expect_words(load_scene("donors/slots-permuted", NULL), 2, "slot 0 of C0 is F1, not F0",
                 "slot 9 of C0 is F0, not F9", "has reordered the bones");
    expect_words(load_scene("donors/slots-permuted", "--skip-validation"), 1,
                 "will load on Windows",
                 "warning: the game has reordered the bones, so the wrong bones are bound");
}

Test(runtime_field, a_fur_mesh_has_a_suffix)
{
    expect_words(load_scene("matching/renderer-name-unread", NULL), 0, "will load on Windows");
    expect_words(load_scene("android/fur", ON_A_PHONE), 2, "world mesh identity differs");
    expect_words(load_scene("android/fur-in-table", ON_A_PHONE, "--verbose"), 0,
                 "Mesh_all/lod1/panel_lod1");
    expect_words(load_scene("android/fur", ON_A_PHONE, "--skip-validation"), 0,
                 "will load on Android");
}

Test(runtime_field, a_bone_has_another_name_in_the_world)
{
    expect_words(load_scene("android/bone-renamed", ON_A_PHONE), 2, "bone path missing",
                 "bone_name_aliases");
    expect_words(load_scene("android/bone-aliased", ON_A_PHONE), 0, "will load on Android");
}

Test(runtime_field, the_lod1_part_lacks_an_overridden_slot)
{
    expect_words(load_scene("android/slot-missing", ON_A_PHONE), 1, "will load on Android",
                 "has no material slot 1", "keep slot skipped");
}

Test(runtime_field, a_shadow_proxy_has_more_bones_than_its_part)
{
    expect_words(load_scene("matching/desktop-proxy-with-more-bones", NULL), 0,
                 "will load on Windows", "keeps its old shadow", "has more bones than");
}

Test(runtime_field, a_saved_choice_was_renamed)
{
    expect_words(load_scene("matching/bindings", "--options", "panel:old"), 2,
                 "will be refused because the group panel has no choice \"old\"",
                 "Package refused for figure: Unknown option choice");
}

static const char *first_line(struct outcome outcome)
{
    const char *after_label = strstr(outcome.out, ".bem: ") + strlen(".bem: ");
    return text_of("%.*s", (int)strcspn(after_label, "\n"), after_label);
}

Test(runtime_command, text_opens_with_the_verdict_in_plain_words)
{
    static const char *const scenes[][2] = {
        {"matching/bindings", "will load on Windows with every choice of options"},
        {"undecided/catalog",
         "will load on Windows with every choice of options, as far as the profile can tell"},
        {"donors/astc-on-windows",
         "will load on Windows with every choice of options; but see the warning"},
        {"catalogs/layer", "cannot tell whether it loads, because the package names a part that "
                           "the profile does not describe"},
        {"undecided/other-character", "cannot tell whether it loads"},
        {"selections/other-choice",
         "will be refused because M_trim binds no texture named T_panel_D; it binds none (in "
         "figure_postmodel and figure_uimodel), when Group is \"Off\" [runtime.pin.missing]"},
    };
    for (size_t i = 0; i < COUNT_OF(scenes); i++)
        cr_expect_str_eq(first_line(load_scene(scenes[i][0], NULL)), scenes[i][1]);
}

Test(runtime_command, what_is_undecided_comes_with_the_file_that_would_decide_it)
{
    expect_words(load_scene("catalogs/same-build", NULL), 1, "give --profile a preview pack");
    expect_words(load_scene("descriptions/preview", NULL), 1, "give --profile native metadata");
    expect_words(load_scene("descriptions/metadata", NULL), 1, "more: try the package in the game");
    const char *renamed = edited_json(scene_file("catalogs/same-build", "profile.json"),
                                      "world_resource", "\"figure_world\"");
    expect_words(
        run_modref("load", scene_file("catalogs/same-build", "package.bem"), "--profile", renamed),
        1,
        "because no profile describes the model figure_postmodel for windows-x64; check its "
        "name against figure_world, figure_uimodel");
    expect_words(run_modref("load", "a.bem"), 3, "tools/CustomModel/catalog");
}

Test(runtime_command, the_flag_that_is_offered_shows_the_refusal)
{
    expect_words(load_scene("selections/other-choice", NULL), 2, "--options \"trim:off\"");
    expect_words(load_scene("selections/other-choice", "--options", "trim:off"), 2, "pin missing");
    cr_expect_str_eq(first_line(load_scene("selections/other-choice", "--options", "trim:on")),
                     "will load on Windows");
    expect_words(load_scene("selections/other-appearance", NULL), 2,
                 "when the appearance is \"Shown\"", "--appearance \"on\"");
    expect_words(load_scene("selections/other-appearance", "--appearance", "on"), 2, "pin missing");
}

Test(runtime_command, an_alias_is_advised_only_for_a_bone_that_was_renamed)
{
    expect_words(load_scene("donors/alias-of-other-slot", NULL), 2, "has other names for the bones",
                 "belongs in bone_name_aliases");
    struct outcome swapped = load_scene("donors/slots-swapped", NULL);
    expect_words(swapped, 2, "reordered", "slot 0 of C0 is Spine, not Root (now slot 1)");
    cr_expect_null(strstr(swapped.out, "bone_name_aliases"), "%s", swapped.out);
}

Test(runtime_command, a_path_from_another_computer_voids_nothing_else)
{
    const char *scene = "matching/index-count";
    const char *ini = write_text(
        "runtime.ini", text_of("[Mod.a]\r\nenabled=true\r\npackage=D:\\模组\\甲 v1 [0a].bem\r\n"
                               "[Mod.b]\r\nenabled=true\r\npackage=%s\r\n",
                               scene_file(scene, "package.bem")));
    struct outcome outcome =
        run_modref("load", ini, "--profile", scene_file(scene, "profile.json"));
    expect_words(outcome, 3, "甲 v1 [0a].bem, is on another computer");
    cr_expect(strstr(outcome.out, "has 87,288 indices"), "%s", outcome.out);
    cr_expect(strstr(run_modref("drive", ini).err, "is on another computer"));
}

Test(runtime_command, packages_are_enabled_together_and_reported_apart)
{
    const char *scene = "settings/same-character";
    struct outcome outcome = load_scene(scene, scene_file(scene, "other.bem"), "--json");
    cr_assert_eq(outcome.status, 2);
    const char *second = strchr(outcome.out, '\n') + 1;
    const char *first = text_of("%.*s", (int)(second - outcome.out), outcome.out);
    cr_expect_str_eq(string_at(parse_json(first), "log/0"),
                     "Conflicting enabled package: figure.panel");
    cr_expect_str_eq(string_at(parse_json(second), "findings/0/message"),
                     "[Mod.other] shares the character figure with [Mod.package]");
}

Test(runtime_command, a_folder_stands_for_its_settings_or_its_packages)
{
    const char *profile = scene_file("matching/bindings", "profile.json");
    expect_words(run_modref("load", scene_file("settings/options", ""), "--profile", profile), 0,
                 "runtime.ini: will load", "hides: panel_lod0");
    const char *folder = scene_file("first-person/head", "");
    expect_words(run_modref("load", folder, "--profile", folder, "--verbose"), 0,
                 "package.bem: will load", "M_panel._BaseMap: texture 0 replaces T_panel_D",
                 "up to release 3.5: clipped triangles: 1");
}

Test(runtime_command, an_unreadable_input_has_its_own_report_in_its_place)
{
    const char *scene = "matching/bindings";
    struct outcome outcome =
        run_modref("load", "absent.bem", scene_file(scene, "package.bem"), "absent.ini",
                   "--profile", scene_file(scene, "profile.json"), "--json");
    cr_assert_eq(outcome.status, 3);
    static const char *const verdicts[] = {"unjudged", "ok", "unjudged"};
    char *rest = (char *)outcome.out;
    for (size_t i = 0; i < COUNT_OF(verdicts); i++) {
        const char *line = strtok_r(i ? NULL : rest, "\n", &rest);
        cr_assert_not_null(line);
        cr_expect_str_eq(string_at(parse_json(line), "verdict"), verdicts[i]);
    }
}

static int occurrences(const char *text, const char *part)
{
    int count = 0;
    for (; (text = strstr(text, part)); text++)
        count++;
    return count;
}

Test(runtime_command, text_says_each_thing_once_and_the_report_keeps_all)
{
    const char *loaded = load_scene("undecided/catalog", "--report", "report.json").out;
    cr_expect_eq(occurrences(loaded, "Resource committed: figure_postmodel"), 1, "%s", loaded);
    cr_expect_eq(occurrences(loaded, "[renderers]"), 1, "%s", loaded);
    cr_expect_eq(occurrences(loaded, "fix: nothing"), 0, "%s", loaded);
    cr_expect(strstr(read_bytes(scratch_path("report.json"), NULL), "runtime.delivery.committed"));

    const char *refused = load_scene("matching/index-count", NULL).out;
    cr_expect_eq(occurrences(refused, "resource=figure_postmodel"), 1, "%s", refused);
    cr_expect_eq(occurrences(refused, "original retained: figure_postmodel"), 1, "%s", refused);

    const char *in_both = load_scene("undecided/catalog-count", NULL).out;
    cr_expect_eq(occurrences(in_both, "but the package expects"), 1, "%s", in_both);
    cr_expect(strstr(in_both, "(in figure_postmodel and figure_uimodel)"), "%s", in_both);
}

Test(runtime_command, a_root_offset_is_shown_only_where_there_is_one)
{
    expect_words(load_scene("donors/offset", "--verbose"), 0, "  offset  Root\n");
    cr_expect_null(strstr(load_scene("matching/bindings", "--verbose").out, "  offset  "));
}

Test(runtime_command, a_script_gives_an_object_for_each_event)
{
    const char *scene = "switching/hot";
    struct outcome outcome =
        run_modref("load", scene_file(scene, "runtime.ini"), "--profile", scene_file(scene, ""),
                   "--script", scene_file(scene, "script.txt"), "--json");
    cr_assert_eq(outcome.status, 0, "%s", outcome.err);
    static const char *const operations[] = {"replace", "hide", "hide"};
    char *rest = (char *)outcome.out;
    for (size_t i = 0; i < COUNT_OF(operations); i++) {
        const cJSON *step = parse_json(strtok_r(i ? NULL : rest, "\n", &rest));
        cr_expect_eq(number_at(step, "line"), (double)i + 1);
        cr_expect_str_eq(string_at(step, "bindings/0/operation"), operations[i]);
    }
    cr_expect_null(strtok_r(NULL, "\n", &rest));
}

Test(runtime_command, what_cannot_be_judged_says_why)
{
    const char *scene = "matching/bindings";
    expect_words(load_scene("undecided/other-character", NULL), 3, "has no profile of figure");
    expect_words(load_scene(scene, "absent.bem"), 3, "absent.bem");
    expect_words(load_scene(scene, "--device-formats", "etc"), 3, "astc, bc, both or none");
    expect_words(load_scene(scene, "--script", write_text("s", "restart\nconfigure a.ini\n"),
                            write_text("b.ini", "")),
                 3, "--script starts from one");
}

static const char *quoted(const cJSON *json, const char *path)
{
    return json_print(&test_job()->arena, json_at(json, path));
}

/* A triangle in place of the catalog's first component, which is said to have `count` indices. */
static const char *pack_for_catalog(const cJSON *catalog, const char *name, double count)
{
    const cJSON *part = json_at(catalog, "components/0");
    const char *material = quoted(part, "materials/0");
    const char *manifest = text_of(
        "{\"schema\":1,\"package_id\":\"triangle\",\"name\":\"Triangle\",\"author\":\"modref\","
        "\"version\":\"1\",\"required_capabilities\":[],\"target\":{\"platform\":\"windows-x64\","
        "\"profile_id\":%s,\"revision\":%s,\"snapshot\":\"s\",\"character_id\":%s,"
        "\"world_resource\":%s,\"ui_resource\":%s,\"components\":[{\"id\":0,\"mesh_name\":%s,"
        "\"original_index_count\":%.0f,\"bone_names\":%s,\"materials\":[%s]}]},"
        "\"meshes\":[{\"vertex_count\":3,\"index_size\":2,\"streams\":[{\"stride\":12,\"payload\":"
        "0},"
        "{\"stride\":8,\"payload\":1},{\"stride\":4,\"payload\":2}],"
        "\"attributes\":[[0,0,3,0,0],[4,0,2,1,0],[13,6,4,2,0]],"
        "\"bones\":[{\"component\":0,\"index\":0,\"name\":%s}],\"draws\":[{\"count\":3,\"indices\":"
        "3,"
        "\"material_component\":0,\"material_slot\":0,\"material_name\":%s,\"textures\":[0]}]}],"
        "\"textures\":[{\"width\":4,\"height\":4,\"mips\":1,\"format\":10,\"srgb\":true,"
        "\"original_name\":%s,\"payload\":4}],\"option_groups\":[{\"id\":\"g\",\"name\":\"G\","
        "\"default\":\"c\",\"choices\":[{\"id\":\"c\",\"name\":\"C\"}]}],\"component_rules\":"
        "[{\"target\":0,\"candidates\":[{\"operation\":\"replace\",\"mesh\":0}]}]}",
        quoted(catalog, "profile_id"), quoted(catalog, "revision"), quoted(catalog, "character_id"),
        quoted(catalog, "world_resource"), quoted(catalog, "ui_resource"),
        quoted(part, "mesh_name"), count, quoted(part, "bone_names"), material,
        quoted(part, "bone_names/0"), material, quoted(part, "material_textures/0/0"));
    static const uint8_t zeros[36], indices[] = {0, 0, 1, 0, 2, 0};
    const struct blob payloads[] = {
        {zeros, 36}, {zeros, 24}, {zeros, 12}, {indices, 6}, {zeros, 8}};
    const char *package = scratch_path(text_of("%s.bem", name));
    struct outcome packed = run_modref(
        "pack", write_project(name, manifest, payloads, COUNT_OF(payloads)), "-o", package);
    cr_assert_eq(packed.status, 0, "%s%s", packed.out, packed.err);
    return package;
}

Test(runtime_samples, a_package_for_the_real_catalog_loads_until_a_count_changes)
{
    const char *path = sample_path("catalog/chr_0023_antal.json");
    const cJSON *catalog = parse_json(read_bytes(path, NULL));
    double count = number_at(catalog, "components/0/original_index_count");
    const char *fitting = pack_for_catalog(catalog, "fitting", count);
    struct outcome direct =
        run_modref("load", fitting, "--profile", sample_path("catalog"), "--json");
    expect_words(direct, 1, "\"outcome\":\"loaded\"", "_postmodel components=1", "bind-poses");

    expect_words(run_modref("profile", path, "-o", "own.json"), 0, "wrote own.json");
    cr_expect_str_eq(run_modref("load", fitting, "--profile", "own.json", "--json").out,
                     direct.out);

    const char *stale = pack_for_catalog(catalog, "stale", count + 3);
    expect_words(run_modref("load", stale, "--profile", path), 2,
                 "Generic model donor is missing/ambiguous",
                 text_of("expectedIndices=%.0f", count + 3),
                 text_of("indices=%.0f reason=index-count", count));
}

Test(runtime_command, a_profile_is_never_written_over_its_catalog)
{
    const char *text = read_bytes(scene_file("undecided/catalog", "profile.json"), NULL);
    const char *catalog = write_text("catalog.json", text);
    expect_words(run_modref("profile", catalog, "-o", catalog), 3, "catalog.json");
    cr_expect_str_eq(read_bytes(catalog, NULL), text);
}

Test(runtime_command, an_input_that_cannot_serve_is_named)
{
    const char *package = scene_file("catalogs/same-build", "package.bem");
    const char *catalog = scene_file("catalogs/same-build", "profile.json");
    write_text("empty/notes.txt", "");
    expect_words(run_modref("load", "empty", "--profile", catalog), 3,
                 "no runtime.ini and no package");
    static const char *const flags[] = {"--appearance", "--options", "--parameters"};
    write_text("runtime.ini", "[CustomModel]\n");
    for (size_t i = 0; i < COUNT_OF(flags); i++) {
        expect_words(run_modref("load", "runtime.ini", "--profile", catalog, flags[i], "a:1"), 3,
                     "holds its own appearances");
    }
    write_json("map.json", "{'schema':1,'kind':'bem-game-baseline-map','batches':[]}");
    expect_words(run_modref("load", package, "--profile", "map.json"), 3, "a baseline map");
    write_text("big/a.json", "");
    run_program("truncate", "-s", "33M", "big/a.json");
    expect_words(run_modref("load", package, "--profile", "big"), 3, "larger than 32 MiB");
}

Test(runtime_command, a_baseline_map_in_the_folder_dates_a_package_by_its_revision)
{
    const char *dated =
        edited_json(scene_file("catalogs/bending-original", "profile.json"), "game",
                    "{\"windows-x64\":\"2.0\",\"android-arm64\":\"2.0\",\"hotfix\":0}");
    write_text("all/catalog.json", read_bytes(dated, NULL));
    const char *package = scene_file("catalogs/bending-original", "package.bem");
    cr_expect_null(strstr(run_modref("load", package, "--profile", "all").out, "runtime.baseline"));
    write_json("all/map.json",
               "{'schema':1,'kind':'bem-game-baseline-map','batches':["
               "{'revision':'r0','windows-x64':'3.0','android-arm64':'3.0','hotfix':0},"
               "{'revision':'r1','windows-x64':'1.9','android-arm64':'1.9','hotfix':0}]}");
    expect_words(run_modref("load", package, "--profile", "all"), 1,
                 "made for game 1.9 (hotfix 0), which is older");
}

Test(runtime_command, a_repair_needs_the_very_mesh_count_and_place_that_it_was_made_for)
{
    static const char *const scenes[] = {"repairs/vfxpart01-cloth06", "repairs/moved-slots"};
    static const char *const changes[][2] = {{"mesh/submeshes/0", "4683"},
                                             {"mesh/name", "\"other_lod0\""},
                                             {"path", "\"Mesh_all/lod0/other_lod0\""}};
    for (size_t i = 0; i < COUNT_OF(scenes); i++) {
        for (size_t k = 0; k < COUNT_OF(changes); k++) {
            const char *profile =
                edited_json(scene_file(scenes[i], "profile.json"),
                            text_of("resources/0/renderers/1/%s", changes[k][0]), changes[k][1]);
            expect_words(
                run_modref("load", scene_file(scenes[i], "package.bem"), "--profile", profile), 2,
                "will be refused because", "_postmodel) [runtime.match.");
        }
    }
}
