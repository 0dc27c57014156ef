/* A skeleton against its baseline's, by name (spec/motion.md 3.1). */
#ifndef MODREF_RIG_METRICS_BONES_H
#define MODREF_RIG_METRICS_BONES_H

#include "rig/metrics/family.h"

#define POSITION_TOLERANCE_CM 1e-4
#define SCALE_TOLERANCE 1e-4
#define ROTATION_TOLERANCE_DEGREES 0.01

struct bone_deviation {
    uint32_t reference; /* in the baseline */
    uint32_t node;      /* NONE if the bone is missing, and then nothing deviates */
    double position_cm, rotation_degrees, scale;
    bool has_other_parent;
};

struct skeleton_comparison {
    LIST(struct bone_deviation) bones; /* one for each reference bone */
    uint32_t shared, deviating, other_parents;
    double mean_position_cm, most_scale;
    /* These are NULL if no bone is shared. `worst` is the furthest past a tolerance. */
    const struct bone_deviation *most_moved, *most_turned, *worst;
};

/* False if the job has failed. */
bool compare_skeletons(struct skeleton_comparison *comparison, struct arena *arena,
                       const struct skeleton *skeleton, const struct skeleton *baseline,
                       const struct rig_family *family);

bool bone_deviates(const struct bone_deviation *bone);

static inline bool skeletons_agree(const struct skeleton_comparison *comparison)
{
    return comparison->shared > 0 && comparison->deviating == 0;
}

/* NULL for a root. */
const char *parent_name(const struct skeleton *skeleton, uint32_t node);

#endif
