/* Where a check found a fault, for showing it. */
#ifndef MODREF_SCENE_FAULT_LOCATION_H
#define MODREF_SCENE_FAULT_LOCATION_H

#include "scene/scene.h"

enum metric {
    METRIC_SKELETON,
    METRIC_BUDGET,
    METRIC_FLATNESS,
    METRIC_WINDING,
    METRIC_JOINT_TEAR,
    METRIC_EDGE_STRETCH,
    METRIC_FEET_GAP,
    METRIC_GROUND_GAP,
    METRIC_LEG_CHAIN,
    METRIC_MATCH_RATE,
    METRIC_COUNT
};

/* "skeleton", "budget", "flatness", "winding", "joint-tear", ...; ends with NULL. */
extern const char *const METRIC_NAMES[METRIC_COUNT + 1];

struct fault_location {
    enum metric metric;
    enum rule_id rule;
    const char *message;
    uint32_t variant; /* in scene->variants */
    uint32_t motion;  /* in scene->motions; NONE for the bind pose */
    double time;
    uint32_t actor, mesh, node; /* in the variant, and in the actor's model; each may be NONE */
    double excess;              /* the larger, the worse, among spots of one rule */
};

struct fault_locations {
    LIST(struct fault_location)
    locations; /* errors first; then, metric by metric, the worst first */
};

/* spec/motion.md 6: for each mesh of an actor, how much each vertex adds to a metric at one moment,
 * from 0 (cold) to 1 (hot). `motion` may be NULL. NULL if the job has failed. */
float **metric_heat(struct arena *arena, const struct scene *scene, const struct actor *actor,
                    enum metric metric, const struct motion *motion, double time);

#endif
