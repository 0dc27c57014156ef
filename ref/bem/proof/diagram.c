/* Building sets: Bryant's "apply" (1986), with any number of choices at a level. */
#include "bem/proof/diagram.h"

#include "core/names.h"

/* The prices of what is stored keep memory in step with work: under 4 bytes for a step. */
enum { STEPS_PER_OPERATION = 32, STEPS_PER_LOOK_UP = 4, STEPS_PER_STORED_CHILD = 2 };

/* The spare work is this part of the limit on work, and in steps at most this part of that on
 * memory. */
enum { SPARE_PART_OF_WORK = 4, SPARE_PART_OF_MEMORY = 16 };

enum operation { AND, OR, AND_NOT };

struct diagram_memo {
    enum operation operation;
    node_id a, b, result;
};

bool diagram_start(struct diagram *diagram, struct arena *arena, const uint32_t *arity,
                   const uint32_t *order, uint32_t group_count)
{
    const uint64_t *limits = arena->job->options.limits;
    /* Numbers of nodes and of children, each below the work done, must fit 32 bits. */
    uint64_t limit = MIN(limits[MODREF_LIMIT_PROOF_WORK], INT32_MAX);
    *diagram =
        (struct diagram){.arena = arena,
                         .level_count = group_count,
                         .effort.left = limit,
                         .spare_work = MIN(limit / SPARE_PART_OF_WORK,
                                           limits[MODREF_LIMIT_MEMORY] / SPARE_PART_OF_MEMORY)};
    diagram->arity = NEW(arena, uint32_t, group_count);
    diagram->group_at = NEW(arena, uint32_t, group_count);
    diagram->level_of = NEW(arena, uint32_t, group_count);
    for (uint32_t level = 0; level < group_count && !arena->job->failed; level++) {
        diagram->arity[level] = arity[order[level]];
        diagram->group_at[level] = order[level];
        diagram->level_of[order[level]] = level;
    }
    for (node_id terminal = NEVER; terminal <= ALWAYS; terminal++) {
        struct diagram_node *node = LIST_ADD(arena, diagram->nodes);
        if (node)
            node->level = group_count;
    }
    return !arena->job->failed;
}

void diagram_give_up(const struct diagram *diagram)
{
    struct job *job = diagram->arena->job;
    job_over_limit(
        job, "the option proof needs more than the limit of %" PRIu64 " steps (--max-proof-work)",
        job->options.limits[MODREF_LIMIT_PROOF_WORK]);
}

bool diagram_is_sound(const struct diagram *diagram)
{
    return !diagram->effort.ran_out && !diagram->arena->job->failed;
}

bool diagram_spend(struct diagram *diagram, uint64_t steps)
{
    struct effort *effort = &diagram->effort;
    if (steps > effort->left) {
        effort->ran_out = true;
        if (!effort->is_optional)
            diagram_give_up(diagram);
    }
    effort->left -= MIN(steps, effort->left);
    return diagram_is_sound(diagram);
}

struct effort diagram_begin_optional(struct diagram *diagram)
{
    struct effort before = diagram->effort;
    diagram->effort = (struct effort){diagram->spare_work / 2, true, before.ran_out};
    diagram->spare_work -= diagram->effort.left;
    return before;
}

bool diagram_end_optional(struct diagram *diagram, struct effort before)
{
    bool finished = diagram_is_sound(diagram);
    diagram->spare_work += diagram->effort.left;
    diagram->effort = before;
    diagram->pending.count = 0;
    return finished;
}

static bool work_on_level(struct diagram *diagram, uint32_t level)
{
    return diagram_spend(diagram, (uint64_t)diagram->arity[level] + STEPS_PER_OPERATION);
}

node_id diagram_child(const struct diagram *diagram, node_id set, uint32_t level, uint32_t choice)
{
    struct diagram_node node = diagram->nodes.items[set];
    return node.level == level ? diagram->children.items[node.first_child + choice] : set;
}

static void push_child(struct diagram *diagram, node_id child)
{
    node_id *entry = LIST_ADD(diagram->arena, diagram->pending);
    if (entry)
        *entry = child;
}

struct node_key {
    const struct diagram *diagram;
    uint32_t level;
    const node_id *children;
};

static bool is_node(const void *wanted, node_id id)
{
    const struct node_key *key = wanted;
    const struct diagram *diagram = key->diagram;
    struct diagram_node node = diagram->nodes.items[id];
    return node.level == key->level &&
           memcmp(diagram->children.items + node.first_child, key->children,
                  diagram->arity[node.level] * sizeof(node_id)) == 0;
}

static node_id add_node(struct diagram *diagram, const struct node_key *key, uint64_t hash)
{
    struct diagram_node added = {key->level, (uint32_t)diagram->children.count};
    diagram_spend(diagram, (uint64_t)diagram->arity[key->level] * STEPS_PER_STORED_CHILD);
    for (uint32_t choice = 0; choice < diagram->arity[key->level]; choice++) {
        node_id *child = LIST_ADD(diagram->arena, diagram->children);
        if (!child)
            return NEVER;
        *child = key->children[choice];
    }
    node_id id = (node_id)diagram->nodes.count;
    struct diagram_node *node = LIST_ADD(diagram->arena, diagram->nodes);
    if (!node)
        return NEVER;
    *node = added;
    id_table_add(&diagram->node_table, diagram->arena, hash, id);
    return id;
}

