/* Choosing a place in a JSON tree. */
#include "mutator/mutator.h"

enum { MAX_KEYS = 128 };

const char *key_of(struct pick pick)
{
    return pick.node->string ? pick.node->string : pick.parent->string;
}

struct search {
    struct dice *dice;
    int types;
    const char *key;
    uint32_t seen;
    struct pick found;
};

static void visit(struct search *search, cJSON *parent)
{
    for (cJSON *node = parent->child; node; node = node->next) {
        const char *key = key_of((struct pick){parent, node});
        if (node->type & search->types &&
            (!search->key || (key && strcmp(key, search->key) == 0)) &&
            ONE_IN(search->dice, ++search->seen))
            search->found = (struct pick){parent, node};
        visit(search, node);
    }
}

struct pick pick_node(struct dice *dice, cJSON *root, int types, const char *key)
{
    struct search search = {.dice = dice, .types = types, .key = key};
    visit(&search, root);
    return search.found;
}

struct keys {
    const char *items[MAX_KEYS];
    uint32_t count;
};

static void collect_keys(struct keys *keys, cJSON *parent, int types)
{
    for (cJSON *node = parent->child; node && keys->count < MAX_KEYS; node = node->next) {
        const char *key = node->type & types ? key_of((struct pick){parent, node}) : NULL;
        uint32_t i = 0;
        while (key && i < keys->count && strcmp(keys->items[i], key) != 0)
            i++;
        if (key && i == keys->count)
            keys->items[keys->count++] = key;
        collect_keys(keys, node, types);
    }
}

struct pick pick_by_key(struct dice *dice, cJSON *root, int types)
{
    struct keys keys = {0};
    collect_keys(&keys, root, types);
    return keys.count ? pick_node(dice, root, types, keys.items[roll(dice, keys.count)])
                      : (struct pick){0};
}
