/* modref/mesh.h, as a renderer sees it. */
#include "modref/mesh.h"

#include "api/api.h"
#include "modref/skin.h"
#include "package/fixtures.h"

#include <stdlib.h>

/* Component 0 is replaced by three draws, of which the second is false; 1 is kept, 2 is hidden.
 * Texture 0 is bound only by the false draw, and the one slot is empty. */
static modref_input panel(void)
{
    /* As f16: (1, 0, 0), (1, 0, 1), (0, 2, 1). */
    static const uint8_t corners[] = {0, 0x3C, 0,    0, 0, 0, 0,    0x3C, 0,
                                      0, 0,    0x3C, 0, 0, 0, 0x40, 0,    0x3C};
    /* A normal as snorm8, then u and v as unorm8. */
    static const uint8_t looks[] = {0, 0x81, 0, 0, 255, 127, 0, 0, 255, 0, 0, 0, 0x80, 51, 0};
    /* All on bone 1; 0.2 on bone 0 and 0.8 on bone 1; all on bone 0, but in the third slot. */
    static const uint8_t skin[] = {255,  255,  0,    0,    0,   0,   0, 0, 1, 0, 0, 0,
                                   0x33, 0x33, 0xCC, 0xCC, 0,   0,   0, 0, 0, 1, 0, 0,
                                   0,    0,    0,    0,    255, 255, 0, 0, 1, 1, 0, 1};
    static const uint8_t forward[] = {0, 0, 1, 0, 2, 0}, backward[] = {2, 0, 1, 0, 0, 0};
    /* R8 levels of 2x2 and 1x1; a BC1 block whose pixels all have its first colour, red. */
    static const uint8_t levels[] = {1, 2, 3, 4, 5}, red[8] = {0, 0xF8};
    const struct blob payloads[] = {{corners, sizeof corners},
                                    {looks, sizeof looks},
                                    {skin, sizeof skin},
                                    {forward, 6},
                                    {backward, 6},
                                    {levels, 5},
                                    {red, 8}};
    const char *manifest = with_double_quotes(
        "{'schema':1,'package_id':'panel','name':'Panel','author':'a','version':'1',"
        "'required_capabilities':['native-materials','palette-u8','indices-u32',"
        "'composable-options','keep-material-textures','texture-slots'],"
        "'target':{'platform':'windows-x64','profile_id':'p','revision':'r','snapshot':'s',"
        "'character_id':'c','world_resource':'w','ui_resource':'u','components':["
        "{'id':0,'mesh_name':'panel','original_index_count':3,'bone_names':['Root','Tip'],"
        "'materials':['M']},{'id':1,'mesh_name':'frame','original_index_count':3,"
        "'bone_names':['Root'],'materials':['Wood','Iron']},{'id':2,'mesh_name':'knob',"
        "'original_index_count':3,'bone_names':['Root'],'materials':['M']}]},"
        "'meshes':[{'vertex_count':3,'index_size':2,'streams':[{'stride':6,'payload':0},"
        "{'stride':5,'payload':1},{'stride':12,'payload':2}],"
        "'attributes':[[0,1,3,0,0],[1,3,3,1,0],[4,2,2,1,3],[12,4,4,2,0],[13,6,4,2,8]],"
        "'bones':[{'component':0,'index':0,'name':'Root'},{'component':0,'index':1,'name':'Tip'}],"
        "'draws':[{'count':3,'indices':3,'material_component':0,'material_slot':0,"
        "'material_name':'M','textures':[{'slot':'s'},2]},"
        "{'when':{'eq':['g','b']},'count':3,'indices':3,'material_component':0,'material_slot':0,"
        "'material_name':'M','textures':[0]},"
        "{'count':3,'indices':4,'material_component':1,'material_slot':1,"
        "'material_name':'Iron','textures':[]}]}],"
        "'textures':[{'width':4,'height':4,'mips':1,'format':10,'srgb':true,'original_name':'A',"
        "'payload':6},{'width':2,'height':2,'mips':2,'format':63,'srgb':false,'original_name':'B',"
        "'payload':5},{'width':4,'height':4,'mips':1,'format':10,'srgb':true,'original_name':'C',"
        "'payload':6}],"
        "'texture_slots':[{'id':'s','candidates':[{'when':{'eq':['g','a']},'texture':null},"
        "{'when':{'eq':['g','b']},'texture':0}]}],"
        "'option_groups':[{'id':'g','name':'G','default':'a','choices':[{'id':'a','name':'A'},"
        "{'id':'b','name':'B'}]}],"
        "'component_rules':[{'target':0,'candidates':[{'operation':'replace','mesh':0}]},"
        "{'target':1,'candidates':[{'operation':'keep','material_overrides':["
        "{'material_slot':1,'material_name':'Iron','textures':[1]}]}]},"
        "{'target':2,'candidates':[{'operation':'hide'}]}]}");
    return binary_package(2, manifest, payloads, COUNT_OF(payloads));
}

