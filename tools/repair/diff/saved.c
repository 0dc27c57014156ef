/* Whether what players have saved still works (runtime.md 2.2 and bem.md 6.10). A saved string
 * names every option and slider of the old package, by id. Every legal combination is covered. */
#include "repair/diff/package.h"

#include "bem/proof/space.h"
#include "bem/selection.h"
#include "core/json_write.h"

#define REFUSED_EFFECT                                                                             \
    "the model is not replaced until the manager resets all of that player's options"
#define SLIDER_EFFECT "all of that player's sliders go back to their defaults"
#define APPEARANCE_EFFECT "that player sees the default"

/* Each quotation of the game's message takes a pass over the new package. */
enum { MOST_QUOTED = 20 };

struct survival {
    struct job *job;
    struct side *old, *new;
    struct bem_space space; /* of the old package */
    node_id surviving;      /* the combinations whose ids all exist in the new one */
    uint32_t quoted;
};

/* Adds a saved string that fails, and the message with which the new package refuses it. */
static void add_example(struct survival *survival, cJSON *loss, modref_selector selector,
                        const char *saved)
{
    static const char *const keys[] = {[MODREF_SELECT_APPEARANCE] = "appearance",
                                       [MODREF_SELECT_OPTIONS] = "options",
                                       [MODREF_SELECT_PARAMETERS] = "parameters"};
    json_add_string(loss, "setting", keys[selector]);
    json_add_string(loss, "selection", saved);
    if (selector != MODREF_SELECT_OPTIONS || survival->quoted++ >= MOST_QUOTED)
        return;
    struct job *job = &survival->new->job;
    struct arena scratch = {.job = job};
    const char *wanted[MODREF_SELECT_PLATFORM + 1] = {[MODREF_SELECT_OPTIONS] = saved};
    forget_findings(job);
    bem_select(&(struct bem_selection){0}, &scratch, &survival->new->package, wanted);
    if (job->findings.count > 0)
        json_add_string(loss, "game_message", job->findings.items->shown.game_message);
    forget_findings(job);
    arena_clear(&scratch);
}

/* Reports the set, if a player can have saved one of its combinations. */
static void lose(struct survival *survival, node_id set, const char *effect, const char *message)
{
    const uint32_t *choices = bem_legal_example(&survival->space, set);
    const struct bem_package *old = &survival->old->package;
    if (choices)
        add_example(survival, add_loss(survival->job, effect, "%s", message),
                    old->container.minor ? MODREF_SELECT_OPTIONS : MODREF_SELECT_APPEARANCE,
                    bem_options_text(survival->old->arena, old, choices));
}

static const char *fate_of(struct arena *arena, const char *kind, const struct item *item)
{
    return format_string(arena, "the %s %s is %s%s", kind, item->name,
                         item->partner ? "now " : "gone", item->partner ? item->partner->key : "");
}

static const struct item *old_choice(const struct survival *survival, uint32_t group,
                                     uint32_t choice)
{
    const struct side *old = survival->old;
    return item_at(old, CHOICE_ITEM, item_at(old, OPTION_ITEM, group)->first_owned + choice);
}

/* An appearance that does not exist, or any in a later format, gives way to the default. */
static void check_appearances(struct survival *survival)
{
    const struct bem_group *old = survival->old->package.groups,
                           *new = survival->new->package.groups;
    bool has_appearances = survival->new->package.container.minor == 0;
    struct arena *arena = survival->old->arena;
    for (uint32_t i = 0; i < old->choice_count; i++) {
        const struct item *item = old_choice(survival, 0, i);
        bool survives = has_appearances
                            ? names_find(&new->choice_ids, old->choices[i].id) != NONE ||
                                  (item->partner &&
                                   item->partner->subject == &new->choices[new->default_choice])
                            : i == old->default_choice;
        if (!survives)
            lose(survival, diagram_choice(&survival->space.diagram, 0, i), APPEARANCE_EFFECT,
                 has_appearances
                     ? fate_of(arena, "choice", item)
                     : format_string(arena, "the appearance %s is not carried over to options",
                                     item->name));
    }
}

static const struct bem_group *find_group(const struct bem_package *package, const char *id)
{
    uint32_t index = names_find(&package->group_ids, id);
    return index == NONE ? NULL : &package->groups[index];
}

static void check_ids(struct survival *survival, uint32_t index)
{
    struct diagram *diagram = &survival->space.diagram;
    struct arena *arena = survival->old->arena;
    const struct bem_group *old = &survival->old->package.groups[index];
    const struct bem_group *new = find_group(&survival->new->package, old->id);
    if (!new) {
        lose(survival, ALWAYS, REFUSED_EFFECT,
             fate_of(arena, "option", item_at(survival->old, OPTION_ITEM, index)));
        survival->surviving = NEVER;
    }
    for (uint32_t i = 0; new &&i < old->choice_count; i++) {
        if (names_find(&new->choice_ids, old->choices[i].id) != NONE)
            continue;
        node_id saved = diagram_choice(diagram, index, i);
        lose(survival, saved, REFUSED_EFFECT,
             fate_of(arena, "choice", old_choice(survival, index, i)));
        survival->surviving = diagram_and_not(diagram, survival->surviving, saved);
    }
}

