#include "rig/skeleton.h"

#include "core/job.h"
#include "core/text.h"

/* Walks up from each node to one that is placed already, and places that path from the top down. */
static bool order_parents_first(struct skeleton *skeleton, struct arena *scratch, uint32_t *looped)
{
    enum { UNSEEN, ON_PATH, PLACED };
    uint8_t *state = NEW(scratch, uint8_t, skeleton->count);
    uint32_t *path = NEW(scratch, uint32_t, skeleton->count);
    if (!state || !path)
        return false;
    uint32_t placed = 0;
    for (uint32_t start = 0; start < skeleton->count; start++) {
        uint32_t length = 0, node = start;
        for (; node != NONE && state[node] == UNSEEN; node = skeleton->nodes[node].parent) {
            state[node] = ON_PATH;
            path[length++] = node;
        }
        if (node != NONE && state[node] == ON_PATH) {
            *looped = node;
            return false;
        }
        while (length > 0) {
            state[path[--length]] = PLACED;
            skeleton->order[placed++] = path[length];
        }
    }
    return true;
}

/* spec/posing.md 4.1. The parent's matrix is in `world` already. */
static void place_node(const struct skeleton *skeleton, uint32_t node,
                       const struct transform *transform, struct matrix *world)
{
    uint32_t parent = skeleton->nodes[node].parent;
    struct matrix local = transform_matrix(transform);
    world[node] = parent == NONE ? local : matrix_product(&world[parent], &local);
}

bool skeleton_prepare(struct skeleton *skeleton, struct arena *arena, uint32_t *looped)
{
    *looped = NONE;
    skeleton->order = NEW(arena, uint32_t, skeleton->count);
    skeleton->bind_world = NEW(arena, struct matrix, skeleton->count);
    skeleton->inverse_bind = NEW(arena, struct matrix, skeleton->count);
    skeleton->singular = NEW(arena, bool, skeleton->count);
    struct arena scratch = {.job = arena->job};
    bool ordered = !arena->job->failed && order_parents_first(skeleton, &scratch, looped);
    arena_clear(&scratch);

    for (uint32_t i = 0; ordered && i < skeleton->count; i++) {
        uint32_t node = skeleton->order[i];
        place_node(skeleton, node, &skeleton->nodes[node].bind, skeleton->bind_world);
        if (!matrix_invert(&skeleton->bind_world[node], &skeleton->inverse_bind[node])) {
            skeleton->singular[node] = true;
            skeleton->inverse_bind[node] = IDENTITY_MATRIX;
        }
    }
    return ordered;
}

void skeleton_world(const struct skeleton *skeleton, const struct transform *locals,
                    struct matrix *world)
{
    for (uint32_t i = 0; i < skeleton->count; i++)
        place_node(skeleton, skeleton->order[i], &locals[skeleton->order[i]], world);
}

static bool is_trimmed(char c)
{
    return strchr(" \t\n\v\f\r_.", c) != NULL;
}

const char *normalised_name(struct arena *arena, const char *name)
{
    size_t start = 0, end = strlen(name);
    while (start < end && is_trimmed(name[start]))
        start++;
    while (start < end && is_trimmed(name[end - 1]))
        end--;
    char *normal = NEW(arena, char, end - start + 1);
    if (!normal)
        return "";
    for (size_t i = start; i < end; i++)
        normal[i - start] = (char)(name[i] == '_' || name[i] == '.' ? ' ' : to_lower(name[i]));
    return normal;
}

uint32_t *name_repeats(struct arena *arena, const struct skeleton *skeleton)
{
    struct arena scratch = {.job = arena->job};
    struct names firsts = {.arena = &scratch};
    uint32_t *repeats = NEW(arena, uint32_t, skeleton->count);
    uint32_t *seen = NEW(&scratch, uint32_t, skeleton->count);
    for (uint32_t node = 0; node < skeleton->count && !arena->job->failed; node++) {
        const char *name = normalised_name(&scratch, skeleton->nodes[node].name);
        uint32_t first = names_find(&firsts, name);
        if (first == NONE)
            names_add(&firsts, name, node);
        else
            repeats[node] = ++seen[first];
    }
    arena_clear(&scratch);
    return arena->job->failed ? NULL : repeats;
}
