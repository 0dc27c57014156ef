/* An aim is a kind of place in a package, such as the `original_name` of a texture slot, or 32-bit
 * indices. Choosing the aim before the package gives a rare field as many edits as a common one. */
#include "mutator/mutator.h"

struct walk {
    void (*visit)(struct walk *walk, uint32_t aim, struct pick pick);
    struct bytes *aims;
    struct dice *dice;
    uint32_t wanted, seen;
    struct pick found;
};

/* Keys that are a package's own ids would each be an aim. */
static const char *field_name(const char *key)
{
    return key && !key[strspn(key, "abcdefghijklmnopqrstuvwxyz_")] ? key : "";
}

static uint32_t hash_text(uint32_t hash, const char *text)
{
    do
        hash = (hash ^ (unsigned char)*text) * 16777619U;
    while (*text++);
    return hash;
}

/* A field's aim is its key, its owner's key, its type and how deep it lies in lists. */
static void walk_fields(struct walk *walk, cJSON *parent, const char *owner, const char *key,
                        uint32_t depth)
{
    for (cJSON *node = parent->child; node; node = node->next) {
        const char *inner_owner = node->string ? key : owner;
        const char *inner_key = node->string ? field_name(node->string) : key;
        uint32_t inner_depth = node->string ? 0 : depth + 1;
        uint32_t hash = (uint32_t)node->type << 8 | inner_depth;
        hash = hash_text(hash_text(hash, inner_owner), inner_key);
        walk->visit(walk, hash | FIRST_FIELD_AIM, (struct pick){parent, node});
        walk_fields(walk, node, inner_owner, inner_key, inner_depth);
    }
}

static uint32_t payload_aim(const struct reference *reference)
{
    bool width_matters = reference->use == USE_SKIN || reference->use == USE_INDICES;
    return (uint32_t)reference->use << 8 | (width_matters ? reference->width & 0xFF : 0);
}

static void add_aim(struct walk *walk, uint32_t aim, struct pick pick)
{
    (void)pick;
    bytes_add_number(walk->aims, aim, 4);
}

struct bytes list_aims(const struct draft *draft)
{
    struct bytes aims = {0};
    walk_fields(&(struct walk){.visit = add_aim, .aims = &aims}, draft->manifest, "", "", 0);
    struct references references;
    find_references(&references, draft);
    for (uint32_t i = 0; i < references.count; i++)
        bytes_add_number(&aims, payload_aim(&references.items[i]), 4);
    return aims;
}

static void consider(struct walk *walk, uint32_t aim, struct pick pick)
{
    if (aim == walk->wanted && ONE_IN(walk->dice, ++walk->seen))
        walk->found = pick;
}

static void edit_field(struct mutator *mutator, struct draft *draft, uint32_t aim)
{
    struct walk walk = {.visit = consider, .dice = &mutator->dice, .wanted = aim};
    walk_fields(&walk, draft->manifest, "", "", 0);
    if (!walk.found.node)
        return;
    edit_node(mutator, walk.found, draft->manifest);
    /* A reader that cuts a number short needs the rest to fit the old one. */
    if (ONE_IN(&mutator->dice, 2))
        repair_sometimes(&mutator->dice, draft);
}

void edit_at_aim(struct mutator *mutator, struct draft *draft, uint32_t aim)
{
    if (aim >= FIRST_FIELD_AIM) {
        edit_field(mutator, draft, aim);
        return;
    }
    struct references references;
    find_references(&references, draft);
    const struct reference *chosen = NULL;
    for (uint32_t i = 0, seen = 0; i < references.count; i++) {
        if (payload_aim(&references.items[i]) == aim && ONE_IN(&mutator->dice, ++seen))
            chosen = &references.items[i];
    }
    edit_referenced_payload(mutator, draft, chosen);
}
