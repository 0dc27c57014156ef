/* Sliders, and drivers over time (spec/bem-motion.md 4). */
#include "runtime/drivers/player.h"
#include "scene/package/rigged_package.h"

#include <math.h>

/* The deformer of a package. Threads share it, and each has a state of its own. */
struct package_deformer {
    struct deformer base;
    const struct rigged_package *rigged;
    const float **neutral; /* for each mesh, its positions before any slider */
    uint32_t most_vertices;
};

struct deformer_state {
    const struct package_deformer *deformer;
    struct player at_start;
    uint32_t *ticks;   /* for each parameter */
    bool *is_driven;   /* for each parameter */
    float **positions; /* for each mesh; NULL if no driver can move it */
    struct bem_displacement *displacements;
};

static const struct bem_delta *loaded_deltas(void *user, size_t channel,
                                             const struct bem_frame *frame)
{
    const struct rigged_channel *channels = user;
    return channels[channel].deltas[frame - channels[channel].channel->frames];
}

static void deform(const struct package_deformer *deformer, uint32_t mesh, const uint32_t *ticks,
                   struct bem_displacement *displacements, float *positions)
{
    const struct package_alternatives *alternatives = &deformer->rigged->alternatives;
    const struct alternative_mesh *origin = &alternatives->meshes[mesh];
    const struct bem_mesh *source =
        &alternatives->selection->package->meshes[origin->candidate->mesh];
    bem_sum_deltas(source, ticks, loaded_deltas, origin->channels, displacements);
    const float *neutral = deformer->neutral[mesh];
    for (size_t vertex = 0; vertex < source->vertex_count; vertex++) {
        for (size_t axis = 0; axis < 3; axis++)
            *positions++ = bem_displace(*neutral++, &displacements[vertex], axis);
    }
}

static void drive_parameters(struct deformer_state *state, double time)
{
    struct player player = state->at_start;
    player_step(&player, (float)time);
    player_find_ticks(&player, state->deformer->rigged->request.selection, state->ticks,
                      state->is_driven);
}

static void shape_at(void *user, double time, struct shape *shape)
{
    struct deformer_state *state = user;
    drive_parameters(state, time);
    for (uint32_t mesh = 0; mesh < state->deformer->rigged->model.mesh_count; mesh++) {
        if (state->positions[mesh]) {
            deform(state->deformer, mesh, state->ticks, state->displacements,
                   state->positions[mesh]);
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

static void *start_deformer(const struct deformer *base, struct arena *arena)
{
    const struct package_deformer *deformer = base->origin;
    const struct rigged_package *rigged = deformer->rigged;
    const struct bem_package *package = rigged->request.selection->package;
    struct deformer_state *state = NEW(arena, struct deformer_state, 1);
    if (!state)
        return NULL;
    state->deformer = deformer;
    state->ticks = NEW(arena, uint32_t, package->parameter_count);
    state->is_driven = NEW(arena, bool, package->parameter_count);
    state->positions = NEW(arena, float *, rigged->model.mesh_count);
    state->displacements = NEW(arena, struct bem_displacement, deformer->most_vertices);
    if (arena->job->failed)
        return NULL;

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

static bool apply_sliders(struct package_deformer *deformer, struct rigged_package *rigged,
                          uint32_t index)
{
    struct mesh *mesh = &rigged->model.meshes[index];
    deformer->neutral[index] = mesh->positions;
    if (!rigged->alternatives.meshes[index].channel_count)
        return true;
    deformer->most_vertices = MAX(deformer->most_vertices, mesh->vertex_count);
    struct bem_displacement *displacements =
        NEW(rigged->arena, struct bem_displacement, mesh->vertex_count);
    mesh->positions = NEW(rigged->arena, float, 3 * (uint64_t)mesh->vertex_count);
    if (!displacements || !mesh->positions)
        return false;
    deform(deformer, index, rigged->request.selection->ticks, displacements, mesh->positions);
    arena_release(rigged->arena, displacements);
    return true;
}

bool rigged_deform(struct rigged_package *rigged)
{
    struct package_deformer *deformer = NEW(rigged->arena, struct package_deformer, 1);
    const float **neutral = NEW(rigged->arena, const float *, rigged->model.mesh_count);
    if (!deformer || !neutral)
        return false;
    *deformer = (struct package_deformer){{deformer, start_deformer, shape_at}, rigged, neutral, 0};
    rigged->alternatives.actor.deformer = &deformer->base;
    for (uint32_t mesh = 0; mesh < rigged->model.mesh_count; mesh++) {
        if (!apply_sliders(deformer, rigged, mesh))
            return false;
    }
    return true;
}
