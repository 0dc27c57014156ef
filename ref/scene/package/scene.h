/* A scene from a BEM package (spec/bem-motion.md). */
#ifndef MODREF_SCENE_PACKAGE_SCENE_H
#define MODREF_SCENE_PACKAGE_SCENE_H

#include "core/files.h"
#include "scene/fault_location.h"
#include "scene/package/alternatives.h"
#include "scene/package/upright.h"

/* The selection is that of the job's options. */
struct package_request {
    const char *path;
    /* If set, it is read in place of `path`. Its bytes or callback must last as long as the scene,
     * and are read again by each thread that loads a texture. */
    const modref_input *input;
    const struct rig *rig; /* NULL gives the rest shape */
    const char *preview;   /* in place of `rig`: a preview pack, with one for each resource */
    bool is_moved;         /* motions will be added */
    const char *baseline;  /* another package, or NULL for the rig's own meshes */
    struct path_list play; /* ids of drivers that play besides those that start by themselves */
    enum up_axis up;
    bool keeps_axes; /* nothing is stood upright */
    bool for_export; /* meshes have their tangents, and their skins even without a rig */
    bool covers;     /* unless a selection is stated, enough of them to show everything */
};

/* Adds a variant for each selection, and no motion. False means that there is nothing to show: the
 * job has failed or has an error. */
bool package_fill_scene(struct scene *scene, const struct package_request *request);

/* The component that a mesh of the scene's first variant stands for, and the candidate that shows
 * it. */
const struct alternative_mesh *package_mesh_origin(const struct scene *scene, uint32_t mesh);

/* Whether two selections of a package have one fault: in the same words, and in the same mesh. */
bool is_same_package_fault(const struct scene *scene, const struct fault_location *a,
                           const struct fault_location *b);

#endif
