#include "package/fixtures.h"

const char *humanoid_file(const char *relative)
{
    return project_path(text_of("corpora/cases/motion/package/%s", relative));
}

void need_assimp(void)
{
#ifndef MODREF_WITH_ASSIMP
    cr_skip_test("this build has no Assimp");
#endif
}

const float TRIANGLE_CORNERS[3][3] = {{1, 0, 0}, {1, 0, 1}, {0, 2, 1}};

const char *hinge_package(struct hinge hinge)
{
    /* As f16, snorm8 and unorm16: the corners, the normal (0, -1, 0), and (0, 1) for u and v. */
    static const uint8_t corners[24] = {
        [1] = 0x3C, [9] = 0x3C, [13] = 0x3C, [19] = 0x40, [21] = 0x3C};
    static const uint8_t looks[] = {0, 0x80, 0,   0,   0, 0,    255, 255, 0, 0x81, 0,   0,
                                    0, 0,    255, 255, 0, 0x81, 0,   0,   0, 0,    255, 255};
    static const uint8_t skin[12] = {[4] = 1, [8] = 1}, indices[] = {0, 0, 1, 0, 2, 0};
    static const uint8_t texels[] = {1, 2, 3, 255, 4, 5, 6, 255};
    const struct blob payloads[] = {{corners, sizeof corners},
                                    {looks, sizeof looks},
                                    {skin, sizeof skin},
                                    {indices, sizeof indices},
                                    {texels, sizeof texels}};
    const char *manifest = with_double_quotes(text_of(
        "{'schema':1,'package_id':'figure.hinge','name':'Hinge','author':'modref','version':'1',"
        "'required_capabilities':['native-materials','palette-u8','indices-u32',"
        "'composable-options','keep-material-textures','resource-bone-aliases'%s],"
        "'target':{'platform':'windows-x64','profile_id':'figure','revision':'r1','snapshot':'s1',"
        "'character_id':'figure','world_resource':'world','ui_resource':'menu','components':["
        "{'id':0,'mesh_name':'panel','original_index_count':3,'bone_names':['%s','%s'],"
        "'bone_name_aliases':[{'index':0,'resource':'ui','name':'Other'},"
        "{'index':1,'resource':'ui','name':'End'}],'materials':['M']},"
        "{'id':1,'mesh_name':'%s','original_index_count':3,'bone_names':['End'],"
        "'materials':['M']}]},"
        "'meshes':[{'vertex_count':3,'index_size':2,'streams':[{'stride':8,'payload':0},"
        "{'stride':8,'payload':1},{'stride':4,'payload':2}],"
        "'attributes':[[0,1,4,0,0],[1,3,4,1,0],[4,4,2,1,4],[13,6,4,2,0]],"
        "'bones':[{'component':0,'index':0,'name':'%s'},{'component':0,'index':1,'name':'%s'}],"
        "'draws':[{'count':3,'indices':3,'material_component':0,'material_slot':0,"
        "'material_name':'M','textures':[0]}]}],"
        "'textures':[{'width':1,'height':2,'mips':1,'format':4,'srgb':true,"
        "'original_name':'T','payload':4}],"
        "'option_groups':[{'id':'g','name':'G','default':'a','choices':[{'id':'a','name':'A'}]}],"
        "'component_rules':[{'target':0,'candidates':[{'operation':'replace','mesh':0}]},"
        "{'target':1,'candidates':[{'operation':'keep','material_overrides':["
        "{'material_slot':0,'material_name':'M','textures':[0]}]}]}]%s}",
        hinge.offset ? ",'root-offset-v1'" : "", hinge.root, hinge.tip, hinge.kept, hinge.root,
        hinge.tip,
        hinge.offset
            ? text_of(",'root_offset':{'path':'%s','translation':[0.0625,0.125,0]}", hinge.offset)
            : ""));
    modref_input input = binary_package(5, manifest, payloads, COUNT_OF(payloads));
    return write_bytes("hinge.bem", input.data, (size_t)input.size);
}

cJSON *sound_report(struct outcome outcome)
{
    cr_assert_eq(outcome.status, 0, "exit %d: %.900s %s", outcome.status, outcome.out, outcome.err);
    return parse_json(outcome.out);
}

void expect_point(const cJSON *json, const char *path, const double point[3], double tolerance)
{
    for (int axis = 0; axis < 3; axis++) {
        double found = number_at(json, text_of("%s/%d", path, axis));
        cr_expect_float_eq(found, point[axis], tolerance, "%s/%d is %g, not %g", path, axis, found,
                           point[axis]);
    }
}

void expect_refusal(struct outcome outcome, const char *words)
{
    cr_expect(outcome.status == 3 && (strstr(outcome.out, words) || strstr(outcome.err, words)),
              "exit %d without \"%s\": %.400s %s", outcome.status, words, outcome.out, outcome.err);
}
