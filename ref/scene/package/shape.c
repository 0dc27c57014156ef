/* Sliders, and drivers over time (spec/bem-motion.md 4). */
#include "runtime/drivers/player.h"
#include "scene/package/rigged_package.h"

#include <math.h>

struct shaper {
    struct deformer deformer;
    const struct rigged_package *rigged;
    const float **neutral; /* for each mesh, its positions before any slider */
    uint32_t most_vertices;
};

struct shaper_state {
    const struct shaper *shaper;
    struct player at_start;
    uint32_t *ticks;   /* for each parameter */
    bool *is_driven;   /* for each parameter */
    float **positions; /* for each mesh; NULL if no driver can move it */
    double *sums;
};

static void add_frame(const struct rigged_channel *channel, struct bem_weighted_frame weighted,
                      double *sums)
{
    const struct bem_delta *deltas = channel->deltas[weighted.frame - channel->channel->frames];
    for (uint32_t i = 0; i < weighted.frame->count; i++) {
        for (size_t axis = 0; axis < 3; axis++)
            sums[3 * (size_t)deltas[i].vertex + axis] += weighted.weight * deltas[i].offset[axis];
    }
}

/* bem.md 9.4: a position is its base plus the weighted deltas of every channel, summed in f64. */
static void deform(const struct shaper *shaper, uint32_t mesh, const uint32_t *ticks, double *sums,
                   float *positions)
{
    const struct alternative_mesh *origin = &shaper->rigged->alternatives.meshes[mesh];
    size_t count = 3 * (size_t)shaper->rigged->model.meshes[mesh].vertex_count;
    memset(sums, 0, count * sizeof *sums);
    for (size_t i = 0; i < origin->channel_count; i++) {
        const struct bem_channel *channel = origin->channels[i].channel;
        struct bem_weighted_frame weighted[2];
        uint32_t frames = bem_weigh_frames(channel, ticks[channel->parameter], weighted);
        for (uint32_t frame = 0; frame < frames; frame++)
            add_frame(&origin->channels[i], weighted[frame], sums);
    }
    for (size_t i = 0; i < count; i++)
        positions[i] = (float)(shaper->neutral[mesh][i] + sums[i]);
}

/* spec/drivers.md 6.1. The first binding to deliver wins, so they write in reverse. */
static void drive_parameters(struct shaper_state *state, double time)
{
    const struct bem_package *package = state->shaper->rigged->request.selection->package;
    struct player player = state->at_start;
    player_step(&player, (float)time);
    for (uint32_t i = player.count; i-- > 0;) {
        const struct driver_run *run = &player.runs[i];
        for (uint32_t k = run->driver->binding_count; driver_delivers(run) && k-- > 0;) {
            const struct bem_binding *binding = &run->driver->bindings[k];
            if (binding->kind != BIND_MORPH)
                continue;
            state->is_driven[binding->parameter] = true;
            state->ticks[binding->parameter] =
                binding_tick(binding, &package->parameters[binding->parameter], run->shown.value);
        }
    }
}

static void shape_at(void *user, double time, struct shape *shape)
{
    struct shaper_state *state = user;
    drive_parameters(state, time);
    for (uint32_t mesh = 0; mesh < state->shaper->rigged->model.mesh_count; mesh++) {
        if (state->positions[mesh]) {
            deform(state->shaper, mesh, state->ticks, state->sums, state->positions[mesh]);
            shape->positions[mesh] = state->positions[mesh];
        }
    }
}

static bool is_driven(const struct alternative_mesh *mesh, const bool *driven_parameters)
{
    for (size_t i = 0; i < mesh->channel_count; i++) {
        if (driven_parameters[mesh->channels[i].channel->parameter])
            return true;
    }
    return false;
}

static void *start_shaping(const struct deformer *deformer, struct arena *arena)
{
    const struct shaper *shaper = deformer->origin;
    const struct rigged_package *rigged = shaper->rigged;
    const struct bem_package *package = rigged->request.selection->package;
    struct shaper_state *state = NEW(arena, struct shaper_state, 1);
    if (!state)
        return NULL;
    state->shaper = shaper;
    state->ticks = NEW(arena, uint32_t, package->parameter_count);
    state->is_driven = NEW(arena, bool, package->parameter_count);
    state->positions = NEW(arena, float *, rigged->model.mesh_count);
    state->sums = NEW(arena, double, 3 * (uint64_t)shaper->most_vertices);
    if (arena->job->failed)
        return NULL;

    memcpy(state->ticks, rigged->request.selection->ticks,
           package->parameter_count * sizeof *state->ticks);
    player_start(&state->at_start, package->drivers, package->driver_count);
    state->at_start.step_cap = INFINITY;
    for (uint32_t i = 0; i < package->driver_count; i++)
        driver_control(&state->at_start.runs[i],
                       rigged->request.playing[i] ? MODREF_PLAY : MODREF_STOP);
    /* No driver stops by itself, so those that deliver at the start always do. */
    drive_parameters(state, 0);
    for (uint32_t mesh = 0; mesh < rigged->model.mesh_count; mesh++) {
        uint64_t count = rigged->model.meshes[mesh].vertex_count;
        if (is_driven(&rigged->alternatives.meshes[mesh], state->is_driven))
            state->positions[mesh] = NEW(arena, float, 3 * count);
    }
    return arena->job->failed ? NULL : state;
}

static bool apply_sliders(struct shaper *shaper, struct rigged_package *rigged, uint32_t index)
{
    struct mesh *mesh = &rigged->model.meshes[index];
    shaper->neutral[index] = mesh->positions;
    if (!rigged->alternatives.meshes[index].channel_count)
        return true;
    shaper->most_vertices = MAX(shaper->most_vertices, mesh->vertex_count);
    double *sums = NEW(rigged->arena, double, 3 * (uint64_t)mesh->vertex_count);
    mesh->positions = NEW(rigged->arena, float, 3 * (uint64_t)mesh->vertex_count);
    if (!sums || !mesh->positions)
        return false;
    deform(shaper, index, rigged->request.selection->ticks, sums, mesh->positions);
    arena_release(rigged->arena, sums);
    return true;
}

bool rigged_deform(struct rigged_package *rigged)
{
    struct shaper *shaper = NEW(rigged->arena, struct shaper, 1);
    const float **neutral = NEW(rigged->arena, const float *, rigged->model.mesh_count);
    if (!shaper || !neutral)
        return false;
    *shaper = (struct shaper){{shaper, start_shaping, shape_at}, rigged, neutral, 0};
    rigged->alternatives.actor.deformer = &shaper->deformer;
    for (uint32_t mesh = 0; mesh < rigged->model.mesh_count; mesh++) {
        if (!apply_sliders(shaper, rigged, mesh))
            return false;
    }
    return true;
}

const struct rigged_package *rigged_package_of(const struct actor *actor)
{
    if (!actor->deformer || actor->deformer->start != start_shaping)
        return NULL;
    return ((const struct shaper *)actor->deformer->origin)->rigged;
}
