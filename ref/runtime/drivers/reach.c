#include "runtime/drivers/reach.h"

uint16_t *drivers_of_parameters(struct arena *arena, const struct bem_package *package)
{
    uint16_t *drivers = NEW(arena, uint16_t, package->parameter_count);
    for (uint32_t i = 0; drivers && i < package->driver_count; i++) {
        for (uint32_t k = 0; k < package->drivers[i].binding_count; k++) {
            const struct bem_binding *binding = &package->drivers[i].bindings[k];
            if (binding->kind == BIND_MORPH)
                drivers[binding->parameter] |= (uint16_t)(1u << i);
        }
    }
    return drivers;
}

uint16_t drivers_of_mesh(const struct bem_mesh *mesh, const uint16_t *of_parameters)
{
    uint16_t drivers = 0;
    for (size_t i = 0; i < mesh->channels.count; i++)
        drivers |= of_parameters[mesh->channels.items[i]->parameter];
    return drivers;
}

bool *meshes_in_use(struct arena *arena, const struct bem_selection *selection)
{
    const struct bem_package *package = selection->package;
    bool *used = NEW(arena, bool, package->mesh_count);
    for (uint32_t i = 0; used && i < package->target.component_count; i++) {
        const struct bem_candidate *candidate = selection->candidates[i];
        if (candidate && candidate->operation == BEM_REPLACE)
            used[candidate->mesh] = true;
    }
    return used;
}

const struct bem_delta *load_frame_deltas(struct bem_package *package, struct arena *arena,
                                          const struct bem_channel *channel,
                                          const struct bem_frame *frame)
{
    const struct bem_delta *deltas = frame->count ? bem_load_deltas(package, arena, frame) : NULL;
    for (uint32_t i = 0; deltas && i < frame->count; i++) {
        if (deltas[i].vertex >= package->meshes[channel->mesh].vertex_count) {
            job_fail(package->job, "the package changed while it was being read");
            return NULL;
        }
    }
    return deltas;
}

void visit_moved_vertices(struct bem_package *package, const struct bem_channel *channel,
                          void (*visit)(void *user, uint32_t vertex), void *user)
{
    struct arena scratch = {.job = package->job};
    for (uint32_t i = 0; i < channel->frame_count; i++) {
        const struct bem_frame *frame = &channel->frames[i];
        const struct bem_delta *deltas = load_frame_deltas(package, &scratch, channel, frame);
        for (uint32_t k = 0; deltas && k < frame->count; k++) {
            const float *offset = deltas[k].offset;
            if (offset[0] != 0 || offset[1] != 0 || offset[2] != 0)
                visit(user, deltas[k].vertex);
        }
        arena_clear(&scratch);
    }
}

struct marking {
    uint16_t *vertices, drivers;
};

static void mark(void *user, uint32_t vertex)
{
    struct marking *marking = user;
    marking->vertices[vertex] |= marking->drivers;
}

uint16_t *drivers_of_vertices(struct arena *arena, struct bem_package *package,
                              const struct bem_mesh *mesh, const uint16_t *of_parameters)
{
    struct marking marking = {.vertices = NEW(arena, uint16_t, mesh->vertex_count)};
    for (size_t i = 0; marking.vertices && i < mesh->channels.count; i++) {
        marking.drivers = of_parameters[mesh->channels.items[i]->parameter];
        if (marking.drivers)
            visit_moved_vertices(package, mesh->channels.items[i], mark, &marking);
    }
    return marking.vertices;
}
