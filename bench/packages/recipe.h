/* Generated BEM packages: skinned meshes, textures, morph channels and drivers, all seeded.
 * This folder does not use the library, since the conformance runner links it too. */
#ifndef MODREF_BENCH_RECIPE_H
#define MODREF_BENCH_RECIPE_H

#include "model/draft.h"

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

struct bytes recipe_package(const struct recipe *recipe);

extern const struct recipe TEXTURED_RECIPE, DENSE_RECIPE, LONG_MANIFEST_RECIPE;
struct recipe driven_recipe(uint32_t vertices, uint32_t first_deltas, uint32_t second_deltas);
struct recipe typical_driven_recipe(void);
struct recipe crowded_driven_recipe(void);
/* About a thousandth of it, to see that a benchmark works. */
struct recipe miniature(struct recipe recipe);

/* xorshift64. The state must not start as 0. */
uint32_t bench_random(uint64_t *state);

/* For the writer. */

enum { STREAM_POSITIONS, STREAM_UVS, STREAM_SKIN, MESH_INDICES, MESH_PAYLOADS };

uint32_t recipe_channels(const struct recipe *recipe);

/* Payloads are numbered: those of each component's meshes, the textures, the channels' deltas. */
struct bytes recipe_manifest(const struct recipe *recipe);

struct bytes mesh_content(const struct recipe *recipe, int payload);
struct bytes texture_content(const struct recipe *recipe);
struct bytes delta_content(const struct recipe *recipe, uint32_t channel);

#endif
