/* Building sets: Bryant's "apply" (1986), with any number of choices at a level. */
#include "bem/proof/diagram.h"

#include "core/names.h"

/* What an operation costs besides a step for each choice. It keeps memory in step with work. */
enum { STEPS_PER_OPERATION = 16 };

enum operation { AND, OR, AND_NOT };

struct diagram_memo {
    enum operation operation;
    node_id a, b, result;
};

bool diagram_start(struct diagram *diagram, struct arena *arena, const uint32_t *arity,
                   uint32_t level_count)
{
    *diagram = (struct diagram){.arena = arena, .arity = arity, .level_count = level_count};
    for (node_id terminal = NEVER; terminal <= ALWAYS; terminal++) {
        struct diagram_node *node = LIST_ADD(arena, diagram->nodes);
        if (!node)
            return false;
        node->level = level_count;
    }
    return true;
}

uint64_t diagram_work_left(const struct diagram *diagram)
{
    /* Numbers of nodes and of children, each below the work done, must fit 32 bits. */
    uint64_t limit = MIN(diagram->arena->job->options.limits[MODREF_LIMIT_PROOF_WORK], INT32_MAX);
    return limit - MIN(diagram->work, limit);
}

void diagram_give_up(const struct diagram *diagram)
{
    struct job *job = diagram->arena->job;
    job_over_limit(
        job, "the option proof needs more than the limit of %" PRIu64 " steps (--max-proof-work)",
        job->options.limits[MODREF_LIMIT_PROOF_WORK]);
}

static bool work_on_level(struct diagram *diagram, uint32_t level)
{
    uint64_t steps = (uint64_t)diagram->arity[level] + STEPS_PER_OPERATION;
    if (steps > diagram_work_left(diagram))
        diagram_give_up(diagram);
    diagram->work += steps;
    return !diagram->arena->job->failed;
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
    if (diagram->arena->job->failed)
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

node_id diagram_choice(struct diagram *diagram, uint32_t level, uint32_t choice)
{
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
    if (known)
        return diagram->memos.items[known - 1].result;

    uint32_t level = MIN(diagram->nodes.items[a].level, diagram->nodes.items[b].level);
    if (!work_on_level(diagram, level))
        return NEVER;
    for (uint32_t choice = 0; choice < diagram->arity[level]; choice++) {
        push_child(diagram, apply(diagram, operation, diagram_child(diagram, a, level, choice),
                                  diagram_child(diagram, b, level, choice)));
    }
    key.memo.result = pop_node(diagram, level);
    struct diagram_memo *memo = LIST_ADD(diagram->arena, diagram->memos);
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

bool diagram_holds(const struct diagram *diagram, node_id set, const uint32_t *choices)
{
    while (set > ALWAYS) {
        uint32_t level = diagram->nodes.items[set].level;
        set = diagram_child(diagram, set, level, choices[level]);
    }
    return set == ALWAYS;
}

void diagram_example(const struct diagram *diagram, node_id set, uint32_t *choices)
{
    while (set > ALWAYS) {
        uint32_t level = diagram->nodes.items[set].level;
        for (uint32_t other = 0; diagram_child(diagram, set, level, choices[level]) == NEVER;
             other++)
            choices[level] = other;
        set = diagram_child(diagram, set, level, choices[level]);
    }
}
