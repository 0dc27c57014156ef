/* Each triangle is turned to the camera, culled, lit at its corners, clipped and filled. */
#include "viewer/raster/view_space.h"

#include <math.h>

#define AMBIENT_LIGHT 0.4

/* A unit vector to a lamp above the camera and to its left. */
static const struct view_vector TO_LAMP = {-0.36, 0.48, -0.8};

enum { WIDEST_PLAIN_BOX = 8 };

/* What varies across a triangle. */
enum { LIGHT, U, V, HEAT, VARYING_COUNT };

struct corner {
    struct view_vector at;
    double varying[VARYING_COUNT];
};

struct rgba heat_colour(double heat)
{
    static const struct rgba stops[] = {
        {40, 80, 220, 255}, {40, 200, 90, 255}, {250, 220, 40, 255}, {230, 30, 30, 255}};
    const size_t last = COUNT_OF(stops) - 1;
    double position = (isnan(heat) ? 1 : clamp(heat, 0, 1)) * (double)last;
    size_t below = MIN((size_t)position, last - 1);
    struct rgba from = stops[below], to = stops[below + 1];
    double share = position - (double)below;
    return (struct rgba){(uint8_t)mix(from.r, to.r, share), (uint8_t)mix(from.g, to.g, share),
                         (uint8_t)mix(from.b, to.b, share), 255};
}

static uint32_t texel_index(double coordinate, uint32_t side)
{
    return (uint32_t)clamp((coordinate - floor(coordinate)) * side, 0, side - 1);
}

static uint8_t lit(uint8_t channel, double light)
{
    return (uint8_t)clamp(channel * light + 0.5, 0, 255);
}

/* False for a hole. */
static bool shade(const struct triangle_batch *surface, const double *varying, struct rgba *pixel)
{
    struct rgba colour = surface->colour;
    const struct image *texture = surface->texture;
    if (texture && surface->uvs) {
        colour = *image_at(texture, texel_index(varying[U], texture->width),
                           texel_index(varying[V], texture->height));
        if (colour.a < surface->alpha_cutoff)
            return false;
    }
    if (surface->heat)
        colour = heat_colour(varying[HEAT]);
    double light = varying[LIGHT];
    *pixel = (struct rgba){lit(colour.r, light), lit(colour.g, light), lit(colour.b, light), 255};
    return true;
}

/* Twice the signed area. Swapping a and b negates it exactly, so neighbours leave no gap. */
static double area(struct screen_point a, struct screen_point b, struct screen_point p)
{
    return (a.x - p.x) * (b.y - p.y) - (a.y - p.y) * (b.x - p.x);
}

/* The pixels whose centres lie between the least and the greatest of three coordinates. */
struct range {
    uint32_t first, end;
};

static struct range covered(double a, double b, double c, uint32_t side)
{
    double low = MIN(a, MIN(b, c)), high = MAX(a, MAX(b, c));
    return (struct range){(uint32_t)clamp(ceil(low - 0.5), 0, side),
                          (uint32_t)clamp(high + 0.5, 0, side)};
}

/* The part of `box` that the triangle may cover in one row, with a pixel to spare on each side. A
 * long thin triangle, as a tear makes, has very little of its box. */
static struct range span_in_row(const struct screen_point corners[3], double y, struct range box)
{
    double low = INFINITY, high = -INFINITY;
    if (box.end - box.first <= WIDEST_PLAIN_BOX)
        return box;
    for (int i = 0; i < 3; i++) {
        struct screen_point from = corners[i], to = corners[(i + 1) % 3];
        if (from.y == to.y || y < MIN(from.y, to.y) || y > MAX(from.y, to.y))
            continue;
        double x = mix(from.x, to.x, (y - from.y) / (to.y - from.y));
        low = MIN(low, x);
        high = MAX(high, x);
    }
    uint32_t first = (uint32_t)clamp(low - 1, box.first, box.end);
    return (struct range){first, (uint32_t)clamp(high + 2, first, box.end)};
}

/* Each weight is a corner's share of the pixel on the screen, times its nearness. Dividing by their
 * sum undoes the perspective. */
static void draw_pixel(struct canvas *canvas, const struct triangle_batch *surface,
                       const struct corner *corners[3], const double weights[3], size_t pixel)
{
    double nearness = weights[0] + weights[1] + weights[2];
    if (!((float)nearness > canvas->nearness[pixel]))
        return;
    double varying[VARYING_COUNT];
    for (int i = 0; i < VARYING_COUNT; i++) {
        varying[i] = (weights[0] * corners[0]->varying[i] + weights[1] * corners[1]->varying[i] +
                      weights[2] * corners[2]->varying[i]) /
                     nearness;
    }
    if (shade(surface, varying, &canvas->image.pixels[pixel]))
        canvas->nearness[pixel] = (float)nearness;
}

