#include "repair/retarget/retarget.h"

#include "bem/packages.h"
#include "core/json_write.h"
#include "repair/retarget_fixtures.h"
#include "support/faults.h"
#include "support/schema.h"

struct result {
    int status;
    cJSON *report, *manifest; /* no manifest if nothing was written */
};

/* A dry run has to say the same, and a result has to load. */
static struct result retargeted(struct outfit figure, struct update game, const char *map)
{
    static unsigned runs;
    const char *output = text_of("out%u.bem", runs++), *flag = map ? "--map" : NULL;
    write_figure("in.bem", figure);
    write_game(game);
    struct outcome dry = run_modref("retarget", "in.bem", "--profile", "game.json", "--json", "-o",
                                    output, "--dry-run", flag, map);
    cr_assert_not(exists(output));
    struct outcome real = run_modref("retarget", "in.bem", "--profile", "game.json", "--json", "-o",
                                     output, flag, map);
    struct result result = {real.status, parse_json(real.out), NULL};
    cr_assert_null(schema_fault(read_schema("retarget"), result.report));
    cr_assert_eq(dry.status, real.status);
    cr_assert(cJSON_Compare(json_at(parse_json(dry.out), "changes"),
                            json_at(result.report, "changes"), true),
              "%s", real.out);
    cr_assert_eq(exists(output), real.status <= 1, "%s", real.out);
    cr_assert_eq(json_at(result.report, "output") != NULL, real.status <= 1);
    if (real.status > 1)
        return result;
    cr_assert_leq(run_modref("load", output, "--profile", "game.json").status, 1);
    const char *folder = text_of("%s.d", output);
    cr_assert_eq(run_modref("unpack", output, "-o", folder).status, 0);
    result.manifest = json_at(
        parse_json(read_bytes(scratch_path(text_of("%s/project.json", folder)), NULL)), "manifest");
    return result;
}

#define PLAIN ((struct outfit){0})

static void expect_json(const cJSON *json, const char *path, const char *expected)
{
    const cJSON *value = json_at(json, path);
    cr_expect(cJSON_Compare(value, parse_json(with_double_quotes(expected)), true), "%s is %s",
              path, json_print(&test_job()->arena, value ? value : json));
}

static void expect_kinds(struct result result, const char *expected)
{
    struct text kinds = {.arena = &test_job()->arena};
    for (const cJSON *change = json_at(result.report, "changes")->child; change;
         change = change->next)
        text_add(&kinds, "%s%s", kinds.length ? " " : "", string_at(change, "kind"));
    cr_expect_str_eq(text_string(&kinds), expected);
}

Test(repair_retarget, slots_follow_their_names)
{
    struct result result =
        retargeted(PLAIN,
                   (struct update){.panel_bones = "'New','Tail','Cape','Root','Arm'",
                                   .panel_materials = M("M_panel"),
                                   .belt_materials = BUCKLE("T_buckle") "," M("M_belt")},
                   NULL);
    cr_assert_eq(result.status, 0);
    expect_json(result.manifest, "meshes/0/bones",
                "[{'component':1,'index':3,'name':'Root'},{'component':1,'index':4,'name':'Arm'},"
                "{'component':1,'index':2,'name':'Cape'},{'component':1,'index':1,'name':'Tail'}]");
    expect_json(result.manifest, "meshes/0/draws/0/material_slot", "0");
    expect_json(result.manifest,
                "component_rules/2/candidates/0/material_overrides/0/material_slot", "0");
    expect_json(result.manifest, "game_baseline",
                "{'windows-x64':'2.0','android-arm64':'2.1','hotfix':3}");
    expect_kinds(result,
                 "bone-moved bone-added material-moved material-removed material-moved baseline");
}

Test(repair_retarget, what_moved_to_another_part_is_borrowed_and_an_idle_bone_may_go)
{
    struct result result = retargeted(
        PLAIN,
        (struct update){.panel_bones = "'Root','Arm'",
                        .belt_bones = "'Root','Cape'",
                        .panel_materials = M("M_skin"),
                        .belt_materials = M("M_belt") "," BUCKLE("T_buckle") "," M("M_panel")},
        NULL);
    cr_assert_eq(result.status, 0);
    expect_json(result.manifest, "meshes/0/bones/2", "{'component':2,'index':1,'name':'Cape'}");
    expect_json(result.manifest, "meshes/0/bones/3", "{'component':1,'index':0,'name':'Root'}");
    expect_json(result.manifest, "meshes/0/draws/0/material_component", "2");
    expect_json(result.manifest, "meshes/0/draws/0/material_slot", "2");
}

