/* From a pool to a macro, and on to its parent, component and actors (spec/x4.md 8.3). */
#include "core/text.h"
#include "x4/chain/chain.h"

static const char *nearest_macro(struct x4_chain *chain, const char *name, const char *except)
{
    struct near_miss miss = near_miss_of(name);
    for (size_t i = 0; i < chain->mod->macros.count && chain_may_try(chain, &miss); i++) {
        if (chain->mod->macros.items[i].name != except)
            near_miss_try(&miss, chain->mod->macros.items[i].name);
    }
    return miss.best;
}

/* The macros that the mod adds, and that no pool and no other macro names. */
struct orphans {
    LIST(struct orphan {
        const struct x4_macro *macro;
        bool is_explained;
    })
    list;
};

static struct orphans find_orphans(struct x4_chain *chain)
{
    const struct x4_mod *mod = chain->mod;
    struct arena *arena = chain->arena;
    struct names named = {.arena = arena};
    struct orphans orphans = {0};
    for (size_t i = 0; i < mod->pool_entries.count; i++)
        names_add(&named, lower_case(arena, mod->pool_entries.items[i].macro), 0);
    for (size_t i = 0; i < mod->macros.count; i++) {
        if (mod->macros.items[i].parent)
            names_add(&named, lower_case(arena, mod->macros.items[i].parent), 0);
    }
    for (size_t i = 0; i < mod->macros.count; i++) {
        const struct x4_macro *macro = &mod->macros.items[i];
        bool is_orphan = macro->is_new && !x4_find_macro(arena, &mod->stock_macros, macro->name) &&
                         names_find(&named, lower_case(arena, macro->name)) == NONE;
        struct orphan *orphan = is_orphan ? LIST_ADD(arena, orphans.list) : NULL;
        if (orphan)
            orphan->macro = macro;
    }
    return orphans;
}

static bool differ_in_digits_alone(const char *a, const char *b)
{
    static const char digits[] = "0123456789";
    while (*a && (to_lower(*a) == to_lower(*b) || (is_digit(*a) && is_digit(*b)))) {
        a += MAX(strspn(a, digits), 1);
        b += MAX(strspn(b, digits), 1);
    }
    return !*a && !*b;
}

/* x4.md 8.3: even without the game, a name is a slip if it is one edit from a new macro that
 * nothing names, unless the two are numbered alike. */
static const char *orphan_meant(struct x4_chain *chain, struct orphans *orphans, const char *name,
                                const char *except)
{
    struct near_miss miss = near_miss_of(name);
    miss.most_edits = MIN(miss.most_edits, 1);
    for (size_t i = 0; i < orphans->list.count && !miss.best && chain_may_try(chain, &miss); i++) {
        struct orphan *orphan = &orphans->list.items[i];
        if (orphan->macro->name != except && !differ_in_digits_alone(name, orphan->macro->name))
            orphan->is_explained |= near_miss_try(&miss, orphan->macro->name);
    }
    return miss.best;
}

/* Whether no macro has the name in any game; if so, also gives the one that was probably meant. */
static bool is_unknown_macro(struct x4_chain *chain, struct orphans *orphans, const char *name,
                             const char *asker, const char **meant)
{
    if (x4_find_macro(chain->arena, &chain->mod->macros, name))
        return false;
    *meant = orphan_meant(chain, orphans, name, asker);
    if (!*meant && !chain_knows_all_of(chain, X4_MACROS)) {
        chain_leave_unfollowed(chain, "the macro", name);
        return false;
    }
    *meant = *meant ? *meant : nearest_macro(chain, name, asker);
    return true;
}

/* x4.md 8.3: a link of the game's own is judged if the mod takes its macro away. */
static void check_still_there(struct x4_chain *chain, enum rule_id rule, const char *name,
                              const char *user)
{
    const struct x4_mod *mod = chain->mod;
    if (x4_find_macro(chain->arena, &mod->stock_macros, name) &&
        !x4_find_macro(chain->arena, &mod->macros, name)) {
        report(chain->arena->job, rule, AT_ROOT,
               "the mod removes or renames the macro %.200s, which the game's %.200s still names",
               name, user);
    }
}

/* x4.md 8.3: each entry of a pool names a macro. */
static void check_pools(struct x4_chain *chain, struct orphans *orphans)
{
    for (size_t i = 0; i < chain->mod->pool_entries.count; i++) {
        const struct x4_pool_entry *entry = &chain->mod->pool_entries.items[i];
        const char *meant;
        if (!entry->origin.file)
            check_still_there(chain, X4_POOL_MACRO, entry->macro, entry->pool);
        if (entry->origin.file && !chain_is_stock_link(chain, X4_POOL_MACRO, entry->macro) &&
            is_unknown_macro(chain, orphans, entry->macro, NULL, &meant)) {
            x4_report(chain->arena->job, entry->origin.file, X4_POOL_MACRO,
                      at_line(entry->origin.line),
                      "the pool %.200s names the macro %.200s, which does not exist%s", entry->pool,
                      entry->macro, did_you_mean(chain->arena, meant));
        }
    }
}

/* x4.md 8.3: a macro's parent exists. */
static void check_parent(struct x4_chain *chain, struct orphans *orphans,
                         const struct x4_macro *macro)
{
    const char *meant;
    if (!macro->parent)
        return;
    if (!macro->parent_origin.file)
        check_still_there(chain, X4_MACRO_PARENT, macro->parent, macro->name);
    if (macro->parent_origin.file && !chain_is_stock_link(chain, X4_MACRO_PARENT, macro->parent) &&
        is_unknown_macro(chain, orphans, macro->parent, macro->name, &meant)) {
        x4_report(chain->arena->job, macro->parent_origin.file, X4_MACRO_PARENT,
                  at_line(macro->parent_origin.line),
                  "the parent %.200s of the macro %.200s does not exist%s", macro->parent,
                  macro->name, did_you_mean(chain->arena, meant));
    }
}

