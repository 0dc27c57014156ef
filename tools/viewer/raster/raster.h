/* A software rasteriser over plain arrays. Space is left-handed with Y up, and pictures are not
 * mirrored. Any floats and indices are safe: what is not finite or in range is not drawn. */
#ifndef MODREF_VIEWER_RASTER_RASTER_H
#define MODREF_VIEWER_RASTER_RASTER_H

#include "texture/image.h"

/* The eye is at target + distance * (sin az cos el, sin el, cos az cos el). */
struct camera {
    double target[3];
    double distance;
    double azimuth, elevation; /* degrees */
    double field_of_view;      /* degrees, from top to bottom */
};

/* Aims at the centre of a box from twice its height, or twice `least_height` if that is more, with
 * a field of 32 degrees. Both angles are 0. */
struct camera camera_framing(const float low[3], const float high[3], double least_height);

struct canvas {
    struct image image;
    float *nearness; /* for each pixel: the camera's distance over the depth; 0 where empty */
    double eye[3], right[3], up[3], forward[3];
    double distance, focal_length; /* the latter in pixels */
    /* A frame may cover itself MOST_LAYERS times, and each triangle a few pixels more. Past that it
     * is cut short: no further triangle is drawn. */
    uint64_t pixels_left;
    bool is_cut_short;
};

enum { MOST_LAYERS = 100, FREE_PIXELS = 16 };

/* Neither side may be 0. False if the job has no memory. */
bool canvas_create(struct canvas *canvas, struct arena *arena, uint32_t width, uint32_t height);

/* Starts a frame. One canvas serves any number of them. */
void canvas_begin(struct canvas *canvas, const struct camera *camera, struct rgba background);

/* Triangles that share a material. The front of (a, b, c) is the side that (b - a) x (c - a)
 * points to, from where they run clockwise. */
struct triangle_batch {
    const float *positions; /* xyz */
    const float *normals;   /* xyz, of any length; NULL for flat shading */
    const float *uvs;       /* uv, repeating; or NULL */
    const float *heat;      /* 0 to 1; if not NULL, heat_colour() replaces the diffuse colour */
    uint32_t vertex_count;
    const uint32_t *indices;
    size_t index_count;

    const struct image *texture; /* or NULL */
    struct rgba colour;          /* used without a texture or without uvs */
    uint8_t alpha_cutoff;        /* texels of a lower alpha are holes; 0 makes all opaque */
    bool two_sided;
};

void canvas_draw_triangles(struct canvas *canvas, const struct triangle_batch *surface);

/* These two draw through whatever is there. A dot is a square, `size` pixels wide. */
void canvas_draw_line(struct canvas *canvas, const float from[3], const float to[3],
                      struct rgba colour);
void canvas_draw_dot(struct canvas *canvas, const float point[3], uint8_t size, struct rgba colour);

/* From blue at 0, through green and yellow, to red at 1. NaN counts as 1. */
struct rgba heat_colour(double heat);

/* Text on pictures, in a small bitmap font. */

/* The room that a character takes at scale 1, spacing included. */
enum { LABEL_ADVANCE = 6, LABEL_HEIGHT = 10 };

/* Draws one line of UTF-8 with its top left corner at (x, y), clipped to the image. A character
 * that is not printable ASCII is drawn as a box. */
void image_draw_label(struct image *image, int x, int y, const char *text, uint8_t scale,
                      struct rgba colour);

bool label_is_drawable(const char *text);

/* In pixels. */
size_t label_width(const char *text, uint8_t scale);

/* A PNG file in the arena; NULL if the job has no memory. */
uint8_t *image_to_png(struct arena *arena, const struct image *image, size_t *size);

#endif
