/* Searching the legal combinations without building their set, which can be vast where the answer
 * hangs on a few constraints. A search ignores the constraints. If what it finds breaks some, it is
 * run again within those, until what it finds is legal or nothing is left. */
#include "bem/proof/space.h"

/* From the last level to the first, so that each step leaves the nodes below it as they are. */
void bem_narrow(struct bem_space *space, node_id *set, const node_id *others, size_t count)
{
    struct diagram *diagram = &space->diagram;
    for (uint32_t level = diagram->level_count + 1; level-- > 0 && diagram_spend(diagram, count);) {
        for (size_t i = 0; i < count; i++) {
            if (diagram->nodes.items[others[i]].level != level)
                continue;
            node_id narrower = diagram_and(diagram, *set, others[i]);
            if (diagram_is_sound(diagram))
                *set = narrower;
        }
    }
}

/* Narrows the set by each constraint that the choices break. False if they break none. */
static bool exclude(struct bem_space *space, node_id *set, const uint32_t *choices)
{
    struct arena scratch = {.job = space->diagram.arena->job};
    LIST(node_id) broken = {0};
    for (size_t i = 0; i < space->constraints.count; i++) {
        node_id constraint = space->constraints.items[i];
        node_id *added =
            diagram_holds(&space->diagram, constraint, choices) ? NULL : LIST_ADD(&scratch, broken);
        if (added)
            *added = constraint;
    }
    bem_narrow(space, set, broken.items, broken.count);
    arena_clear(&scratch);
    return broken.count > 0;
}

const uint32_t *bem_legal_example(struct bem_space *space, node_id set)
{
    struct diagram *diagram = &space->diagram;
    uint32_t count = diagram->level_count;
    uint32_t *choices = set == NEVER ? NULL : NEW(diagram->arena, uint32_t, count);
    while (set != NEVER && diagram_spend(diagram, count)) {
        memcpy(choices, space->defaults, count * sizeof *choices);
        diagram_example(diagram, set, choices);
        if (!exclude(space, &set, choices) && diagram_is_sound(diagram))
            return choices;
    }
    arena_release(diagram->arena, choices);
    return NULL;
}

struct search {
    struct bem_space *space;
    struct term_list *sum;
    const uint32_t *preferred;
    node_id within;
    struct maximum found; /* each round lowers the bound, and the last reaches it */
};

static void search_again(struct search *search)
{
    struct diagram *diagram = &search->space->diagram;
    struct maximum round =
        diagram_maximise(diagram, search->within, search->sum, search->preferred);
    if (!round.exact)
        return;
    arena_release(diagram->arena, search->found.choices);
    search->found = round;
    search->found.exact =
        !exclude(search->space, &search->within, round.choices) && diagram_is_sound(diagram);
}

struct maximum bem_legal_maximum(struct bem_space *space, struct term_list *sum,
                                 const uint32_t *preferred, uint64_t enough)
{
    struct diagram *diagram = &space->diagram;
    struct search search = {space, sum, preferred, ALWAYS, {.value = sum_of_weights(sum)}};
    while (!search.found.exact && search.found.value > enough && diagram_is_sound(diagram))
        search_again(&search);
    struct effort before = diagram_begin_optional(diagram);
    while (!search.found.exact && diagram_is_sound(diagram))
        search_again(&search);
    diagram_end_optional(diagram, before);
    return search.found;
}