/* It is freed when the test ends. The panel's attributes have odd sizes, which is a warning. */
static const modref_report *decoded(modref_input input, const modref_options *options)
{
    modref_report *report = modref_decode(&input, NULL, options);
    cr_assert_leq(modref_report_verdict(report), MODREF_WARN, "%s", modref_report_json(report));
    json_of(report);
    return report;
}

Test(api_mesh, components_draws_and_materials_are_typed)
{
    const modref_report *report = decoded(panel(), NULL);
    cr_assert_eq(modref_decoded_component_count(report), 3);
    const modref_component *replaced = modref_decoded_component(report, 0);
    cr_expect(replaced->operation == MODREF_COMPONENT_REPLACE &&
              equal(replaced->mesh_name, "panel"));
    cr_expect(replaced->vertex_count == 3 && replaced->index_count == 6 &&
              replaced->influences == 4);
    cr_expect(replaced->bone_count == 2 && equal(replaced->bone_names[1], "Tip"));
    cr_expect_eq(modref_decoded_component(report, 1)->operation, MODREF_COMPONENT_KEEP);
    cr_expect_eq(modref_decoded_component(report, 2)->operation, MODREF_COMPONENT_HIDE);
    cr_expect_null(modref_decoded_component(report, 3));

    const modref_attribute *uv = modref_decoded_attribute(report, 0, 2);
    cr_expect(uv->semantic == MODREF_UV0 && uv->format == MODREF_UNORM8 && uv->dimension == 2);
    cr_expect(uv->stream == 1 && uv->offset == 3 && uv->stride == 5);
    cr_expect(!modref_decoded_attribute(report, 0, 5) && !modref_decoded_attribute(report, 1, 0));

    const modref_material *first = modref_decoded_draw(report, 0, 0)->material;
    cr_assert_eq(first->texture_count, 1);
    cr_expect_str_eq(modref_decoded_texture(report, first->textures[0])->name, "C");
    const modref_draw *last = modref_decoded_draw(report, 0, 1);
    cr_expect(last->first_index == 3 && last->index_count == 3 &&
              equal(last->material->name, "Iron"));
    cr_expect(last->material->target == 1 && last->material->slot == 1);
    cr_expect(!modref_decoded_draw(report, 0, 2) && !modref_decoded_draw(report, 1, 0));

    const modref_material *kept = modref_decoded_kept_material(report, 1, 0);
    cr_assert(kept->target == 1 && kept->slot == 1 && kept->texture_count == 1);
    cr_expect_str_eq(modref_decoded_texture(report, kept->textures[0])->name, "B");
    cr_expect(!modref_decoded_kept_material(report, 1, 1) &&
              !modref_decoded_kept_material(report, 3, 0));
}

