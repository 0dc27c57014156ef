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

/* What the sliders add to one vertex. */
struct bem_displacement {
    double sum[3];
    bool listed; /* by a weighted frame */
};

/* The records of a data frame of the mesh's `channel`-th channel, or NULL if they cannot be had.
 * They need only last until the next call. */
typedef const struct bem_delta *bem_delta_source(void *user, size_t channel,
                                                 const struct bem_frame *frame);

/* bem.md 9.4: fills one displacement for each vertex. `ticks` has one for each parameter. */
void bem_sum_deltas(const struct bem_mesh *mesh, const uint32_t *ticks, bem_delta_source *deltas_of,
                    void *user, struct bem_displacement *displacements);

/* bem.md 9.4: the sum is rounded once, and a vertex that no weighted frame lists keeps its bits. */
static inline float bem_displace(float base, const struct bem_displacement *displacement,
                                 size_t axis)
{
    return displacement->listed ? (float)((double)base + displacement->sum[axis]) : base;
}

/* Moves the positions in the mesh's position stream; `ticks` has one for each parameter. */
bool bem_deform(struct bem_package *package, const struct bem_mesh *mesh, const uint32_t *ticks,
                uint8_t *stream);

#endif