Test(repair_retarget, each_doubt_stops_it_until_the_advice_is_followed)
{
    static const struct {
        struct update game;
        bool is_explicit;
        const char *kind, *map, *path, *value;
    } rows[] = {
        {{.panel_bones = "'Root','Arm','Cloak','Tail','Cap'"},
         false,
         "bone",
         "Cape=Cloak",
         "meshes/0/bones/2/name",
         "'Cloak'"},
        {{.panel_bones = "'Root','Cape','Arm','Arm'"},
         false,
         "bone",
         "Arm=Arm#2",
         "meshes/0/bones/1/index",
         "2"},
        {{.panel_mesh = "sheet"},
         false,
         "mesh",
         "panel=sheet",
         "target/components/1/mesh_name",
         "'sheet'"},
        {{.panel_mesh = "sheet", .resource_extra = "'complete':false,"},
         true,
         "mesh",
         "panel=sheet",
         "target/components/1/mesh_name",
         "'sheet'"},
        {{.panel_path = "moved", .resource_extra = "'complete':false,"},
         true,
         "path",
         "Mesh_all/lod0/panel=Mesh_all/lod0/moved",
         "target/components/1/renderer_path",
         "'Mesh_all/lod0/moved'"},
        {{.panel_materials = M("M_skin") "," M("M_cloth")},
         false,
         "material",
         "M_panel=M_cloth",
         "meshes/0/draws/0/material_name",
         "'M_cloth'"},
        {{.belt_materials = M("M_belt") "," M("M_clasp")},
         false,
         "material",
         "M_buckle=M_clasp",
         "component_rules/2/candidates/0/material_overrides/0/material_name",
         "'M_clasp'"},
        {{.belt_materials = M("M_belt") "," BUCKLE("T_clasp")},
         false,
         "texture",
         "T_buckle=T_clasp",
         "textures/0/original_name",
         "'T_clasp'"},
    };
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        struct outfit figure = {.is_explicit = rows[i].is_explicit};
        struct result result = retargeted(figure, rows[i].game, NULL);
        cr_assert_eq(result.status, 2, "row %zu", i);
        cr_expect_str_eq(string_at(result.report, "questions/0/kind"), rows[i].kind);
        const char *advice = string_at(result.report, "findings/0/advice");
        cr_expect(strstr(advice, rows[i].map), "%s", advice);
        result = retargeted(figure, rows[i].game, rows[i].map);
        cr_assert_eq(result.status, 0, "row %zu", i);
        expect_json(result.manifest, rows[i].path, rows[i].value);
        expect_json(result.report, "unused_maps", "[]");
    }
}

Test(repair_retarget, all_doubts_are_told_at_once_and_a_wrong_decision_is_one)
{
    struct update game = {.hat = "", .panel_bones = "'Root'", .belt_materials = M("M_belt")};
    struct result result = retargeted(PLAIN, game, "Arm=Leg");
    cr_expect_eq(cJSON_GetArraySize(json_at(result.report, "questions")), 4);
    cr_expect(strstr(string_at(result.report, "findings/1/message"), "none named \"Leg\""));
    expect_json(retargeted(PLAIN, (struct update){0}, "Leg=Arm").report, "unused_maps", "['Leg']");
}

Test(repair_retarget, a_moved_renderer_is_certain_in_a_complete_profile)
{
    struct result result = retargeted((struct outfit){.is_explicit = true},
                                      (struct update){.panel_path = "moved"}, NULL);
    expect_kinds(result, "path baseline");
    expect_json(result.manifest, "target/components/1/renderer_path", "'Mesh_all/lod0/moved'");
}

#define GLOW(component, slot)                                                                      \
    "{'type':'material_float','property':'_Glow','component':" #component                          \
    ",'material_slot':" #slot "}"

Test(repair_retarget, a_part_that_is_gone_can_be_dropped_unless_it_shows_the_authors_work)
{
    struct result result =
        retargeted((struct outfit){.drivers = GLOW(2, 1)}, (struct update){.hat = ""}, "hat=");
    cr_assert_eq(result.status, 0);
    expect_json(result.manifest, "target/components/0/mesh_name", "'panel'");
    expect_json(result.manifest, "component_rules/0/candidates/0/operation", "'replace'");
    expect_json(result.manifest, "component_rules/1/target", "1");
    expect_json(result.manifest, "meshes/0/bones/1", "{'component':0,'index':1,'name':'Arm'}");
    expect_json(result.manifest, "drivers/0/bindings/0/component", "1");
    cr_expect_eq(retargeted(PLAIN, (struct update){0}, "panel=").status, 3);
    cr_expect_eq(retargeted(PLAIN, (struct update){0}, "belt=").status, 3);
    cr_expect_eq(
        retargeted((struct outfit){.drivers = GLOW(0, 0)}, (struct update){0}, "hat=").status, 3);
}