Test(api_mesh, attributes_and_indices_are_read_as_plain_numbers)
{
    static const float positions[] = {1, 0, 0, 0, 1, 0, 1, 0, 0, 2, 1, 0};
    static const float normals[] = {0, -1, 0, 1, 0, 0, 0, 0, -1}, u[] = {0, 1, 0.2F};
    static const uint32_t joined[] = {0, 1, 2, 2, 1, 0};
    const modref_report *report = decoded(panel(), NULL);
    float values[15];
    cr_assert(modref_read_attribute(report, 0, MODREF_POSITION, 4, values, 12));
    cr_expect_arr_eq(values, positions, sizeof positions);
    cr_assert(modref_read_attribute(report, 0, MODREF_NORMAL, 3, values, 9));
    cr_expect_arr_eq(values, normals, sizeof normals);
    cr_assert(modref_read_attribute(report, 0, MODREF_UV0, 1, values, 3));
    cr_expect_arr_eq(values, u, sizeof u);
    cr_expect_not(modref_read_attribute(report, 0, MODREF_POSITION, 3, values, 8));
    cr_expect_not(modref_read_attribute(report, 0, MODREF_POSITION, 0, values, 15));
    cr_expect_not(modref_read_attribute(report, 0, MODREF_POSITION, 5, values, 15));
    cr_expect_not(modref_read_attribute(report, 0, MODREF_COLOR, 4, values, 15));
    cr_expect_not(modref_read_attribute(report, 1, MODREF_POSITION, 3, values, 15));

    uint32_t indices[6];
    cr_assert(modref_read_indices(report, 0, indices, 6));
    cr_expect_arr_eq(indices, joined, sizeof joined);
    cr_expect(!modref_read_indices(report, 0, indices, 5) &&
              !modref_read_indices(report, 2, indices, 6));
}

Test(api_mesh, joints_and_weights_go_straight_into_modref_skin)
{
    /* Tip is raised by 10, and Root stays. */
    static const float matrices[2][16] = {{[0] = 1, [5] = 1, [10] = 1, [15] = 1},
                                          {[0] = 1, [5] = 1, [10] = 1, [13] = 10, [15] = 1}};
    static const float expected[] = {1, 10, 0, 1, 8, 1, 0, 2, 1};
    const modref_report *report = decoded(panel(), NULL);
    float rest[9], weights[12], out[9];
    uint16_t joints[12];
    cr_expect_not(modref_read_skin(report, 0, joints, weights, 11));
    cr_expect_not(modref_read_skin(report, 1, joints, weights, 12));
    cr_assert(modref_read_skin(report, 0, joints, weights, 12));
    cr_assert(modref_read_attribute(report, 0, MODREF_POSITION, 3, rest, 9));
    cr_assert(
        modref_skin(&(modref_skin_job){3, rest, NULL, 4, joints, weights, matrices, 2, out, NULL}));
    for (size_t i = 0; i < COUNT_OF(out); i++)
        cr_expect_float_eq(out[i], expected[i], 1e-6);
}

Test(api_mesh, a_level_is_read_as_stored_or_as_pixels)
{
    modref_input input = panel();
    const char *path = write_bytes("panel.bem", input.data, (size_t)input.size);
    const modref_report *report = decoded((modref_input){.path = path}, NULL);
    const modref_texture *grey = modref_decoded_texture(report, 0),
                         *red = modref_decoded_texture(report, 1);
    cr_expect(grey->format == MODREF_R8 && grey->width == 2 && grey->height == 2 && !grey->srgb);
    cr_expect(grey->mips == 2 && grey->level_sizes[0] == 4 && grey->level_sizes[1] == 1);
    cr_expect(red->format == MODREF_BC1 && red->srgb && red->level_sizes[0] == 8);
    cr_expect_null(modref_decoded_texture(report, 2));

    uint8_t bytes[64];
    cr_assert(modref_read_texture(report, 0, 0, bytes, 4));
    cr_expect_arr_eq(bytes, "\1\2\3\4", 4);
    cr_assert(modref_read_pixels(report, 0, 1, bytes, 4));
    cr_expect_arr_eq(bytes, "\5\0\0\xFF", 4);
    cr_assert(modref_read_pixels(report, 1, 0, bytes, 64));
    cr_expect_arr_eq(bytes + 60, "\xFF\0\0\xFF", 4);
    cr_expect(!modref_read_texture(report, 0, 0, bytes, 3) &&
              !modref_read_pixels(report, 1, 0, bytes, 63));
    cr_expect(!modref_read_texture(report, 0, 2, bytes, 64) &&
              !modref_read_pixels(report, 0, 2, bytes, 64));
    cr_expect(!modref_read_texture(report, 2, 0, bytes, 64) &&
              !modref_read_pixels(report, 2, 0, bytes, 64));

    /* Another package takes its place: first one with fewer payloads, then one with other sizes. */
    const struct blob others[7] = {{"", 1}, {"", 1}, {"", 1}, {"", 1}, {"", 1}, {"", 1}, {"", 1}};
    for (uint32_t count = 5; count <= 7; count += 2) {
        input = binary_package(1, "{}", others, count);
        write_bytes("panel.bem", input.data, (size_t)input.size);
        cr_expect(!modref_read_texture(report, 0, 0, bytes, 64) &&
                  !modref_read_pixels(report, 0, 0, bytes, 64));
    }
    cr_expect_eq(modref_report_verdict(report), MODREF_WARN);
}

