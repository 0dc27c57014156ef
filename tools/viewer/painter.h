/* Draws a figure at one moment. */
#ifndef MODREF_VIEWER_PAINTER_H
#define MODREF_VIEWER_PAINTER_H

#include "scene/fault_location.h"
#include "viewer/raster/raster.h"
#include "viewer/style.h"

#define NO_HEAT METRIC_COUNT

struct moment {
    const struct figure *figure;
    const struct motion *motion; /* NULL for the bind pose */
    double time;
    enum metric heat;                   /* what colours the figure, or NO_HEAT */
    const struct fault_location *fault; /* or NULL; if it marks vertices, they are what is hot */
    bool is_baseline;
};

/* struct painter painter = {.arena = arena, .scene = scene, .style = style}; */
struct painter {
    struct arena *arena; /* keeps the textures, each loaded once */
    const struct scene *scene;
    const struct style *style;
    LIST(struct painted_texture) textures;
};

/* Onto a canvas that has begun its frame. */
void paint_moment(struct painter *painter, struct canvas *canvas, const struct moment *moment);

/* Where a bone of the figure is, and how much room around it shows what it carries. */
struct close_up {
    double centre[3], width;
};
/* False if no actor has a bone of that name, or if the job has failed. */
bool close_up_of(struct job *job, const struct scene *scene, const struct moment *moment,
                 const char *bone, struct close_up *close_up);

/* In any letter case, and with or without the rig's prefix: "l hand" names "Bip01 L Hand". NONE if
 * there is no such node. */
uint32_t find_bone(struct arena *scratch, const struct skeleton *skeleton, const char *name);

/* Widens a box to hold the finite vertices of the posed figure. */
void extend_by_moment(struct job *job, const struct moment *moment, float low[3], float high[3]);

#endif
