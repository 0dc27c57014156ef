/* A picture of labelled cells, all seen from one distance.
 *
 *   struct sheet sheet = {.arena = arena, .scene = scene, .style = style, .heat = NO_HEAT};
 *   sheet_add_variant(&sheet, variant);
 *   sheet_add_strip(&sheet, "walk", &motion, times, 4);
 *   sheet_draw(&sheet, &image);
 */
#ifndef MODREF_VIEWER_SHEET_H
#define MODREF_VIEWER_SHEET_H

#include "viewer/painter.h"

enum { SHEET_MAX_PIXELS = 1 << 28 };

struct sheet {
    struct arena *arena;
    const struct scene *scene;
    const struct style *style;
    enum metric heat;
    const struct fault_location *fault; /* or NULL: what the heat is of */
    const char *bone;                   /* or NULL: each cell closes in on it */
    LIST(const struct figure *) variants;
    LIST(struct cell) cells;
    uint32_t columns, rows;
};

/* Each moment of the rows added later shows these variants, then their baselines. */
void sheet_add_variant(struct sheet *sheet, const struct figure *variant);

/* Each adds a row: moments from one side, or one moment from all around. `motion` may be NULL,
 * and must otherwise last until the sheet is drawn. */
void sheet_add_strip(struct sheet *sheet, const char *title, const struct motion *motion,
                     const double *times, size_t count);
void sheet_add_ring(struct sheet *sheet, const char *title, const struct motion *motion,
                    double time, uint32_t views);

/* The sheet must have a cell. False if the job has failed. */
bool sheet_draw(const struct sheet *sheet, struct image *image);

#endif
