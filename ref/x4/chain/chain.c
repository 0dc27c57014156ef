#include "x4/chain/chain.h"

#include "core/text.h"

enum { MOST_TRIED_LETTERS = 20000000 };

struct x4_chain x4_chain_start(struct arena *arena, const struct x4_mod *mod)
{
    struct names empty = {.arena = arena};
    return (struct x4_chain){.arena = arena,
                             .mod = mod,
                             .texture_heads = empty,
                             .stock_names = empty,
                             .used_files = empty,
                             .suggested_files = empty};
}

/* x4.md 8.5: an actor uses the materials of its visible triangles. */
void x4_chain_add_actor(struct x4_chain *chain, const struct x4_file *file,
                        const struct model *model)
{
    bool *is_listed = NEW(chain->arena, bool, model->material_count);
    for (uint32_t i = 0; is_listed && i < model->mesh_count; i++) {
        const struct mesh *mesh = &model->meshes[i];
        for (uint32_t k = 0; mesh_is_visible(mesh) && k < mesh->submesh_count; k++) {
            uint32_t material = mesh->submeshes[k].material;
            if (material == NONE || !mesh->submeshes[k].triangle_count || is_listed[material])
                continue;
            is_listed[material] = true;
            struct x4_material_use *use = LIST_ADD(chain->arena, chain->material_uses);
            if (use) {
                *use = (struct x4_material_use){
                    file, copy_string(chain->arena, model->materials[material].name)};
            }
        }
    }
}

bool chain_knows_all_of(const struct x4_chain *chain, enum x4_role library)
{
    return !chain->mod->libraries[library].lacks_base && !chain->mod->absent_dependency;
}

void chain_leave_unfollowed(struct x4_chain *chain, const char *kind, const char *name)
{
    if (!chain->unfollowed++)
        chain->first_unfollowed = format_string(chain->arena, "%s %.300s", kind, name);
}

bool chain_may_try(struct x4_chain *chain, const struct near_miss *miss)
{
    if (miss->most_edits < 0)
        return false;
    chain->tried_letters += 1 + strlen(miss->wanted);
    return chain->tried_letters < MOST_TRIED_LETTERS;
}

static const char *link_key(struct x4_chain *chain, enum rule_id kind, const char *name)
{
    return format_string(chain->arena, "%d %s", (int)kind, x4_key(chain->arena, name));
}

static void add_stock_name(struct x4_chain *chain, enum rule_id kind, const char *name)
{
    if (name)
        names_add(&chain->stock_names, link_key(chain, kind, name), 0);
}

bool chain_is_stock_link(struct x4_chain *chain, enum rule_id kind, const char *name)
{
    return names_find(&chain->stock_names, link_key(chain, kind, name)) != NONE;
}

/* x4.md 8.1: a link that the game's own libraries have too is no fault of the mod. */
static void list_stock_names(struct x4_chain *chain)
{
    const struct x4_mod *mod = chain->mod;
    for (size_t i = 0; i < mod->stock_macros.count; i++) {
        const struct x4_macro *macro = &mod->stock_macros.items[i];
        if (macro->is_own)
            continue;
        add_stock_name(chain, X4_MACRO_PARENT, macro->parent);
        add_stock_name(chain, X4_MACRO_COMPONENT, macro->component);
        for (size_t k = 0; k < macro->slots.count; k++) {
            const struct x4_slot *slot = macro->slots.items[k];
            for (size_t c = 0; slot->macro == macro->name && c < slot->choices.count; c++)
                add_stock_name(chain, X4_REF_ACTOR, slot->choices.items[c].ref);
        }
    }
    for (size_t i = 0; i < mod->components.count; i++) {
        const struct x4_component *component = &mod->components.items[i];
        for (size_t k = 0; k < component->animations.count; k++) {
            if (!component->animations.items[k].origin.file)
                add_stock_name(chain, X4_REF_MOTION, component->animations.items[k].ref);
        }
    }
    for (size_t i = 0; i < mod->materials.count; i++) {
        const struct x4_material *material = &mod->materials.items[i];
        for (size_t k = 0; k < material->bitmaps.count; k++) {
            if (!material->bitmaps.items[k].origin.file)
                add_stock_name(chain, X4_REF_TEXTURE, material->bitmaps.items[k].path);
        }
    }
    for (size_t i = 0; i < mod->pool_entries.count; i++) {
        if (!mod->pool_entries.items[i].origin.file)
            add_stock_name(chain, X4_POOL_MACRO, mod->pool_entries.items[i].macro);
    }
}

static void add_used_file(struct x4_chain *chain, const struct x4_file *file)
{
    if (file && file->owner != X4_IN_GAME)
        names_add(&chain->used_files, file->key, 0);
}

static void list_used_files(struct x4_chain *chain)
{
    const struct x4_mod *mod = chain->mod;
    for (size_t i = 0; i < mod->macros.count; i++) {
        for (size_t k = 0; k < mod->macros.items[i].slots.count; k++) {
            const struct x4_slot *slot = mod->macros.items[i].slots.items[k];
            for (size_t c = 0; c < slot->choices.count; c++)
                add_used_file(chain, slot->choices.items[c].actor);
        }
    }
    for (size_t i = 0; i < mod->components.count; i++) {
        for (size_t k = 0; k < mod->components.items[i].animations.count; k++)
            add_used_file(chain, mod->components.items[i].animations.items[k].motion);
    }
    for (size_t i = 0; i < mod->materials.count; i++) {
        for (size_t k = 0; k < mod->materials.items[i].bitmaps.count; k++)
            add_used_file(chain, mod->materials.items[i].bitmaps.items[k].file);
    }
}

/* x4.md 8.1: links that cannot be followed for want of the game are counted in one note. */
static void report_unfollowed(struct x4_chain *chain)
{
    const struct x4_mod *mod = chain->mod;
    for (int library = X4_MACROS; library <= X4_MATERIALS; library++) {
        for (uint64_t i = 0; i < mod->libraries[library].undecided; i++)
            chain_leave_unfollowed(chain, "a patch to", x4_library_name((enum x4_role)library));
    }
    if (!chain->unfollowed)
        return;
    report(chain->arena->job, X4_LINK_UNFOLLOWED, AT_ROOT, "not judged, since %s%s: %s%s",
           !mod->game               ? "the game was not read"
           : mod->absent_dependency ? "the game lacks the extension "
                                    : "the game's folder lacks the files",
           mod->game && mod->absent_dependency ? mod->absent_dependency : "",
           chain->first_unfollowed, and_more(chain->unfollowed, "links into the game"));
}

void x4_follow_chain(struct x4_chain *chain)
{
    chain_check_layout(chain);
    if (!chain->mod->roots.count)
        return;
    list_stock_names(chain);
    list_used_files(chain);
    chain_check_macros(chain);
    chain_check_materials(chain);
    chain_check_unused(chain);
    report_unfollowed(chain);
}
