/* Generated BEM packages: skinned meshes, textures, morph channels and drivers, all seeded. */
#ifndef MODREF_BENCH_RECIPE_H
#define MODREF_BENCH_RECIPE_H

#include "bench.h"

enum { RECIPE_MAX_CHANNELS = 64 };

struct recipe {
    uint32_t components, variants; /* each component has an option with one mesh for each variant */
    uint32_t vertices, bones;      /* of each mesh */
    uint32_t position_stride;      /* 16 or 24 */
    uint32_t textures, texture_edge;
    uint32_t number; /* of the package and of its character */
    bool is_tube;    /* and not noise, so that it can be drawn; the stride must be 24 */

    /* The first mesh gets a channel for each count, up to the first 0. Its records name random
     * vertices below `reach`, in random order. */
    uint32_t deltas[RECIPE_MAX_CHANNELS], reach;
    uint32_t drivers, material_bindings; /* the drivers share out the channels */
};

/* The package's path. It is written only if bench->folder does not have it yet. */
const char *generated_package(struct bench *bench, const struct recipe *recipe);
void write_package(struct job *job, const struct recipe *recipe, const char *path);

/* For the writer. */

struct content {
    uint8_t *bytes;
    size_t size;
};

enum { STREAM_POSITIONS, STREAM_UVS, STREAM_SKIN, MESH_INDICES, MESH_PAYLOADS };

uint32_t recipe_channels(const struct recipe *recipe);

/* Payloads are numbered: those of each component's meshes, the textures, the channels' deltas. */
const char *recipe_manifest(struct arena *arena, const struct recipe *recipe);

struct content mesh_content(struct arena *arena, const struct recipe *recipe, int payload);
struct content texture_content(struct arena *arena, const struct recipe *recipe);
struct content delta_content(struct arena *arena, const struct recipe *recipe, uint32_t channel);

#endif
