/* A mesh's deltas, rearranged once so that a frame needs no search and reads memory in order.
 *
 * Vertices that the very same frames list form a group. A group's vertices are in rising order and
 * fill consecutive slots; each of those frames gives it one term, with a delta for every slot.
 * Slots are stored four to a block, and a group starts a new block. A spare slot holds zeros, and
 * names the vertex after the last, for which the buffer has room. */
#ifndef MODREF_RUNTIME_DRIVERS_MORPH_LAYOUT_H
#define MODREF_RUNTIME_DRIVERS_MORPH_LAYOUT_H

#include "core/lanes.h"
#include "runtime/drivers/morph.h"

/* Moving vertices lie far apart, so each is fetched this many slots early. `vertices` has as many
 * spare items at its end. */
enum { MORPH_LOOK_AHEAD = 64 };

enum { LANES = 4 };

struct xyz_block {
    f32x4 x, y, z;
};

static inline size_t blocks_for(size_t slots)
{
    return (slots + LANES - 1) / LANES;
}

struct morph_frame {
    float weight;
    bool is_stale;
    uint32_t group_count;
    uint32_t *groups; /* those that it reaches */
};

struct morph_group {
    uint32_t *terms;          /* their frames, in the order of summing */
    struct xyz_block *deltas; /* term after term */
    uint32_t term_count, first_slot, slot_count, touched;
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

struct morph_block {
    struct xyz_block base, position;
    i32x4 touched;
};

struct morph_layout {
    struct morph_channel *channels;
    size_t channel_count;
    struct morph_frame *frames;
    struct weighted_deltas *addends; /* room for two of each channel */

    struct morph_group *groups; /* in the order of their slots */
    uint64_t *stale;            /* a bit for each group */
    uint32_t group_count, slot_count, listed_count;
    uint32_t *vertices; /* by slot */
    struct morph_block *blocks;
    uint32_t *rising_slots; /* those of the listed vertices, in their order */
};

/* NULL if memory ran out. */
struct morph_layout *morph_lay_out(struct arena *arena, const struct morph_source *source);

#endif