static void fill(struct canvas *canvas, const struct triangle_batch *surface,
                 const struct corner *corners[3])
{
    struct screen_point a = project(canvas, corners[0]->at), b = project(canvas, corners[1]->at),
                        c = project(canvas, corners[2]->at);
    double whole = area(a, b, c), scales[3];
    if (!isnormal(whole))
        return;
    for (int i = 0; i < 3; i++)
        scales[i] = canvas->distance / corners[i]->at.z / whole;
    struct range columns = covered(a.x, b.x, c.x, canvas->image.width);
    struct range rows = covered(a.y, b.y, c.y, canvas->image.height);
    uint64_t pixels = 0;
    for (uint32_t y = rows.first; y < rows.end; y++) {
        struct range span = span_in_row((struct screen_point[]){a, b, c}, y + 0.5, columns);
        pixels += span.end - span.first;
        for (uint32_t x = span.first; x < span.end; x++) {
            struct screen_point p = {x + 0.5, y + 0.5};
            double weights[3] = {area(b, c, p) * scales[0], area(c, a, p) * scales[1],
                                 area(a, b, p) * scales[2]};
            if (weights[0] >= 0 && weights[1] >= 0 && weights[2] >= 0)
                draw_pixel(canvas, surface, corners, weights, (size_t)y * canvas->image.width + x);
        }
    }
    pixels -= MIN(pixels, FREE_PIXELS);
    canvas->is_cut_short |= pixels > canvas->pixels_left;
    canvas->pixels_left -= MIN(pixels, canvas->pixels_left);
}

static struct corner cut(const struct canvas *canvas, const struct corner *hidden,
                         const struct corner *visible)
{
    double share;
    struct corner corner = {.at = cut_at_near_plane(canvas, hidden->at, visible->at, &share)};
    for (int i = 0; i < VARYING_COUNT; i++)
        corner.varying[i] = mix(hidden->varying[i], visible->varying[i], share);
    return corner;
}

/* What lies beyond the near plane has no corner, three or four. */
static void clip_and_fill(struct canvas *canvas, const struct triangle_batch *surface,
                          const struct corner corners[3])
{
    struct corner kept[4];
    int count = 0;
    for (int i = 0; i < 3; i++) {
        const struct corner *here = &corners[i], *next = &corners[(i + 1) % 3];
        bool visible = here->at.z >= near_plane(canvas);
        if (visible)
            kept[count++] = *here;
        if (visible != (next->at.z >= near_plane(canvas)))
            kept[count++] = visible ? cut(canvas, next, here) : cut(canvas, here, next);
    }
    for (int i = 2; i < count; i++)
        fill(canvas, surface, (const struct corner *[]){&kept[0], &kept[i - 1], &kept[i]});
}

static double dot(struct view_vector a, struct view_vector b)
{
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static struct view_vector face_normal(struct view_vector a, struct view_vector b,
                                      struct view_vector c)
{
    struct view_vector p = {b.x - a.x, b.y - a.y, b.z - a.z}, q = {c.x - a.x, c.y - a.y, c.z - a.z};
    return (struct view_vector){p.y * q.z - p.z * q.y, p.z * q.x - p.x * q.z,
                                p.x * q.y - p.y * q.x};
}

/* Both sides are lit alike. A normal without a direction gets the ambient light alone. */
static double light_on(struct view_vector normal)
{
    double facing = fabs(dot(normal, TO_LAMP)) / sqrt(dot(normal, normal));
    return mix(AMBIENT_LIGHT, 1, clamp(facing, 0, 1));
}

static void draw_triangle(struct canvas *canvas, const struct triangle_batch *surface,
                          const uint32_t indices[3])
{
    struct corner corners[3];
    for (int i = 0; i < 3; i++) {
        if (indices[i] >= surface->vertex_count ||
            !view_point(canvas, surface->positions + 3 * (size_t)indices[i], &corners[i].at))
            return;
    }
    struct view_vector normal = face_normal(corners[0].at, corners[1].at, corners[2].at);
    bool faces_away = dot(normal, corners[0].at) > 0;
    if (faces_away && !surface->two_sided)
        return;
    for (int i = 0; i < 3; i++) {
        size_t vertex = indices[i];
        double *varying = corners[i].varying;
        varying[LIGHT] = light_on(
            surface->normals ? view_direction(canvas, surface->normals + 3 * vertex) : normal);
        varying[U] = surface->uvs ? surface->uvs[2 * vertex] : 0;
        varying[V] = surface->uvs ? surface->uvs[2 * vertex + 1] : 0;
        varying[HEAT] = surface->heat ? surface->heat[vertex] : 0;
    }
    clip_and_fill(canvas, surface, corners);
}

void canvas_draw_triangles(struct canvas *canvas, const struct triangle_batch *surface)
{
    for (size_t i = 0; i < surface->index_count / 3 && !canvas->is_cut_short; i++)
        draw_triangle(canvas, surface, surface->indices + 3 * i);
}
