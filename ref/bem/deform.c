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

struct displacement {
    double sum[3];
    bool listed;
};

static void accumulate(struct bem_package *package, struct arena *scratch,
                       struct bem_weighted_frame weighted, struct displacement *moves,
                       uint32_t vertex_count)
{
    struct bem_delta *deltas = bem_load_deltas(package, scratch, weighted.frame);
    for (uint32_t i = 0; deltas && i < weighted.frame->count; i++) {
        /* A file may have changed since it was checked. */
        struct displacement *move = &moves[MIN(deltas[i].vertex, vertex_count - 1)];
        move->listed = true;
        for (int axis = 0; axis < 3; axis++)
            move->sum[axis] += weighted.weight * (double)deltas[i].offset[axis];
    }
    arena_release(scratch, deltas);
}

bool bem_deform(struct bem_package *package, const struct bem_mesh *mesh, const uint32_t *ticks,
                uint8_t *stream)
{
    if (!mesh->channels.count)
        return true;
    struct arena scratch = {.job = package->job};
    struct displacement *moves = NEW(&scratch, struct displacement, mesh->vertex_count);
    for (size_t i = 0; moves && i < mesh->channels.count; i++) {
        const struct bem_channel *channel = mesh->channels.items[i];
        struct bem_weighted_frame weighted[2];
        uint32_t count = bem_weigh_frames(channel, ticks[channel->parameter], weighted);
        for (uint32_t f = 0; f < count; f++)
            accumulate(package, &scratch, weighted[f], moves, mesh->vertex_count);
    }
    const struct bem_attribute *position = bem_find_attribute(mesh, BEM_POSITION);
    for (size_t v = 0; moves && v < mesh->vertex_count; v++) {
        uint8_t *coordinate =
            stream + v * mesh->streams[position->stream].stride + position->offset;
        for (int axis = 0; moves[v].listed && axis < 3; axis++, coordinate += 4)
            store_f32(coordinate, (float)((double)load_f32(coordinate) + moves[v].sum[axis]));
    }
    arena_clear(&scratch);
    return !package->job->failed;
}
