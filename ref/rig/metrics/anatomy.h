/* What each bone of a skeleton is on a body, and how large that body is (spec/motion.md 2.2). */
#ifndef MODREF_RIG_METRICS_ANATOMY_H
#define MODREF_RIG_METRICS_ANATOMY_H

#include "rig/metrics/vector.h"
#include "rig/model.h"

enum side { LEFT, RIGHT, NO_SIDE };
enum limb_kind { NO_LIMB, UPPER_ARM, FOREARM, HAND, THIGH, CALF, FOOT, HEAD_LIMB };

/* More are taken for ordinary bones. A horse with its rider has about 25. */
enum { MOST_LIMBS = 64 };

struct bone {
    enum limb_kind kind;
    enum side side; /* of a limb */
    uint32_t limb;  /* the nearest limb at or above it, or NONE */
    uint32_t part;  /* the first node of its name; below a hand, a foot or a head, that limb */
    bool is_trunk;  /* no limb, but above one */
    uint32_t first_child, next_sibling;
    struct matrix bind;       /* in the space that the meshes were made in */
    struct vector joint, end; /* `end` is where a limb leads */
};

struct anatomy {
    struct bone *bones; /* for each node */
    uint32_t limbs[MOST_LIMBS], limb_count;
    double size; /* in the model's units, and above 0 */
};

/* `reach` is the size of a model without limbs. False if the job has failed. */
bool find_anatomy(struct anatomy *anatomy, struct arena *arena, const struct skeleton *skeleton,
                  double reach);

/* To the joint, or to a segment from it to a child. */
double distance_to_bone(const struct anatomy *anatomy, uint32_t node, struct vector point);

/* Whether the nearest limb at or above a node, which may be NONE, is of that kind. */
static inline bool is_in_limb(const struct anatomy *anatomy, uint32_t node, enum limb_kind kind)
{
    return node != NONE && anatomy->bones[node].limb != NONE &&
           anatomy->bones[anatomy->bones[node].limb].kind == kind;
}

/* The leg that a node is in, or NO_SIDE. */
enum side leg_of(const struct anatomy *anatomy, uint32_t node);

#endif
