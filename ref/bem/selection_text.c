#include "bem/selection.h"

#include "core/text.h"

/* One of the two lists of "key:value" pairs, with the game's messages for it. */
struct saved_list {
    enum rule_id rule;
    const char *pointer, *item;
    const char *malformed, *repeated, *trailing, *unknown;
    /* Stores a value, or gives the game's message and says what is wrong. */
    const char *(*store)(struct bem_selection *selection, uint32_t index, const char *value,
                         struct text *why);
};

static const char *store_choice(struct bem_selection *selection, uint32_t index, const char *value,
                                struct text *why)
{
    const struct bem_group *group = &selection->package->groups[index];
    selection->saved[index] = names_find(&group->choice_ids, value);
    text_add(why, "the group %s has no choice \"%.120s\"", group->id, value);
    return selection->saved[index] == NONE ? "Unknown option choice" : NULL;
}

static const char *store_tick(struct bem_selection *selection, uint32_t index, const char *value,
                              struct text *why)
{
    const struct bem_parameter *parameter = &selection->package->parameters[index];
    uint64_t tick;
    bool is_number = !*scan_decimal(value, &tick);
    selection->saved_ticks[index] = (uint32_t)tick;
    text_add(why, "the parameter %s takes %u to %u in steps of %u, not \"%.40s\"", parameter->id,
             parameter->min, parameter->max, parameter->step, value);
    return !is_number ? "Parameter value must be an unsigned integer tick"
           : !bem_tick_is_valid(parameter, tick) ? "Parameter tick is outside range or step"
                                                 : NULL;
}

static const struct saved_list OPTIONS = {BEM_SELECTION_OPTIONS,
                                          "/option_groups",
                                          "group",
                                          "Invalid option selection",
                                          "Duplicate option group selection",
                                          "Trailing option separator",
                                          "Unknown option group",
                                          store_choice};

static const struct saved_list PARAMETERS = {BEM_SELECTION_PARAMETERS,
                                             "/parameters",
                                             "parameter",
                                             "Invalid parameter selection",
                                             "Duplicate parameter selection",
                                             "Trailing parameter separator",
                                             "Unknown parameter",
                                             store_tick};

/* Gives the game's message if the pair is refused. */
static const char *read_pair(struct bem_selection *selection, const struct saved_list *list,
                             const struct names *ids, const char *pair, struct names *seen,
                             struct text *why)
{
    const char *colon = strchr(pair, ':');
    if (!colon || colon == pair || !colon[1] || strchr(colon + 1, ':')) {
        text_add(why, "\"%.200s\" is not of the form %s:value", pair, list->item);
        return list->malformed;
    }
    const char *key = copy_text(seen->arena, pair, (size_t)(colon - pair));
    uint32_t index = names_find(ids, key);
    if (index == NONE) {
        text_add(why, "there is no %s \"%.120s\"", list->item, key);
        return list->unknown;
    }
    if (!names_add(seen, key, index)) {
        text_add(why, "the %s %s is given twice", list->item, key);
        return list->repeated;
    }
    return list->store(selection, index, colon + 1, why);
}

static void read_pairs(struct bem_selection *selection, const struct saved_list *list,
                       const struct names *ids, const char *text)
{
    struct job *job = selection->package->job;
    struct arena scratch = {.job = job};
    struct names seen = {.arena = &scratch};
    struct text why = {.arena = &scratch};
    const char *logged = NULL;
    while (text && *text && !logged) {
        size_t length = strcspn(text, "&");
        why.length = 0;
        logged = read_pair(selection, list, ids, copy_text(&scratch, text, length), &seen, &why);
        text += length;
        if (!logged && *text && !*++text) {
            why.length = 0;
            text_add(&why, "the %s list ends with &", list->item);
            logged = list->trailing;
        }
    }
    if (logged)
        report(job, list->rule, at_pointer("%s", list->pointer), "%s", text_string(&why))
            ->game_message = logged;
    arena_clear(&scratch);
}

void read_saved_options(struct bem_selection *selection, const char *appearance,
                        const char *options)
{
    const struct bem_package *package = selection->package;
    for (uint32_t g = 0; g < package->group_count; g++)
        selection->saved[g] = package->groups[g].default_choice;
    read_pairs(selection, &OPTIONS, &package->group_ids, options);
    if (!appearance || !*appearance)
        return;
    uint32_t choice =
        package->container.minor == 0 ? names_find(&package->groups->choice_ids, appearance) : NONE;
    if (choice != NONE)
        selection->saved[0] = choice;
    else
        report(package->job, BEM_SELECTION_APPEARANCE, at_pointer("/appearances"),
               "there is no appearance \"%.120s\"", appearance);
}

void read_saved_parameters(struct bem_selection *selection, const char *parameters)
{
    const struct bem_package *package = selection->package;
    for (uint32_t p = 0; p < package->parameter_count; p++)
        selection->saved_ticks[p] = package->parameters[p].default_tick;
    read_pairs(selection, &PARAMETERS, &package->parameter_ids, parameters);
}

const char *bem_options_text(struct arena *arena, const struct bem_package *package,
                             const uint32_t *saved)
{
    if (package->container.minor == 0)
        return copy_string(arena, package->groups->choices[saved[0]].id);
    struct text text = {.arena = arena};
    for (uint32_t g = 0; g < package->group_count; g++)
        text_add(&text, "%s%s:%s", g ? "&" : "", package->groups[g].id,
                 package->groups[g].choices[saved[g]].id);
    return text_string(&text);
}

const char *bem_parameters_text(struct arena *arena, const struct bem_selection *selection)
{
    const struct bem_package *package = selection->package;
    struct text text = {.arena = arena};
    for (uint32_t p = 0; p < package->parameter_count; p++)
        text_add(&text, "%s%s:%u", p ? "&" : "", package->parameters[p].id,
                 selection->saved_ticks[p]);
    return text_string(&text);
}
