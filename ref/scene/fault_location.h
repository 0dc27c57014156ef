/* Where a check found a fault, for showing it. */
#ifndef MODREF_SCENE_FAULT_LOCATION_H
#define MODREF_SCENE_FAULT_LOCATION_H

#include "scene/scene.h"

enum metric {
    METRIC_SKELETON,
    METRIC_BUDGET,
    METRIC_FLATNESS,
    METRIC_WINDING,
    METRIC_DIAGNOSIS, /* no figure for each vertex: its faults mark theirs */
    METRIC_JOINT_TEAR,
    METRIC_EDGE_STRETCH,
    METRIC_FEET_GAP,
    METRIC_GROUND_GAP,
    METRIC_LEG_CHAIN,
    METRIC_SEAM_GAP,
    METRIC_MATCH_RATE,
    METRIC_COUNT
};

/* "skeleton", "budget", "flatness", "winding", ...; ends with NULL. */
extern const char *const METRIC_NAMES[METRIC_COUNT + 1];

struct fault_location {
    enum metric metric;
    enum rule_id rule;
    const char *message;
    uint32_t variant; /* in scene->variants */
    uint32_t motion;  /* in scene->motions; NONE for the bind pose */
    double time;
    uint32_t actor, mesh, node; /* in the variant, and in the actor's model; each may be NONE */
    double figure;              /* spec/motion.md 5.5: the larger, the worse, within one rule */

    /* The vertices at fault, or NULL. Those of the actor's mesh m start at first_marks[m]. */
    bool *marks;
    const uint32_t *first_marks;
    bool is_in_leg; /* some of them are, or follow one */

    /* spec/motion.md 5.4 and 5.5. These are indices among the variant's locations. */
    uint32_t worst;         /* itself, or the same fault in the motion where it is worst */
    uint32_t cause;         /* NONE unless it is a symptom */
    const char *acceptance; /* what accepts it, as a clause; or NULL */

    /* Only in struct fault_locations. */
    modref_texts symptoms;
    uint32_t finding; /* once reported: its place among the job's findings; NONE if not listed */
};

/* One for each finding. A cause in the bind pose has the moment of its first symptom in motion. */
struct fault_locations {
    LIST(struct fault_location) locations; /* errors first; then, rule by rule, the worst first */
};

/* spec/motion.md 6: for each mesh, how much each vertex adds to a metric at one moment, from 0
 * (cold) to 1 (hot). `motion` may be NULL. The result is in the arena; NULL if the job has failed.
 */
float **metric_heat(struct arena *arena, const struct scene *scene, const struct actor *actor,
                    enum metric metric, const struct motion *motion, double time);

/* The same for a fault: its marks if it has any, else its metric. `motion` is the fault's own. */
float **fault_heat(struct arena *arena, const struct scene *scene, const struct actor *actor,
                   const struct fault_location *fault, const struct motion *motion);

#endif
