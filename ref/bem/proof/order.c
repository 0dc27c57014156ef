/* bem_order_groups of space.h. The order changes no result, only the work.
 *
 * Two groups are *linked* if a condition names them together. Cut the order anywhere: the diagram
 * must there remember each group above the cut that is linked to one below, and each about doubles
 * its width. So the order is built from the last level up, always with the group that leaves the
 * fewest to remember. */
#include "bem/proof/space.h"

/* Orders are tried from so many last groups. One of at most this many nodes is good enough. */
enum { MOST_TRIES = 64, SMALL_ESTIMATE = 1024 };

enum { WORDS = BEM_MOST_GROUPS_READ / 64 };

struct group_set {
    uint64_t words[WORDS];
};

struct graph {
    uint32_t count;
    struct group_set *links; /* for each group */
    uint32_t *texture_users; /* for each texture, then each slot: 1 + a group that binds it, or 0 */
};

static void insert(struct group_set *set, uint32_t group)
{
    set->words[group / 64] |= (uint64_t)1 << group % 64;
}

static bool has(const struct group_set *set, uint32_t group)
{
    return set->words[group / 64] >> group % 64 & 1;
}

/* Either may be NONE. Gives the one that stands for both. */
static uint32_t link_groups(struct graph *graph, uint32_t a, uint32_t b)
{
    if (a != NONE && b != NONE) {
        insert(&graph->links[a], b);
        insert(&graph->links[b], a);
    }
    return b == NONE ? a : b;
}

/* Links each operand to the next, and gives a group that the condition names, or NONE. */
static uint32_t link_condition(struct graph *graph, const struct bem_condition *condition)
{
    uint32_t last = condition->kind == WHEN_EQ ? condition->group : NONE;
    for (uint32_t i = 0; i < condition->operand_count; i++)
        last = link_groups(graph, last, link_condition(graph, &condition->operands[i]));
    return last;
}

static void link_constraints(struct graph *graph, const struct bem_condition *condition)
{
    if (condition->kind != WHEN_ALL)
        link_condition(graph, condition);
    for (uint32_t i = 0; condition->kind == WHEN_ALL && i < condition->operand_count; i++)
        link_constraints(graph, &condition->operands[i]);
}

/* A budget counts a texture once, whichever of its users binds it. */
static void link_user(struct graph *graph, uint32_t item, uint32_t group)
{
    uint32_t *user = &graph->texture_users[item];
    *user = link_groups(graph, *user - 1, group) + 1;
}

static void link_rule(struct graph *graph, const struct bem_rule *rule, uint32_t last)
{
    for (uint32_t i = 0; i < rule->candidate_count; i++) {
        last = link_groups(graph, last, link_condition(graph, &rule->candidates[i].when));
        if (rule->candidates[i].texture != NONE)
            link_user(graph, rule->candidates[i].texture, last);
    }
}

static void link_draw(struct graph *graph, const struct bem_package *package,
                      const struct bem_draw *draw)
{
    uint32_t group = link_condition(graph, &draw->when);
    for (uint32_t i = 0; i < draw->textures.count; i++) {
        struct bem_texture_entry entry = draw->textures.entries[i];
        if (entry.index != NONE)
            link_user(graph, entry.index + (entry.is_slot ? package->texture_count : 0), group);
    }
}

static void link_package(struct graph *graph, const struct bem_package *package)
{
    for (uint32_t g = 0; g < graph->count; g++)
        link_groups(graph, link_condition(graph, &package->groups[g].available_when), g);
    link_constraints(graph, &package->constraints);
    for (uint32_t c = 0; c < package->target.component_count; c++)
        link_rule(graph, &package->rules[c], NONE);
    for (uint32_t m = 0; m < package->mesh_count; m++) {
        for (uint32_t d = 0; d < package->meshes[m].draw_count; d++)
            link_draw(graph, package, &package->meshes[m].draws[d]);
    }
    for (uint32_t s = 0; s < package->slot_count; s++)
        link_rule(graph, &package->slots[s].rule,
                  graph->texture_users[package->texture_count + s] - 1);
}

/* The last levels of an order. */
struct tail {
    struct group_set placed, linked;
    uint64_t estimate; /* of the nodes in them */
};

static uint32_t remembered_above(const struct graph *graph, const struct tail *tail, uint32_t group)
{
    struct group_set placed = tail->placed;
    insert(&placed, group);
    uint32_t count = 0;
    for (uint32_t w = 0; w * 64 < graph->count; w++) {
        uint64_t linked = tail->linked.words[w] | graph->links[group].words[w];
        count += (uint32_t)__builtin_popcountll(linked & ~placed.words[w]);
    }
    return count;
}

static void place(const struct graph *graph, struct tail *tail, uint32_t group)
{
    tail->estimate += (uint64_t)1 << MIN(remembered_above(graph, tail, group), 48);
    insert(&tail->placed, group);
    for (uint32_t w = 0; w < WORDS; w++)
        tail->linked.words[w] |= graph->links[group].words[w];
}

/* Among equals, one that is linked to the tail, and then the last as declared. */
static uint32_t best_next(const struct graph *graph, const struct tail *tail)
{
    uint32_t best = NONE, least = UINT32_MAX;
    for (uint32_t g = graph->count; g-- > 0;) {
        if (has(&tail->placed, g))
            continue;
        uint32_t cost = 2 * remembered_above(graph, tail, g) + !has(&tail->linked, g);
        best = cost < least ? g : best;
        least = MIN(cost, least);
    }
    return best;
}

static uint64_t order_ending_with(const struct graph *graph, uint32_t last, uint32_t *order)
{
    struct tail tail = {0};
    for (uint32_t level = graph->count; level-- > 0;) {
        order[level] = level + 1 == graph->count ? last : best_next(graph, &tail);
        place(graph, &tail, order[level]);
    }
    return tail.estimate;
}

const uint32_t *bem_order_groups(struct arena *arena, const struct bem_package *package)
{
    uint32_t count = package->group_count;
    struct graph graph = {count, NEW(arena, struct group_set, count), NULL};
    graph.texture_users =
        NEW(arena, uint32_t, (uint64_t)package->texture_count + package->slot_count);
    uint32_t *order = NEW(arena, uint32_t, count);
    if (arena->job->failed)
        return NULL;
    link_package(&graph, package);

    struct tail declared = {0};
    for (uint32_t g = count; g-- > 0;)
        place(&graph, &declared, g);
    uint64_t least = declared.estimate;
    uint32_t best = NONE;
    for (uint32_t last = 0; last < MIN(count, MOST_TRIES) && least > SMALL_ESTIMATE; last++) {
        uint64_t estimate = order_ending_with(&graph, last, order);
        best = estimate < least ? last : best;
        least = MIN(estimate, least);
    }
    if (best == NONE)
        return NULL;
    order_ending_with(&graph, best, order);
    return order;
}
