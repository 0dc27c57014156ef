/* A mesh's deltas, rearranged once so that a frame needs no search and reads memory in order.
 *
 * Vertices that the very same frames list form a group. A group's vertices are in rising order and
 * fill consecutive slots; each of those frames gives it one term, with a delta for every slot. */
#ifndef MODREF_RUNTIME_DRIVERS_MORPH_LAYOUT_H
#define MODREF_RUNTIME_DRIVERS_MORPH_LAYOUT_H

#include "runtime/drivers/morph.h"

struct morph_frame {
    float weight;
    struct morph_term *terms; /* one for each group that it reaches, linked */
};

struct morph_term {
    const struct morph_frame *frame;
    struct morph_group *group;
    struct morph_term *next_of_frame;
    float *deltas; /* x, y and z for each slot of the group */
};

struct morph_group {
    struct morph_term *terms; /* in the order of summing */
    uint32_t term_count;
    uint32_t first_slot, slot_count;
    bool is_stale;
    struct morph_group *next_stale;
};

struct morph_channel {
    const struct bem_channel *channel;
    struct morph_frame *frames;
    uint32_t tick; /* NONE before the first update */
    struct bem_weighted_frame weighted[2];
    uint32_t weighted_count;
};

struct weighted_deltas {
    float weight;
    const float *deltas;
};

struct morph_layout {
    struct morph_channel *channels;
    size_t channel_count;
    struct weighted_deltas *addends; /* room for two of each channel */

    uint32_t slot_count;
    uint32_t *vertices; /* by slot, as the next two are */
    float *bases;
    bool *touched;
    uint32_t *rising_slots; /* the slots in the order of their vertices */
};

/* NULL if memory ran out. */
struct morph_layout *morph_lay_out(struct arena *arena, const struct morph_source *source);

#endif
