/* A tree of named nodes in its bind pose (spec/posing.md 4). */
#ifndef MODREF_RIG_SKELETON_H
#define MODREF_RIG_SKELETON_H

#include "core/names.h"
#include "rig/transform.h"

struct node {
    const char *name;      /* may repeat */
    uint32_t parent;       /* NONE for a root; may come after its child */
    struct transform bind; /* relative to the parent */
};

struct skeleton {
    struct node *nodes;
    uint32_t count;

    /* From skeleton_prepare, one for each node. A format that stores inverse bind matrices may
     * overwrite these afterwards. */
    uint32_t *order; /* node indices, parents first */
    struct matrix *bind_world;
    struct matrix *inverse_bind; /* the identity where singular */
    bool *singular;
};

/* Every parent must be NONE or below `count`. False means that the job has failed or, if it has
 * not, that *looped is a node which is its own ancestor. */
bool skeleton_prepare(struct skeleton *skeleton, struct arena *arena, uint32_t *looped);

/* Forward kinematics. Both arrays have an item for each node. */
void skeleton_world(const struct skeleton *skeleton, const struct transform *locals,
                    struct matrix *world);

/* The form in which names are matched (spec/posing.md 2). */
const char *normalised_name(struct arena *arena, const char *name);

/* For each node, how many before it have its normalised name. NULL if the job has failed. */
uint32_t *name_repeats(struct arena *arena, const struct skeleton *skeleton);

#endif
