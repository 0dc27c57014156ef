#include "repair/retarget/retarget.h"

#include "bem/packages.h"
#include "core/json_write.h"
#include "repair/command_text.h"
#include "support/faults.h"
#include "support/schema.h"

/* The panel is replaced by a triangle on the bones Root, Arm and Cape; Tail is in its palette but
 * moves nothing. The belt is kept, with a new texture on its second material. The hat is hidden. */
struct outfit {
    const char *panel_bones, *panel_extra, *belt_rule, *drivers;
    bool is_explicit;
};

#define OR(given, usual) ((given) ? (given) : (usual))

static const char *target_of(struct outfit figure)
{
    static const char *const names[] = {"hat", "panel", "belt"};
    const char *rest[] = {"'bone_names':['Head'],'materials':['M_hat']",
                          text_of("'bone_names':[%s],'materials':['M_skin','M_panel']%s",
                                  OR(figure.panel_bones, "'Root','Arm','Cape','Tail'"),
                                  OR(figure.panel_extra, "")),
                          "'bone_names':['Root'],'materials':['M_belt','M_buckle']"};
    struct text parts = {.arena = &test_job()->arena};
    for (int i = 0; i < 3; i++) {
        text_add(&parts, "%s{'id':%d,'mesh_name':'%s','original_index_count':6,%s", i ? "," : "", i,
                 names[i], rest[i]);
        if (figure.is_explicit)
            text_add(&parts,
                     ",'resource':'r','renderer_kind':'skinned','renderer_path':'Mesh_all/lod0/%s'",
                     names[i]);
        text_add(&parts, "}");
    }
    return text_of("'platform':'windows-x64','profile_id':'p','revision':'r','snapshot':'s',%s,'"
                   "components':[%s]",
                   figure.is_explicit
                       ? "'kind':'character','id':'figure','resources':[{'id':'r','name':'ui',"
                         "'asset_path':'assets/ui.prefab','platforms':['windows-x64'],'lod':0}]"
                       : "'character_id':'figure','world_resource':'world','ui_resource':'ui'",
                   text_string(&parts));
}

static const char *write_figure(const char *name, struct outfit figure)
{
    static const uint8_t skin[12] = {[4] = 1, [8] = 2};
    struct blob payloads[5];
    memcpy(payloads, TRIANGLE_PAYLOADS, sizeof payloads);
    payloads[2].bytes = skin;
    const char *manifest = with_double_quotes(text_of(
        "{'schema':1,'package_id':'figure','name':'F','author':'a','version':'1',"
        "'required_capabilities':['native-materials','palette-u8','indices-u32',"
        "'composable-options','keep-material-textures'%s%s%s],'target':{%s},"
        "'meshes':[{%s'vertex_count':3,'index_size':2,'streams':[{'stride':12,'payload':0},"
        "{'stride':8,'payload':1},{'stride':4,'payload':2}],"
        "'attributes':[[0,0,3,0,0],[4,0,2,1,0],[13,6,4,2,0]],"
        "'bones':[{'component':1,'index':0,'name':'Root'},{'component':1,'index':1,'name':'Arm'},"
        "{'component':1,'index':2,'name':'Cape'},{'component':1,'index':3,'name':'Tail'}],"
        "'draws':[{'count':3,'indices':3,'material_component':1,'material_slot':1,"
        "'material_name':'M_panel','textures':[]}]}],"
        "'textures':[{'width':4,'height':4,'mips':1,'format':4,'srgb':true,'original_name':'T_"
        "buckle',"
        "'payload':4}],"
        "'option_groups':[{'id':'g','name':'G','default':'a','choices':[{'id':'a','name':'A'},"
        "{'id':'b','name':'B'}]}],"
        "'component_rules':["
        "{'target':0,'candidates':[{'operation':'hide'}]},"
        "{'target':1,'candidates':[{'operation':'replace','mesh':0}]},{'target':2,'candidates':[%s]"
        "}]%s}",
        figure.panel_extra ? ",'resource-bone-aliases'" : "",
        figure.is_explicit ? ",'multi-resource-targets'" : "",
        figure.drivers ? ",'dynamic-drivers-v1'" : "", target_of(figure),
        figure.is_explicit ? "'renderer_kind':'skinned'," : "",
        OR(figure.belt_rule, "{'operation':'keep','material_overrides':[{'material_slot':1,"
                             "'material_name':'M_buckle','textures':[0]}]}"),
        figure.drivers
            ? text_of(",'drivers':[{'id':'glow','name':'Glow','bindings':[%s]}]", figure.drivers)
            : ""));
    modref_input input = binary_package(figure.drivers || figure.is_explicit ? 5
                                        : figure.panel_extra                 ? 2
                                                                             : 1,
                                        manifest, payloads, COUNT_OF(payloads));
    return write_bytes(name, input.data, (size_t)input.size);
}

