/* What the game checks of appearances, groups, conditions, slots and rules. */
#include "bem/game/reader.h"

enum {
    MOST_APPEARANCES = 64,
    MOST_GROUPS = 64,
    MOST_OPERANDS = 32,
    DEEPEST_CONDITION = 16,
    MOST_SLOTS = 1024,
    MOST_KEEP_OVERRIDES = 256
};

/* While a group's available_when is read, it is the last that the game knows, and is not counted.
 */
static struct bem_condition read_eq(struct game *game, const cJSON *pair)
{
    static const char missing[] = "Condition references missing choice";
    if (!game_needs_array(game, pair, 2, 2, "eq needs group and choice"))
        return (struct bem_condition){0};
    uint32_t group = names_find(&game->options.group_ids, game_id(game, pair->child));
    const char *id = game_id(game, pair->child->next);
    uint32_t choice =
        group == NONE ? NONE : names_find(&game->options.groups[group].choice_ids, id);
    game_needs(game, choice != NONE, missing);
    game_needs(game, group < game->options.group_count,
               "available_when must reference an earlier group");
    return game_goes_on(game)
               ? (struct bem_condition){.kind = WHEN_EQ, .group = group, .choice = choice}
               : (struct bem_condition){0};
}

static struct bem_condition read_node(struct game *game, const cJSON *node, int depth);

static struct bem_condition read_operands(struct game *game, const cJSON *list, int depth)
{
    struct bem_condition all = {
        .kind = WHEN_ALL, .operands = NEW(game->arena, struct bem_condition, game_size(list))};
    GAME_FOR_EACH (item, list)
        all.operands[all.operand_count++] = read_node(game, item, depth);
    return all;
}

static struct bem_condition read_node(struct game *game, const cJSON *node, int depth)
{
    struct bem_condition read = {.kind = cJSON_IsFalse(node) ? WHEN_FALSE : WHEN_TRUE};
    if (!game_needs(game, depth <= DEEPEST_CONDITION, "Condition exceeds depth 16") ||
        cJSON_IsBool(node) ||
        !game_needs(game, cJSON_IsObject(node) && game_size(node) == 1, "Invalid condition node"))
        return read;
    const char *key = node->child->string;
    if (equal(key, "eq"))
        return read_eq(game, node->child);
    if (equal(key, "not") && (read.operands = NEW(game->arena, struct bem_condition, 1))) {
        *read.operands = read_node(game, node->child, depth + 1);
        read.kind = WHEN_NOT;
    } else if (game_needs(game, equal(key, "all") || equal(key, "any"), "Unsupported condition") &&
               game_needs_array(game, node->child, 1, MOST_OPERANDS,
                                "Invalid condition operands")) {
        read = read_operands(game, node->child, depth + 1);
        read.kind = equal(key, "all") ? WHEN_ALL : WHEN_ANY;
    }
    return read;
}

struct bem_condition game_condition(struct game *game, const cJSON *holder, const char *key)
{
    const cJSON *node = game_optional(game, holder, key);
    return node ? read_node(game, node, 0) : (struct bem_condition){0};
}

static void start_choices(struct game *game, struct bem_group *group, const cJSON *list)
{
    group->choice_ids.arena = game->arena;
    group->choices = NEW(game->arena, struct bem_choice, game_size(list));
}

static void read_choice(struct game *game, const cJSON *object, struct bem_group *group,
                        const char *duplicate)
{
    const char *id = group->choices[group->choice_count].id = id_at(game, object, "id");
    str_at(game, object, "name");
    game_needs(game, names_add(&group->choice_ids, id, group->choice_count++), duplicate);
}

static bool read_verb(struct game *game, const cJSON *operation)
{
    int verb = word_index(str_at(game, operation, "operation"), BEM_OPERATION_NAMES);
    game_needs(game, verb >= 0, "Invalid component operation");
    const cJSON *overrides = json_get(operation, "material_overrides");
    game_needs(game, !overrides || game->minor, "Keep material overrides require BEM 1.1");
    game_needs(game, !overrides || verb == BEM_KEEP, "Only keep may override original materials");
    if (verb == BEM_REPLACE) {
        uint32_t mesh = u32_at(game, operation, "mesh");
        game_at(game, game->root, "meshes");
        game_at(game, operation, "mesh");
        game_needs(game, mesh < game->meshes.count, "Missing mesh reference");
    }
    return overrides;
}

