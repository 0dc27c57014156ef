/* The camera's own space, for the files of the rasteriser: x right, y up, z away from the eye. */
#ifndef MODREF_VIEWER_RASTER_VIEW_SPACE_H
#define MODREF_VIEWER_RASTER_VIEW_SPACE_H

#include "viewer/raster/raster.h"

struct view_vector {
    double x, y, z;
};

/* False if the result is not finite. */
bool view_point(const struct canvas *canvas, const float point[3], struct view_vector *seen);
struct view_vector view_direction(const struct canvas *canvas, const float direction[3]);

/* Nothing closer to the eye is drawn. */
static inline double near_plane(const struct canvas *canvas)
{
    return canvas->distance / 100;
}

/* Where the segment from a point behind the near plane to one beyond it meets that plane, and in
 * *share how far along that is. */
struct view_vector cut_at_near_plane(const struct canvas *canvas, struct view_vector hidden,
                                     struct view_vector visible, double *share);

/* In pixels from the top left corner. The centre of the first pixel is (0.5, 0.5). */
struct screen_point {
    double x, y;
};
struct screen_point project(const struct canvas *canvas, struct view_vector point);

static inline double mix(double from, double to, double share)
{
    return from + (to - from) * share;
}

/* NaN gives `low`. */
static inline double clamp(double value, double low, double high)
{
    return value > low ? MIN(value, high) : low;
}

#endif
