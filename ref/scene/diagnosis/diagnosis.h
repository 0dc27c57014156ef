/* Naming what is wrong with an actor in its bind pose (spec/motion.md 3.3 to 3.7).
 *
 * Each actor is surveyed once, alone. A diagnosis then sets its survey against the baseline's,
 * since what the baseline suffers equally is not the actor's fault. Lengths are in the model's
 * units, and limits are shares of its size. */
#ifndef MODREF_SCENE_DIAGNOSIS_DIAGNOSIS_H
#define MODREF_SCENE_DIAGNOSIS_DIAGNOSIS_H

#include "rig/metrics/layout.h"
#include "scene/fault_location.h"

/* NULL if the job has failed. The layout must outlive the survey. */
const struct survey *survey_actor(struct arena *arena, const struct model_layout *layout,
                                  const struct surface *surfaces);

/* spec/motion.md 4.5 and 4.6: how an actor stands in its bind pose. Each may be NaN. */
struct footing {
    double shins;        /* the distance along X between their middles */
    double feet;         /* and between the centres of the feet */
    double sole, instep; /* the lowest and the highest Y of a foot */
};
struct footing footing_of(const struct survey *survey);

struct diagnoses {
    /* Without a variant, an actor or a motion. Each rule is there once at most. */
    LIST(struct fault_location) faults;
};

struct patient {
    const struct survey *own, *baseline; /* the baseline may be NULL */
    bool has_other_skeleton;             /* so its mesh cannot be held against the baseline's */
    bool lacks_bones;                    /* so some weights have nothing to follow */
};

/* False if the job has failed. */
bool diagnose(struct diagnoses *diagnoses, struct arena *arena, const struct patient *patient);

/* spec/motion.md 3.1: a weighted bone that the baseline lacks, and the one that it stands for. */
enum { MOST_STAND_INS = 64 };
struct stand_in {
    uint32_t node, original;
};
/* Gives how many it has found. */
uint32_t find_stand_ins(struct stand_in *found, struct arena *arena, const struct survey *own,
                        const struct survey *baseline);

#define MILLIMETRE_CM 0.1

/* spec/motion.md 3.1: the furthest that a weighted vertex lies, in a motion, from where it would
 * on the baseline's skeleton; infinite if its bone hangs from another parent. */
double skeleton_harm(struct arena *arena, const struct model *model,
                     const struct skeleton *baseline, const struct skeleton_comparison *bones);

#endif
