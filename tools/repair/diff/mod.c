/* What an X4 mod says in its libraries. The game ignores the letter case of all these names. */
#include "repair/diff/mod.h"

#include "x4/reading.h"

enum { EXTENSION_ITEM, MACRO_ITEM };

static void add_named(struct side *side, struct items *items, const char *name, const void *subject)
{
    add_item(side, items,
             (struct item){.key = lower_case(side->arena, name), .name = name, .subject = subject});
}

static void add_optional(struct details *details, const char *name, const char *value)
{
    if (value)
        add_detail(details, name, "%s", value);
}

static const char *ref_text(struct arena *arena, const char *ref)
{
    return ref ? x4_key(arena, ref) : "nothing";
}

static void list_extensions(struct side *side, struct items *items)
{
    for (size_t i = 0; i < side->mod->roots.count; i++) {
        const struct x4_root *root = &side->mod->roots.items[i];
        if (root->id)
            add_item(side, items,
                     (struct item){.key = lower_case(side->arena, root->id),
                                   .family = "",
                                   .name = root->id,
                                   .subject = root});
    }
}

static void describe_extension(struct side *side, const struct item *item, struct details *details)
{
    (void)side;
    const struct x4_root *root = item->subject;
    add_optional(details, "id", item->key);
    add_optional(details, "name", root->name);
    add_list(details, "dependencies", LISTED)->entries = root->dependencies;
}

static void list_macros(struct side *side, struct items *items)
{
    for (size_t i = 0; i < side->mod->macros.count; i++) {
        const struct x4_macro *macro = &side->mod->macros.items[i];
        if (macro->is_own)
            add_named(side, items, macro->name, macro);
    }
}

static void describe_macro(struct side *side, const struct item *item, struct details *details)
{
    (void)side;
    const struct x4_macro *macro = item->subject;
    struct arena *arena = details->arena;
    add_optional(details, "parent", macro->parent);
    add_optional(details, "component", macro->component);
    for (size_t i = 0; i < macro->slots.count; i++) {
        const struct x4_slot *slot = macro->slots.items[i];
        struct detail *list =
            add_list(details, format_string(arena, "slot %s", slot->type), LISTED);
        for (size_t k = 0; k < slot->choices.count; k++) {
            const struct x4_choice *choice = &slot->choices.items[k];
            const char *ref = ref_text(arena, choice->ref);
            add_entry(details, list,
                      choice->weight == 1 ? ref
                                          : format_string(arena, "%s with weight %s", ref,
                                                          significant(choice->weight, 6)));
        }
    }
}

static void list_pool_entries(struct side *side, struct items *items)
{
    for (size_t i = 0; i < side->mod->pool_entries.count; i++) {
        const struct x4_pool_entry *entry = &side->mod->pool_entries.items[i];
        add_named(side, items, format_string(side->arena, "%s in %s", entry->macro, entry->pool),
                  entry);
    }
}

static void describe_nothing(struct side *side, const struct item *item, struct details *details)
{
    (void)side, (void)item, (void)details;
}

static void list_components(struct side *side, struct items *items)
{
    for (size_t i = 0; i < side->mod->components.count; i++) {
        const struct x4_component *component = &side->mod->components.items[i];
        if (component->is_own)
            add_named(side, items, component->name, component);
    }
}

static void describe_component(struct side *side, const struct item *item, struct details *details)
{
    (void)side;
    const struct x4_component *component = item->subject;
    struct detail *list = add_list(details, "animations", LISTED);
    for (size_t i = 0; i < component->animations.count; i++) {
        const struct x4_animation *animation = &component->animations.items[i];
        add_entry(details, list,
                  format_string(details->arena, "%s from %s", animation->name,
                                ref_text(details->arena, animation->ref)));
    }
}

static void list_materials(struct side *side, struct items *items)
{
    for (size_t i = 0; i < side->mod->materials.count; i++) {
        const struct x4_material *material = &side->mod->materials.items[i];
        if (material->is_own)
            add_named(side, items, material->name, material);
    }
}

static void describe_material(struct side *side, const struct item *item, struct details *details)
{
    (void)side;
    const struct x4_material *material = item->subject;
    add_optional(details, "shader", material->shader);
    add_optional(details, "blend mode", material->blend_mode);
    struct detail *list = add_list(details, "maps", LISTED);
    for (size_t i = 0; i < material->bitmaps.count; i++) {
        const struct x4_bitmap *bitmap = &material->bitmaps.items[i];
        add_entry(details, list,
                  format_string(details->arena, "%s from %s", bitmap->name ? bitmap->name : "a map",
                                ref_text(details->arena, bitmap->path)));
    }
}

/* A saved game is taken to name its extensions by id, and its characters by macro. */
static void find_losses(struct job *job, const struct side *old)
{
    const struct items *extensions = &old->items[EXTENSION_ITEM], *macros = &old->items[MACRO_ITEM];
    for (size_t i = 0; i < extensions->list.count; i++) {
        const struct item *item = &extensions->list.items[i];
        if (!item->partner || !equal(item->key, item->partner->key))
            add_loss(job, "a saved game that needs it finds it missing",
                     "no extension has the id %s any more", item->name);
    }
    for (size_t i = 0; i < macros->list.count; i++) {
        const struct item *item = &macros->list.items[i];
        const struct x4_macro *macro = item->subject;
        if (!item->partner && macro->is_new)
            add_loss(job, "characters of a saved game that were made from it have no macro",
                     "the macro %s is gone", item->name);
    }
}

void compare_mods(struct job *job, struct side *sides)
{
    static const struct kind extension = {"extension", list_extensions, describe_extension},
                             macro = {"macro", list_macros, describe_macro},
                             pool_entry = {"pool entry", list_pool_entries, describe_nothing},
                             component = {"component", list_components, describe_component},
                             material = {"material", list_materials, describe_material};
    static const struct kind *const kinds[] = {[EXTENSION_ITEM] = &extension,
                                               [MACRO_ITEM] = &macro,
                                               &pool_entry,
                                               &component,
                                               &material,
                                               &FILE_KIND};
    compare_sides(job, sides, kinds, COUNT_OF(kinds));
    find_losses(job, &sides[OLD_SIDE]);
}
