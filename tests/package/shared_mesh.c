/* spec/bem-motion.md 2.3: one mesh that replaces several components is in the space of each. */
#include "package/fixtures.h"
#include "scene/package/scene.h"

enum { COMPONENTS = 3 };

/* Every vertex has the normal (1, 0, 0). The slider, at its end, moves vertex 0 by (2, 0, 0). */
static modref_input shared_mesh_package(void)
{
    static const float vertices[3][6] = {
        {1, 0, 0, 1, 0, 0}, {1, 1, 0, 1, 0, 0}, {1, 0, 1, 1, 0, 0}};
    static const char header[] = "{\"count\":1,\"encoding\":\"sparse-position-f32\"}";
    static const uint8_t zeros[24], indices[] = {0, 0, 1, 0, 2, 0};
    uint8_t stream[sizeof vertices], deltas[4 + sizeof header - 1 + BEM_DELTA_RECORD_SIZE] = {0};
    for (size_t i = 0; i < 18; i++)
        store_f32(stream + 4 * i, vertices[i / 6][i % 6]);
    store_u32(deltas, sizeof header - 1);
    memcpy(deltas + 4, header, sizeof header - 1);
    store_f32(deltas + sizeof deltas - 12, 2);
    const struct blob payloads[] = {
        {stream, sizeof stream}, {zeros, 24}, {zeros, 12}, {indices, 6}, {deltas, sizeof deltas}};

    struct text components = {.arena = &test_job()->arena}, rules = components;
    for (int i = 0; i < COMPONENTS; i++) {
        text_add(&components,
                 "%s{'id':%d,'mesh_name':'part%d','original_index_count':3,"
                 "'bone_names':['Root'],'materials':['M']}",
                 i ? "," : "", i, i);
        text_add(&rules, "%s{'target':%d,'candidates':[{'operation':'replace','mesh':0}]}",
                 i ? "," : "", i);
    }
    const char *manifest = with_double_quotes(text_of(
        "{'schema':1,'package_id':'shared','name':'Shared','author':'a','version':'1',"
        "'required_capabilities':['native-materials','palette-u8','indices-u32',"
        "'composable-options','body-parameters','mesh-position-deltas'],"
        "'target':{'platform':'windows-x64','profile_id':'p','revision':'r','snapshot':'s',"
        "'character_id':'c','world_resource':'w','ui_resource':'u','components':[%s]},"
        "'meshes':[{'vertex_count':3,'index_size':2,'streams':[{'stride':24,'payload':0},"
        "{'stride':8,'payload':1},{'stride':4,'payload':2}],"
        "'attributes':[[0,0,3,0,0],[1,0,3,0,12],[4,0,2,1,0],[13,6,4,2,0]],"
        "'bones':[{'component':0,'index':0,'name':'Root'}],'draws':[{'count':3,'indices':3,"
        "'material_component':0,'material_slot':0,'material_name':'M','textures':[]}]}],"
        "'textures':[],'component_rules':[%s],"
        "'option_groups':[{'id':'g','name':'G','default':'a','choices':[{'id':'a','name':'A'}]}],"
        "'parameters':[{'id':'p','name':'P','min':0,'max':1000,'step':1,'neutral':0,"
        "'default':1000}],'mesh_deformations':[{'mesh':0,'parameter':'p','frames':["
        "{'value':0,'neutral':true},"
        "{'value':1000,'payload':4,'count':1,'encoding':'sparse-position-f32'}]}]}",
        components.bytes, rules.bytes));
    return binary_package(3, manifest, payloads, COUNT_OF(payloads));
}

/* The space of part1 turns x into y and lies 5 higher. The other two have the model's. */
static const struct rig *rig_with_two_spaces(void)
{
    static struct node root;
    static struct mesh meshes[COMPONENTS];
    static struct rig_part parts[COMPONENTS];
    static struct rig rig;
    struct arena *arena = &test_job()->arena;
    root = (struct node){"Root", NONE, IDENTITY_TRANSFORM};
    for (int i = 0; i < COMPONENTS; i++)
        parts[i] = (struct rig_part){text_of("part%d", i), IDENTITY_MATRIX, {.arena = arena}};
    parts[1].space = (struct matrix){{{0, -1, 0, 0}, {1, 0, 0, 5}, {0, 0, 1, 0}}};
    rig = (struct rig){.path = "rig",
                       .model = {.skeleton = {.nodes = &root, .count = 1},
                                 .meshes = meshes,
                                 .mesh_count = COMPONENTS},
                       .parts = parts,
                       .file_node_count = 1};
    uint32_t looped;
    cr_assert(skeleton_prepare(&rig.model.skeleton, arena, &looped) && rig_index(&rig, arena));
    return &rig;
}

static void expect_exactly(const float *found, float x, float y, float z)
{
    cr_expect(found[0] == x && found[1] == y && found[2] == z, "(%g, %g, %g) is not (%g, %g, %g)",
              found[0], found[1], found[2], x, y, z);
}

Test(package_shared_mesh, positions_normals_and_deltas_are_in_the_space_of_each_component)
{
    modref_input input = shared_mesh_package();
    struct scene scene = {.arena = &test_job()->arena};
    cr_assert(package_fill_scene(
                  &scene, &(struct package_request){.input = &input, .rig = rig_with_two_spaces()}),
              "%s", job_first_fault(test_job()));
    const struct figure *variant = scene.variants.items[0];
    cr_expect_str_eq(variant->actors.items->name, "Shared");
    const struct mesh *meshes = variant->actors.items->model->meshes;
    expect_exactly(meshes[0].positions, 3, 0, 0);
    expect_exactly(meshes[1].positions, 0, 8, 0);
    expect_exactly(meshes[2].positions, 3, 0, 0);
    expect_exactly(meshes[0].normals, 1, 0, 0);
    expect_exactly(meshes[1].normals, 0, 1, 0);
    cr_expect_eq(meshes[0].normals, meshes[2].normals, "equal spaces share one copy");

    /* The page gets the mesh before any slider, with its deltas. */
    const struct package_alternatives *page = figure_alternatives(scene.arena, variant);
    expect_exactly(page->actor.model->meshes[0].positions, 1, 0, 0);
    expect_exactly(page->actor.model->meshes[1].positions, 0, 6, 0);
    expect_exactly(page->meshes[0].channels->deltas[1]->offset, 2, 0, 0);
    expect_exactly(page->meshes[1].channels->deltas[1]->offset, 0, 2, 0);
}
