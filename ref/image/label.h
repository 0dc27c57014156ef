/* Text on pictures, in a small bitmap font. */
#ifndef MODREF_IMAGE_LABEL_H
#define MODREF_IMAGE_LABEL_H

#include "image/image.h"

/* The room that a character takes at scale 1, spacing included. */
enum { LABEL_ADVANCE = 6, LABEL_HEIGHT = 10 };

/* Draws one line of UTF-8 with its top left corner at (x, y), clipped to the image. A character
 * that is not printable ASCII is drawn as a box. */
void image_draw_label(struct image *image, int x, int y, const char *text, uint8_t scale,
                      struct rgba colour);

/* In pixels. */
size_t label_width(const char *text, uint8_t scale);

#endif
