#include "bem/deform.h"

#include "bem/payload.h"

struct bem_delta *bem_load_deltas(struct bem_package *package, struct arena *arena,
                                  const struct bem_frame *frame)
{
    uint8_t *bytes = bem_load_payload(&package->container, arena, frame->payload);
    struct bem_delta *deltas = bytes ? NEW(arena, struct bem_delta, frame->count) : NULL;
    /* The records end the payload. */
    uint64_t first = package->container.payloads[frame->payload].size -
                     (uint64_t)frame->count * BEM_DELTA_RECORD_SIZE;
    for (size_t i = 0; deltas && i < frame->count; i++) {
        const uint8_t *record = bytes + first + i * BEM_DELTA_RECORD_SIZE;
        deltas[i] = (struct bem_delta){
            load_u32(record), {load_f32(record + 4), load_f32(record + 8), load_f32(record + 12)}};
    }
    arena_release(arena, bytes);
    return deltas;
}

uint32_t bem_weigh_frames(const struct bem_channel *channel, uint32_t tick,
                          struct bem_weighted_frame weighted[2])
{
    const struct bem_frame *upper = channel->frames;
    while (upper->value < tick)
        upper++;
    uint32_t count = 0;
    double t = 1;
    if (upper->value != tick) {
        const struct bem_frame *lower = upper - 1;
        t = (double)(tick - lower->value) / (double)(upper->value - lower->value);
        if (lower->payload != NONE)
            weighted[count++] = (struct bem_weighted_frame){lower, 1 - t};
    }
    if (upper->payload != NONE)
        weighted[count++] = (struct bem_weighted_frame){upper, t};
    return count;
}

static void add_frame(const struct bem_mesh *mesh, struct bem_weighted_frame weighted,
                      const struct bem_delta *deltas, struct bem_displacement *displacements)
{
    for (uint32_t i = 0; i < weighted.frame->count; i++) {
        /* A file may have changed since it was checked. */
        struct bem_displacement *moved =
            &displacements[MIN(deltas[i].vertex, mesh->vertex_count - 1)];
        moved->listed = true;
        for (int axis = 0; axis < 3; axis++)
            moved->sum[axis] += weighted.weight * (double)deltas[i].offset[axis];
    }
}

void bem_sum_deltas(const struct bem_mesh *mesh, const uint32_t *ticks, bem_delta_source *deltas_of,
                    void *user, struct bem_displacement *displacements)
{
    memset(displacements, 0, mesh->vertex_count * sizeof *displacements);
    for (size_t i = 0; i < mesh->channels.count; i++) {
        const struct bem_channel *channel = mesh->channels.items[i];
        struct bem_weighted_frame weighted[2];
        uint32_t count = bem_weigh_frames(channel, ticks[channel->parameter], weighted);
        for (uint32_t f = 0; f < count; f++) {
            const struct bem_delta *deltas = deltas_of(user, i, weighted[f].frame);
            if (deltas)
                add_frame(mesh, weighted[f], deltas, displacements);
        }
    }
}

/* Holds one frame at a time. */
struct frame_loader {
    struct bem_package *package;
    struct arena arena;
};

static const struct bem_delta *load_next_frame(void *user, size_t channel,
                                               const struct bem_frame *frame)
{
    (void)channel;
    struct frame_loader *loader = user;
    arena_clear(&loader->arena);
    return bem_load_deltas(loader->package, &loader->arena, frame);
}

bool bem_deform(struct bem_package *package, const struct bem_mesh *mesh, const uint32_t *ticks,
                uint8_t *stream)
{
    if (!mesh->channels.count)
        return true;
    struct arena scratch = {.job = package->job};
    struct bem_displacement *displacements =
        NEW(&scratch, struct bem_displacement, mesh->vertex_count);
    if (!displacements)
        return false;
    struct frame_loader loader = {package, {.job = package->job}};
    bem_sum_deltas(mesh, ticks, load_next_frame, &loader, displacements);
    arena_clear(&loader.arena);

    const struct bem_attribute *position = bem_find_attribute(mesh, BEM_POSITION);
    for (size_t v = 0; v < mesh->vertex_count; v++) {
        uint8_t *coordinate =
            stream + v * mesh->streams[position->stream].stride + position->offset;
        for (size_t axis = 0; displacements[v].listed && axis < 3; axis++, coordinate += 4)
            store_f32(coordinate, bem_displace(load_f32(coordinate), &displacements[v], axis));
    }
    arena_clear(&scratch);
    return !package->job->failed;
}
