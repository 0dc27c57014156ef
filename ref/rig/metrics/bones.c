#include "rig/metrics/metrics.h"

#include "core/job.h"
#include "core/text.h"

#include <math.h>

/* motion.md 3.1: a reference bone starts with its family's prefix, or ends in Helper, LookAt or
 * Nub. */
static bool is_reference_name(const char *name, const struct rig_family *family)
{
    return starts_with(name, family->prefix) || ends_with(name, "Helper") ||
           ends_with(name, "LookAt") || ends_with(name, "Nub");
}

static double distance(const double a[3], const double b[3])
{
    double x = a[0] - b[0], y = a[1] - b[1], z = a[2] - b[2];
    return sqrt(x * x + y * y + z * z);
}

static double degrees_between(struct transform a, struct transform b)
{
    quaternion_normalise(a.rotation);
    quaternion_normalise(b.rotation);
    double dot = 0;
    for (int i = 0; i < 4; i++)
        dot += a.rotation[i] * b.rotation[i];
    /* Rounding must not make an angle of two equal rotations. */
    return fabs(dot) > 1 - 1e-15 ? 0 : 2 * acos(fabs(dot)) * DEGREES_IN_A_RADIAN;
}

const char *parent_name(const struct skeleton *skeleton, uint32_t node)
{
    uint32_t parent = skeleton->nodes[node].parent;
    return parent == NONE ? NULL : skeleton->nodes[parent].name;
}

/* How many times its tolerance the largest deviation is. Another parent outweighs the rest. */
static double severity(const struct bone_deviation *bone)
{
    return bone->has_other_parent ? INFINITY
                                  : fmax(fmax(bone->position_cm / POSITION_TOLERANCE_CM,
                                              bone->rotation_degrees / ROTATION_TOLERANCE_DEGREES),
                                         bone->scale / SCALE_TOLERANCE);
}

/* motion.md 3.1: a bone differs from the baseline's by less than 0.0001 cm, 0.0001 in scale and
 * 0.01 degrees, and its parent has the same name. */
bool bone_deviates(const struct bone_deviation *bone)
{
    return severity(bone) >= 1;
}

static void measure(struct bone_deviation *bone, const struct skeleton *skeleton,
                    const struct skeleton *baseline, double centimetres)
{
    const struct transform *own = &skeleton->nodes[bone->node].bind;
    const struct transform *stock = &baseline->nodes[bone->reference].bind;
    const char *parent = parent_name(skeleton, bone->node);
    const char *stock_parent = parent_name(baseline, bone->reference);
    bone->position_cm = distance(own->position, stock->position) * centimetres;
    bone->rotation_degrees = degrees_between(*own, *stock);
    bone->scale = distance(own->scale, stock->scale);
    bone->has_other_parent =
        parent && stock_parent ? !equal(parent, stock_parent) : parent != stock_parent;
}

static void add_to_totals(struct skeleton_comparison *all, const struct bone_deviation *bone)
{
    if (all->shared++ == 0)
        all->most_moved = all->most_turned = all->worst = bone;
    if (bone->position_cm > all->most_moved->position_cm)
        all->most_moved = bone;
    if (bone->rotation_degrees > all->most_turned->rotation_degrees)
        all->most_turned = bone;
    if (severity(bone) > severity(all->worst))
        all->worst = bone;
    all->deviating += bone_deviates(bone);
    all->other_parents += bone->has_other_parent;
    all->mean_position_cm += (bone->position_cm - all->mean_position_cm) / all->shared;
    all->most_scale = fmax(all->most_scale, bone->scale);
}

/* motion.md 3.1: the n-th node of a name pairs with the n-th of exactly that name. For each node of
 * the baseline, the node that is the same occurrence of its name, or NONE. */
static uint32_t *pair_nodes(struct arena *scratch, const struct skeleton *skeleton,
                            const struct skeleton *baseline)
{
    uint32_t *pairs = NEW(scratch, uint32_t, baseline->count);
    uint32_t *next_namesake = NEW(scratch, uint32_t, skeleton->count);
    uint32_t *unpaired = NEW(scratch, uint32_t, skeleton->count); /* by a name's last node */
    struct names last_nodes = {.arena = scratch};
    for (uint32_t node = skeleton->count; node-- > 0;) {
        bool is_last = names_add(&last_nodes, skeleton->nodes[node].name, node);
        if (scratch->job->failed)
            return NULL;
        uint32_t *head = &unpaired[names_find(&last_nodes, skeleton->nodes[node].name)];
        next_namesake[node] = is_last ? NONE : *head;
        *head = node;
    }
    for (uint32_t node = 0; pairs && node < baseline->count; node++) {
        uint32_t last = names_find(&last_nodes, baseline->nodes[node].name);
        pairs[node] = last == NONE ? NONE : unpaired[last];
        if (pairs[node] != NONE)
            unpaired[last] = next_namesake[pairs[node]];
    }
    return pairs;
}

/* motion.md 3.1: the baseline's reference bones are compared or, if it has none, all its nodes. */
bool compare_skeletons(struct skeleton_comparison *comparison, struct arena *arena,
                       const struct skeleton *skeleton, const struct skeleton *baseline,
                       const struct rig_family *family)
{
    *comparison = (struct skeleton_comparison){0};
    bool any_fits = false;
    for (uint32_t node = 0; node < baseline->count; node++)
        any_fits |= is_reference_name(baseline->nodes[node].name, family);

    struct arena scratch = {.job = arena->job};
    const uint32_t *pairs = pair_nodes(&scratch, skeleton, baseline);
    for (uint32_t node = 0; pairs && node < baseline->count; node++) {
        if (any_fits && !is_reference_name(baseline->nodes[node].name, family))
            continue;
        struct bone_deviation *bone = LIST_ADD(arena, comparison->bones);
        if (bone)
            *bone = (struct bone_deviation){.reference = node, .node = pairs[node]};
    }
    arena_clear(&scratch);

    for (size_t i = 0; i < comparison->bones.count; i++) {
        struct bone_deviation *bone = &comparison->bones.items[i];
        if (bone->node != NONE) {
            measure(bone, skeleton, baseline, family->centimetres);
            add_to_totals(comparison, bone);
        }
    }
    return !arena->job->failed;
}
