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
    enum metric heat; /* what colours the figure, or NO_HEAT */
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

/* Widens a box to hold the finite vertices of the posed figure. */
void extend_by_moment(struct job *job, const struct moment *moment, float low[3], float high[3]);

#endif
