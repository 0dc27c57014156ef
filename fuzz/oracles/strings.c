/* spec/bem.md 6.10: combinations and ticks as saved strings. */
#include "oracles/combination.h"

#include <stdlib.h>

static const cJSON *group_of(const struct draft *draft, uint32_t group)
{
    return loose_item(loose_member(draft->manifest, "option_groups"), group);
}

static const cJSON *choices_of(const struct draft *draft, uint32_t group)
{
    return draft->minor ? loose_member(group_of(draft, group), "choices")
                        : loose_member(draft->manifest, "appearances");
}

struct combination default_combination(const struct draft *draft)
{
    struct combination combination = {.draft = draft, .group_count = 1};
    if (draft->minor)
        combination.group_count = loose_count(loose_member(draft->manifest, "option_groups"));
    for (uint32_t i = 0; i < combination.group_count; i++) {
        const cJSON *id = draft->minor ? loose_member(group_of(draft, i), "default")
                                       : loose_member(draft->manifest, "default_appearance_id");
        combination.saved[i] = loose_find(choices_of(draft, i), loose_string(id));
    }
    return combination;
}

uint32_t choice_count(const struct combination *combination, uint32_t group)
{
    return loose_count(choices_of(combination->draft, group));
}

bool next_combination(struct combination *combination)
{
    for (uint32_t i = 0; i < combination->group_count; i++) {
        if (++combination->saved[i] < choice_count(combination, i))
            return true;
        combination->saved[i] = 0;
    }
    return false;
}

struct bytes print_combination(const struct combination *combination)
{
    const struct draft *draft = combination->draft;
    struct bytes text = {0};
    bytes_resize(&text, 0);
    for (uint32_t i = 0; i < combination->group_count; i++) {
        const cJSON *choice = loose_item(choices_of(draft, i), combination->saved[i]);
        if (draft->minor)
            bytes_print(&text, "%s%s:", i ? "&" : "",
                        loose_string(loose_member(group_of(draft, i), "id")));
        bytes_print(&text, "%s", loose_string(loose_member(choice, "id")));
    }
    return text;
}

typedef bool value_reader(const cJSON *item, const char *text, uint32_t *value);

static bool read_choice(const cJSON *group, const char *text, uint32_t *choice)
{
    *choice = loose_find(loose_member(group, "choices"), text);
    return *choice < loose_count(loose_member(group, "choices"));
}

static bool read_tick(const cJSON *parameter, const char *text, uint32_t *tick)
{
    if (!*text || text[strspn(text, "0123456789")])
        return false;
    unsigned long value = strtoul(text, NULL, 10), min = loose_number(parameter, "min");
    *tick = (uint32_t)value;
    return value >= min && value <= loose_number(parameter, "max") &&
           (value - min) % loose_number(parameter, "step") == 0;
}

static bool parse_pairs(uint32_t *values, const cJSON *items, const char *text, value_reader *read)
{
    struct bytes copy = {0};
    bytes_add(&copy, text, strlen(text));
    uint64_t seen = 0;
    bool valid = true;
    for (char *pair = *text ? (char *)copy.data : NULL, *next; pair && valid; pair = next) {
        next = strchr(pair, '&');
        if (next)
            *next++ = '\0';
        char *value = strchr(pair, ':');
        if (value)
            *value++ = '\0';
        uint32_t i = loose_find(items, pair);
        valid = value && i < loose_count(items) && !(seen >> i & 1) &&
                read(loose_item(items, i), value, &values[i]);
        if (valid)
            seen |= (uint64_t)1 << i;
    }
    bytes_free(&copy);
    return valid;
}

bool parse_combination(struct combination *combination, const char *text)
{
    const struct draft *draft = combination->draft;
    if (draft->minor)
        return parse_pairs(combination->saved, loose_member(draft->manifest, "option_groups"), text,
                           read_choice);
    if (*text)
        combination->saved[0] = loose_find(choices_of(draft, 0), text);
    return combination->saved[0] < choice_count(combination, 0);
}

bool parse_ticks(uint32_t *ticks, const cJSON *manifest, const char *text)
{
    uint32_t i = 0;
    EACH (parameter, manifest, "parameters")
        ticks[i++] = loose_number(parameter, "default");
    return parse_pairs(ticks, loose_member(manifest, "parameters"), text, read_tick);
}
