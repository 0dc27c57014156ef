/* A package on a rig while it is assembled, and the steps of that (spec/bem-motion.md 2 to 5). */
#ifndef MODREF_SCENE_PACKAGE_OUTFIT_H
#define MODREF_SCENE_PACKAGE_OUTFIT_H

#include "scene/rig.h"
#include "scene/wardrobe.h"

/* What is put together. */
struct fitting {
    const char *path; /* of the package */
    const struct bem_selection *selection;
    const struct rig *rig; /* without one, an empty rig */
    const bool *playing;   /* for each driver */
};

/* A mesh of the package, read once however many candidates name it. */
struct piece {
    struct mesh mesh; /* without its node and its submeshes */
    struct wardrobe_channel *channels;
};

struct outfit {
    struct arena *arena;
    struct fitting fitting;
    bool whole;          /* every candidate and draw, not only the true ones */
    struct scene *scene; /* is told what the rig lacks; may be NULL */

    struct wardrobe wardrobe;
    struct model model;
    LIST(struct node) nodes;
    struct names stand_ins;
    struct piece *pieces; /* for each mesh of the package; zeroed until it is read */
    LIST(struct mesh) meshes;
    LIST(struct wardrobe_mesh) origins;
    LIST(struct material) materials;
    LIST(struct wardrobe_material) draws;
};

/* Each of these gives false, NULL or NONE if the job has failed or a payload has an error. */

/* outfit.c: meshes that no slider has moved. */
struct outfit *outfit_assemble(struct arena *arena, const struct fitting *fitting, bool whole,
                               struct scene *scene);
/* 2.1: false for a component of another resource. */
bool component_is_shown(const struct bem_selection *selection, uint32_t component);

/* bones.c */
bool outfit_start_skeleton(struct outfit *outfit);
/* The node of each entry of the mesh's palette. */
uint32_t *outfit_bind_palette(struct outfit *outfit, const struct bem_mesh *mesh);
/* The node that names the component's mesh, and carries a static one. */
uint32_t outfit_component_node(struct outfit *outfit, const struct bem_component *component);
bool outfit_finish_skeleton(struct outfit *outfit);
/* Of the bones that carry weight, the share that the rig lacks. */
double outfit_foreign_share(const struct outfit *outfit);

/* piece.c */
const struct piece *outfit_piece(struct outfit *outfit, uint32_t index,
                                 const struct bem_component *component);
bool outfit_has_draw(const struct outfit *outfit, const struct bem_draw *draw);

/* textures.c */
const struct scene_texture *package_textures(struct arena *arena, const struct fitting *fitting);
const struct bem_texture_entry *diffuse_entry(const struct bem_package *package,
                                              const struct bem_texture_list *list);

/* shape.c: applies the sliders to the outfit's meshes, and gives its actor a deformer. */
bool outfit_deform(struct outfit *outfit);
/* NULL unless the actor has been through that. */
const struct outfit *outfit_of(const struct actor *actor);

#endif
