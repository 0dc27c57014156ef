#include "game_morph.h"

#include "bem/payload.h"
#include "runtime/drivers/reach.h"

struct game_mesh {
    const struct bem_mesh *mesh;
    const uint8_t *positions; /* the first one in its stream */
    size_t stride;
    LIST(const struct bem_delta *) frames; /* channel after channel */
    uint32_t *vertices, listed;            /* those that some frame lists, sorted */
    float (*sums)[3], (*channel)[3];
};

struct game_morph {
    const struct driven_model *model;
    struct game_mesh *meshes;
};

static void load_frames(struct game_mesh *game, struct arena *arena, struct bem_package *package,
                        bool *is_listed)
{
    for (size_t i = 0; i < game->mesh->channels.count; i++) {
        const struct bem_channel *channel = game->mesh->channels.items[i];
        for (const struct bem_frame *frame = channel->frames;
             frame < channel->frames + channel->frame_count; frame++) {
            const struct bem_delta **deltas = LIST_ADD(arena, game->frames);
            if (!deltas)
                return;
            *deltas = load_frame_deltas(package, arena, channel, frame);
            for (uint32_t k = 0; *deltas && k < frame->count; k++)
                is_listed[(*deltas)[k].vertex] = true;
        }
    }
}

static void open_mesh(struct game_mesh *game, struct arena *arena, struct bem_package *package,
                      const struct bem_mesh *mesh)
{
    const struct bem_attribute *position = bem_find_attribute(mesh, BEM_POSITION);
    struct bem_stream stream = mesh->streams[position->stream];
    const uint8_t *bytes = bem_load_payload(&package->container, arena, stream.payload);
    bool *is_listed = NEW(arena, bool, mesh->vertex_count);
    game->vertices = NEW(arena, uint32_t, mesh->vertex_count);
    game->sums = arena_alloc(arena, mesh->vertex_count, sizeof *game->sums);
    game->channel = arena_alloc(arena, mesh->vertex_count, sizeof *game->channel);
    if (arena->job->failed)
        return;
    game->mesh = mesh;
    game->positions = bytes + position->offset;
    game->stride = stream.stride;
    load_frames(game, arena, package, is_listed);
    for (uint32_t vertex = 0; vertex < mesh->vertex_count; vertex++) {
        if (is_listed[vertex])
            game->vertices[game->listed++] = vertex;
    }
}

struct game_morph *game_morph_open(struct arena *arena, const struct driven_model *model)
{
    struct bem_package *package = model->selection->package;
    struct game_morph *game = NEW(arena, struct game_morph, 1);
    if (!game)
        return NULL;
    *game = (struct game_morph){model, NEW(arena, struct game_mesh, model->mesh_count)};
    for (uint32_t i = 0; game->meshes && i < model->mesh_count; i++)
        open_mesh(&game->meshes[i], arena, package, &package->meshes[model->meshes[i].index]);
    return arena->job->failed ? NULL : game;
}

static size_t search(const uint32_t *sorted, size_t count, uint32_t vertex)
{
    size_t low = 0, high = count;
    while (low < high) {
        size_t middle = (low + high) / 2;
        if (sorted[middle] < vertex)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

static void accumulate(struct game_mesh *game, const struct bem_delta *deltas, uint32_t count,
                       float weight)
{
    for (uint32_t i = 0; i < count; i++) {
        float *sum = game->sums[search(game->vertices, game->listed, deltas[i].vertex)];
        for (int axis = 0; axis < 3; axis++)
            sum[axis] += weight * deltas[i].offset[axis];
    }
}

static void gather(struct game_mesh *game)
{
    for (size_t vertex = 0, count = game->mesh->vertex_count; vertex < count; vertex++) {
        for (size_t axis = 0; axis < 3; axis++)
            game->channel[vertex][axis] =
                load_f32(game->positions + vertex * game->stride + 4 * axis);
    }
    for (uint32_t i = 0; i < game->listed; i++) {
        const float *sum = game->sums[i];
        if (sum[0] == 0 && sum[1] == 0 && sum[2] == 0)
            continue;
        for (int axis = 0; axis < 3; axis++)
            game->channel[game->vertices[i]][axis] += sum[axis];
    }
}

static void run_mesh(struct game_mesh *game, const uint32_t *ticks)
{
    memset(game->sums, 0, game->listed * sizeof *game->sums);
    const struct bem_delta **frames = game->frames.items;
    for (size_t i = 0; i < game->mesh->channels.count; i++) {
        const struct bem_channel *channel = game->mesh->channels.items[i];
        struct bem_weighted_frame weighted[2];
        uint32_t count = bem_weigh_frames(channel, ticks[channel->parameter], weighted);
        for (uint32_t k = 0; k < count; k++)
            accumulate(game, frames[weighted[k].frame - channel->frames], weighted[k].frame->count,
                       (float)weighted[k].weight);
        frames += channel->frame_count;
    }
    gather(game);
}

void game_morph_frame(void *game)
{
    const struct game_morph *morph = game;
    for (uint32_t i = 0; i < morph->model->mesh_count; i++)
        run_mesh(&morph->meshes[i], morph->model->ticks);
}

bool game_morph_agrees(struct game_morph *game)
{
    game_morph_frame(game);
    for (uint32_t i = 0; i < game->model->mesh_count; i++) {
        const struct live_morph *ours = &game->model->meshes[i].morph;
        for (uint32_t vertex = 0; vertex < ours->vertex_count; vertex++) {
            const uint8_t *position = morph_position(ours, vertex);
            for (size_t axis = 0; axis < 3; axis++) {
                if (load_u32(position + 4 * axis) !=
                    f32_bits(game->meshes[i].channel[vertex][axis]))
                    return false;
            }
        }
    }
    return true;
}
