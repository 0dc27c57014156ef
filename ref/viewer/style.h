/* How figures are shown, on sheets and on the page. */
#ifndef MODREF_VIEWER_STYLE_H
#define MODREF_VIEWER_STYLE_H

#include "core/basics.h"

struct style {
    uint32_t width, height;    /* of one cell of a sheet */
    double azimuth, elevation; /* degrees */
    bool textures, bones;
};

#endif
