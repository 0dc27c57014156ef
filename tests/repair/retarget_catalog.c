/* The update of the field report, played on the real catalog: 168 more indices in one part, and ten
 * of its bones permuted. */
#include "package/fixtures.h"

#include "core/json_write.h"

enum { BONES = 87, PART = 1, MORE_INDICES = 168 };

/* runtime.md 4.3: slots 37 to 43 become 38 to 44, 44 becomes 37, and 64 and 65 change places. */
static int slot_after_update(int slot)
{
    if (slot >= 37 && slot <= 44)
        return slot == 44 ? 37 : slot + 1;
    return slot == 64 ? 65 : slot == 65 ? 64 : slot;
}

static const char *printed(const cJSON *json)
{
    return json_print(&test_job()->arena, json);
}

static const char *bone_of(const cJSON *catalog, int slot)
{
    return string_at(catalog, text_of("components/%d/bone_names/%d", PART, slot));
}

static cJSON *updated(const char *text)
{
    cJSON *before = parse_json(text), *catalog = parse_json(text);
    cJSON *part = json_at(catalog, text_of("components/%d", PART));
    cr_assert_eq(cJSON_GetArraySize(json_at(part, "bone_names")), BONES);
    json_at(part, "original_index_count")->valuedouble += MORE_INDICES;
    for (int slot = 0; slot < BONES; slot++) {
        cJSON_SetValuestring(json_at(part, text_of("bone_names/%d", slot_after_update(slot))),
                             bone_of(before, slot));
    }
    cJSON_SetValuestring(json_at(catalog, "game/windows-x64"), "1.6.3");
    cJSON_SetValuestring(json_at(catalog, "revision"), "20261105-test");
    return catalog;
}

/* Vertex N follows bone N of the part alone, so a wrong slot moves it elsewhere. */
static const char *package_for(const cJSON *catalog)
{
    static uint8_t positions[BONES * 12], looks[BONES * 12], skin[BONES * 4], indices[BONES * 2];
    struct text components = {.arena = &test_job()->arena}, rules = components,
                palette = components;
    for (int i = 0; i < BONES; i++) {
        store_f32(positions + 12 * i + 4 * (i % 3), 0.5F);
        skin[4 * i] = (uint8_t)i;
        store_u16(indices + 2 * i, (uint16_t)i);
        text_add(&palette, "%s{'component':%d,'index':%d,'name':'%s'}", i ? "," : "", PART, i,
                 bone_of(catalog, i));
    }
    int id = 0;
    for (const cJSON *part = json_at(catalog, "components")->child; part; part = part->next, id++) {
        text_add(&components,
                 "%s{'id':%d,'mesh_name':'%s','original_index_count':%.0f,'bone_names':%s,"
                 "'materials':%s}",
                 id ? "," : "", id, string_at(part, "mesh_name"),
                 number_at(part, "original_index_count"), printed(json_at(part, "bone_names")),
                 printed(json_at(part, "materials")));
        text_add(&rules, "%s{'target':%d,'candidates':[{'operation':%s}]}", id ? "," : "", id,
                 id == PART ? "'replace','mesh':0" : "'hide'");
    }
    const char *manifest = with_double_quotes(text_of(
        "{'schema':1,'package_id':'coat','name':'Coat','author':'modref','version':'1',"
        "'required_capabilities':['native-materials','palette-u8','indices-u32',"
        "'composable-options'],'game_baseline':%s,"
        "'target':{'platform':'windows-x64','profile_id':'p','revision':'%s','snapshot':'s',"
        "'character_id':'%s','world_resource':'%s','ui_resource':'%s','components':[%s]},"
        "'meshes':[{'vertex_count':%d,'index_size':2,'streams':[{'stride':12,'payload':0},"
        "{'stride':12,'payload':1},{'stride':4,'payload':2}],"
        "'attributes':[[0,0,3,0,0],[1,3,4,1,0],[4,0,2,1,4],[13,6,4,2,0]],'bones':[%s],"
        "'draws':[{'count':%d,'indices':3,'material_component':%d,'material_slot':0,"
        "'material_name':'%s','textures':[]}]}],'textures':[],"
        "'option_groups':[{'id':'g','name':'G','default':'a','choices':[{'id':'a','name':'A'}]}],"
        "'component_rules':[%s]}",
        printed(json_at(catalog, "game")), string_at(catalog, "revision"),
        string_at(catalog, "character_id"), string_at(catalog, "world_resource"),
        string_at(catalog, "ui_resource"), text_string(&components), BONES, text_string(&palette),
        BONES, PART, string_at(catalog, text_of("components/%d/materials/0", PART)),
        text_string(&rules)));
    const struct blob payloads[] = {{positions, sizeof positions},
                                    {looks, sizeof looks},
                                    {skin, sizeof skin},
                                    {indices, sizeof indices}};
    modref_input input = binary_package(1, manifest, payloads, COUNT_OF(payloads));
    return write_bytes("coat.bem", input.data, (size_t)input.size);
}