Test(repair_retarget, a_driver_follows_a_kept_material_and_stays_on_a_draw)
{
    struct update game = {.panel_materials = M("M_panel") "," M("M_skin"),
                          .belt_materials = BUCKLE("T_buckle") "," M("M_belt")};
    struct result result =
        retargeted((struct outfit){.drivers = GLOW(2, 1) "," GLOW(1, 0)}, game, NULL);
    expect_json(result.manifest, "drivers/0/bindings/0/material_slot", "0");
    expect_json(result.manifest, "drivers/0/bindings/1/material_slot", "0");
    result = retargeted((struct outfit){.drivers = GLOW(2, 0),
                                        .belt_rule = "{'operation':'keep','when':{'eq':['g','a']}},"
                                                     "{'operation':'replace','mesh':0,"
                                                     "'when':{'eq':['g','b']}}"},
                        game, NULL);
    cr_expect_eq(result.status, 1);
    cr_expect(strstr(string_at(result.report, "findings/0/message"), "driver glow"));
}

Test(repair_retarget, a_part_that_the_profile_leaves_out_is_named_and_keeps_the_baseline_old)
{
    static const char *const rows[][2] = {
        {"'complete':false,'unlisted_meshes':['hat'],", NULL},
        {"'complete':false,", "hat=hat"},
        {"'complete':false,'layers':[{'name':'hat','mesh':'hat','index_count':9}],", NULL}};
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        struct result result =
            retargeted(PLAIN, (struct update){.hat = "", .resource_extra = rows[i][0]}, rows[i][1]);
        cr_assert_eq(result.status, 1, "row %zu", i);
        cr_expect(strstr(string_at(result.report, "findings/0/message"), "hat"));
        cr_expect_null(json_at(result.manifest, "game_baseline"));
        expect_json(result.manifest, "target/components/0/original_index_count",
                    i == 2 ? "9" : "6");
    }
}

Test(repair_retarget, aliases_are_added_and_follow_their_bones_but_never_hide_another_order)
{
    struct result result = retargeted(PLAIN,
                                      (struct update){.panel_bones = "'Root','Wing','Cape'",
                                                      .world_bones = "'Root','Arm','Cape'"},
                                      NULL);
    expect_json(result.manifest, "target/components/1/bone_name_aliases",
                "[{'index':1,'resource':'ui','name':'Wing'}]");
    struct outfit aliased = {.panel_extra = ",'bone_name_aliases':[{'index':1,'resource':'world',"
                                            "'name':'Wing'}]"};
    result = retargeted(aliased, (struct update){.panel_bones = "'Arm','Root','Cape'"}, NULL);
    expect_json(result.manifest, "target/components/1/bone_name_aliases",
                "[{'index':0,'resource':'world','name':'Wing'}]");
    result = retargeted(aliased, (struct update){.panel_bones = "'Root','Cape','Wing'"}, NULL);
    expect_json(result.manifest, "meshes/0/bones/1", "{'component':1,'index':2,'name':'Wing'}");

    result = retargeted(PLAIN, (struct update){.world_bones = "'Root','Cape','Arm','Tail'"}, NULL);
    cr_expect_eq(result.status, 2);
    cr_expect_str_eq(string_at(result.report, "loads/0/outcome"), "refused");
    cr_expect_null(strstr(string_at(result.report, "findings/0/advice"), "retarget"));
}

Test(repair_retarget, repeated_names_pair_by_occurrence)
{
    struct result result =
        retargeted((struct outfit){.panel_bones = "'Root','Arm','Cape','Tail','Arm'"},
                   (struct update){.panel_bones = "'Cape','Root','Arm','Arm'"}, NULL);
    expect_json(result.manifest, "meshes/0/bones/1/index", "2");
}

