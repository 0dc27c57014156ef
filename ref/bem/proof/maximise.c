/* diagram_maximise of diagram.h, by dynamic programming over the levels.
 *
 * After the choices of some levels, all that matters for the rest is a *state*: what is left of
 * the set searched, and of each term that those levels have begun and not yet decided. Of all the
 * ways to one state only the best is kept. Terms on unrelated groups never meet in a state, so
 * independent options cost their sum and not their product. */
#include "bem/proof/diagram.h"

#include <stdlib.h>

enum { STEPS_PER_STATE = 48, STEPS_PER_STORED_TERM = 12, STEPS_PER_DECISION = 4 };

struct way {
    uint64_t value;
    uint32_t changes;  /* choices that are not the preferred ones */
    uint32_t previous; /* the way of the level before */
    uint32_t choice;
};

struct state {
    node_id within;
    size_t first_term, term_count;
};

/* The states after one level. State i is reached by way first_way + i. */
struct frontier {
    struct arena arena;
    LIST(struct state) states;
    struct term_list open;
    struct id_table index;
    size_t first_way;
};

struct search {
    struct diagram *diagram;
    struct arena arena;
    LIST(struct way) ways;
    struct term_list beginning; /* the terms whose first level is the current one */
    struct term_list left;      /* the open terms of the state being made */
    struct frontier frontiers[2];
};

static void append(struct arena *arena, struct term_list *list, struct term term)
{
    struct term *added = LIST_ADD(arena, list->terms);
    if (added)
        *added = term;
}

void add_term(struct diagram *diagram, struct term_list *sum, node_id when, uint64_t weight)
{
    if (when != NEVER && weight && diagram_spend(diagram, STEPS_PER_STATE))
        append(diagram->arena, sum, (struct term){when, weight});
}

uint64_t sum_of_weights(const struct term_list *sum)
{
    uint64_t total = 0;
    for (size_t i = 0; i < sum->terms.count; i++)
        total += sum->terms.items[i].weight;
    return total;
}

static int compare_terms(const void *a, const void *b)
{
    node_id first = ((const struct term *)a)->when, second = ((const struct term *)b)->when;
    return (first > second) - (first < second);
}

/* Sorts the terms, and joins those of one set. */
static void normalise(struct term_list *list)
{
    struct term *terms = list->terms.items;
    if (list->terms.count < 2)
        return;
    qsort(terms, list->terms.count, sizeof *terms, compare_terms);
    size_t last = 0;
    for (size_t i = 1; i < list->terms.count; i++) {
        if (terms[i].when == terms[last].when)
            terms[last].weight += terms[i].weight;
        else
            terms[++last] = terms[i];
    }
    list->terms.count = last + 1;
}

struct state_key {
    const struct frontier *frontier;
    node_id within;
    const struct term_list *open;
};

static bool is_state(const void *wanted, uint32_t id)
{
    const struct state_key *key = wanted;
    const struct state *state = &key->frontier->states.items[id - 1];
    bool same = state->within == key->within && state->term_count == key->open->terms.count;
    for (size_t i = 0; same && i < state->term_count; i++) {
        struct term stored = key->frontier->open.terms.items[state->first_term + i];
        same = stored.when == key->open->terms.items[i].when &&
               stored.weight == key->open->terms.items[i].weight;
    }
    return same;
}

static bool is_better(const struct way *way, const struct way *other)
{
    return way->value != other->value ? way->value > other->value : way->changes < other->changes;
}

/* Offers a way to the state of `within` and search->left. */
static void arrive(struct search *search, struct frontier *frontier, node_id within, struct way way)
{
    const struct term *terms = search->left.terms.items;
    size_t count = search->left.terms.count;
    uint64_t hash = hash_step(0, within);
    for (size_t term = 0; term < count; term++)
        hash = hash_step(hash_step(hash, terms[term].when), terms[term].weight);
    struct state_key key = {frontier, within, &search->left};
    uint32_t known = id_table_find(&frontier->index, hash, is_state, &key);
    if (known) {
        struct way *best = &search->ways.items[frontier->first_way + known - 1];
        *best = is_better(&way, best) ? way : *best;
        return;
    }
    diagram_spend(search->diagram, STEPS_PER_STATE + (uint64_t)count * STEPS_PER_STORED_TERM);
    struct state *state = LIST_ADD(&frontier->arena, frontier->states);
    struct way *added = LIST_ADD(&search->arena, search->ways);
    if (!state || !added)
        return;
    *state = (struct state){within, frontier->open.terms.count, count};
    *added = way;
    for (size_t i = 0; i < count; i++)
        append(&frontier->arena, &frontier->open, terms[i]);
    id_table_add(&frontier->index, &frontier->arena, hash, (uint32_t)frontier->states.count);
}

