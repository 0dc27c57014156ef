/* What skip_validation waives must never reach a scene, which trusts ranges and indices. */
#include "package/fixtures.h"
#include "scene/package/scene.h"

static const uint8_t ZEROS[6000];

/* A 1.0 package whose one mesh has `index_count` indices and one draw. */
static const char *package_with_draw(uint32_t index_count, uint32_t start, uint32_t count)
{
    const struct blob payloads[] = {
        {ZEROS, 36}, {ZEROS, 24}, {ZEROS, 12}, {ZEROS, 2 * (size_t)index_count}};
    const char *manifest = with_double_quotes(text_of(
        "{'schema':1,'package_id':'panel','name':'Panel','author':'a','version':'1',"
        "'required_capabilities':['native-materials','palette-u8','indices-u32',"
        "'fixed-appearances'],'target':{'platform':'windows-x64','profile_id':'p','revision':'r',"
        "'snapshot':'s','character_id':'c','world_resource':'w','ui_resource':'u','components':["
        "{'id':0,'mesh_name':'panel','original_index_count':3,'bone_names':['Bip001'],"
        "'materials':['M']}]},'default_appearance_id':'one','appearances':[{'id':'one',"
        "'name':'One','components':[{'target':0,'operation':'replace','mesh':0}]}],'textures':[],"
        "'meshes':[{'vertex_count':3,'index_size':2,'index_count':%u,'indices':3,'streams':["
        "{'stride':12,'payload':0},{'stride':8,'payload':1},{'stride':4,'payload':2}],"
        "'attributes':[[0,0,3,0,0],[4,0,2,1,0],[13,6,4,2,0]],"
        "'bones':[{'component':0,'index':0,'name':'Bip001'}],'draws':[{'start':%u,'count':%u,"
        "'material_component':0,'material_slot':0,'material_name':'M','textures':[]}]}]}",
        index_count, start, count));
    modref_input input = binary_package(0, manifest, payloads, COUNT_OF(payloads));
    return write_bytes("panel.bem", input.data, (size_t)input.size);
}

static cJSON *answer_to_check(const char *package, const char *baseline)
{
    const char *request = with_double_quotes(
        text_of("{'profile':'runtime','operation':'check','skip_validation':true,'file':'%s',"
                "'files':{'rig':'%s','baseline':'%s'}}",
                package, humanoid_file("sound/rig.xac"), baseline));
    return sound_report(run_modref("answer", write_text("request.json", request)));
}

Test(package_waived, draws_that_do_not_tile_their_indices_are_refused_by_a_scene)
{
    static const uint32_t shapes[][3] = {{3000, 0, 3}, {6, 3, 3}, {9, 0, 6}};
    const char *sound = humanoid_file("sound/package.bem");
    for (size_t i = 0; i < COUNT_OF(shapes); i++) {
        const char *path = package_with_draw(shapes[i][0], shapes[i][1], shapes[i][2]);
        cr_assert_eq(run_modref("validate", "--skip-validation", path).status, 0);
        cJSON *answer = answer_to_check(path, sound);
        cr_expect_str_eq(string_at(answer, "verdict"), "fail");
        cr_expect_str_eq(string_at(answer, "rules/0"), "bem.draw.tiling");
        cr_expect_str_eq(string_at(answer_to_check(sound, path), "rules/0"),
                         "motion.missing.baseline");
    }
}

Test(package_waived, a_mesh_that_only_another_selection_shows_is_held_to_the_rules_too)
{
    static const uint8_t past_the_vertices[] = {0, 0, 1, 0, 9, 0};
    struct blob payloads[COUNT_OF(TRIANGLE_PAYLOADS)];
    memcpy(payloads, TRIANGLE_PAYLOADS, sizeof payloads);
    payloads[3].bytes = past_the_vertices;
    modref_input input =
        binary_package(1, triangle_manifest(",\"composable-options\"", TRIANGLE_OPTIONS), payloads,
                       COUNT_OF(payloads));
    test_job()->options.skip_validation = true;
    test_job()->options.selection[MODREF_SELECT_OPTIONS] = "panel:off";
    struct scene scene = {.arena = &test_job()->arena};
    cr_assert(package_fill_scene(&scene, &(struct package_request){.input = &input}));
    cr_expect_null(figure_alternatives(scene.arena, scene.variants.items[0]));
    cr_expect_eq(finding_of(test_job(), BEM_INDEX_RANGE)->severity, MODREF_ERROR);
}
