/* Finding each old item among the new ones. */
#include "repair/diff/comparison.h"

/* Names are repeated in those of other items, so they must not grow with the input. */
enum { LONGEST_NAME = 200 };

void add_item(struct side *side, struct items *items, struct item item)
{
    item.name = item.name ? item.name : item.key;
    if (strlen(item.name) > LONGEST_NAME) {
        int length = LONGEST_NAME;
        while (length > 0 && (item.name[length] & 0xC0) == 0x80)
            length--;
        item.name = format_string(side->arena, "%.*s...", length, item.name);
    }
    struct item *added = LIST_ADD(side->arena, items->list);
    if (added)
        *added = item;
}

const struct item *current(const struct side *side, const struct item *item)
{
    return side->is_old && item->partner ? item->partner : item;
}

enum pass { BY_BOTH, BY_KEY, BY_CONTENT, BY_FAMILY, PASSES };

/* NULL if the item takes no part in the pass. */
static const char *mark_of(struct arena *arena, const struct item *item, enum pass pass)
{
    const char *mark = pass == BY_KEY      ? item->key
                       : pass == BY_FAMILY ? item->family
                                           : item->content;
    if (item->partner || !mark)
        return NULL;
    return pass == BY_BOTH ? format_string(arena, "%s\n%s", item->key, mark) : mark;
}

/* The unpaired items of a side that have one mark, in their order. */
struct queues {
    struct names firsts;
    uint32_t *next, *head, *length; /* the last two are indexed by a queue's first item */
};

static bool fill_queues(struct queues *queues, struct arena *arena, const struct items *items,
                        enum pass pass)
{
    size_t count = items->list.count;
    *queues = (struct queues){{.arena = arena},
                              NEW(arena, uint32_t, count),
                              NEW(arena, uint32_t, count),
                              NEW(arena, uint32_t, count)};
    for (uint32_t i = (uint32_t)count; i-- > 0 && !arena->job->failed;) {
        const char *mark = mark_of(arena, &items->list.items[i], pass);
        if (!mark)
            continue;
        uint32_t queue =
            names_add(&queues->firsts, mark, i) ? i : names_find(&queues->firsts, mark);
        if (queue == NONE)
            break;
        queues->next[i] = queues->head[queue];
        queues->head[queue] = i;
        queues->length[queue]++;
    }
    return !arena->job->failed;
}

static void pair_by(struct arena *scratch, struct items *old, struct items *new, enum pass pass)
{
    struct queues olds, news;
    if (!fill_queues(&olds, scratch, old, pass) || !fill_queues(&news, scratch, new, pass))
        return;
    for (size_t i = 0; i < old->list.count; i++) {
        struct item *item = &old->list.items[i];
        const char *mark = mark_of(scratch, item, pass);
        uint32_t queue = mark ? names_find(&news.firsts, mark) : NONE;
        if (queue == NONE || news.length[queue] == 0 || scratch->job->failed)
            continue;
        if (pass == BY_FAMILY &&
            (news.length[queue] > 1 || olds.length[names_find(&olds.firsts, mark)] > 1))
            continue;
        item->partner = &new->list.items[news.head[queue]];
        item->partner->partner = item;
        news.head[queue] = news.next[news.head[queue]];
        news.length[queue]--;
    }
}

static void number_namesakes(struct arena *arena, struct items *items)
{
    struct names firsts = {.arena = arena};
    uint32_t *repeats = NEW(arena, uint32_t, items->list.count);
    for (uint32_t i = 0; i < items->list.count && !arena->job->failed; i++) {
        struct item *item = &items->list.items[i];
        uint32_t first = names_add(&firsts, item->name, i) ? NONE : names_find(&firsts, item->name);
        if (first != NONE)
            item->name = format_string(arena, "%s #%" PRIu32, item->name, ++repeats[first] + 1);
    }
}

void pair_items(struct arena *arena, struct items *old, struct items *new)
{
    for (enum pass pass = BY_BOTH; pass < PASSES; pass++) {
        struct arena scratch = {.job = arena->job};
        pair_by(&scratch, old, new, pass);
        arena_clear(&scratch);
    }
    number_namesakes(arena, old);
    number_namesakes(arena, new);
}
