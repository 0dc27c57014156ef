/* Choosing the selections (spec/bem-motion.md 8.2). The least cover is as hard to find as the least
 * colouring of a graph, so this fills one selection after another, and then drops the needless. */
#include "scene/package/cover.h"

struct coverer {
    struct cover *cover;
    struct arena *arena; /* of the cover */
    struct bem_space space;
    struct sights sights;
    uint32_t *times_seen; /* for each sight */
};

/* Whether a slider that stands at an end, by default or not, takes back some of what `end` does. */
static bool is_opposed(const struct coverer *coverer, uint32_t end, const uint32_t *ticks)
{
    const struct sights *sights = &coverer->sights;
    for (uint32_t other = 0; other < sights->end_count; other++) {
        if (other / 2 != end / 2 && sights->opposed[end * sights->end_count + other] &&
            ticks[other / 2] == tick_of_end(coverer->space.package, other))
            return true;
    }
    return false;
}

static bool shows(struct coverer *coverer, const struct covering_selection *selection,
                  struct sight sight)
{
    if (!diagram_holds(&coverer->space.diagram, sight.when, selection->choices))
        return false;
    return sight.end == NONE ||
           (selection->ticks[sight.end / 2] == tick_of_end(coverer->space.package, sight.end) &&
            !is_opposed(coverer, sight.end, selection->ticks));
}

/* The ticks start as NONE, which means that no sight has asked for one yet. */
static bool can_take(const struct coverer *coverer, uint32_t end, const uint32_t *ticks)
{
    if (end == NONE)
        return true;
    uint32_t tick = ticks[end / 2];
    return (tick == NONE || tick == tick_of_end(coverer->space.package, end)) &&
           !is_opposed(coverer, end, ticks);
}

/* Takes in each unseen sight that agrees with those before it. */
static void fill(struct coverer *coverer, struct covering_selection *selection)
{
    const struct bem_package *package = coverer->space.package;
    node_id options = ALWAYS;
    for (uint32_t p = 0; p < package->parameter_count; p++)
        selection->ticks[p] = NONE;
    for (size_t i = 0; i < coverer->sights.list.count; i++) {
        struct sight sight = coverer->sights.list.items[i];
        if (coverer->times_seen[i] || !can_take(coverer, sight.end, selection->ticks))
            continue;
        node_id both = diagram_and(&coverer->space.diagram, options, sight.when);
        if (!find_legal(&coverer->space, both, selection->choices))
            continue;
        options = both;
        if (sight.end != NONE)
            selection->ticks[sight.end / 2] = tick_of_end(package, sight.end);
    }
    for (uint32_t p = 0; p < package->parameter_count; p++) {
        const struct bem_parameter *parameter = &package->parameters[p];
        uint32_t end = 2 * p + (parameter->default_tick == parameter->max);
        bool hides = parameter->default_tick == tick_of_end(package, end) &&
                     is_opposed(coverer, end, selection->ticks);
        if (selection->ticks[p] == NONE)
            selection->ticks[p] = hides ? parameter->neutral : parameter->default_tick;
    }
}

/* It starts as the default one. */
static struct covering_selection *add_selection(struct coverer *coverer)
{
    const struct bem_package *package = coverer->space.package;
    uint32_t *choices = NEW(coverer->arena, uint32_t, package->group_count);
    uint32_t *ticks = NEW(coverer->arena, uint32_t, package->parameter_count);
    struct covering_selection *added = LIST_ADD(coverer->arena, coverer->cover->selections);
    if (coverer->arena->job->failed)
        return NULL;
    memcpy(choices, coverer->space.defaults, package->group_count * sizeof *choices);
    for (uint32_t p = 0; p < package->parameter_count; p++)
        ticks[p] = package->parameters[p].default_tick;
    *added = (struct covering_selection){choices, ticks};
    return added;
}

/* Adds `change` for each sight that the selection shows. True if every sight has been seen. */
static bool count_sights(struct coverer *coverer, const struct covering_selection *selection,
                         int change)
{
    bool is_all_seen = true;
    for (size_t i = 0; i < coverer->sights.list.count; i++) {
        if (shows(coverer, selection, coverer->sights.list.items[i]))
            coverer->times_seen[i] += (uint32_t)change;
        is_all_seen &= coverer->times_seen[i] > 0;
    }
    return is_all_seen;
}

static void drop_needless(struct coverer *coverer)
{
    struct cover *cover = coverer->cover;
    size_t kept = 1;
    for (size_t i = 1; i < cover->selections.count; i++) {
        struct covering_selection selection = cover->selections.items[i];
        if (!count_sights(coverer, &selection, -1)) {
            count_sights(coverer, &selection, 1);
            cover->selections.items[kept++] = selection;
        }
    }
    cover->selections.count = kept;
}

static void choose_selections(struct coverer *coverer)
{
    struct job *job = coverer->arena->job;
    struct covering_selection *selection = add_selection(coverer);
    while (!job->failed && !count_sights(coverer, selection, 1)) {
        if (coverer->cover->selections.count == MOST_COVERING_SELECTIONS) {
            job_over_limit(job,
                           "showing every mesh, draw and slider end takes over %d selections; "
                           "name one with --options",
                           MOST_COVERING_SELECTIONS);
        } else if ((selection = add_selection(coverer))) {
            fill(coverer, selection);
        }
    }
    if (!job->failed)
        drop_needless(coverer);
}

bool cover_package(struct cover *cover, struct arena *arena, struct bem_package *package,
                   uint32_t resource)
{
    struct arena scratch = {.job = arena->job};
    struct coverer coverer = {.cover = cover, .arena = arena};
    *cover = (struct cover){0};
    if (bem_space_open(&coverer.space, &scratch, package, NULL) &&
        find_sights(&coverer.sights, &coverer.space, package, resource))
        coverer.times_seen = NEW(&scratch, uint32_t, coverer.sights.list.count);
    if (coverer.times_seen)
        choose_selections(&coverer);
    arena_clear(&scratch);
    return !arena->job->failed;
}
