/* material_library.xml (spec/x4.md 7.1). */
#include "core/text.h"
#include "x4/document.h"
#include "x4/reading.h"

/* x4.md 7.1: a hair shader cuts out and is two-sided. Otherwise the blend mode decides. */
static void decide_alpha(struct x4_material *material, struct arena *arena)
{
    static const char *const hair_shaders[] = {"p1_hair", "p1_hair.fx", "p1_hair_paint",
                                               "p1_hair_paint.fx", NULL};
    static const char *const cutting_modes[] = {"alpha1",        "alpha1nog",    "alpha8",
                                                "alpha8_single", "alpha8_anark", "alpha8_overlay",
                                                "alpha8_gblend", "prealpha8",    NULL};
    static const char *const two_sided_modes[] = {"twosided", "hair", NULL};
    const char *shader = lower_case(arena, material->shader ? material->shader : "");
    const char *mode = lower_case(arena, material->blend_mode ? material->blend_mode : "");
    bool is_hair = word_index(shader, hair_shaders) >= 0;
    material->cuts_out = is_hair || word_index(mode, cutting_modes) >= 0;
    material->is_two_sided = is_hair || word_index(mode, two_sided_modes) >= 0;
}

static const char *diffuse_map(struct arena *arena, const xmlNode *element)
{
    XML_FOR_EACH (property, xml_child(element, "properties"), "property") {
        const char *name = xml_attribute(property, "name");
        if (name && equal_ignoring_case(name, "diffuse_map"))
            return xml_copy_attribute(arena, property, "value");
    }
    return NULL;
}

static void read_collection(struct x4_mod *mod, struct arena *arena, const xmlNode *collection)
{
    const char *prefix = xml_attribute(collection, "name");
    XML_FOR_EACH (element, collection, "material") {
        const char *name = xml_attribute(element, "name");
        struct x4_material *material = name ? LIST_ADD(arena, mod->materials) : NULL;
        if (!material)
            continue;
        *material = (struct x4_material){
            .name = prefix ? format_string(arena, "%s.%s", prefix, name) : copy_string(arena, name),
            .shader = xml_copy_attribute(arena, element, "shader"),
            .blend_mode = xml_copy_attribute(arena, element, "blendmode"),
            .diffuse = diffuse_map(arena, element),
            .is_own = x4_changed_by(element),
        };
        decide_alpha(material, arena);
    }
}

static const char *bare_name(const char *name)
{
    const char *dot = strrchr(name, '.');
    return dot ? dot + 1 : name;
}

/* x4.md 7.1: the mod's materials win, then later ones. The first to be listed here under a name
 * keeps it. */
static void index_materials(struct x4_mod *mod, struct arena *arena, bool own)
{
    for (size_t i = mod->materials.count; i-- > 0;) {
        if (mod->materials.items[i].is_own != own)
            continue;
        const char *name = lower_case(arena, mod->materials.items[i].name);
        names_add(&mod->material_names, name, (uint32_t)i);
        names_add(&mod->material_names, bare_name(name), (uint32_t)i);
    }
}

void x4_read_materials(struct x4_mod *mod, struct arena *arena, const xmlNode *root)
{
    read_collection(mod, arena, root); /* stand-ins, whose collection is unknown */
    XML_FOR_EACH (collection, root, "collection")
        read_collection(mod, arena, collection);
    mod->material_names.arena = arena;
    index_materials(mod, arena, true);
    index_materials(mod, arena, false);
}

/* x4.md 7.1: a material is found as COLLECTION.MATERIAL, or else by the part after the last dot. */
const struct x4_material *x4_find_material(struct arena *scratch, const struct x4_mod *mod,
                                           const char *name)
{
    static const struct x4_material unknown = {.name = ""};
    const char *key = lower_case(scratch, name);
    uint32_t index = names_find(&mod->material_names, key);
    if (index == NONE)
        index = names_find(&mod->material_names, bare_name(key));
    return index == NONE ? &unknown : &mod->materials.items[index];
}
