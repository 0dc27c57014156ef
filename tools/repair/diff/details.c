/* The details of an item, and how two sets of them differ. */
#include "repair/diff/comparison.h"

#include "core/json_write.h"

enum { LONGEST_SHOWN = 200, ENTRIES_SHOWN = 5 };

struct detail *add_list(struct details *details, const char *name, enum detail_form form)
{
    struct detail *detail = LIST_ADD(details->arena, details->list);
    detail = detail ? detail : &details->discarded;
    *detail = (struct detail){.name = name, .form = form};
    return detail;
}

void add_entry(struct details *details, struct detail *list, const char *entry)
{
    path_list_add(details->arena, &list->entries, entry);
}

struct detail *add_hidden(struct details *details, const char *name, const char *value)
{
    struct detail *detail = add_list(details, name, HIDDEN);
    detail->value = value;
    return detail;
}

struct detail *add_detail(struct details *details, const char *name, const char *format, ...)
{
    struct text text = {.arena = details->arena};
    va_list arguments;
    va_start(arguments, format);
    text_add_list(&text, format, arguments);
    va_end(arguments);
    struct detail *detail = add_hidden(details, name, text_string(&text));
    detail->form = text.length > LONGEST_SHOWN ? HIDDEN : SHOWN;
    return detail;
}

void add_reference(struct details *details, const char *name, const struct item *item)
{
    add_hidden(details, name, item->name)->form = REFERENCE;
}

static cJSON *start_difference(cJSON *array, struct text *text, const char *name)
{
    text_add(text, "%s%s", text->length ? "; " : "", name);
    cJSON *json = json_add_object(array, NULL);
    json_add_string(json, "what", name);
    return json;
}

static void compare_values(cJSON *array, struct text *text, const struct detail *old,
                           const struct detail *new)
{
    if (old->value && new->value && equal(old->value, new->value))
        return;
    cJSON *json = start_difference(array, text, old->name);
    if (old->form == HIDDEN || new->form == HIDDEN) {
        text_add(text, !old->value ? " added" : !new->value ? " removed" : " changed");
        return;
    }
    json_add_string(json, "old", old->value);
    json_add_string(json, "new", new->value);
    text_add(text, " %s -> %s", old->value ? old->value : "none", new->value ? new->value : "none");
}

/* Parts `own` by whether `other` has each entry. Repeats are matched one for one. */
static void part_entries(struct arena *arena, const struct path_list *own,
                         const struct path_list *other, struct path_list *shared,
                         struct path_list *alone)
{
    struct names firsts = {.arena = arena};
    uint32_t *left = NEW(arena, uint32_t, other->paths.count);
    for (uint32_t i = 0; i < other->paths.count; i++) {
        names_add(&firsts, other->paths.items[i], i);
        if (!arena->job->failed)
            left[names_find(&firsts, other->paths.items[i])]++;
    }
    for (size_t i = 0; i < own->paths.count && !arena->job->failed; i++) {
        uint32_t first = names_find(&firsts, own->paths.items[i]);
        bool is_shared = first != NONE && left[first] > 0;
        if (is_shared)
            left[first]--;
        path_list_add(arena, is_shared ? shared : alone, own->paths.items[i]);
    }
}

static void show_entries(cJSON *json, struct text *text, const char *verb,
                         const struct path_list *entries)
{
    cJSON *array = json_add_array(json, verb);
    for (size_t i = 0; i < entries->paths.count; i++) {
        json_add_string(array, NULL, entries->paths.items[i]);
        if (i == 0)
            text_add(text, " (%s %s", verb, entries->paths.items[i]);
        else if (i < ENTRIES_SHOWN)
            text_add(text, ", %s", entries->paths.items[i]);
    }
    if (entries->paths.count > ENTRIES_SHOWN)
        text_add(text, " and %s more", grouped(entries->paths.count - ENTRIES_SHOWN));
    if (entries->paths.count > 0)
        text_add(text, ")");
}

static void compare_lists(cJSON *array, struct text *text, const struct detail *old,
                          const struct detail *new)
{
    struct path_list kept[SIDES] = {0}, removed = {0}, added = {0};
    part_entries(text->arena, &old->entries, &new->entries, &kept[OLD_SIDE], &removed);
    part_entries(text->arena, &new->entries, &old->entries, &kept[NEW_SIDE], &added);
    if (old->form == ORDER_ALONE)
        removed.paths.count = added.paths.count = 0;
    bool is_reordered = false;
    for (size_t i = 0; old->form != LISTED && !text->arena->job->failed && i < kept->paths.count;
         i++)
        is_reordered |= !equal(kept[OLD_SIDE].paths.items[i], kept[NEW_SIDE].paths.items[i]);
    if (!is_reordered && removed.paths.count + added.paths.count == 0)
        return;
    cJSON *json = start_difference(array, text, old->name);
    json_add_bool(json, "reordered", is_reordered);
    text_add(text, "%s", is_reordered ? " reordered" : "");
    show_entries(json, text, "removed", &removed);
    show_entries(json, text, "added", &added);
}

/* Either may be NULL, for a detail that one side lacks. */
static void compare_pair(cJSON *array, struct text *text, const struct detail *old,
                         const struct detail *new)
{
    const struct detail *present = old ? old : new;
    const struct detail absent = {.name = present->name, .form = present->form};
    if (old && new ? old->basis && !equal(old->basis, new->basis) : present->form == REFERENCE)
        return;
    (present->form < LISTED ? compare_values : compare_lists)(array, text, old ? old : &absent,
                                                              new ? new : &absent);
}

static const struct detail *find_detail(const struct details *details, const struct names *index,
                                        const char *name)
{
    uint32_t found = names_find(index, name);
    return found == NONE ? NULL : &details->list.items[found];
}

static struct names index_details(const struct details *details)
{
    struct names index = {.arena = details->arena};
    for (uint32_t i = 0; i < details->list.count; i++)
        names_add(&index, details->list.items[i].name, i);
    return index;
}

void compare_details(cJSON *array, struct text *text, const struct details *old,
                     const struct details *new)
{
    struct names olds = index_details(old), news = index_details(new);
    for (size_t i = 0; i < old->list.count; i++) {
        const struct detail *detail = &old->list.items[i];
        compare_pair(array, text, detail, find_detail(new, &news, detail->name));
    }
    for (size_t i = 0; i < new->list.count; i++) {
        const struct detail *detail = &new->list.items[i];
        if (!find_detail(old, &olds, detail->name))
            compare_pair(array, text, NULL, detail);
    }
}
