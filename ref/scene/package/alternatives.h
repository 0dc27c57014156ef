/* All that any selection of a package can show, for a viewer that selects by itself. */
#ifndef MODREF_SCENE_PACKAGE_ALTERNATIVES_H
#define MODREF_SCENE_PACKAGE_ALTERNATIVES_H

#include "bem/deform.h"
#include "bem/selection.h"
#include "scene/scene.h"

struct rigged_channel {
    const struct bem_channel *channel;
    /* For each frame, its `count` records in the space of the model; NULL in the neutral frame. */
    struct bem_delta **deltas;
};

struct alternative_mesh {
    uint32_t component;
    const struct bem_candidate *candidate; /* the mesh is shown while its `when` holds */
    struct rigged_channel *channels;
    size_t channel_count;
    const float *neutral; /* a replacing mesh's positions before any slider */
};

/* Every submesh has a material of its own. */
struct alternative_material {
    const struct bem_condition *when;        /* the submesh is drawn while it holds; never NULL */
    const struct bem_texture_entry *diffuse; /* a texture or a slot of the package, or NULL */
    const struct surface *original;          /* the rig's own, or its donor's; or NULL */
    const struct bem_texture_list *textures; /* all that the package binds to it, or NULL */
};

struct package_alternatives {
    const struct bem_selection *selection; /* where to start, and the package */
    const bool *playing;                   /* for each driver: whether it plays from time 0 */
    /* No slider has moved it. The root offset is a node of its skeleton, which may have more nodes
     * than that of the variant, but starts with those of the rig. */
    struct actor actor;
    const struct alternative_mesh *meshes;        /* for each mesh of the actor */
    const struct alternative_material *materials; /* for each of its materials */
    const struct scene_texture *textures;         /* for each texture of the package */
};

/* NULL unless the figure is the first of a package's resource. NULL too if the job has failed, or
 * if a payload has an error, which the scene's job is told. Only the thread that filled the scene
 * may call it. */
const struct package_alternatives *figure_alternatives(struct arena *arena,
                                                       const struct figure *figure);

#endif
