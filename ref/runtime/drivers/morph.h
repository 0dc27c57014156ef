/* spec/drivers.md 6: the positions of one mesh at given ticks, in a plain form and a tuned one. */
#ifndef MODREF_RUNTIME_DRIVERS_MORPH_H
#define MODREF_RUNTIME_DRIVERS_MORPH_H

#include "bem/deform.h"
#include "core/basics.h"
#include "modref/drivers.h"

/* spec/drivers.md 7.1: vertices as byte ranges of their stream. */

enum { MAX_RUNS = 32 };

/* Runs of consecutive vertices or, once there are too many, one span. Empty when zeroed. */
struct ranges {
    modref_byte_range items[MAX_RUNS];
    size_t count;
    bool is_span;
};

/* The vertices are in rising order. */
void ranges_add(struct ranges *ranges, const uint32_t *vertices, size_t count, size_t stride);
uint64_t ranges_size(const struct ranges *ranges);

enum { POSITION_SIZE = 12 };

/* A mesh as loaded, before any deformation. Only `channels` must outlive the morph. */
struct morph_source {
    const uint8_t *stream; /* the one that holds the positions */
    uint32_t vertex_count, stride, offset;
    const struct bem_channel *const *channels;
    size_t channel_count;
    /* The records of every frame, channel after channel. NULL for a frame that moves nothing or
     * will never have a weight. */
    const struct bem_delta *const *deltas;
};

/* morph_plain.c. Writes the whole deformed stream, and returns how many vertices are touched.
 * `ticks` has one for each parameter of the package; `sums` is room for each vertex. */
uint32_t morph_plain(const struct morph_source *source, const uint32_t *ticks, float (*sums)[3],
                     uint8_t *stream);

/* morph_tuned.c. The same positions, kept current from frame to frame. */
struct live_morph {
    modref_upload upload;
    uint32_t touched; /* vertices whose sum is not zero */
    uint32_t changed; /* vertices whose position the last update changed */
    uint32_t visited; /* vertices that it recomputed */

    modref_upload_path path;
    uint32_t vertex_count, stride, offset;
    uint8_t *buffer; /* upload.bytes */
    struct ranges ranges;
    struct morph_layout *layout;
};

/* The positions start as the stream has them. `morph` must not move afterwards. */
bool morph_open(struct live_morph *morph, struct arena *arena, const struct morph_source *source,
                modref_upload_path path);

/* `ticks` has one for each parameter of the package. Allocates nothing. */
void morph_update(struct live_morph *morph, const uint32_t *ticks);

/* Where a vertex's position lies in upload.bytes. */
uint8_t *morph_position(const struct live_morph *morph, uint32_t vertex);

/* drivers.md 7.2: the bytes that the game's byte_range path takes for the touched vertices. */
uint64_t morph_touched_bytes(const struct live_morph *morph);

#endif