/* The game, where it differs from what the figure expects. */
struct update {
    const char *hat; /* a whole renderer and a comma, or "" */
    const char *panel_mesh, *panel_path, *panel_bones, *world_bones, *panel_materials;
    const char *belt_bones, *belt_materials;
    const char *resource_extra;
};

#define M(name) "{'name':'" name "'}"
#define BUCKLE(texture) "{'name':'M_buckle','textures':[{'name':'" texture "','property':'_A'}]}"

static const char *resource_of(const char *name, struct update game, const char *bones)
{
    return text_of(
        "{'name':'%s','platforms':['windows-x64'],%s'renderers':[%s"
        "{'path':'Mesh_all/lod0/%s','mesh':{'name':'%s','submeshes':[6]},'bones':[%s],"
        "'materials':[%s]},{'path':'Mesh_all/lod0/belt','mesh':{'name':'belt','submeshes':[3,3]},"
        "'bones':[%s],'materials':[%s]}]}",
        name, OR(game.resource_extra, ""),
        OR(game.hat, "{'path':'Mesh_all/lod0/hat','mesh':{'name':'hat','submeshes':[6]},"
                     "'bones':['Head'],'materials':[" M("M_hat") "]},"),
        OR(game.panel_path, "panel"), OR(game.panel_mesh, "panel"),
        OR(bones, "'Root','Arm','Cape','Tail'"),
        OR(game.panel_materials, M("M_skin") "," M("M_panel")), OR(game.belt_bones, "'Root'"),
        OR(game.belt_materials, M("M_belt") "," BUCKLE("T_buckle")));
}

static const char *write_game(struct update game)
{
    return write_text(
        "game.json",
        with_double_quotes(text_of(
            "{'format':'modref-game-profile','version':1,'id':'figure','game':{'windows-x64':'2.0',"
            "'android-arm64':'2.1','hotfix':3},'resources':[%s,%s]}",
            resource_of("ui", game, game.panel_bones),
            resource_of("world", game, OR(game.world_bones, game.panel_bones)))));
}

static bool exists(const char *name)
{
    return file_facts(scratch_path(name)).kind != FILE_ABSENT;
}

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

Test(repair_commands, a_name_stays_one_word_or_is_left_out)
{
    static const char *const rows[][2] = {{"a/b.bem", "a/b.bem"},
                                          {"my 模型;x.bem", "\"my 模型;x.bem\""},
                                          {"C:\\m\\a.bem", "\"C:\\m\\a.bem\""},
                                          {"-x", "./-x"},
                                          {"$(x)", "P"},
                                          {"a\"b", "P"},
                                          {"a`b`", "P"},
                                          {"%PATH%", "P"},
                                          {"a\nb", "P"},
                                          {"a\\", "P"},
                                          {"a”b", "P"}};
    for (size_t i = 0; i < COUNT_OF(rows); i++)
        cr_expect_str_eq(command_path(&test_job()->arena, rows[i][0], "P"), rows[i][1]);
}
