/* Standing a package up (spec/bem-motion.md 2.4). A scene has +Y up; the game's meshes have +Z. */
#ifndef MODREF_SCENE_PACKAGE_UPRIGHT_H
#define MODREF_SCENE_PACKAGE_UPRIGHT_H

#include "bem/package.h"
#include "scene/rig.h"

enum up_axis { UP_UNSTATED, UP_Y, UP_Z };

/* The quarter turn about X that takes (x, y, z) to (x, z, -y). It mirrors nothing. */
extern const struct matrix Z_UP_TO_Y_UP;

/* survey.c */

struct box {
    double low[3], high[3];
};
extern const struct box EMPTY_BOX;
/* Adds the finite ones of these points, as they lie in `space`. */
void box_add(struct box *box, const struct matrix *space, const float *points, size_t count);
/* The test of extents: Z's is over 1.05 times Y's. */
bool box_is_tall_in_z(const struct box *box);

/* What the meshes of one resource say, whichever of them are selected. */
struct survey {
    bool is_tall_in_z;
    /* How far they lie from the rig, as stored and after Z_UP_TO_Y_UP; both 0 if it knows none. */
    double misfit, turned_misfit;
};

/* Opens the input anew, and passes over what is damaged. `resource` is NONE for a legacy target.
 * False if the job has failed. */
bool survey_package(struct survey *survey, struct job *job, const modref_input *input,
                    uint32_t resource, const struct rig *rig);

/* upright.c */

struct stance {
    const struct rig *rig; /* the one given, or a copy whose model stands upright */
    struct matrix turn;    /* from the one to the other; the spaces of its parts lack this */
    bool turns_meshes;     /* by Z_UP_TO_Y_UP, before they enter the space of their original */
    bool rig_knows_meshes; /* it has a bone or an original of theirs */
};

/* From a stored mesh to the model. `original` may be NONE. */
struct matrix stance_mesh_space(const struct stance *stance, uint32_t original, bool is_skinned);

struct stance_request {
    const modref_input *input;
    uint32_t resource;
    const struct rig *rig; /* an empty one if there is none */
    enum up_axis up;
    bool keeps_axes; /* only fit the meshes to the rig, and stand nothing up */
};

/* False if the job has failed. */
bool find_stance(struct stance *stance, struct arena *arena, const struct stance_request *request);

#endif
