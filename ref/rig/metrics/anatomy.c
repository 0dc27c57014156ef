#include "rig/metrics/anatomy.h"

#include "core/job.h"
#include "core/text.h"

enum { CHILDREN_MEASURED = 8 };

/* Each kind as 3ds Max and as Maya riggers name it. */
static const char *const LIMB_WORDS[] = {"upperarm", "shoulder", "forearm", "elbow", "hand",
                                         "wrist",    "thigh",    "hip",     "calf",  "knee",
                                         "foot",     "ankle",    "head",    NULL};
static const char *const SIDE_WORDS[] = {"l", "r", "left", "right", "m", NULL};

/* motion.md 2.2: a limb's name is one word of the table and, but for a head, a side. A word that
 * starts with "bip" is passed over. */
static void read_name(struct bone *bone, struct arena *scratch, const char *name)
{
    enum limb_kind kind = NO_LIMB;
    enum side side = NO_SIDE;
    for (const char *next = name; *next; next += strspn(next, " ")) {
        const char *word = copy_text(scratch, next, strcspn(next, " "));
        int as_limb = word_index(word, LIMB_WORDS), as_side = word_index(word, SIDE_WORDS);
        next += strcspn(next, " ");
        if (as_side >= 0)
            side = equal(word, "m") ? NO_SIDE : (enum side)(as_side % 2);
        else if (as_limb >= 0 && kind == NO_LIMB)
            kind = (enum limb_kind)(UPPER_ARM + as_limb / 2);
        else if (!starts_with(word, "bip"))
            return;
    }
    if ((side == NO_SIDE) == (kind == HEAD_LIMB)) {
        bone->kind = kind;
        bone->side = side;
    }
}

static void name_bones(struct anatomy *anatomy, struct job *job, const struct skeleton *skeleton)
{
    struct arena scratch = {.job = job};
    struct names first = {.arena = &scratch};
    for (uint32_t node = 0; node < skeleton->count && !job->failed; node++) {
        struct bone *bone = &anatomy->bones[node];
        const char *name = normalised_name(&scratch, skeleton->nodes[node].name);
        *bone = (struct bone){.side = NO_SIDE, .first_child = NONE, .next_sibling = NONE};
        if (names_add(&first, name, node) && anatomy->limb_count < MOST_LIMBS)
            read_name(bone, &scratch, name);
        if (bone->kind != NO_LIMB)
            anatomy->limbs[anatomy->limb_count++] = node;
        bone->part = names_find(&first, name);
        if (skeleton->singular[node] || !matrix_invert(&skeleton->inverse_bind[node], &bone->bind))
            bone->bind = skeleton->bind_world[node];
        bone->joint = bone->end = transformed(&bone->bind, (struct vector){0});
    }
    arena_clear(&scratch);
}

static bool is_extremity(enum limb_kind kind)
{
    return kind == HAND || kind == FOOT || kind == HEAD_LIMB;
}

static void link_bones(struct bone *bones, const struct skeleton *skeleton)
{
    for (uint32_t i = 0; i < skeleton->count; i++) {
        uint32_t node = skeleton->order[i], parent = skeleton->nodes[node].parent;
        struct bone *bone = &bones[node];
        bone->limb = bones[bone->part].kind != NO_LIMB ? bone->part
                     : parent == NONE                  ? NONE
                                                       : bones[parent].limb;
        if (bone->limb != NONE && is_extremity(bones[bone->limb].kind))
            bone->part = bone->limb;
    }
    for (uint32_t i = skeleton->count; i-- > 0;) {
        uint32_t node = skeleton->order[i], parent = skeleton->nodes[node].parent;
        if (parent == NONE)
            continue;
        bones[node].next_sibling = bones[parent].first_child;
        bones[parent].first_child = node;
        if (bones[node].kind != NO_LIMB || bones[node].is_trunk)
            bones[parent].is_trunk = bones[parent].kind == NO_LIMB;
    }
}

/* motion.md 2.2: a limb leads to the limb below it, else to the mean of its children. */
static struct vector end_of(const struct bone *bones, const struct bone *limb)
{
    struct vector sum = {0};
    double count = 0;
    for (uint32_t child = limb->first_child; child != NONE; child = bones[child].next_sibling) {
        if (bones[child].kind != NO_LIMB)
            return bones[child].joint;
        sum = plus(sum, bones[child].joint);
        count++;
    }
    return count > 0 ? scaled(sum, 1 / count) : limb->joint;
}

/* motion.md 2.2: the size is the longest side of the box around the limbs and the trunk. */
static double size_of(const struct bone *bones, uint32_t count)
{
    struct vector low = {INFINITY, INFINITY, INFINITY}, high = scaled(low, -1);
    for (const struct bone *bone = bones; bone < bones + count; bone++) {
        for (int i = 0; i < 2 && (bone->kind != NO_LIMB || bone->is_trunk); i++) {
            struct vector at = i ? bone->end : bone->joint;
            low = (struct vector){fmin(low.x, at.x), fmin(low.y, at.y), fmin(low.z, at.z)};
            high = (struct vector){fmax(high.x, at.x), fmax(high.y, at.y), fmax(high.z, at.z)};
        }
    }
    return fmax(fmax(high.x - low.x, high.y - low.y), high.z - low.z);
}

bool find_anatomy(struct anatomy *anatomy, struct arena *arena, const struct skeleton *skeleton,
                  double reach)
{
    *anatomy = (struct anatomy){.bones = NEW(arena, struct bone, skeleton->count)};
    name_bones(anatomy, arena->job, skeleton);
    if (arena->job->failed)
        return false;
    link_bones(anatomy->bones, skeleton);
    for (uint32_t i = 0; i < anatomy->limb_count; i++) {
        struct bone *limb = &anatomy->bones[anatomy->limbs[i]];
        limb->end = end_of(anatomy->bones, limb);
    }
    double size = size_of(anatomy->bones, skeleton->count);
    anatomy->size = size > 0 && isfinite(size) ? size : reach;
    return true;
}

double distance_to_bone(const struct anatomy *anatomy, uint32_t node, struct vector point)
{
    struct vector joint = anatomy->bones[node].joint;
    double least = apart(joint, point);
    uint32_t child = anatomy->bones[node].first_child;
    for (int i = 0; i < CHILDREN_MEASURED && child != NONE; i++) {
        struct vector end = anatomy->bones[child].joint;
        least = fmin(least, apart(between(joint, end, nearest_along(joint, end, point)), point));
        child = anatomy->bones[child].next_sibling;
    }
    return least;
}

enum side leg_of(const struct anatomy *anatomy, uint32_t node)
{
    uint32_t limb = anatomy->bones[node].limb;
    return limb != NONE && anatomy->bones[limb].kind >= THIGH ? anatomy->bones[limb].side : NO_SIDE;
}
