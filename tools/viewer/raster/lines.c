/* Lines and dots, drawn through everything. */
#include "viewer/raster/view_space.h"

#include <math.h>

/* Fills `size` by `size` pixels around a point, which may be anywhere. */
static void plot(struct image *image, double x, double y, uint8_t size, struct rgba colour)
{
    double margin = (size - 1) / 2.0;
    image_fill_box(image, (int)clamp(floor(x - margin), -size, image->width),
                   (int)clamp(floor(y - margin), -size, image->height), size, size, colour);
}

/* One pixel for each column, or each row if the line is steep. Only those of the image are
 * visited, however long the line is. */
static void draw_segment(struct image *image, struct screen_point a, struct screen_point b,
                         struct rgba colour)
{
    bool steep = fabs(b.y - a.y) > fabs(b.x - a.x);
    double from = steep ? a.y : a.x, to = steep ? b.y : b.x;
    double side = steep ? image->height : image->width;
    uint32_t first = (uint32_t)clamp(fmin(from, to), 0, side);
    uint32_t end = (uint32_t)clamp(fmax(from, to) + 1, 0, side);
    for (uint32_t i = first; i < end; i++) {
        double share = clamp((i + 0.5 - from) / (to - from), 0, 1);
        plot(image, steep ? mix(a.x, b.x, share) : i, steep ? i : mix(a.y, b.y, share), 1, colour);
    }
}

void canvas_draw_line(struct canvas *canvas, const float from[3], const float to[3],
                      struct rgba colour)
{
    struct view_vector a, b;
    if (!view_point(canvas, from, &a) || !view_point(canvas, to, &b))
        return;
    struct view_vector closer = a.z < b.z ? a : b, further = a.z < b.z ? b : a;
    if (further.z < near_plane(canvas))
        return;
    double share;
    if (closer.z < near_plane(canvas))
        closer = cut_at_near_plane(canvas, closer, further, &share);
    draw_segment(&canvas->image, project(canvas, closer), project(canvas, further), colour);
}

void canvas_draw_dot(struct canvas *canvas, const float point[3], uint8_t size, struct rgba colour)
{
    struct view_vector seen;
    if (!view_point(canvas, point, &seen) || seen.z < near_plane(canvas))
        return;
    struct screen_point centre = project(canvas, seen);
    plot(&canvas->image, centre.x, centre.y, size, colour);
}
