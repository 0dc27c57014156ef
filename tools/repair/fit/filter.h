/* Resizing a picture that comes a strip at a time. A new pixel is the mean of the area it covers.
 */
#ifndef MODREF_REPAIR_FIT_FILTER_H
#define MODREF_REPAIR_FIT_FILTER_H

#include "texture/image.h"

/* What red, green and blue hold. Alpha is often a mask of its own, so it weighs nothing. */
struct filter_style {
    enum {
        FILTER_DATA,
        FILTER_SRGB,      /* the mean is taken in linear light */
        FILTER_NORMAL_XY, /* the mean gets length 1; blue is data */
        FILTER_NORMAL_XYZ
    } content;
    bool has_holes; /* as in BC1, a pixel whose alpha is 0 has no colour */
};

struct extent {
    uint32_t width, height;
};

/* NULL if the job has no memory. */
struct filter *filter_new(struct arena *arena, struct filter_style style, struct extent from,
                          struct extent to);

/* Takes the next rows of the source, and adds those that they complete below the rows of `result`,
 * which has room for them. It uses as many threads as the job allows. */
void filter_strip(struct filter *filter, const struct image *strip, struct image *result);

#endif