/* Fails the allocation that counts it down to 0. */
static void *fail_once(void *user, void *block, size_t size)
{
    if (size == 0) {
        free(block);
        return NULL;
    }
    return --*(int64_t *)user == 0 ? NULL : realloc(block, size);
}

Test(api_mesh, a_failed_allocation_fails_the_decoding_or_the_read_and_nothing_else)
{
    modref_input input = panel();
    int64_t countdown = 0;
    modref_options options = DEFAULT_OPTIONS;
    modref_set_allocator(&options, fail_once, &countdown);
    for (int64_t failing = 1; countdown <= 0; failing++) {
        countdown = failing;
        modref_report *report = modref_decode(&input, NULL, &options);
        bool is_decoded = countdown > 0;
        uint8_t pixel[4];
        bool is_read = modref_read_pixels(report, 0, 1, pixel, sizeof pixel);
        cr_expect(!is_decoded || is_read == (countdown > 0));
        cr_expect_eq(modref_report_verdict(report), is_decoded ? MODREF_WARN : MODREF_UNJUDGED);
        modref_report_free(report);
    }
}

Test(api_mesh, a_read_has_only_what_the_report_leaves_of_the_memory_limit)
{
    modref_report *report = (modref_report *)decoded(panel(), NULL);
    uint64_t *limit = &report->job.options.limits[MODREF_LIMIT_MEMORY];
    uint8_t byte;
    *limit = report->job.total_memory + 100 * KIB;
    cr_expect(modref_read_texture(report, 0, 1, &byte, 1));
    *limit = report->job.total_memory + 100;
    cr_expect_not(modref_read_texture(report, 0, 1, &byte, 1));
    cr_expect_eq(modref_report_verdict(report), MODREF_WARN);
}

Test(api_mesh, what_skip_validation_waives_is_brought_into_bounds)
{
    static const uint8_t zeros[36], skin[12] = {[0] = 200}, stored[] = {0, 0, 1, 0, 9, 0};
    const struct blob payloads[] = {{zeros, 36}, {zeros, 24}, {skin, 12}, {stored, 6}};
    /* The second position repeats the first, and the UVs overrun their stride. */
    const char *manifest = with_double_quotes(
        "{'schema':1,'package_id':'panel','name':'Panel','author':'a','version':'1',"
        "'required_capabilities':['native-materials','palette-u8','indices-u32',"
        "'fixed-appearances'],'target':{'platform':'windows-x64','profile_id':'p','revision':'r',"
        "'snapshot':'s','character_id':'c','world_resource':'w','ui_resource':'u','components':["
        "{'id':0,'mesh_name':'panel','original_index_count':3,'bone_names':['Root'],"
        "'materials':['M']}]},'default_appearance_id':'one','appearances':[{'id':'one',"
        "'name':'One','components':[{'target':0,'operation':'replace','mesh':0}]}],'textures':[],"
        "'meshes':[{'vertex_count':3,'index_size':2,'index_count':3,'indices':3,'streams':["
        "{'stride':12,'payload':0},{'stride':8,'payload':1},{'stride':4,'payload':2}],"
        "'attributes':[[0,0,3,0,0],[0,0,1,1,0],[4,0,4,1,4],[13,6,4,2,0]],"
        "'bones':[{'component':0,'index':0,'name':'Root'}],'draws':[{'start':1,'count':300,"
        "'material_component':0,'material_slot':0,'material_name':'M','textures':[]},"
        "{'start':900,'count':3,'material_component':0,'material_slot':0,'material_name':'M',"
        "'textures':[]}]}]}");
    modref_options options = DEFAULT_OPTIONS;
    modref_set_skip_validation(&options, true);
    const modref_report *report = decoded(binary_package(0, manifest, payloads, 4), &options);
    const modref_draw *cut = modref_decoded_draw(report, 0, 0),
                      *empty = modref_decoded_draw(report, 0, 1);
    cr_expect(cut->first_index == 1 && cut->index_count == 2);
    cr_expect(empty->first_index == 3 && empty->index_count == 0);
    cr_expect_eq(modref_decoded_attribute(report, 0, 1)->semantic, MODREF_BLEND_INDICES);

    uint32_t indices[3];
    uint16_t joints[12] = {7, 7, 7, 7};
    float values[12];
    cr_expect_not(modref_read_attribute(report, 0, MODREF_UV0, 2, values, 12));
    cr_expect(modref_read_indices(report, 0, indices, 3) && indices[2] == 2);
    cr_assert(modref_read_skin(report, 0, joints, values, 12));
    cr_expect(joints[0] == 0 && joints[3] == 0 && values[0] == 0 && values[4] == 1);
}

