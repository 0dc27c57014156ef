/* spec/motion.md: rig families, and the measures that need no posed frame. */
#ifndef MODREF_RIG_METRICS_METRICS_H
#define MODREF_RIG_METRICS_METRICS_H

#include "rig/model.h"
#include "rig/motion.h"
#include "rig/skeleton.h"

#include <math.h>

#define DEGREES_IN_A_RADIAN 57.295779513082320877

/* To at most 6 decimals, with halves away from zero. */
static inline double rounded(double value, int decimals)
{
    static const double powers[] = {1, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6};
    /* Adding 0 turns -0 into 0. */
    return round(value * powers[decimals]) / powers[decimals] + 0.0;
}

/* Units and bone roles by rig family (spec/motion.md 2). In family.c. */

enum { LEG_BONES = 3 };

struct rig_family {
    const char *name;
    double centimetres;              /* in one unit */
    const char *prefix;              /* of the raw names of its reference bones */
    const char *left_leg[LEG_BONES]; /* normalised names: thigh, calf, foot */
};

extern const struct rig_family X4_FAMILY, ENDFIELD_FAMILY;

/* The family of the first node that has a family's prefix, or NULL. */
const struct rig_family *family_of(const struct skeleton *skeleton);

/* What a model's meshes show at rest: their size, flatness and winding (spec/motion.md 3.2, 3.3).
 * In faces.c. */

struct face_figures {
    uint64_t vertices, triangles;
    double flatness, flipped;                           /* NaN if no mesh has normals */
    uint32_t largest_mesh, flattest_mesh, most_flipped; /* meshes, or NONE */
};

struct face_figures measure_faces(const struct model *model);

/* The cosine between a triangle's own normal and the mean of its corners'; 0 if either is void.
 * The mesh must have normals. */
double face_agreement(const struct mesh *mesh, uint32_t triangle);

/* A skeleton against its baseline's, by name (spec/motion.md 3.1). In bones.c. */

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

/* The moments at which a motion is looked at (spec/motion.md 4.1). In frames.c. */

/* The middle of the index-th of `count` equal parts. */
static inline double sample_time(double duration, uint32_t index, uint32_t count)
{
    return duration * (index + 0.5) / count;
}

enum { MOST_FRAMES = 100000 };

struct frames {
    double duration, rate;
    uint32_t count;
    double *times; /* rising */
};

/* Every frame or, unless `samples` is 0, that many. False if the job has failed, as it does past
 * MOST_FRAMES. */
bool list_frames(struct frames *frames, struct arena *arena, const struct motion *motion,
                 uint32_t samples);

#endif
