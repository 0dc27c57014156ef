/* How figures are shown, on sheets and on the page. */
#ifndef MODREF_VIEWER_STYLE_H
#define MODREF_VIEWER_STYLE_H

#include "scene/fault_location.h"

struct style {
    uint32_t width, height; /* of one cell of a sheet */
    double azimuth;         /* degrees; NAN for a view from the front */
    double elevation;
    bool textures, bones;
    modref_texts hidden; /* materials that a sheet leaves out */
    bool all_variants;   /* the page starts with all of them in panes, rather than one */
};

/* In any letter case, and with or without its collection: "skin" names "figure.Skin". */
bool names_material(const char *name, const struct material *material);

double style_azimuth(const struct style *style, const struct scene *scene);

/* A warning or an error that has a place, and is neither accepted nor ignored. */
bool is_open_finding(const struct job *job, const struct fault_location *location);

/* In the arena. If it cannot be read: NULL, and *fault says why unless `fault` is NULL. That is no
 * finding, so that showing a scene does not change its verdict. */
const struct motion *load_motion(struct arena *arena, const struct scene_motion *motion,
                                 const char **fault);

/* Shrinks the picture until it fits. One that cannot be read is reported, and gives false. */
bool load_texture(struct image *image, struct arena *arena, const struct scene_texture *texture,
                  uint32_t longest_side);

/* The bones worth drawing, one flag for each node: those that move a visible mesh and those
 * above them, or all if nothing is skinned. NULL if the job has failed. */
bool *drawn_bones(struct arena *arena, const struct model *model);

#endif
