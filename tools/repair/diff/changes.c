/* From the items of two sides to the result's lists. */
#include "repair/diff/comparison.h"

#include "core/json.h"
#include "core/json_write.h"

static cJSON *add_change(struct job *job, const char *change, const struct kind *kind,
                         const struct item *item, const char *more)
{
    cJSON *json = json_add_object(json_get(job->result, "changes"), NULL);
    json_add_string(json, "change", change);
    json_add_string(json, "kind", kind->name);
    json_add_string(json, "name", item->name);
    const char *subject = format_string(&job->arena,
                                        equal(change, "added")     ? "added %s %s"
                                        : equal(change, "removed") ? "removed %s %s"
                                                                   : "changed %s %s",
                                        kind->name, item->name);
    json_add_string(json, "message",
                    more ? format_string(&job->arena, "%s: %s", subject, more) : subject);
    return json;
}

static void list_lone_item(struct job *job, const char *change, const struct kind *kind,
                           const struct item *item)
{
    if (!item->partner && (!item->owner || item->owner->partner))
        add_change(job, change, kind, item, item->summary);
}

static void compare_items(struct job *job, struct side *sides, const struct kind *kind,
                          const struct item *item)
{
    struct arena scratch = {.job = job};
    struct details old = {.arena = &scratch}, new = {.arena = &scratch};
    struct text text = {.arena = &scratch};
    cJSON *differences = json_new_array(&scratch);
    kind->describe(&sides[OLD_SIDE], item->partner, &old);
    kind->describe(&sides[NEW_SIDE], item, &new);
    if (!job->failed)
        compare_details(differences, &text, &old, &new);
    if (text.length > 0)
        json_add_copy(add_change(job, "changed", kind, item, text_string(&text)), "details",
                      differences);
    arena_clear(&scratch);
}

static bool can_go_on(const struct job *job, const struct side *sides)
{
    return !job->failed && !sides[OLD_SIDE].job.failed && !sides[NEW_SIDE].job.failed;
}

void compare_sides(struct job *job, struct side *sides, const struct kind *const *kinds,
                   size_t count)
{
    for (size_t k = 0; k < count && can_go_on(job, sides); k++) {
        kinds[k]->list(&sides[OLD_SIDE], &sides[OLD_SIDE].items[k]);
        kinds[k]->list(&sides[NEW_SIDE], &sides[NEW_SIDE].items[k]);
        if (can_go_on(job, sides))
            pair_items(&job->arena, &sides[OLD_SIDE].items[k], &sides[NEW_SIDE].items[k]);
    }
    for (size_t k = 0; k < count && can_go_on(job, sides); k++) {
        const struct items *old = &sides[OLD_SIDE].items[k], *new = &sides[NEW_SIDE].items[k];
        for (size_t i = 0; i < old->list.count; i++)
            list_lone_item(job, "removed", kinds[k], &old->list.items[i]);
        for (size_t i = 0; i < new->list.count &&can_go_on(job, sides); i++) {
            list_lone_item(job, "added", kinds[k], &new->list.items[i]);
            if (new->list.items[i].partner)
                compare_items(job, sides, kinds[k], &new->list.items[i]);
        }
    }
}

cJSON *add_loss(struct job *job, const char *effect, const char *format, ...)
{
    struct text text = {.arena = &job->arena};
    va_list arguments;
    va_start(arguments, format);
    text_add_list(&text, format, arguments);
    va_end(arguments);
    cJSON *json = json_add_object(json_get(job->result, "lost"), NULL);
    json_add_string(json, "message", text_string(&text));
    json_add_string(json, "effect", effect);
    return json;
}