/* The old combinations in which a new choice is the saved one. A new option is at its default. */
static node_id when_saved(struct survival *survival, const struct bem_group *new, uint32_t choice)
{
    const struct bem_package *package = &survival->old->package;
    const struct bem_group *old = find_group(package, new->id);
    if (!old)
        return choice == new->default_choice ? ALWAYS : NEVER;
    uint32_t index = names_find(&old->choice_ids, new->choices[choice].id);
    return index == NONE
               ? NEVER
               : diagram_choice(&survival->space.diagram, (uint32_t)(old - package->groups), index);
}

/* From here on, bem_when takes conditions of the new package, and gives old combinations. */
static bool translate_conditions(struct survival *survival)
{
    const struct bem_package *new = &survival->new->package;
    struct bem_space *space = &survival->space;
    struct arena *arena = survival->old->arena;
    space->effective = NEW(arena, node_id *, new->group_count);
    for (uint32_t g = 0; g < new->group_count && !arena->job->failed; g++) {
        const struct bem_group *group = &new->groups[g];
        node_id available = bem_when(space, &group->available_when);
        space->effective[g] = NEW(arena, node_id, group->choice_count);
        for (uint32_t i = 0; space->effective[g] && i < group->choice_count; i++)
            space->effective[g][i] =
                diagram_and(&space->diagram, available, when_saved(survival, group, i));
    }
    return !arena->job->failed;
}

static void check_constraint(struct survival *survival, const struct bem_condition *condition)
{
    for (uint32_t i = 0; condition->kind == WHEN_ALL && i < condition->operand_count; i++)
        check_constraint(survival, &condition->operands[i]);
    if (condition->kind == WHEN_ALL)
        return;
    struct arena *arena = survival->old->arena;
    lose(survival,
         diagram_and_not(&survival->space.diagram, survival->surviving,
                         bem_when(&survival->space, condition)),
         REFUSED_EFFECT,
         format_string(arena, "a combination that was legal breaks the constraint %s",
                       condition_text(survival->new, arena, condition)));
}

static void check_options(struct survival *survival)
{
    for (uint32_t i = 0; i < survival->old->package.group_count; i++)
        check_ids(survival, i);
    if (survival->surviving != NEVER && translate_conditions(survival))
        check_constraint(survival, &survival->new->package.constraints);
}

static void check_slider(struct survival *survival, const struct item *item)
{
    const struct bem_package *package = &survival->new->package;
    const struct bem_parameter *old = item->subject;
    struct arena *arena = survival->old->arena;
    uint32_t index = names_find(&package->parameter_ids, old->id), tick = old->default_tick;
    const char *message = fate_of(arena, "slider", item);
    if (index != NONE) {
        for (tick = old->min;
             tick <= old->max && bem_tick_is_valid(&package->parameters[index], tick);)
            tick += old->step;
        if (tick > old->max)
            return;
        message = format_string(arena, "the slider %s no longer takes %" PRIu32, item->name, tick);
    }
    add_example(survival, add_loss(survival->job, SLIDER_EFFECT, "%s", message),
                MODREF_SELECT_PARAMETERS, format_string(arena, "%s:%" PRIu32, old->id, tick));
}

/* False if the new package is no update of the old one. */
static bool check_identity(struct job *job, const struct bem_package *old,
                           const struct bem_package *new)
{
    if (!equal(old->package_id, new->package_id)) {
        add_loss(job, "it installs as another package, and every player starts from the defaults",
                 "the package_id was %s, and is %s", old->package_id, new->package_id);
        return false;
    }
    if (!equal(old->target.id, new->target.id)) {
        add_loss(job, "the manager refuses the update", "the target was %s, and is %s",
                 old->target.id, new->target.id);
        return false;
    }
    return true;
}

void find_losses(struct job *job, struct side *sides)
{
    struct survival survival = {
        .job = job, &sides[OLD_SIDE], &sides[NEW_SIDE], .surviving = ALWAYS};
    const struct bem_package *old = &sides[OLD_SIDE].package;
    if (sides[OLD_SIDE].job.errors + sides[NEW_SIDE].job.errors > 0 ||
        !check_identity(job, old, &sides[NEW_SIDE].package) ||
        !bem_space_open(&survival.space, sides[OLD_SIDE].arena, old, NULL))
        return;
    (old->container.minor ? check_options : check_appearances)(&survival);
    for (uint32_t i = 0; i < old->parameter_count; i++)
        check_slider(&survival, item_at(&sides[OLD_SIDE], SLIDER_ITEM, i));
}
