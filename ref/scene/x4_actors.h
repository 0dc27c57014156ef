/* Reading the actors of an X4 scene, each once however many figures it is in. */
#ifndef MODREF_SCENE_X4_ACTORS_H
#define MODREF_SCENE_X4_ACTORS_H

#include "scene/scene.h"
#include "x4/mod.h"

/* The actors of one side: the variants', or the baselines'. */
struct x4_cast {
    struct scene *scene;
    struct arena *arena; /* its job gets the faults of the files */
    bool lists_missing_textures;
    const struct x4_mod *verified; /* the faults of its actors have been reported; or NULL */
    LIST(struct actor) actors;     /* without a model if unreadable */
    LIST(const struct scene_texture *) textures;
    struct names actor_keys, texture_keys;
};

struct x4_cast x4_cast_start(struct scene *scene, struct arena *arena);

/* Adds the actor with the materials that `mod` gives it. False if it is unreadable. */
bool x4_cast_add(struct x4_cast *cast, struct figure *figure, const struct x4_mod *mod,
                 struct x4_part part);

/* Adds an actor that the baselines' cast has read, with the materials that `mod` gives it. */
void x4_cast_add_inherited(struct x4_cast *cast, struct figure *figure, const struct x4_mod *mod,
                           struct actor actor);

#endif