static void decide(struct search *search, struct term term, uint32_t level, struct way *way)
{
    term.when = diagram_child(search->diagram, term.when, level, way->choice);
    if (term.when == ALWAYS)
        way->value += term.weight;
    else if (term.when != NEVER)
        append(&search->arena, &search->left, term);
}

static bool depends_on(const struct search *search, const struct frontier *from, struct state state,
                       uint32_t level)
{
    const struct diagram_node *nodes = search->diagram->nodes.items;
    bool depends = search->beginning.terms.count || nodes[state.within].level == level;
    for (size_t i = 0; i < state.term_count; i++)
        depends |= nodes[from->open.terms.items[state.first_term + i].when].level == level;
    return depends;
}

static void leave(struct search *search, uint32_t level, size_t index, uint32_t preferred)
{
    struct diagram *diagram = search->diagram;
    const struct frontier *from = &search->frontiers[level % 2];
    struct state state = from->states.items[index];
    bool matters = depends_on(search, from, state, level);
    uint32_t end = matters ? diagram->arity[level] : preferred + 1;
    uint64_t decisions = 1 + state.term_count + search->beginning.terms.count;
    for (uint32_t choice = matters ? 0 : preferred;
         choice < end && diagram_spend(diagram, decisions * STEPS_PER_DECISION); choice++) {
        node_id within = diagram_child(diagram, state.within, level, choice);
        if (within == NEVER)
            continue;
        struct way way = search->ways.items[from->first_way + index];
        way = (struct way){way.value, way.changes + (choice != preferred),
                           (uint32_t)(from->first_way + index), choice};
        search->left.terms.count = 0;
        for (size_t i = 0; i < state.term_count; i++)
            decide(search, from->open.terms.items[state.first_term + i], level, &way);
        for (size_t i = 0; i < search->beginning.terms.count; i++)
            decide(search, search->beginning.terms.items[i], level, &way);
        normalise(&search->left);
        arrive(search, &search->frontiers[(level + 1) % 2], within, way);
    }
}

static void cross_level(struct search *search, uint32_t level, const struct term_list *sum,
                        uint32_t preferred)
{
    struct frontier *to = &search->frontiers[(level + 1) % 2];
    arena_clear(&to->arena);
    *to = (struct frontier){.arena = to->arena, .first_way = search->ways.count};
    search->beginning.terms.count = 0;
    diagram_spend(search->diagram, sum->terms.count);
    for (size_t i = 0; i < sum->terms.count; i++) {
        if (search->diagram->nodes.items[sum->terms.items[i].when].level == level)
            append(&search->arena, &search->beginning, sum->terms.items[i]);
    }
    for (size_t i = 0; i < search->frontiers[level % 2].states.count; i++)
        leave(search, level, i, preferred);
}

struct maximum diagram_maximise(struct diagram *diagram, node_id within, struct term_list *sum,
                                const uint32_t *preferred)
{
    struct maximum maximum = {.value = sum_of_weights(sum),
                              .choices = NEW(diagram->arena, uint32_t, diagram->level_count)};
    struct way start = {0};
    normalise(sum);
    for (size_t i = 0; i < sum->terms.count; i++)
        start.value += sum->terms.items[i].when == ALWAYS ? sum->terms.items[i].weight : 0;

    struct arena empty = {.job = diagram->arena->job};
    struct search search = {diagram, empty, .frontiers = {{.arena = empty}, {.arena = empty}}};
    arrive(&search, &search.frontiers[0], within, start);
    for (uint32_t level = 0; level < diagram->level_count && diagram_is_sound(diagram); level++)
        cross_level(&search, level, sum, preferred[diagram->group_at[level]]);

    /* Past the last level nothing is open, so one state is left, and its way is the last. */
    maximum.exact = diagram_is_sound(diagram);
    if (maximum.exact) {
        const struct way *way = &search.ways.items[search.ways.count - 1];
        maximum.value = way->value;
        for (uint32_t level = diagram->level_count; level-- > 0;
             way = &search.ways.items[way->previous])
            maximum.choices[diagram->group_at[level]] = way->choice;
    }
    arena_clear(&search.frontiers[0].arena);
    arena_clear(&search.frontiers[1].arena);
    arena_clear(&search.arena);
    return maximum;
}
