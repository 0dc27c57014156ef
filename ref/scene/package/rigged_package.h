/* A package on a rig while it is assembled, and the steps of that (spec/bem-motion.md 2 to 5). */
#ifndef MODREF_SCENE_PACKAGE_RIGGED_PACKAGE_H
#define MODREF_SCENE_PACKAGE_RIGGED_PACKAGE_H

#include "scene/package/alternatives.h"
#include "scene/package/upright.h"

/* What is put together. */
struct rigging_request {
    modref_input input; /* the package */
    const struct bem_selection *selection;
    struct stance stance; /* without a rig, that of an empty one */
    const bool *playing;  /* for each driver */
    bool judges_tangents;
    bool for_export; /* as in package_request */
    /* Another selection of the same resource, whose vertices and textures this one shares; or NULL.
     */
    const struct rigged_package *earlier;
};

/* A mesh of the package in one space. Candidates share it if their components have that space. */
struct rigged_mesh {
    struct mesh mesh; /* without its node and its submeshes */
    struct rigged_channel *channels;
    struct matrix space;
    const struct bem_selection *shown; /* whose true draws give the triangles */
    const struct rigged_mesh *next;    /* the same mesh in another space or with other draws */
};

struct rigged_package {
    struct arena *arena;
    struct rigging_request request;
    const struct bem_selection *shown; /* NULL shows every candidate and draw, true or not */
    struct scene *scene;               /* is told what the rig lacks; may be NULL */

    struct package_alternatives alternatives;
    struct model model;
    LIST(struct node) nodes;
    struct names stand_ins;
    const struct rigged_mesh **read_meshes; /* a list for each mesh of the package */
    LIST(struct mesh) meshes;
    LIST(struct alternative_mesh) origins;
    LIST(struct morph) morphs;
    LIST(struct material) materials;
    LIST(struct alternative_material) material_origins;
};

/* Each of these gives false, NULL or NONE if the job has failed or a payload has an error. */

/* rigged_package.c: meshes that no slider has moved. `whole` takes every candidate and draw. */
struct rigged_package *rigged_assemble(struct arena *arena, const struct rigging_request *request,
                                       bool whole, struct scene *scene);
/* bem-motion.md 2.1: the resource of the first selected component; NONE for a legacy target. */
uint32_t shown_resource(const struct bem_selection *selection);
bool component_is_shown(const struct bem_selection *selection, uint32_t component);

/* bones.c */
bool rigged_start_skeleton(struct rigged_package *rigged);
/* The node of each entry of the mesh's palette. */
uint32_t *rigged_bind_palette(struct rigged_package *rigged, const struct bem_mesh *mesh);
/* The node that names the component's mesh, and carries a static one. */
uint32_t rigged_component_node(struct rigged_package *rigged,
                               const struct bem_component *component);
bool rigged_finish_skeleton(struct rigged_package *rigged);
/* Of the bones that carry weight, the share that the rig lacks. */
double rigged_foreign_share(const struct rigged_package *rigged);

/* rigged_mesh.c */
const struct rigged_mesh *rigged_read_mesh(struct rigged_package *rigged, uint32_t index,
                                           const struct bem_component *component);

/* tangents.c: reports a note. `tangents` has three numbers for each vertex, in the mesh's space. */
void judge_tangents(struct job *job, uint32_t index, const char *name, const struct mesh *mesh,
                    const float *tangents);

/* baseline.c: the originals of the shown components, or the whole rig; NULL if it has no mesh.
 * `known` starts zeroed, and keeps both kinds for the other selections of the resource. */
const struct figure *original_figure(struct scene *scene, const struct rigging_request *request,
                                     const struct figure *known[2]);

/* copied_rig.c: why the rig cannot vouch for this selection, as a lower-case clause; or NULL. */
const char *why_rig_is_copy(const struct rigged_package *rigged);

/* textures.c */
const struct scene_texture *package_textures(struct arena *arena,
                                             const struct rigging_request *request);
const struct bem_texture_entry *diffuse_entry(const struct bem_package *package,
                                              const struct bem_texture_list *list);

/* shape.c: applies the sliders to the meshes, and gives the actor a deformer. */
bool rigged_deform(struct rigged_package *rigged);

#endif
