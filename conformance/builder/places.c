/* The steps that move what a list holds to its start, its middle or its end. */
#include "draft.h"
#include "tree.h"
#include "words.h"

#include <string.h>

/* Larger references stand for a value that is out of every range, and stay as they are. */
enum { LONGEST_REFERENCE = 2 };

/* Adds a reference to each value at the pointer, in which * is any item. */
static void collect(cJSON *found, cJSON *value, const char *pointer)
{
    const char *star = strstr(pointer, "/*");
    value = tree_find(value, star ? text_copy(pointer, (size_t)(star - pointer)) : pointer);
    if (value && !star) {
        cJSON *reference = cJSON_CreateNull();
        reference->child = value;
        cJSON_AddItemToArray(found, reference);
    } else if (value && cJSON_IsArray(value)) {
        for (cJSON *item = value->child; item; item = item->next)
            collect(found, item, star + 2);
    }
}

static const cJSON *values_at(cJSON *root, const char *pointer)
{
    cJSON *found = cJSON_CreateArray();
    collect(found, root, pointer);
    return found->child;
}

static bool pads_start(const draft *c)
{
    return listed(c->place, "middle last");
}

static bool pads_end(const draft *c)
{
    return listed(c->place, "first middle");
}

/* A position in the list follows its item, and one past the end stays as far past it. */
static void renumber(const draft *c, cJSON *reference, int length)
{
    const char *text = cJSON_IsRaw(reference) ? reference->valuestring : "";
    if (!*text || text[strspn(text, "0123456789")] || strlen(text) > LONGEST_REFERENCE)
        return;
    int position = (int)evaluate(text);
    if (same(c->place, "mirrored") && position < length)
        position = length - 1 - position;
    else
        position += pads_start(c) + (position >= length && pads_end(c));
    reference->valuestring = text_format("%d", position);
}

/* "@POINTER" becomes the position of the first or the last item of that list. */
static void fill_positions(const cJSON *root, cJSON *value, bool at_end)
{
    for (cJSON *part = value->child; part; part = part->next)
        fill_positions(root, part, at_end);
    if (cJSON_IsRaw(value) && starts_with(value->valuestring, "\"@/")) {
        const cJSON *list = tree_find(root, tree_text(value, "/", "") + 1);
        value->valuestring = text_format("%d", at_end ? cJSON_GetArraySize(list) - 1 : 0);
    }
}

static void pad(cJSON *root, cJSON *list, const char *notation, bool at_end)
{
    cJSON *item = tree_parse(substitute(notation, "side", at_end ? "9" : "0"));
    if (cJSON_IsObject(list))
        item = cJSON_DetachItemFromArray(item, 0);
    cJSON_AddItemToArray(list, item);
    for (int others = at_end ? 0 : cJSON_GetArraySize(list) - 1; others > 0; others--)
        cJSON_AddItemToArray(list, cJSON_DetachItemFromArray(list, 0));
    fill_positions(root, item, at_end);
}

static void reverse(cJSON *list)
{
    for (int at = cJSON_GetArraySize(list) - 2; at >= 0; at--)
        cJSON_AddItemToArray(list, cJSON_DetachItemFromArray(list, at));
}

static void step_place(draft *c, const char *arguments)
{
    if (!listed(arguments, "first middle last mirrored"))
        die("'%s' is not a place", arguments);
    c->place = arguments;
}

static void step_among(draft *c, const char *arguments)
{
    cJSON *root = current_input(c)->json;
    const char *pointer = need_word(&arguments), *item = need_word(&arguments);
    if (!c->place)
        die("`among` needs a `place`");
    /* An object is a list of its members only where the item is spelt as one of them. */
    bool of_members = starts_with(item, "+");
    for (const cJSON *found = values_at(root, pointer); found; found = found->next) {
        cJSON *list = found->child;
        if (!list->child || cJSON_IsObject(list) != of_members)
            continue;
        const char *references = arguments;
        for (const char *word; (word = next_word(&references));)
            for (const cJSON *number = values_at(root, word); number; number = number->next)
                renumber(c, number->child, cJSON_GetArraySize(list));
        if (pads_start(c))
            pad(root, list, item + of_members, false);
        if (pads_end(c))
            pad(root, list, item + of_members, true);
        if (same(c->place, "mirrored"))
            reverse(list);
    }
}

static void step_if(draft *c, const char *arguments)
{
    const char *pointer = need_word(&arguments);
    bool negated = *pointer == '!';
    if ((tree_find(current_input(c)->json, pointer + negated) != NULL) != negated)
        run_steps(c, arguments);
}

const step place_steps[] = {
    {"place", step_place}, {"among", step_among}, {"if", step_if}, {NULL, NULL}};
