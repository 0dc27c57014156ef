#include "scene/player.h"

bool actor_player_start(struct actor_player *player, struct arena *arena, const struct actor *actor,
                        const struct motion *motion)
{
    static const struct motion still = {0};
    const struct model *model = actor->model;
    *player = (struct actor_player){.actor = actor};
    player->shape.positions = NEW(arena, const float *, model->mesh_count);
    if (!player->shape.positions || !pose_start(&player->pose, arena, &model->skeleton) ||
        !clip_bind(&player->clip, arena, motion ? motion : &still, &model->skeleton))
        return false;
    for (uint32_t mesh = 0; mesh < model->mesh_count; mesh++)
        player->shape.positions[mesh] = model->meshes[mesh].positions;
    if (actor->deformer)
        player->deformer_state = actor->deformer->start(actor->deformer, arena);
    return !arena->job->failed;
}

void actor_player_seek(struct actor_player *player, double time)
{
    pose_at(&player->pose, &player->clip, time);
    if (player->actor->deformer)
        player->actor->deformer->shape_at(player->deformer_state, time, &player->shape);
}

void actor_player_positions(const struct actor_player *player, uint32_t mesh, float *out)
{
    pose_positions(&player->pose, &player->actor->model->meshes[mesh],
                   player->shape.positions[mesh], out);
}
