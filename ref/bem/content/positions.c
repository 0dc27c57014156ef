/* spec/bem.md 7.7 and 9.4: positions are finite, at rest and at every setting of the sliders. */
#include "bem/content/content.h"
#include "bem/deform.h"
#include "core/text.h"

#include <float.h>
#include <math.h>

struct bounds {
    float low[3], high[3];
};

struct vertex {
    struct bounds before, after; /* the last channel that listed it */
    const struct bem_channel *channel;
    bool finite_at_rest;
};

static bool is_finite(const float point[3])
{
    return isfinite(point[0]) && isfinite(point[1]) && isfinite(point[2]);
}

static struct vertex *load_vertices(struct bem_package *package, struct arena *arena,
                                    const struct bem_mesh *mesh)
{
    const struct bem_attribute *position = bem_find_attribute(mesh, BEM_POSITION);
    struct bem_stream stream = mesh->streams[position->stream];
    if (!job_charge_decoded(package->job, package->container.payloads[stream.payload].size))
        return NULL;
    uint8_t *bytes = bem_load_payload(&package->container, arena, stream.payload);
    struct vertex *vertices = bytes ? NEW(arena, struct vertex, mesh->vertex_count) : NULL;
    for (size_t v = 0; vertices && v < mesh->vertex_count; v++) {
        struct bounds *bounds = &vertices[v].after;
        for (size_t axis = 0; axis < 3; axis++)
            bounds->low[axis] = bounds->high[axis] =
                load_f32(bytes + v * stream.stride + position->offset + 4 * axis);
        vertices[v].finite_at_rest = is_finite(bounds->low);
    }
    arena_release(arena, bytes);
    return vertices;
}

static void widen(struct vertex *vertex, const struct bem_channel *channel, const float delta[3])
{
    if (vertex->channel != channel)
        vertex->before = vertex->after;
    vertex->channel = channel;
    for (int axis = 0; axis < 3; axis++) {
        vertex->after.low[axis] =
            MIN(vertex->after.low[axis], (float)((double)vertex->before.low[axis] + delta[axis]));
        vertex->after.high[axis] =
            MAX(vertex->after.high[axis], (float)((double)vertex->before.high[axis] + delta[axis]));
    }
}

static void widen_by_channel(struct bem_package *package, struct arena *arena,
                             const struct bem_channel *channel, struct vertex *vertices)
{
    for (const struct bem_frame *frame = channel->frames;
         frame < channel->frames + channel->frame_count; frame++) {
        if (frame->payload == NONE ||
            !job_charge_decoded(package->job, package->container.payloads[frame->payload].size))
            continue;
        struct bem_delta *deltas = bem_load_deltas(package, arena, frame);
        for (uint32_t i = 0; deltas && i < frame->count; i++)
            widen(&vertices[deltas[i].vertex], channel, deltas[i].offset);
        arena_release(arena, deltas);
    }
}

static void report_tally(struct job *job, enum rule_id rule, uint32_t mesh, struct tally tally,
                         const char *what)
{
    if (tally.count) {
        report(job, rule, at_pointer("/meshes/%u", mesh), "vertex %" PRIu64 " %s%s", tally.first,
               what, and_more(tally.count, "vertices"));
    }
}

/* This holds the whole mesh in memory, and is needed only where some number is absurd. */
static void check_each_vertex(struct bem_package *package, uint32_t m)
{
    const struct bem_mesh *mesh = &package->meshes[m];
    struct arena scratch = {.job = package->job};
    struct vertex *vertices = load_vertices(package, &scratch, mesh);
    for (size_t i = 0; vertices && i < mesh->channels.count; i++)
        widen_by_channel(package, &scratch, mesh->channels.items[i], vertices);

    struct tally unlisted = {0}, listed = {0}, overflowing = {0};
    for (uint32_t v = 0; vertices && v < mesh->vertex_count; v++) {
        if (!vertices[v].finite_at_rest)
            add_to_tally(vertices[v].channel ? &listed : &unlisted, v, 0);
        else if (!is_finite(vertices[v].after.low) || !is_finite(vertices[v].after.high))
            add_to_tally(&overflowing, v, 0);
    }
    report_tally(package->job, BEM_POSITION_FINITE, m, unlisted,
                 "has a position that is not finite");
    report_tally(package->job, BEM_DELTA_BASE, m, listed,
                 "is deformed, but its position is not finite");
    report_tally(package->job, BEM_DELTA_OVERFLOW, m, overflowing,
                 "can be moved beyond the range of f32");
    arena_clear(&scratch);
}

static uint32_t count_data_frames(const struct bem_mesh *mesh)
{
    uint32_t count = 0;
    for (size_t i = 0; i < mesh->channels.count; i++) {
        for (uint32_t f = 0; f < mesh->channels.items[i]->frame_count; f++)
            count += mesh->channels.items[i]->frames[f].payload != NONE;
    }
    return count;
}

void check_positions(struct bem_package *package, uint32_t mesh, const struct mesh_findings *found)
{
    const struct scan *scan = found->positions;
    if (!scan)
        return;
    bool is_deformed = found->sound_frames &&
                       found->sound_frames == count_data_frames(&package->meshes[mesh]) &&
                       scan->role.format == BEM_F32 && scan->role.dimension == 3;
    /* Half the range leaves room for the rounding after each channel. */
    bool far_from_overflow = f32_from_bits(scan->largest) + found->reach < FLT_MAX / 2;
    if (is_deformed && !far_from_overflow)
        check_each_vertex(package, mesh);
    else
        report_tally(package->job, BEM_POSITION_FINITE, mesh, scan->invalid,
                     "has a position that is not finite");
}
