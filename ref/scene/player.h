/* An actor playing a motion. Only actor_player_start allocates; a player belongs to one thread. */
#ifndef MODREF_SCENE_PLAYER_H
#define MODREF_SCENE_PLAYER_H

#include "rig/pose.h"
#include "scene/scene.h"

struct actor_player {
    const struct actor *actor;
    struct clip clip;
    struct pose pose;
    struct shape shape;
    void *deformer_state;
};

/* Without a motion (NULL) the actor keeps its bind pose. False if the job has failed. */
bool actor_player_start(struct actor_player *player, struct arena *arena, const struct actor *actor,
                        const struct motion *motion);

/* Sets `pose` and `shape`. */
void actor_player_seek(struct actor_player *player, double time);

/* x, y, z for each vertex of the mesh. */
void actor_player_positions(const struct actor_player *player, uint32_t mesh, float *out);

#endif
