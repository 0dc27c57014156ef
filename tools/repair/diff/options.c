/* What a player sets: options with their choices, sliders and drivers. */
#include "repair/diff/package.h"

/* An id that changes while the name stays is told as a renaming. */
static struct item named_item(struct side *side, const char *id, const char *name,
                              const void *subject)
{
    name = name && *name ? name : id;
    return (struct item){.key = id,
                         .content = name,
                         .name =
                             equal(id, name) ? id : format_string(side->arena, "%s (%s)", name, id),
                         .subject = subject};
}

static void add_naming(struct details *details, const char *id, const char *name)
{
    add_detail(details, "id", "%s", id);
    if (name)
        add_detail(details, "name", "%s", name);
}

static const char *choice_key(const struct side *side, uint32_t group, uint32_t choice)
{
    return referred(side, CHOICE_ITEM, item_at(side, OPTION_ITEM, group)->first_owned + choice)
        ->key;
}

static void put_condition(const struct side *side, struct text *text,
                          const struct bem_condition *condition, bool is_inner)
{
    uint32_t count = condition->operand_count;
    bool is_all = condition->kind == WHEN_ALL || condition->kind == WHEN_TRUE;
    if (condition->kind == WHEN_EQ) {
        text_add(text, "%s", choice_key(side, condition->group, condition->choice));
    } else if (condition->kind == WHEN_NOT) {
        text_add(text, "not ");
        put_condition(side, text, condition->operands, true);
    } else if (count == 0) {
        text_add(text, is_all ? "always" : "never");
    } else {
        bool has_brackets = is_inner && count > 1;
        text_add(text, "%s", has_brackets ? "(" : "");
        for (uint32_t i = 0; i < count; i++) {
            text_add(text, "%s", i == 0 ? "" : is_all ? " and " : " or ");
            put_condition(side, text, &condition->operands[i], is_inner || count > 1);
        }
        text_add(text, "%s", has_brackets ? ")" : "");
    }
}

const char *condition_text(const struct side *side, struct arena *arena,
                           const struct bem_condition *condition)
{
    struct text text = {.arena = arena};
    put_condition(side, &text, condition, false);
    return text_string(&text);
}

const char *when_text(const struct side *side, struct arena *arena,
                      const struct bem_condition *condition)
{
    const char *text = condition_text(side, arena, condition);
    return equal(text, "always") ? "" : format_string(arena, " when %s", text);
}

static void list_options(struct side *side, struct items *items)
{
    size_t choices = 0;
    for (uint32_t i = 0; i < side->package.group_count; i++) {
        const struct bem_group *group = &side->package.groups[i];
        struct item item = named_item(side, group->id, group->name, group);
        struct text names = {.arena = side->arena};
        for (uint32_t k = 0; k < group->choice_count; k++)
            text_add(&names, "%s%s", k ? ", " : "", group->choices[k].name);
        item.summary = text_string(&names);
        item.first_owned = choices;
        choices += group->choice_count;
        add_item(side, items, item);
    }
}

static void describe_option(struct side *side, const struct item *item, struct details *details)
{
    const struct bem_group *group = item->subject;
    uint32_t index = (uint32_t)(group - side->package.groups);
    add_naming(details, group->id, group->name);
    add_detail(details, "default", "%s", choice_key(side, index, group->default_choice));
    add_detail(details, "available", "%s",
               condition_text(side, details->arena, &group->available_when));
    struct detail *order = add_list(details, "choices", ORDER_ALONE);
    for (uint32_t i = 0; i < group->choice_count; i++)
        add_entry(details, order, choice_key(side, index, i));
}

static void list_choices(struct side *side, struct items *items)
{
    for (uint32_t i = 0; i < side->package.group_count; i++) {
        const struct bem_group *group = &side->package.groups[i];
        const char *id = referred(side, OPTION_ITEM, i)->key;
        for (uint32_t k = 0; k < group->choice_count; k++) {
            const struct bem_choice *choice = &group->choices[k];
            struct item item = named_item(side, format_string(side->arena, "%s:%s", id, choice->id),
                                          choice->name, choice);
            item.content = format_string(side->arena, "%s:%s", id, choice->name);
            item.owner = item_at(side, OPTION_ITEM, i);
            add_item(side, items, item);
        }
    }
}

