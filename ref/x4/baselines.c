/* What each actor of a variant takes the place of (spec/x4.md 5.7). */
#include "core/text.h"
#include "x4/reading.h"

static const struct x4_slot *slot_of(const struct x4_macro *macro, const char *type)
{
    for (size_t i = 0; macro && i < macro->slots.count; i++) {
        if (equal(macro->slots.items[i]->type, type))
            return macro->slots.items[i];
    }
    return NULL;
}

/* Of the actors that the game has in a slot, the `turn`th that the mod's slot lacks; if there are
 * fewer, the first of them; and if it lacks none, the first of all. */
static const struct x4_file *displaced_actor(struct job *job, const struct x4_slot *before,
                                             const struct x4_slot *after, size_t turn)
{
    struct arena scratch = {.job = job};
    struct names kept = {.arena = &scratch};
    for (size_t i = 0; after && i < after->choices.count; i++) {
        if (after->choices.items[i].ref)
            names_add(&kept, after->choices.items[i].ref, 0);
    }
    const struct x4_file *first = NULL, *displaced = NULL;
    for (size_t i = 0, count = 0; i < before->choices.count; i++) {
        const struct x4_choice *choice = &before->choices.items[i];
        first = first ? first : choice->actor;
        if (choice->actor && names_find(&kept, choice->ref) == NONE &&
            (count++ == turn || !displaced))
            displaced = choice->actor;
    }
    arena_clear(&scratch);
    return displaced ? displaced : first;
}

/* The default pair fits the default component alone, so any other goes by a macro that uses it. */
static const struct x4_macro *macro_of_component(const struct x4_mod *mod, const char *component,
                                                 const char *type)
{
    bool is_other = component && !equal_ignoring_case(component, X4_DEFAULT_COMPONENT);
    for (size_t i = 0; is_other && i < mod->stock_macros.count; i++) {
        const struct x4_macro *macro = &mod->stock_macros.items[i];
        const struct x4_slot *slot =
            macro->component && equal_ignoring_case(macro->component, component)
                ? slot_of(macro, type)
                : NULL;
        if (slot && slot->choices.count && slot->choices.items[0].actor)
            return macro;
    }
    return NULL;
}

/* x4.md 5.7: an actor replaces the game's file at its path, if it is a substitute; else the actor
 * in that slot of the macro as the game has it, or of its nearest ancestor that the game has. */
struct x4_replaced x4_find_replaced(struct arena *arena, const struct x4_mod *mod,
                                    const struct x4_variant *variant, struct x4_part part)
{
    const struct x4_file *file = x4_replaced_file(arena, mod, part.actor);
    if (file)
        return (struct x4_replaced){file, "the file that it replaces"};
    const struct x4_macro *macro = variant->source, *stock = macro ? macro->stock : NULL;
    const struct x4_slot *slot = slot_of(stock, part.slot);
    if (slot &&
        (file = displaced_actor(arena->job, slot, slot_of(macro, part.slot), variant->turn))) {
        bool is_itself = equal_ignoring_case(stock->name, macro->name);
        return (struct x4_replaced){
            file, is_itself ? "which the macro had before the mod"
                            : format_string(arena, "from the parent macro %s", stock->name)};
    }
    stock = macro_of_component(mod, variant->component, part.slot);
    if (!stock)
        return (struct x4_replaced){0};
    return (struct x4_replaced){
        slot_of(stock, part.slot)->choices.items[0].actor,
        format_string(arena, "from %s, which has the same component", stock->name)};
}

/* x4.md 5.7: a slot without an actor of the mod is filled by its first choice that leads to one of
 * the game's. */
struct x4_parts x4_inherited_parts(struct arena *arena, const struct x4_variant *variant)
{
    struct x4_parts parts = {0};
    for (size_t i = 0; variant->source && i < variant->source->slots.count; i++) {
        const struct x4_slot *slot = variant->source->slots.items[i];
        const struct x4_file *actor = NULL;
        bool is_own = false;
        for (size_t k = 0; k < slot->choices.count; k++) {
            is_own |= slot->choices.items[k].is_own;
            actor = actor ? actor : slot->choices.items[k].actor;
        }
        struct x4_part *part = actor && !is_own ? LIST_ADD(arena, parts.list) : NULL;
        if (part)
            *part = (struct x4_part){slot->type, actor};
    }
    return parts;
}