/* Its joints are in the catalog's order. Each bone is moved from its bind pose by its slot before
 * the update, in metres. */
static const char *rig_for(const char *name, const cJSON *catalog, const cJSON *original)
{
    static const uint8_t triangle[36 + 12 + 48] = {
        [15] = 0x3F, [31] = 0x3F, [50] = 0x80, [51] = 0x3F,
        [66] = 0x80, [67] = 0x3F, [82] = 0x80, [83] = 0x3F};
    struct text nodes = {.arena = &test_job()->arena}, joints = nodes;
    for (int slot = 0; slot < BONES; slot++) {
        int before = 0;
        while (!equal(bone_of(original, before), bone_of(catalog, slot)))
            before++;
        text_add(&nodes, "{'name':'%s','translation':[0,%d,0]},", bone_of(catalog, slot), before);
        text_add(&joints, "%s%d", slot ? "," : "", slot);
    }
    const char *mesh = string_at(catalog, text_of("components/%d/mesh_name", PART));
    write_bytes("triangle.bin", triangle, sizeof triangle);
    return write_text(
        name,
        with_double_quotes(text_of(
            "{'asset':{'version':'2.0'},'scene':0,'scenes':[{'nodes':[%s,%d]}],"
            "'nodes':[%s{'name':'%s','mesh':0,'skin':0}],'skins':[{'joints':[%s]}],"
            "'meshes':[{'name':'%s','primitives':[{'attributes':{'POSITION':0,'JOINTS_0':1,"
            "'WEIGHTS_0':2}}]}],'buffers':[{'uri':'triangle.bin','byteLength':96}],"
            "'bufferViews':[{'buffer':0,'byteLength':96}],'accessors':["
            "{'bufferView':0,'componentType':5126,'count':3,'type':'VEC3'},"
            "{'bufferView':0,'byteOffset':36,'componentType':5121,'count':3,'type':'VEC4'},"
            "{'bufferView':0,'byteOffset':48,'componentType':5126,'count':3,'type':'VEC4'}]}",
            text_string(&joints), BONES, text_string(&nodes), mesh, text_string(&joints), mesh)));
}

static const cJSON *posed_vertices(const char *package, const char *rig)
{
    const cJSON *vertices = json_at(posed(package, "--rig", rig), "meshes/0/positions");
    cr_assert_eq(cJSON_GetArraySize(vertices), BONES);
    return vertices;
}

static const char *outcome_of(const char *package, const char *catalog)
{
    return string_at(parse_json(run_modref("load", package, "--profile", catalog, "--json").out),
                     "outcome");
}

Test(repair_retarget, the_update_of_the_field_report_is_mended)
{
    const char *old_path = sample_path("catalog/chr_0023_antal.json");
    const char *text = read_bytes(old_path, NULL);
    const cJSON *before = parse_json(text), *after = updated(text);
    const char *package = package_for(before);
    write_text("new.json", printed(after));
    cr_assert_str_eq(outcome_of(package, old_path), "loaded");
    cr_assert_str_eq(outcome_of(package, "new.json"), "refused");

    struct outcome load = run_modref("load", "coat.bem", "--profile", "new.json");
    cr_assert(strstr(load.out, ": modref retarget coat.bem --profile new.json -o coat-new.bem\n"));
    struct outcome run =
        run_modref("retarget", "coat.bem", "--profile", "new.json", "-o", "coat-new.bem");
    cr_assert_eq(run.status, 0, "%s%s", run.out, run.err);
    cr_expect(strstr(run.out, "indices: 81,438 -> 81,606"), "%s", run.out);
    cr_expect(strstr(run.out, "10 bones moved"), "%s", run.out);
    cr_assert_str_eq(outcome_of("coat-new.bem", "new.json"), "loaded");

    cr_assert_eq(run_modref("unpack", "coat.bem", "-o", "a").status, 0);
    cr_assert_eq(run_modref("unpack", "coat-new.bem", "-o", "b").status, 0);
    cr_expect_eq(run_program("/usr/bin/diff", "-r", "a/payloads", "b/payloads").status, 0);
    const cJSON *project = parse_json(read_bytes(scratch_path("b/project.json"), NULL));
    cr_expect_str_eq(string_at(project, "manifest/game_baseline/windows-x64"), "1.6.3");
    cr_expect_str_eq(string_at(project, "manifest/target/revision"), "20261105-test");
    for (int i = 0; i < BONES; i++) {
        cr_expect_eq(number_at(project, text_of("manifest/meshes/0/bones/%d/index", i)),
                     slot_after_update(i));
    }

    const cJSON *was = posed_vertices(package, rig_for("old.gltf", before, before));
    const cJSON *is = posed_vertices("coat-new.bem", rig_for("new.gltf", after, before));
    cr_expect_str_eq(printed(is), printed(was));
    cr_expect_str_neq(printed(json_at(was, "37")), printed(json_at(was, "40")),
                      "the pose has to tell bones apart");
}
