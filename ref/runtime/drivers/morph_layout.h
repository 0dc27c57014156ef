/* A mesh's deltas, rearranged once so that a frame needs no search and reads memory in order.
 *
 * Vertices that the very same frames list form a group. A group's vertices are in rising order and
 * fill consecutive slots; each of those frames gives it one term, with a delta for every slot.
 * Slots are stored four to a block, and a group starts a new block. Spare slots hold zeros. */
#ifndef MODREF_RUNTIME_DRIVERS_MORPH_LAYOUT_H
#define MODREF_RUNTIME_DRIVERS_MORPH_LAYOUT_H

#include "runtime/drivers/morph.h"

/* Moving vertices lie far apart, so each is fetched this many slots early. `vertices` has as many
 * spare items at its end. */
enum { MORPH_LOOK_AHEAD = 64 };

enum { LANES = 4 };
typedef float f32_lanes __attribute__((vector_size(4 * LANES), aligned(4)));
typedef int32_t i32_lanes __attribute__((vector_size(4 * LANES), aligned(4)));

struct xyz_block {
    f32_lanes x, y, z;
};

static inline size_t blocks_for(size_t slots)
{
    return (slots + LANES - 1) / LANES;
}

struct morph_frame {
    float weight;
    struct morph_term *terms; /* one for each group that it reaches, linked */
};

struct morph_term {
    const struct morph_frame *frame;
    struct morph_group *group;
    struct morph_term *next_of_frame;
    struct xyz_block *deltas;
};

struct morph_group {
    struct morph_term *terms; /* in the order of summing */
    uint32_t term_count;
    uint32_t first_slot, slot_count, touched;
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
    const struct xyz_block *deltas;
};

struct morph_layout {
    struct morph_channel *channels;
    size_t channel_count;
    struct weighted_deltas *addends; /* room for two of each channel */

    uint32_t slot_count, listed_count;
    uint32_t *vertices; /* by slot */
    struct xyz_block *bases, *positions;
    i32_lanes *touched;
    uint32_t *rising_slots; /* those of the listed vertices, in their order */
};

/* NULL if memory ran out. */
struct morph_layout *morph_lay_out(struct arena *arena, const struct morph_source *source);

#endif
