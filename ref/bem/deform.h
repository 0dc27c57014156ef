/* spec/bem.md 9.3 and 9.4: deltas, and the positions that sliders give. */
#ifndef MODREF_BEM_DEFORM_H
#define MODREF_BEM_DEFORM_H

#include "bem/package.h"

#define BEM_DELTA_ENCODING "sparse-position-f32"

enum { BEM_DELTA_RECORD_SIZE = 16 };

struct bem_delta {
    uint32_t vertex;
    float offset[3];
};

/* The frame->count records of a data frame whose payload has passed its checks, or NULL. */
struct bem_delta *bem_load_deltas(struct bem_package *package, struct arena *arena,
                                  const struct bem_frame *frame);

struct bem_weighted_frame {
    const struct bem_frame *frame;
    double weight;
};

/* The data frames that count at a tick in min..max, lower first. Returns 0, 1 or 2. */
uint32_t bem_weigh_frames(const struct bem_channel *channel, uint32_t tick,
                          struct bem_weighted_frame weighted[2]);

/* Moves the positions in the mesh's position stream; `ticks` has one for each parameter. */
bool bem_deform(struct bem_package *package, const struct bem_mesh *mesh, const uint32_t *ticks,
                uint8_t *stream);

#endif
