#include "repair/retarget_fixtures.h"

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

const char *write_figure(const char *name, struct outfit figure)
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

const char *write_game(struct update game)
{
    return write_text(
        "game.json",
        with_double_quotes(text_of(
            "{'format':'modref-game-profile','version':1,'id':'figure','game':{'windows-x64':'2.0',"
            "'android-arm64':'2.1','hotfix':3},'resources':[%s,%s]}",
            resource_of("ui", game, game.panel_bones),
            resource_of("world", game, OR(game.world_bones, game.panel_bones)))));
}
