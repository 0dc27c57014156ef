/* A component's bone_names, bone_name_aliases and materials (spec/bem.md 5.4 and 5.5). */
#include "repair/retarget/state.h"

static const char *const MODEL_NAMES[MODEL_COUNT] = {"ui", "world"};

/* NULL if the model has no such slot. The game refuses a part with a dead bone, and the trial load
 * says so; until then it needs some name. */
static const char *bone_name(const struct target_part *part, enum model_role model, uint32_t slot)
{
    const struct game_renderer *renderer = part->renderers[model];
    if (!renderer || slot >= renderer->bones.list.count)
        return NULL;
    return renderer->bones.list.items[slot] ? leaf_name(renderer->bones.list.items[slot]) : "?";
}

/* Where the two models differ, the name that the package knows stays the bone's own. */
static struct bem_name_table game_bones(struct arena *arena, const struct target_part *part)
{
    uint32_t count = (uint32_t)part->renderers[UI_MODEL]->bones.list.count;
    const char **names = NEW(arena, const char *, count);
    const struct names *known = &part->bones.before.first_slots;
    for (uint32_t slot = 0; names && slot < count; slot++) {
        const char *ui = bone_name(part, UI_MODEL, slot),
                   *world = bone_name(part, WORLD_MODEL, slot);
        bool stays = world && slot < part->component->bones.count &&
                     equal(world, part->component->bones.names[slot]);
        bool is_known = world && names_find(known, world) != NONE && names_find(known, ui) == NONE;
        names[slot] = stays || is_known ? world : ui;
    }
    return (struct bem_name_table){names, names ? count : 0};
}

static struct bem_name_table game_materials(struct arena *arena, const struct target_part *part)
{
    const struct game_renderer *renderer = part->renderers[UI_MODEL];
    uint32_t count = (uint32_t)renderer->materials.count;
    const char **names = NEW(arena, const char *, count);
    for (uint32_t slot = 0; names && slot < count; slot++) {
        const char *name = renderer->materials.items[slot].name;
        names[slot] = name ? name : "?";
    }
    return (struct bem_name_table){names, names ? count : 0};
}

static void set_names(cJSON *component, const char *key, struct bem_name_table table)
{
    json_remove(component, key);
    json_add_strings(component, key, table.names, table.count);
}

static bool move_table(struct retargeting *work, const struct target_part *part,
                       struct slot_move *move, struct bem_name_table before,
                       struct bem_name_table (*in_game)(struct arena *, const struct target_part *))
{
    if (!list_slots(&move->before, work->arena, before))
        return false;
    struct bem_name_table after = part->state == PART_FOUND     ? in_game(work->arena, part)
                                  : part->state == PART_DROPPED ? (struct bem_name_table){0}
                                                                : before;
    if (!list_slots(&move->after, work->arena, after) || !match_slots(work, move))
        return false;
    for (uint32_t slot = 0; part->state == PART_NOT_COMPARED && slot < before.count; slot++)
        move->new_slots[slot] = slot;
    return true;
}

/* An alias is the author's word that two names are one bone. */
static void match_by_aliases(struct retargeting *work, struct target_part *part)
{
    for (uint32_t i = 0; i < part->component->alias_count; i++) {
        const struct bem_alias *alias = &part->component->aliases[i];
        uint32_t *slot = &part->bones.new_slots[alias->index];
        if (*slot == NONE && names_find(&part->bones.before.first_slots, alias->name) == NONE &&
            !mapped_name(work, part->component->bones.names[alias->index]))
            *slot = only_slot(&part->bones.after, alias->name);
    }
}

void update_tables(struct retargeting *work)
{
    cJSON *components = json_get(json_get(work->manifest, "target"), "components");
    for (uint32_t i = 0; i < work->package->target.component_count; i++) {
        struct target_part *part = &work->parts[i];
        if (!move_table(work, part, &part->bones, part->component->bones, game_bones) ||
            !move_table(work, part, &part->materials, part->component->materials, game_materials))
            return;
        part->lent_bones = NEW(work->arena, bool, part->bones.after.table.count);
        json_set_count(part->json, "id", part->new_id);
        if (part->state == PART_DROPPED)
            cJSON_DetachItemViaPointer(components, part->json);
        if (part->state != PART_FOUND)
            continue;
        match_by_aliases(work, part);
        note_slot_changes(work, part, &part->bones, "bone");
        note_slot_changes(work, part, &part->materials, "material");
        set_names(part->json, "bone_names", part->bones.after.table);
        set_names(part->json, "materials", part->materials.after.table);
    }
}

/* runtime.md 5.1: where a model has the bone in another slot, an alias would bind the wrong one. */
static const char *needed_alias(const struct target_part *part, enum model_role model,
                                uint32_t slot)
{
    const char *own = part->bones.after.table.names[slot], *live = bone_name(part, model, slot);
    if (!part->lent_bones[slot] || !live || equal(live, own))
        return NULL;
    for (uint32_t other = 0; bone_name(part, model, other); other++) {
        if (equal(bone_name(part, model, other), own))
            return NULL;
    }
    return live;
}

/* The author's aliases follow their bones, since they may serve a model that the profile lacks. */
static bool update_part_aliases(struct retargeting *work, const struct target_part *part)
{
    const struct bem_name_table *bones = &part->bones.after.table;
    const char *(*aliases)[MODEL_COUNT] = arena_alloc(work->arena, bones->count, sizeof *aliases);
    if (!aliases)
        return false;
    for (uint32_t i = 0; i < part->component->alias_count; i++) {
        const struct bem_alias *alias = &part->component->aliases[i];
        uint32_t slot = part->bones.new_slots[alias->index];
        if (slot != NONE && !equal(alias->name, bones->names[slot]))
            aliases[slot][alias->in_ui ? UI_MODEL : WORLD_MODEL] = alias->name;
    }
    json_remove(part->json, "bone_name_aliases");
    cJSON *list = NULL;
    for (uint32_t slot = 0; slot < bones->count; slot++) {
        for (enum model_role model = 0; model < MODEL_COUNT; model++) {
            const char *needed = needed_alias(part, model, slot), *name = aliases[slot][model];
            if (needed && !(name && equal(name, needed))) {
                note_change(work, "alias", part, "the %s model calls the bone %s %s",
                            MODEL_NAMES[model], bones->names[slot], needed);
                name = needed;
            }
            if (!name)
                continue;
            list = list ? list : json_add_array(part->json, "bone_name_aliases");
            cJSON *alias = json_add_object(list, NULL);
            json_add_count(alias, "index", slot);
            json_add_string(alias, "resource", MODEL_NAMES[model]);
            json_add_string(alias, "name", name);
        }
    }
    return list != NULL;
}

void update_aliases(struct retargeting *work)
{
    const struct bem_package *package = work->package;
    /* Neither 1.0 nor an explicit target can have any. */
    if (package->container.minor == 0 || package->target.is_explicit)
        return;
    for (uint32_t i = 0; i < package->target.component_count; i++) {
        if (work->parts[i].state == PART_FOUND)
            work->has_aliases |= update_part_aliases(work, &work->parts[i]);
    }
    if (work->has_aliases && !package->declared[CAP_BONE_ALIASES])
        json_add_string(json_get(work->manifest, "required_capabilities"), NULL,
                        BEM_CAPABILITY_NAMES[CAP_BONE_ALIASES]);
}
