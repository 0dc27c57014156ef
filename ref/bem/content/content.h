#ifndef MODREF_BEM_CONTENT_CONTENT_H
#define MODREF_BEM_CONTENT_CONTENT_H

#include "bem/content/scan.h"
#include "bem/package.h"

/* What the passes found out about the positions of one mesh. */
struct mesh_findings {
    const struct scan *positions; /* NULL if they were not scanned */
    double reach;                 /* no setting of the sliders moves a coordinate further */
    uint32_t sound_frames;
};

/* spec/bem.md 7.7 and 9.4. */
void check_positions(struct bem_package *package, uint32_t mesh, const struct mesh_findings *found);

#endif