/* The one node with the children that were pushed last. */
static node_id pop_node(struct diagram *diagram, uint32_t level)
{
    if (!diagram_is_sound(diagram))
        return NEVER;
    diagram->pending.count -= diagram->arity[level];
    struct node_key key = {diagram, level, diagram->pending.items + diagram->pending.count};
    uint64_t hash = level;
    bool all_alike = true;
    for (uint32_t choice = 0; choice < diagram->arity[level]; choice++) {
        hash = hash_step(hash, key.children[choice]);
        all_alike &= key.children[choice] == key.children[0];
    }
    if (all_alike)
        return key.children[0];
    node_id known = id_table_find(&diagram->node_table, hash, is_node, &key);
    return known ? known : add_node(diagram, &key, hash);
}

node_id diagram_choice(struct diagram *diagram, uint32_t group, uint32_t choice)
{
    uint32_t level = diagram->level_of[group];
    if (!work_on_level(diagram, level))
        return NEVER;
    for (uint32_t other = 0; other < diagram->arity[level]; other++)
        push_child(diagram, other == choice ? ALWAYS : NEVER);
    return pop_node(diagram, level);
}

/* The result if it needs no look inside the operands, or NONE. In AND and OR, a <= b. */
static node_id shortcut(enum operation operation, node_id a, node_id b)
{
    if (operation == AND)
        return a == NEVER ? NEVER : a == ALWAYS || a == b ? b : NONE;
    if (operation == OR)
        return a == ALWAYS ? ALWAYS : a == NEVER || a == b ? b : NONE;
    return a == NEVER || b == ALWAYS || a == b ? NEVER : b == NEVER ? a : NONE;
}

struct memo_key {
    const struct diagram *diagram;
    struct diagram_memo memo;
};

static bool is_memo(const void *wanted, uint32_t id)
{
    const struct memo_key *key = wanted;
    return memcmp(&key->diagram->memos.items[id - 1], &key->memo,
                  offsetof(struct diagram_memo, result)) == 0;
}

static node_id apply(struct diagram *diagram, enum operation operation, node_id a, node_id b)
{
    if (operation != AND_NOT && a > b)
        return apply(diagram, operation, b, a);
    node_id result = shortcut(operation, a, b);
    if (result != NONE)
        return result;

    struct memo_key key = {diagram, {operation, a, b, NEVER}};
    uint64_t hash = hash_step(hash_step(hash_step(0, operation), a), b);
    uint32_t known = id_table_find(&diagram->memo_table, hash, is_memo, &key);
    if (known) {
        diagram_spend(diagram, STEPS_PER_LOOK_UP);
        return diagram->memos.items[known - 1].result;
    }

    uint32_t level = MIN(diagram->nodes.items[a].level, diagram->nodes.items[b].level);
    if (!work_on_level(diagram, level))
        return NEVER;
    for (uint32_t choice = 0; choice < diagram->arity[level]; choice++) {
        push_child(diagram, apply(diagram, operation, diagram_child(diagram, a, level, choice),
                                  diagram_child(diagram, b, level, choice)));
    }
    key.memo.result = pop_node(diagram, level);
    struct diagram_memo *memo =
        diagram_is_sound(diagram) ? LIST_ADD(diagram->arena, diagram->memos) : NULL;
    if (memo) {
        *memo = key.memo;
        id_table_add(&diagram->memo_table, diagram->arena, hash, (uint32_t)diagram->memos.count);
    }
    return key.memo.result;
}

node_id diagram_and(struct diagram *diagram, node_id a, node_id b)
{
    return apply(diagram, AND, a, b);
}

node_id diagram_or(struct diagram *diagram, node_id a, node_id b)
{
    return apply(diagram, OR, a, b);
}

node_id diagram_and_not(struct diagram *diagram, node_id a, node_id b)
{
    return apply(diagram, AND_NOT, a, b);
}

bool diagram_holds(struct diagram *diagram, node_id set, const uint32_t *choices)
{
    uint64_t steps = 1;
    for (; set > ALWAYS; steps++) {
        uint32_t level = diagram->nodes.items[set].level;
        set = diagram_child(diagram, set, level, choices[diagram->group_at[level]]);
    }
    diagram_spend(diagram, steps);
    return set == ALWAYS;
}

void diagram_example(const struct diagram *diagram, node_id set, uint32_t *choices)
{
    while (set > ALWAYS) {
        uint32_t level = diagram->nodes.items[set].level;
        uint32_t *choice = &choices[diagram->group_at[level]];
        for (uint32_t other = 0; diagram_child(diagram, set, level, *choice) == NEVER; other++)
            *choice = other;
        set = diagram_child(diagram, set, level, *choice);
    }
}
