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

/* x4.md 7.2: a BitMap property names a texture, unless its value is blank or "none". */
static void read_bitmaps(const struct x4_mod *mod, struct arena *arena,
                         struct x4_material *material, const xmlNode *element)
{
    XML_FOR_EACH (property, xml_child(element, "properties"), "property") {
        const char *type = xml_attribute(property, "type"), *name = xml_attribute(property, "name");
        const char *path = xml_attribute(property, "value");
        bool is_diffuse = name && equal_ignoring_case(name, "diffuse_map");
        if (!(is_diffuse || (type && equal_ignoring_case(type, "BitMap"))) || !path || !*path ||
            equal_ignoring_case(path, "none"))
            continue;
        struct x4_bitmap *bitmap = LIST_ADD(arena, material->bitmaps);
        if (!bitmap)
            return;
        struct arena scratch = {.job = arena->job};
        struct x4_origin origin = x4_origin_of(property, "value");
        *bitmap = (struct x4_bitmap){name ? copy_string(arena, name) : "texture",
                                     copy_string(arena, path),
                                     x4_resolve_texture(&scratch, mod, origin.file, path), origin};
        if (is_diffuse && !material->diffuse.path)
            material->diffuse = *bitmap;
        arena_clear(&scratch);
    }
}

static void read_collection(struct x4_mod *mod, struct arena *arena, const xmlNode *collection)
{
    const char *prefix = xml_attribute(collection, "name");
    if (prefix && x4_is_new(collection))
        names_add(&mod->new_collections, lower_case(arena, prefix), 0);
    XML_FOR_EACH (element, collection, "material") {
        const char *name = xml_attribute(element, "name");
        struct x4_material *material = name ? LIST_ADD(arena, mod->materials) : NULL;
        if (!material)
            continue;
        *material = (struct x4_material){
            .name = prefix ? format_string(arena, "%s.%s", prefix, name) : copy_string(arena, name),
            .shader = xml_copy_attribute(arena, element, "shader"),
            .blend_mode = xml_copy_attribute(arena, element, "blendmode"),
            .origin = x4_origin_of(element, NULL),
            .blend_origin = x4_origin_of(element, "blendmode"),
            .is_own = x4_changed_by(element),
        };
        read_bitmaps(mod, arena, material, element);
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
        names_add(&mod->bare_material_names, bare_name(name), (uint32_t)i);
    }
}

void x4_read_materials(struct x4_mod *mod, struct arena *arena, const xmlNode *root)
{
    mod->material_names.arena = mod->bare_material_names.arena = mod->new_collections.arena = arena;
    read_collection(mod, arena, root); /* stand-ins, whose collection is unknown */
    XML_FOR_EACH (collection, root, "collection")
        read_collection(mod, arena, collection);
    index_materials(mod, arena, true);
    index_materials(mod, arena, false);
}

static const struct x4_material *material_at(const struct x4_mod *mod, uint32_t index)
{
    static const struct x4_material unknown = {.name = ""};
    return index == NONE ? &unknown : &mod->materials.items[index];
}

const struct x4_material *x4_guess_material(struct arena *scratch, const struct x4_mod *mod,
                                            const char *name)
{
    return material_at(mod,
                       names_find(&mod->bare_material_names, bare_name(lower_case(scratch, name))));
}

/* x4.md 7.1: a material is found as COLLECTION.MATERIAL. The part after the last dot finds one
 * whose collection is unknown, and, for an input without a root, any. */
const struct x4_material *x4_find_material(struct arena *scratch, const struct x4_mod *mod,
                                           const char *name)
{
    const char *key = lower_case(scratch, name);
    uint32_t index = names_find(&mod->material_names, key);
    if (index == NONE) {
        index = names_find(mod->roots.count ? &mod->material_names : &mod->bare_material_names,
                           bare_name(key));
    }
    return material_at(mod, index);
}