static void read_appearance(struct game *game, const cJSON *appearance)
{
    read_choice(game, appearance, game->options.groups, "Duplicate appearance ID");
    const cJSON *operations = game_at(game, appearance, "components");
    game_needs_array(game, operations, game->component_count, game->component_count,
                     "Incomplete appearance");
    uint32_t position = 0;
    GAME_FOR_EACH (operation, operations) {
        game_needs(game, u32_at(game, operation, "target") == position++,
                   "Invalid component operation");
        read_verb(game, operation);
    }
    const cJSON *preview = game_optional(game, appearance, "preview");
    game_needs(game, !preview || game_u32(game, preview) < game->payload_count,
               "Missing preview payload");
}

void game_read_appearances(struct game *game)
{
    const char *id = id_at(game, game->root, "default_appearance_id");
    const cJSON *list = game_at(game, game->root, "appearances");
    struct bem_group *group = game->options.groups = NEW(game->arena, struct bem_group, 1);
    if (!game_checks_array(game, list, 1, MOST_APPEARANCES, "Invalid appearances"))
        return;
    game->options.group_count = 1;
    start_choices(game, group, list);
    GAME_FOR_EACH (appearance, list)
        read_appearance(game, appearance);
    group->default_choice = names_find(&group->choice_ids, id);
    game_at(game, game->root, "default_appearance_id");
    game_needs(game, group->default_choice != NONE, "Default appearance missing");
}

static void read_group(struct game *game, const cJSON *object)
{
    struct bem_group *group = &game->options.groups[game->options.group_count];
    group->id = id_at(game, object, "id");
    str_at(game, object, "name");
    game_needs(game, names_add(&game->options.group_ids, group->id, game->options.group_count),
               "Duplicate option group");
    const cJSON *choices = game_at(game, object, "choices");
    game_checks_array(game, choices, 1, game->limits.choices, "Invalid group choices");
    start_choices(game, group, choices);
    GAME_FOR_EACH (choice, choices)
        read_choice(game, choice, group, "Duplicate choice ID");
    group->default_choice = names_find(&group->choice_ids, id_at(game, object, "default"));
    game_needs(game, group->default_choice != NONE, "Group default missing");
    group->available_when = game_condition(game, object, "available_when");
    game->options.group_count++;
}

static const char *read_slot_candidate(struct game *game, const cJSON *candidate)
{
    game_needs(game,
               cJSON_IsObject(candidate) && json_get(candidate, "texture") &&
                   !stray_key(candidate, KEYS("texture", "when")),
               "Invalid texture slot candidate");
    const cJSON *texture = game_at(game, candidate, "texture");
    const char *name = NULL;
    if (!cJSON_IsNull(texture)) {
        uint32_t index = game_u32(game, texture);
        game_at(game, game->root, "textures");
        game_at(game, candidate, "texture");
        if (game_needs(game, index < game->textures.count, "Missing texture reference"))
            name = str_at(game, game->textures.items[index], "original_name");
    }
    game_condition(game, candidate, "when");
    return name;
}

static void read_slot(struct game *game, const cJSON *slot, uint32_t index)
{
    game_needs(game, cJSON_IsObject(slot) && game_size(slot) == 2, "Invalid texture slot");
    game_needs(game, names_add(&game->slot_ids, id_at(game, slot, "id"), index),
               "Duplicate texture slot");
    const cJSON *candidates = game_at(game, slot, "candidates");
    game_checks_array(game, candidates, 1, game->limits.candidates,
                      "Invalid texture slot candidates");
    game->candidate_count += game_size(candidates);
    struct names originals = {.arena = game->arena};
    uint32_t count = 0;
    GAME_FOR_EACH (candidate, candidates) {
        const char *name = read_slot_candidate(game, candidate);
        count += name && names_add(&originals, name, 0);
    }
    game_needs(game, count == 1, "Texture slot candidates must replace one original texture");
}