Test(api_mesh, a_static_mesh_has_no_skin_and_another_resource_is_unselected)
{
    const char *manifest = with_double_quotes(
        "{'schema':1,'package_id':'prop','name':'Prop','author':'a','version':'1',"
        "'required_capabilities':['native-materials','palette-u8','indices-u32',"
        "'composable-options','multi-resource-targets','static-meshes'],"
        "'target':{'platform':'windows-x64','kind':'weapon','id':'w','profile_id':'p','revision':'"
        "r','snapshot':'s',"
        "'resources':[{'id':'a','name':'a','asset_path':'assets/a.prefab',"
        "'platforms':['windows-x64'],'lod':0},{'id':'b','name':'b','asset_path':'assets/b.prefab',"
        "'platforms':['windows-x64'],'lod':0}],'components':["
        "{'id':0,'resource':'a','renderer_kind':'static','renderer_path':'x','mesh_name':'x',"
        "'original_index_count':3,'bone_names':[],'materials':['M']},"
        "{'id':1,'resource':'b','renderer_kind':'static','renderer_path':'y','mesh_name':'y',"
        "'original_index_count':3,'bone_names':[],'materials':['M']}]},"
        "'meshes':[{'renderer_kind':'static','vertex_count':3,'index_size':2,"
        "'streams':[{'stride':12,'payload':0}],'attributes':[[0,0,3,0,0]],'bones':[],"
        "'draws':[{'count':3,'indices':1,'material_component':0,'material_slot':0,"
        "'material_name':'M','textures':[]}]}],'textures':[],"
        "'option_groups':[{'id':'g','name':'G','default':'a','choices':[{'id':'a','name':'A'}]}],"
        "'component_rules':[{'target':0,'candidates':[{'operation':'replace','mesh':0}]},"
        "{'target':1,'candidates':[{'operation':'hide'}]}]}");
    const struct blob payloads[] = {TRIANGLE_PAYLOADS[0], TRIANGLE_PAYLOADS[3]};
    modref_options options = DEFAULT_OPTIONS;
    modref_select(&options, MODREF_SELECT_RESOURCE, "a");
    const modref_report *report = decoded(binary_package(4, manifest, payloads, 2), &options);
    uint16_t joints[12];
    float weights[12];
    cr_expect_eq(modref_decoded_component(report, 0)->influences, 0);
    cr_expect_not(modref_read_skin(report, 0, joints, weights, 12));
    cr_expect_eq(modref_decoded_component(report, 1)->operation, MODREF_COMPONENT_UNSELECTED);
}

Test(api_mesh, a_report_without_a_decoded_selection_has_nothing)
{
    modref_input input = panel();
    modref_report *reports[] = {NULL, modref_validate(&input, NULL),
                                modref_decode(&(modref_input){0}, NULL, NULL)};
    for (size_t i = 0; i < COUNT_OF(reports); i++) {
        cr_expect_eq(modref_decoded_component_count(reports[i]), 0);
        cr_expect(!modref_decoded_draw(reports[i], 0, 0) && !modref_decoded_texture(reports[i], 0));
        modref_report_free(reports[i]);
    }
}
