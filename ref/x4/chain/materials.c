/* From an actor to its materials, and on to their textures (spec/x4.md 8.5). */
#include "core/text.h"
#include "emfx/emfx.h"
#include "texture/texture.h"
#include "x4/chain/chain.h"

/* Those of the game's library of April 2020, and ALPHA8_GBLEND. */
static const char *const BLEND_MODES[] = {
    "ADDITIVE",
    "ADDITIVE_SINGLE",
    "ADDITIVE_SS",
    "ALPHA1",
    "ALPHA1NOG",
    "ALPHA8",
    "ALPHA8_ANARK",
    "ALPHA8_GBLEND",
    "ALPHA8_OVERLAY",
    "ALPHA8_SINGLE",
    "DISTORTION",
    "HAIR",
    "HAZEBLEND",
    "MULTIPLY",
    "NONE",
    "PLANET_ATMOSPHERE",
    "PREALPHA8",
    "SCREEN",
    "SCREEN_ANARK",
    "SRCCOLOR",
    "TESSELLATION",
    "TWOSIDED",
    "WIREFRAME_OVERLAY",
};

static struct names known_blend_modes(struct x4_chain *chain)
{
    struct names known = {.arena = chain->arena};
    for (size_t i = 0; i < COUNT_OF(BLEND_MODES); i++)
        names_add(&known, lower_case(chain->arena, BLEND_MODES[i]), 0);
    for (size_t i = 0; i < chain->mod->materials.count; i++) {
        const struct x4_material *material = &chain->mod->materials.items[i];
        if (material->blend_mode && !material->blend_origin.file)
            names_add(&known, lower_case(chain->arena, material->blend_mode), 0);
    }
    return known;
}

/* x4.md 8.5: a blend mode is one that the game uses. */
static void check_blend_mode(struct x4_chain *chain, const struct x4_material *material,
                             const struct names *known)
{
    const char *mode = material->blend_mode;
    if (!material->blend_origin.file || names_find(known, lower_case(chain->arena, mode)) != NONE)
        return;
    struct near_miss miss = near_miss_of(mode);
    for (size_t i = 0; i < COUNT_OF(BLEND_MODES); i++)
        near_miss_try(&miss, BLEND_MODES[i]);
    x4_report(chain->arena->job, material->blend_origin.file, X4_MATERIAL_BLEND_MODE,
              at_line(material->blend_origin.line),
              "the material %.200s has the unknown blend mode \"%.200s\"%s", material->name, mode,
              did_you_mean(chain->arena, miss.best));
}

/* x4.md 8.5: a texture of the mod holds a picture, and has mips. */
static void check_texture(const struct x4_chain *chain, const struct x4_bitmap *bitmap)
{
    const struct x4_file *file = bitmap->file;
    uint32_t head = names_find(&chain->texture_heads, file->key);
    if (!file->size || (head == TEXTURE_HEAD_UNKNOWN && !ends_with(file->key, ".png"))) {
        x4_report(chain->arena->job, bitmap->origin.file, X4_TEXTURE_CONTENT,
                  at_line(bitmap->origin.line), "the texture %.300s %s", file->path,
                  file->size ? "holds no DDS, TGA or BMP" : "is empty");
    } else if (head == TEXTURE_HEAD_NO_MIPS) {
        x4_report(chain->arena->job, bitmap->origin.file, X4_TEXTURE_MIPS,
                  at_line(bitmap->origin.line), "the texture %.300s has no mips", file->path);
    }
}

/* x4.md 8.4: each texture is found. */
static void check_bitmaps(struct x4_chain *chain, const struct x4_material *material,
                          struct names *noted)
{
    struct arena *arena = chain->arena;
    for (size_t i = 0; material->is_own && i < material->bitmaps.count; i++) {
        const struct x4_bitmap *bitmap = &material->bitmaps.items[i];
        const struct x4_file *file = bitmap->file;
        if (file && file->owner != X4_IN_GAME && bitmap->origin.file &&
            names_add(noted, file->key, 0))
            check_texture(chain, bitmap);
        const char *what =
            format_string(arena, "in the material %.200s, the %.40s", material->name, bitmap->name);
        chain_follow_ref(chain,
                         &(struct chain_ref){X4_TEXTURE, what, bitmap->path, bitmap->origin, file});
    }
}