Test(repair_retarget, version_1_0_and_zip_are_kept)
{
    const char *manifest = triangle_manifest(
        ",\"fixed-appearances\"",
        with_double_quotes("'default_appearance_id':'a','appearances':[{'id':'a','name':'A',"
                           "'components':[{'target':0,'operation':'keep'}]}],'textures':[]"));
    cJSON *json = parse_json(manifest);
    cJSON_DeleteItemFromArray(json_at(json, "meshes"), 0);
    write_project("old", json_print(&test_job()->arena, json), TRIANGLE_PAYLOADS, 1);
    cr_assert_leq(run_modref("pack", "old", "-o", "old.zip").status, 1);
    write_text("c.json",
               with_double_quotes(
                   "{'schema':1,'kind':'bem-character-catalog','character_id':'c',"
                   "'world_resource':'w','ui_resource':'u','components':{'0':{'mesh_name':"
                   "'panel','original_index_count':9,'bone_names':['Root'],'materials':['M']}}}"));
    struct outcome run =
        run_modref("retarget", "old.zip", "--profile", "c.json", "-o", "new.zip", "--json");
    cr_assert_eq(run.status, 0, "%s", run.out);
    expect_json(parse_json(run.out), "format", "'1.0'");
    expect_json(parse_json(run.out), "container", "'zip'");
    cr_expect_eq(run_modref("load", "old.zip", "--profile", "c.json").status, 2);
    cr_expect_eq(run_modref("load", "new.zip", "--profile", "c.json").status, 1);
    run = run_modref("retarget", "new.zip", "--profile", "c.json", "--dry-run");
    cr_expect(strstr(run.out, "there is nothing to change"), "%s", run.out);
}

Test(repair_retarget, a_folder_is_mended_package_by_package_and_no_input_is_touched)
{
    const char *first = write_figure("mods/甲/one.bem", PLAIN);
    size_t size, size_after;
    const char *before = read_bytes(first, &size);
    write_text("mods/broken.bem", "BEM");
    modref_input other = binary_package(
        1, triangle_manifest(",\"composable-options\"", TRIANGLE_OPTIONS), TRIANGLE_PAYLOADS, 5);
    write_bytes("mods/other.bem", other.data, (size_t)other.size);
    write_game((struct update){.panel_bones = "'Cape','Arm','Root'"});
    for (int run = 0; run < 2; run++) {
        struct outcome outcome =
            run_modref("retarget", "mods/", "--profile", "game.json", "-o", "mods/new");
        cr_expect_eq(outcome.status, 2, "%s%s", outcome.out, outcome.err);
        cr_expect(strstr(outcome.out, "other.bem: warning: it is left out"), "%s", outcome.out);
        cr_expect(exists("mods/new/甲/one.bem"));
        cr_expect_not(exists("mods/new/new") || exists("mods/new/other.bem"));
    }
    static const char *const refused[][3] = {
        {"mods", "mods", "will not write over the input"},
        {"mods/甲/one.bem", "game.json", "will not write over"},
        {"mods", "game.json", "needs a folder"},
        {"mods/other.bem", "x.bem", "does not describe c"}};
    for (size_t i = 0; i < COUNT_OF(refused); i++) {
        struct outcome outcome =
            run_modref("retarget", refused[i][0], "--profile", "game.json", "-o", refused[i][1]);
        cr_expect(outcome.status == 3 && strstr(outcome.err, refused[i][2]), "%s", outcome.err);
    }
    const char *after = read_bytes(first, &size_after);
    cr_expect(size == size_after && memcmp(before, after, size) == 0);
    cr_expect_eq(run_modref("retarget", first, "--profile", "game.json").status, 3);
    cr_expect_eq(
        run_modref("retarget", first, "--profile", "game.json", "--dry-run", "--map", "x").status,
        3);
}

Test(repair_retarget, an_update_of_one_model_alone_is_not_called_nothing)
{
    static const char *const cases[] = {"index-count", "mesh-name"};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const char *folder = text_of("corpora/cases/runtime/matching/%s", cases[i]);
        struct outcome run =
            run_modref("retarget", project_path(text_of("%s/package.bem", folder)), "--profile",
                       project_path(text_of("%s/profile.json", folder)), "-o", "new.bem");
        cr_expect(run.status == 2 && !exists("new.bem"));
        cr_expect(strstr(run.out, "models differ") && !strstr(run.out, "nothing to change"));
    }
}

static void retarget_dry(struct job *job, const void *path)
{
    struct profile_set profiles;
    if (load_profiles(&profiles, job, scratch_path("game.json")))
        retarget_package(job, &(modref_input){.path = path}, &profiles,
                         &(struct retarget_request){0});
}

Test(repair_retarget, any_failure_ends_unjudged)
{
    write_game(
        (struct update){.panel_bones = "'Cape','Arm','Root'", .world_bones = "'Cape','A','Root'"});
    cr_expect_eq(replay_faults(NULL, retarget_dry, write_figure("in.bem", PLAIN)), MODREF_OK);
}