void game_read_texture_list(struct game *game, const cJSON *list, const char *message)
{
    struct names seen = {.arena = game->arena};
    GAME_FOR_EACH (entry, list) {
        const char *key;
        if (cJSON_IsObject(entry)) {
            game_needs(game, game->minor >= 2 && game_size(entry) == 1, message);
            key = id_at(game, entry, "slot");
            game_needs(game, names_find(&game->slot_ids, key) != NONE, message);
        } else {
            uint32_t index = game_u32(game, entry);
            game_needs(game, json_get(game->root, "textures"), KEY_NOT_FOUND);
            game_needs(game, index < game->textures.count, message);
            key = format_string(game->arena, "#%u", index);
        }
        game_needs(game, names_add(&seen, key, 0), message);
    }
}

static void read_keep_overrides(struct game *game, const cJSON *list, struct game_list materials)
{
    struct names seen = {.arena = game->arena};
    game_checks_array(game, list, 1, MOST_KEEP_OVERRIDES, "Invalid keep material overrides");
    GAME_FOR_EACH (override, list) {
        uint32_t slot = u32_at(game, override, "material_slot");
        if (!game_needs(game, slot < materials.count,
                        "Keep material reference outside donor table"))
            return;
        game_needs(game,
                   game->skips || (names_add(&seen, format_string(game->arena, "%u", slot), 0) &&
                                   cJSON_Compare(game_at(game, override, "material_name"),
                                                 materials.items[slot], true)),
                   "Keep material identity differs from target");
        const cJSON *textures = game_at(game, override, "textures");
        game_needs_array(game, textures, 1, game->limits.bindings,
                         "Invalid keep material textures");
        game_read_texture_list(game, textures, "Invalid keep material texture reference");
    }
}

/* True if the rule has keep overrides. */
static bool read_rule(struct game *game, const cJSON *rule, uint32_t component)
{
    bool has_overrides = false;
    game_needs(game, u32_at(game, rule, "target") == component, "Invalid component rule target");
    const cJSON *candidates = game_at(game, rule, "candidates");
    game_checks_array(game, candidates, 1, game->limits.candidates, "Invalid candidates");
    game->candidate_count += game_size(candidates);
    GAME_FOR_EACH (candidate, candidates) {
        if (read_verb(game, candidate)) {
            has_overrides = true;
            read_keep_overrides(game, game_at(game, candidate, "material_overrides"),
                                game->components[component].materials);
        }
        game_condition(game, candidate, "when");
    }
    return has_overrides;
}

void game_read_options(struct game *game)
{
    const cJSON *list = game_at(game, game->root, "option_groups");
    game_checks_array(game, list, game->minor < 3, MOST_GROUPS, "Invalid option groups");
    game->options.groups = NEW(game->arena, struct bem_group, game_size(list));
    GAME_FOR_EACH (group, list)
        read_group(game, group);

    list = game_optional(game, game->root, "selection_constraints");
    game_needs(game, !list || cJSON_IsArray(list), "Invalid constraints");
    game->options.constraints = read_operands(game, list, 0);

    list = game_optional(game, game->root, "texture_slots");
    if (list)
        game_checks_array(game, list, 0, MOST_SLOTS, "Invalid texture slots");
    game->slots = game_list_of(game, list);
    for (uint32_t s = 0; s < game->slots.count; s++)
        read_slot(game, game->slots.items[s], s);
    game_checks(game, !game->slots.count || game_declares(game, CAP_TEXTURE_SLOTS),
                "Texture slot capability mismatch");

    list = game_at(game, game->root, "component_rules");
    game_needs_array(game, list, game->component_count, game->component_count,
                     "Incomplete component rules");
    uint32_t component = 0;
    bool has_overrides = false;
    GAME_FOR_EACH (rule, list)
        has_overrides |= read_rule(game, rule, component++);
    game_checks(game, !has_overrides || game_declares(game, CAP_KEEP_TEXTURES),
                "Keep material override capability mismatch");
}
