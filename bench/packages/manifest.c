#include "packages/recipe.h"

uint32_t recipe_channels(const struct recipe *recipe)
{
    uint32_t count = 0;
    while (count < RECIPE_MAX_CHANNELS && recipe->deltas[count])
        count++;
    return count;
}

static const char *comma(uint32_t index)
{
    return index ? "," : "";
}

static void add_target(struct bytes *text, const struct recipe *recipe)
{
    bytes_print(text,
                ",'target':{'platform':'windows-x64','profile_id':'bench','revision':'r1',"
                "'snapshot':'s1','character_id':'shape%u','world_resource':'shape%u_world',"
                "'ui_resource':'shape%u_ui','components':[",
                recipe->number, recipe->number, recipe->number);
    for (uint32_t i = 0; i < recipe->components; i++) {
        bytes_print(
            text,
            "%s{'id':%u,'mesh_name':'part%u','original_index_count':3,'materials':['M'],'bone_"
            "names':[",
            comma(i), i, i);
        for (uint32_t k = 0; k < recipe->bones; k++)
            bytes_print(text, "%s'Bone%u'", comma(k), k);
        bytes_print(text, "]}");
    }
    bytes_print(text, "]}");
}

static void add_mesh(struct bytes *text, const struct recipe *recipe, uint32_t component)
{
    uint32_t first = component * MESH_PAYLOADS;
    bytes_print(text,
                "{'vertex_count':%u,'index_size':4,'streams':[{'stride':%u,'payload':%u},"
                "{'stride':8,'payload':%u},{'stride':12,'payload':%u}],'attributes':[[0,0,3,0,0],"
                "[1,0,%u,0,12],[4,0,2,1,0],[12,4,4,2,0],[13,6,4,2,8]],'bones':[",
                recipe->vertices, recipe->position_stride, first + STREAM_POSITIONS,
                first + STREAM_UVS, first + STREAM_SKIN, recipe->position_stride / 4 - 3);
    for (uint32_t i = 0; i < recipe->bones; i++)
        bytes_print(text, "%s{'component':%u,'index':%u,'name':'Bone%u'}", comma(i), component, i,
                    i);
    bytes_print(text,
                "],'draws':[{'indices':%u,'count':%u,'material_component':%u,'material_slot':0,"
                "'material_name':'M','textures':[",
                first + MESH_INDICES, 6 * recipe->vertices, component);
    for (uint32_t i = 0; i < recipe->textures; i++)
        bytes_print(text, "%s%u", comma(i), i);
    bytes_print(text, "]}]}");
}

static void add_tables(struct bytes *text, const struct recipe *recipe)
{
    bytes_print(text, ",'meshes':[");
    for (uint32_t i = 0; i < recipe->components * recipe->variants; i++) {
        bytes_print(text, "%s", comma(i));
        add_mesh(text, recipe, i / recipe->variants);
    }
    bytes_print(text, "],'textures':[");
    for (uint32_t i = 0; i < recipe->textures; i++) {
        bytes_print(text,
                    "%s{'width':%u,'height':%u,'mips':1,'format':25,'srgb':true,"
                    "'original_name':'T%u','payload':%u}",
                    comma(i), recipe->texture_edge, recipe->texture_edge, i,
                    recipe->components * MESH_PAYLOADS + i);
    }
    bytes_print(text, "]");
}

static void add_options(struct bytes *text, const struct recipe *recipe)
{
    bytes_print(text, ",'option_groups':[");
    for (uint32_t i = 0; i < recipe->components; i++) {
        bytes_print(text, "%s{'id':'g%u','name':'Part','default':'v0','choices':[", comma(i), i);
        for (uint32_t k = 0; k < recipe->variants; k++)
            bytes_print(text, "%s{'id':'v%u','name':'Variant'}", comma(k), k);
        bytes_print(text, "]}");
    }
    bytes_print(text, "],'component_rules':[");
    for (uint32_t i = 0; i < recipe->components; i++) {
        bytes_print(text, "%s{'target':%u,'candidates':[", comma(i), i);
        for (uint32_t k = 0; k < recipe->variants; k++)
            bytes_print(text, "%s{'operation':'replace','mesh':%u,'when':{'eq':['g%u','v%u']}}",
                        comma(k), i * recipe->variants + k, i, k);
        bytes_print(text, "]}");
    }
    bytes_print(text, "]");
}

static void add_channels(struct bytes *text, const struct recipe *recipe)
{
    bytes_print(text, ",'parameters':[");
    for (uint32_t i = 0; i < recipe_channels(recipe); i++)
        bytes_print(
            text,
            "%s{'id':'p%u','name':'Shape','min':0,'max':1000,'step':1,'neutral':0,'default':0}",
            comma(i), i);
    bytes_print(text, "],'mesh_deformations':[");
    for (uint32_t i = 0; i < recipe_channels(recipe); i++) {
        bytes_print(text,
                    "%s{'mesh':0,'parameter':'p%u','frames':[{'value':0,'neutral':true},"
                    "{'value':1000,'payload':%u,'count':%u,'encoding':'sparse-position-f32'}]}",
                    comma(i), i, recipe->components * MESH_PAYLOADS + recipe->textures + i,
                    recipe->deltas[i]);
    }
    bytes_print(text, "]");
}

static void add_drivers(struct bytes *text, const struct recipe *recipe)
{
    bytes_print(text, ",'drivers':[");
    for (uint32_t i = 0; i < recipe->drivers; i++) {
        bytes_print(text, "%s{'id':'d%u','waveform':'sawtooth','bindings':[", comma(i), i);
        for (uint32_t k = i; k < recipe_channels(recipe); k += recipe->drivers)
            bytes_print(text, "%s{'target':'p%u'}", comma(k - i), k);
        for (uint32_t k = 0; k < recipe->material_bindings; k++)
            bytes_print(text, ",{'type':'material_float','property':'_F%u_%u'}", i, k);
        bytes_print(text, "]}");
    }
    bytes_print(text, "]");
}

struct bytes recipe_manifest(const struct recipe *recipe)
{
    struct bytes text = {0};
    bytes_print(&text,
                "{'schema':1,'package_id':'bench.shape%u','name':'Shape','author':'modref',"
                "'version':'1','required_capabilities':['native-materials','palette-u8',"
                "'indices-u32','composable-options'%s]",
                recipe->number,
                recipe->drivers ? ",'body-parameters','mesh-position-deltas','dynamic-drivers-v1'"
                                : "");
    add_target(&text, recipe);
    add_tables(&text, recipe);
    add_options(&text, recipe);
    if (recipe->drivers) {
        add_channels(&text, recipe);
        add_drivers(&text, recipe);
    }
    bytes_print(&text, "}");
    for (size_t i = 0; i < text.size; i++) {
        if (text.data[i] == '\'')
            text.data[i] = '"';
    }
    return text;
}