static void describe_choice(struct side *side, const struct item *item, struct details *details)
{
    const struct bem_choice *choice = item->subject;
    add_naming(details, choice->id, choice->name);
    if (choice->preview != NONE)
        add_hidden(details, "preview", payload_digest(side, choice->preview));
}

static const char *range_text(struct arena *arena, const struct bem_parameter *slider)
{
    return format_string(arena, "%" PRIu32 " to %" PRIu32 " in steps of %" PRIu32, slider->min,
                         slider->max, slider->step);
}

static void list_sliders(struct side *side, struct items *items)
{
    for (uint32_t i = 0; i < side->package.parameter_count; i++) {
        const struct bem_parameter *slider = &side->package.parameters[i];
        struct item item = named_item(side, slider->id, slider->name, slider);
        item.summary = range_text(side->arena, slider);
        add_item(side, items, item);
    }
}

static void describe_slider(struct side *side, const struct item *item, struct details *details)
{
    const struct bem_parameter *slider = item->subject;
    add_naming(details, slider->id, slider->name);
    add_detail(details, "range", "%s", range_text(details->arena, slider));
    add_detail(details, "neutral", "%" PRIu32, slider->neutral);
    add_detail(details, "default", "%" PRIu32, slider->default_tick);
    add_detail(details, "available", "%s",
               condition_text(side, details->arena, &slider->available_when));
}

static void list_drivers(struct side *side, struct items *items)
{
    for (uint32_t i = 0; i < side->package.driver_count; i++) {
        const struct bem_driver *driver = &side->package.drivers[i];
        add_item(side, items, named_item(side, driver->id, driver->name, driver));
    }
}

static const char *binding_text(const struct side *side, struct arena *arena,
                                const struct bem_binding *binding)
{
    size_t width = binding->kind == BIND_COLOR ? 4 : 1;
    const char *range =
        format_string(arena, "from %s to %s", numbers_text(arena, binding->from, width),
                      numbers_text(arena, binding->to, width));
    if (binding->kind == BIND_MORPH)
        return format_string(arena, "slider %s %s",
                             referred(side, SLIDER_ITEM, binding->parameter)->key, range);
    if (binding->kind == BIND_KEYWORD)
        range = format_string(arena, "at %s", numbers_text(arena, &binding->threshold, 1));
    return format_string(arena, "%s of material %" PRIu32 " of %s %s", binding->name,
                         binding->material_slot,
                         referred(side, PART_ITEM, binding->component)->name, range);
}

static void describe_driver(struct side *side, const struct item *item, struct details *details)
{
    const struct bem_driver *driver = item->subject;
    const struct bem_sound *sound = &driver->sound;
    struct arena *arena = details->arena;
    add_naming(details, driver->id, driver->name);
    add_detail(details, "waveform", "%s", BEM_WAVEFORM_NAMES[driver->waveform]);
    add_detail(details, "plays", "%s, %s", driver->once ? "once" : "in a loop",
               driver->default_playing ? "from the start" : "on request");
    add_detail(details, "frequency", "%s", numbers_text(arena, &driver->base_frequency, 1));
    add_detail(details, "speed", "%s", numbers_text(arena, &driver->speed_multiplier, 1));
    struct detail *list = add_list(details, "bindings", LISTED_IN_ORDER);
    for (uint32_t i = 0; i < driver->binding_count; i++)
        add_entry(details, list, binding_text(side, arena, &driver->bindings[i]));
    if (sound->payload == NONE)
        return;
    add_hidden(details, "sound", payload_digest(side, sound->payload));
    add_detail(details, "sound's settings", "%s, gain %s, from %s s%s",
               sound->format ? sound->format : "no format", numbers_text(arena, &sound->gain, 1),
               numbers_text(arena, &sound->offset_seconds, 1), sound->loop ? ", in a loop" : "");
}

const struct kind OPTION_KIND = {"option", list_options, describe_option};
const struct kind CHOICE_KIND = {"choice", list_choices, describe_choice};
const struct kind SLIDER_KIND = {"slider", list_sliders, describe_slider};
const struct kind DRIVER_KIND = {"driver", list_drivers, describe_driver};