/* Adds the materials of the game's actor that a substitute replaces. */
static void list_replaced_materials(struct x4_chain *chain, struct names *names,
                                    const struct x4_file *replaced)
{
    struct job job;
    struct source source;
    struct model model;
    job_start_child(&job, chain->arena->job, replaced->path);
    bool is_read = x4_open(&source, &job.arena, replaced) && xac_read(&model, &job.arena, &source);
    for (uint32_t i = 0; is_read && i < model.material_count; i++)
        names_add(names, lower_case(chain->arena, model.materials[i].name), 0);
    job_end_child(&job, replaced->path);
}

/* x4.md 8.5: without the game, only a name that the mod itself ought to define is known to be
 * wrong: one without a collection, or in the mod's own, or a slip for one of its new materials. */
static bool is_meant_for_the_mod(struct x4_chain *chain, const char *name,
                                 const struct x4_material *nearest)
{
    const char *dot = strchr(name, '.');
    if (!dot)
        return true;
    const char *collection = copy_text(chain->arena, name, (size_t)(dot - name));
    return names_find(&chain->mod->new_collections, collection) != NONE ||
           names_find(&chain->mod->root_names, collection) != NONE ||
           (nearest && nearest->origin.file && ends_with_ignoring_case(nearest->name, dot) &&
            near_miss_try(&(struct near_miss){name, NULL, 2}, nearest->name));
}

/* One of the mod's with the same name in another collection, unless any has a nearer whole name. */
static const struct x4_material *nearest_material(struct x4_chain *chain, const char *name)
{
    const struct x4_material *nearest = x4_guess_material(chain->arena, chain->mod, name);
    nearest = nearest->is_own ? nearest : NULL;
    struct near_miss miss = near_miss_of(name);
    for (size_t i = 0; i < chain->mod->materials.count && chain_may_try(chain, &miss); i++) {
        if (near_miss_try(&miss, chain->mod->materials.items[i].name))
            nearest = &chain->mod->materials.items[i];
    }
    return nearest;
}

static void report_undefined(struct x4_chain *chain, const struct x4_material_use *use,
                             const struct x4_material *nearest)
{
    bool has_line = nearest && nearest->origin.file;
    x4_report(chain->arena->job, has_line ? nearest->origin.file : use->actor,
              X4_MATERIAL_UNDEFINED, has_line ? at_line(nearest->origin.line) : AT_ROOT,
              "%.200s uses the material %.200s, which no library defines%s",
              path_name(use->actor->path), use->material,
              did_you_mean(chain->arena, nearest ? nearest->name : NULL));
}

/* x4.md 8.5: a library defines each material of an actor that the game loads, unless the actor
 * that it replaces has that material too. */
static void check_uses(struct x4_chain *chain)
{
    const struct x4_mod *mod = chain->mod;
    struct arena *arena = chain->arena;
    struct names settled = {.arena = arena};
    const struct x4_file *last_replaced = NULL;
    for (size_t i = 0; i < chain->material_uses.count; i++) {
        const struct x4_material_use *use = &chain->material_uses.items[i];
        bool substitutes = x4_is_substitute(mod, use->actor);
        const char *name = lower_case(arena, use->material);
        if ((!substitutes && names_find(&chain->used_files, use->actor->key) == NONE) ||
            *x4_find_material(arena, mod, name)->name)
            continue;
        const struct x4_file *replaced = x4_replaced_file(arena, mod, use->actor);
        if (replaced && replaced != last_replaced)
            list_replaced_materials(chain, &settled, last_replaced = replaced);
        if (!names_add(&settled, name, 0))
            continue;
        const struct x4_material *nearest = nearest_material(chain, name);
        if (chain_knows_all_of(chain, X4_MATERIALS) ||
            (!substitutes && mod->form != X4_PAIR && is_meant_for_the_mod(chain, name, nearest)))
            report_undefined(chain, use, nearest);
        else
            chain_leave_unfollowed(chain, "the material", use->material);
    }
}

void chain_check_materials(struct x4_chain *chain)
{
    struct names blend_modes = known_blend_modes(chain), noted = {.arena = chain->arena};
    check_uses(chain);
    for (size_t i = 0; i < chain->mod->materials.count; i++) {
        check_blend_mode(chain, &chain->mod->materials.items[i], &blend_modes);
        check_bitmaps(chain, &chain->mod->materials.items[i], &noted);
    }
}
