#include "bem/proof/space.h"

/* bem.md 6.9: a choice is its group's effective value when it is saved and the group is
 * available. */
static node_id when_effective(struct bem_space *space, uint32_t group, uint32_t choice)
{
    if (space->pinned)
        return space->pinned[group] == choice ? space->available[group] : NEVER;
    node_id set = space->effective[group][choice];
    if (set == NONE)
        set = diagram_and(&space->diagram, space->available[group],
                          diagram_choice(&space->diagram, group, choice));
    if (diagram_is_sound(&space->diagram))
        space->effective[group][choice] = set;
    return set;
}

/* bem.md 6.4: `eq` holds if its choice is effective; `all`, `any` and `not` combine conditions. */
node_id bem_when(struct bem_space *space, const struct bem_condition *condition)
{
    struct diagram *diagram = &space->diagram;
    if (!diagram_spend(diagram, 1))
        return NEVER;
    if (condition->kind == WHEN_EQ)
        return when_effective(space, condition->group, condition->choice);
    if (condition->kind == WHEN_NOT)
        return diagram_and_not(diagram, ALWAYS, bem_when(space, condition->operands));
    node_id set = condition->kind == WHEN_TRUE || condition->kind == WHEN_ALL ? ALWAYS : NEVER;
    for (uint32_t i = 0; i < condition->operand_count; i++) {
        node_id operand = bem_when(space, &condition->operands[i]);
        set = condition->kind == WHEN_ALL ? diagram_and(diagram, set, operand)
                                          : diagram_or(diagram, set, operand);
    }
    return set;
}

bool bem_space_lay_out(struct bem_space *space, struct arena *arena,
                       const struct bem_package *package, const uint32_t *order)
{
    uint32_t count = package->group_count;
    uint32_t *arity = NEW(arena, uint32_t, count), *declared = NEW(arena, uint32_t, count);
    *space = (struct bem_space){.package = package};
    space->defaults = NEW(arena, uint32_t, count);
    space->available = NEW(arena, node_id, count);
    space->effective = NEW(arena, node_id *, count);
    for (uint32_t g = 0; g < count && !arena->job->failed; g++) {
        declared[g] = g;
        arity[g] = package->groups[g].choice_count;
        space->defaults[g] = package->groups[g].default_choice;
        space->effective[g] = NEW(arena, node_id, arity[g]);
        for (uint32_t choice = 0; space->effective[g] && choice < arity[g]; choice++)
            space->effective[g][choice] = NONE;
    }
    return diagram_start(&space->diagram, arena, arity, order ? order : declared, count);
}

static void add_constraint(struct bem_space *space, const struct bem_condition *condition)
{
    if (condition->kind == WHEN_ALL) {
        for (uint32_t i = 0; i < condition->operand_count; i++)
            add_constraint(space, &condition->operands[i]);
        return;
    }
    node_id set = bem_when(space, condition);
    node_id *added = set == ALWAYS ? NULL : LIST_ADD(space->diagram.arena, space->constraints);
    if (added)
        *added = set;
}

/* bem.md 6.9: groups are taken in order, and a combination is legal if every constraint holds. */
void bem_space_constrain(struct bem_space *space)
{
    for (uint32_t g = 0; g < space->package->group_count; g++) {
        if (space->pinned)
            space->defaults[g] = space->pinned[g];
        space->available[g] = bem_when(space, &space->package->groups[g].available_when);
    }
    add_constraint(space, &space->package->constraints);
}

bool bem_space_open(struct bem_space *space, struct arena *arena, const struct bem_package *package,
                    const uint32_t *pinned)
{
    if (!bem_space_lay_out(space, arena, package, pinned ? NULL : bem_order_groups(arena, package)))
        return false;
    space->pinned = pinned;
    bem_space_constrain(space);
    return !arena->job->failed;
}

struct reaching {
    struct bem_space *space;
    struct bem_reach *reach;
    node_id *slots;
};

static void widen(struct bem_space *space, node_id *set, node_id more)
{
    *set = diagram_or(&space->diagram, *set, more);
}

static void reach_textures(const struct reaching *state, const struct bem_texture_list *list,
                           node_id when)
{
    for (uint32_t i = 0; i < list->count; i++) {
        struct bem_texture_entry entry = list->entries[i];
        if (entry.index != NONE)
            widen(state->space,
                  &(entry.is_slot ? state->slots : state->reach->textures)[entry.index], when);
    }
}

static void reach_through_rule(const struct reaching *state, const struct bem_rule *rule,
                               node_id used)
{
    struct bem_space *space = state->space;
    for (uint32_t i = 0; i < rule->candidate_count; i++) {
        const struct bem_candidate *candidate = &rule->candidates[i];
        node_id when = diagram_and(&space->diagram, used, bem_when(space, &candidate->when));
        if (candidate->mesh != NONE)
            widen(space, &state->reach->meshes[candidate->mesh], when);
        if (candidate->texture != NONE)
            widen(space, &state->reach->textures[candidate->texture], when);
        for (uint32_t k = 0; k < candidate->override_count; k++)
            reach_textures(state, &candidate->overrides[k].textures, when);
    }
}

/* bem.md 6.9 and 11.2: a mesh is in use when a true replace names it, and a texture when a true
 * draw of such a mesh or a true keep lists it, directly or through a slot. */
bool bem_find_reach(struct bem_reach *reach, struct bem_space *space, const bool *components)
{
    const struct bem_package *package = space->package;
    struct arena *arena = space->diagram.arena;
    struct reaching state = {space, reach, NEW(arena, node_id, package->slot_count)};
    reach->meshes = NEW(arena, node_id, package->mesh_count);
    reach->textures = NEW(arena, node_id, package->texture_count);
    if (arena->job->failed)
        return false;
    for (uint32_t c = 0; c < package->target.component_count; c++)
        reach_through_rule(&state, &package->rules[c],
                           !components || components[c] ? ALWAYS : NEVER);
    for (uint32_t m = 0; m < package->mesh_count; m++) {
        const struct bem_mesh *mesh = &package->meshes[m];
        for (uint32_t d = 0; d < mesh->draw_count; d++) {
            const struct bem_draw *draw = &mesh->draws[d];
            reach_textures(
                &state, &draw->textures,
                diagram_and(&space->diagram, reach->meshes[m], bem_when(space, &draw->when)));
        }
    }
    for (uint32_t s = 0; s < package->slot_count; s++)
        reach_through_rule(&state, &package->slots[s].rule, state.slots[s]);
    return diagram_is_sound(&space->diagram);
}