/* x4.md 8.3: a macro's component exists. */
static void check_component(struct x4_chain *chain, const struct x4_macro *macro)
{
    const struct x4_mod *mod = chain->mod;
    if (!macro->component_origin.file || x4_find_component(chain->arena, mod, macro->component) ||
        chain_is_stock_link(chain, X4_MACRO_COMPONENT, macro->component))
        return;
    if (!chain_knows_all_of(chain, X4_COMPONENTS)) {
        chain_leave_unfollowed(chain, "the component", macro->component);
        return;
    }
    struct near_miss miss = near_miss_of(macro->component);
    for (size_t i = 0; i < mod->components.count && chain_may_try(chain, &miss); i++)
        near_miss_try(&miss, mod->components.items[i].name);
    x4_report(chain->arena->job, macro->component_origin.file, X4_MACRO_COMPONENT,
              at_line(macro->component_origin.line),
              "the component %.200s of the macro %.200s does not exist%s", macro->component,
              macro->name, did_you_mean(chain->arena, miss.best));
}

/* x4.md 8.3: a slot's type is not a slip for one that the game uses. */
static void check_slot_type(struct x4_chain *chain, const struct x4_slot *slot)
{
    static const char *const types[] = {"head", "torso", "props", "hands", "legs", NULL};
    if (!slot->origin.file || word_index(slot->type, types) >= 0 ||
        starts_with(slot->type, "props"))
        return;
    struct near_miss miss = near_miss_of(slot->type);
    for (size_t i = 0; types[i]; i++)
        near_miss_try(&miss, types[i]);
    if (miss.best) {
        x4_report(chain->arena->job, slot->origin.file, X4_MACRO_SLOT, at_line(slot->origin.line),
                  "the game has no slot of the type %s%s", slot->type,
                  did_you_mean(chain->arena, miss.best));
    }
}

static void check_slot(struct x4_chain *chain, const struct x4_slot *slot)
{
    const char *what = format_string(chain->arena, "the %.40s ref", slot->type);
    check_slot_type(chain, slot);
    for (size_t i = 0; i < slot->choices.count; i++) {
        const struct x4_choice *choice = &slot->choices.items[i];
        if (choice->ref) {
            chain_follow_ref(chain, &(struct chain_ref){X4_ACTOR, what, choice->ref, choice->origin,
                                                        choice->actor});
        }
    }
}

/* x4.md 8.3: a head of the mod's own is not worn with props that the mod left as they were. */
static void note_stock_props(struct x4_chain *chain, const struct x4_macro *macro)
{
    const struct x4_choice *head = NULL, *prop = NULL;
    const struct x4_slot *props = NULL;
    for (size_t i = 0; i < macro->slots.count; i++) {
        const struct x4_slot *slot = macro->slots.items[i];
        for (size_t k = 0; k < slot->choices.count; k++) {
            const struct x4_choice *choice = &slot->choices.items[k];
            if (!head && equal(slot->type, "head") && slot->macro == macro->name &&
                choice->is_own && choice->origin.file)
                head = choice;
            if (!prop && starts_with(slot->type, "props") && choice->ref && !choice->is_own &&
                !choice->origin.file) {
                prop = choice;
                props = slot;
            }
        }
    }
    if (head && prop) {
        x4_report(chain->arena->job, head->origin.file, X4_MACRO_PROPS, at_line(head->origin.line),
                  "the macro %.200s wears the stock %.200s on its new head, from the %.40s slot of "
                  "%.200s",
                  macro->name, path_name(prop->ref), props->type, props->macro);
    }
}

static void check_animations(struct x4_chain *chain, const struct x4_component *component)
{
    for (size_t i = 0; i < component->animations.count; i++) {
        const struct x4_animation *animation = &component->animations.items[i];
        chain_follow_ref(chain, &(struct chain_ref){X4_MOTION, "the animation ref", animation->ref,
                                                    animation->origin, animation->motion});
    }
}

/* x4.md 8.3: a new macro is in a pool. That is not asked where a patch to the pools was lost. */
static void note_orphans(struct x4_chain *chain, const struct orphans *orphans)
{
    const struct x4_mod *mod = chain->mod;
    if (mod->form == X4_LONE_XML || mod->libraries[X4_POOLS].is_incomplete)
        return;
    for (size_t i = 0; i < orphans->list.count; i++) {
        const struct x4_macro *macro = orphans->list.items[i].macro;
        if (!orphans->list.items[i].is_explained) {
            x4_report(chain->arena->job, macro->origin.file, X4_MACRO_UNPOOLED,
                      at_line(macro->origin.line), "the new macro %.200s is in no pool",
                      macro->name);
        }
    }
}

void chain_check_macros(struct x4_chain *chain)
{
    const struct x4_mod *mod = chain->mod;
    struct orphans orphans = find_orphans(chain);
    check_pools(chain, &orphans);
    for (size_t i = 0; i < mod->macros.count; i++) {
        const struct x4_macro *macro = &mod->macros.items[i];
        check_parent(chain, &orphans, macro);
        check_component(chain, macro);
        for (size_t k = 0; k < macro->slots.count; k++) {
            if (macro->slots.items[k]->macro == macro->name)
                check_slot(chain, macro->slots.items[k]);
        }
        note_stock_props(chain, macro);
    }
    for (size_t i = 0; i < mod->components.count; i++)
        check_animations(chain, &mod->components.items[i]);
    note_orphans(chain, &orphans);
}
