/* The files that the growth case gives to the commands. */
#ifndef MODREF_BENCH_GROWTH_INPUTS_H
#define MODREF_BENCH_GROWTH_INPUTS_H

#include "bench.h"

enum dimension {
    /* Of packages. */
    PACKAGES,
    COMPONENTS, /* each has an option group */
    CHOICES,    /* of a group; each has a mesh */
    MESH_VERTICES,
    PALETTE,
    TEXTURES,
    TEXELS,
    SLIDERS,
    DELTAS,
    /* Of text. */
    EVENTS,
    LOG_LINES,
    /* Of X4 mods. */
    ACTORS,
    MACROS,
    MESHES,
    ACTOR_VERTICES,
    BONES,
    MOTIONS,
    KEYS,
    DIMENSIONS
};

/* These write below `folder`:
 *
 *   packages/N.bem, catalogs/N.json, rig.xac, sway.xsm, request.json, events.txt, steps.txt,
 * game.log mod/ with assets/N.xac, baseline.xac, motions/N.xsm */
void write_package_inputs(struct bench *bench, const char *folder, const uint32_t *sizes);
void write_x4_inputs(struct bench *bench, const char *folder, const uint32_t *sizes);

/* In emfx.c: a tube around a chain of bones, which are named `prefix` and a number. */
struct tube_actor {
    const char *prefix;
    uint32_t bones, meshes, vertices; /* of each mesh */
    float height;
};

void add_actor_file(struct text *file, const struct tube_actor *actor);
void add_motion_file(struct text *file, const struct tube_actor *actor, uint32_t keys);

#endif
