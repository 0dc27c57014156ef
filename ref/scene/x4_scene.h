/* A scene from X4 files (spec/motion.md 1). */
#ifndef MODREF_SCENE_X4_SCENE_H
#define MODREF_SCENE_X4_SCENE_H

#include "scene/scene.h"
#include "x4/mod.h"

/* Actors that are named one by one: each a path on disk, in the mod or in the game, or NULL. */
struct x4_slots {
    const char *head, *torso;
};

/* Any member may be left out. */
struct x4_scene_request {
    const struct x4_game *game;
    const char *mod;           /* without it and `own`, the stock actors are the only variant */
    struct path_list variants; /* by name; if empty, the first or all of them */
    bool all_variants;
    struct x4_slots own;   /* these replace the variants' actors */
    const char *baseline;  /* a mod or an actor, in place of the stock actors */
    struct x4_slots stock; /* these replace the baseline's actors */
    const char *component;
    struct path_list motions; /* files or folders, in place of the component's */
};

/* False means that there is nothing to show: the job has failed or has an error. */
bool x4_fill_scene(struct scene *scene, const struct x4_scene_request *request);

/* An XSM file, or every one below a folder. If there is none, the path is listed as missing. */
void scene_add_motion_file(struct scene *scene, const char *path);

/* For x4_scene.c: the motions of the scene's variants. `baseline` may be NULL. */
void scene_add_x4_motions(struct scene *scene, const struct x4_scene_request *request,
                          const struct x4_mod *mod, const struct x4_mod *baseline);

#endif
