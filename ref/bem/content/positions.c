/* spec/bem.md 7.7 and 9.4: positions are finite, at rest and at every setting of the sliders. */
#include "bem/content/content.h"
#include "bem/deform.h"
#include "core/text.h"

#include <float.h>
#include <math.h>

/* How far a coordinate can go one way, by both roundings. */
struct bound {
    float stepwise;
    float pending; /* the furthest delta of the channel that is being read */
    double sum;
};

struct vertex {
    float base[3];
    struct bound low[3], high[3];
    const struct bem_channel *channel; /* the last that listed it */
};

static struct vertex *load_vertices(struct bem_package *package, struct arena *arena,
                                    const struct bem_mesh *mesh)
{
    const struct bem_attribute *position = bem_find_attribute(mesh, BEM_POSITION);
    struct bem_stream stream = mesh->streams[position->stream];
    if (!charge_rescan(&package->container, stream.payload))
        return NULL;
    uint8_t *bytes = bem_load_payload(&package->container, arena, stream.payload);
    struct vertex *vertices = bytes ? NEW(arena, struct vertex, mesh->vertex_count) : NULL;
    for (size_t v = 0; vertices && v < mesh->vertex_count; v++) {
        struct vertex *vertex = &vertices[v];
        for (size_t axis = 0; axis < 3; axis++) {
            vertex->base[axis] = load_f32(bytes + v * stream.stride + position->offset + 4 * axis);
            vertex->low[axis].stepwise = vertex->high[axis].stepwise = vertex->base[axis];
        }
    }
    arena_release(arena, bytes);
    return vertices;
}

static struct bound settled(struct bound bound)
{
    return (struct bound){(float)((double)bound.stepwise + bound.pending), 0,
                          bound.sum + bound.pending};
}

static void widen(struct vertex *vertex, const struct bem_channel *channel, const float delta[3])
{
    for (int axis = 0; axis < 3; axis++) {
        if (vertex->channel != channel) {
            vertex->low[axis] = settled(vertex->low[axis]);
            vertex->high[axis] = settled(vertex->high[axis]);
        }
        vertex->low[axis].pending = MIN(vertex->low[axis].pending, delta[axis]);
        vertex->high[axis].pending = MAX(vertex->high[axis].pending, delta[axis]);
    }
    vertex->channel = channel;
}

/* bem.md 9.4: a bound is finite both when rounded after each channel and when rounded once. */
static bool overflows(struct bound bound, float base)
{
    bound = settled(bound);
    return !isfinite(bound.stepwise) || !isfinite((float)(base + bound.sum));
}

static void widen_by_channel(struct bem_package *package, struct arena *arena,
                             const struct bem_channel *channel, struct vertex *vertices)
{
    for (uint32_t f = 0; f < channel->frame_count; f++) {
        const struct bem_frame *frame = &channel->frames[f];
        if (frame->payload == NONE || !charge_rescan(&package->container, frame->payload))
            continue;
        /* A file may have changed since it was checked. */
        uint32_t last = package->meshes[channel->mesh].vertex_count - 1;
        struct bem_delta *deltas = bem_load_deltas(package, arena, frame);
        for (uint32_t i = 0; deltas && i < frame->count; i++)
            widen(&vertices[MIN(deltas[i].vertex, last)], channel, deltas[i].offset);
        arena_release(arena, deltas);
    }
}

static modref_finding *report_tally(struct job *job, enum rule_id rule, uint32_t mesh,
                                    struct tally tally, const char *what)
{
    if (!tally.count)
        return NULL;
    return report(job, rule, at_pointer("/meshes/%u", mesh), "vertex %" PRIu64 " %s%s", tally.first,
                  what, and_more(tally.count, "vertices"));
}

/* bem.md 9.4: a vertex that a data frame lists has a finite base position and finite bounds. This
 * holds the whole mesh in memory, and is needed only where some number is absurd. */
static void check_each_vertex(struct bem_package *package, uint32_t m)
{
    const struct bem_mesh *mesh = &package->meshes[m];
    struct arena scratch = {.job = package->job};
    struct vertex *vertices = load_vertices(package, &scratch, mesh);
    for (size_t i = 0; vertices && i < mesh->channels.count; i++)
        widen_by_channel(package, &scratch, mesh->channels.items[i], vertices);

    struct tally unlisted = {0}, listed = {0}, overflowing = {0};
    bool game_overflows = false; /* it rounds after each channel */
    for (uint32_t v = 0; vertices && v < mesh->vertex_count; v++) {
        const struct vertex *vertex = &vertices[v];
        bool is_finite = true, can_overflow = false;
        for (int axis = 0; axis < 3; axis++) {
            is_finite &= isfinite(vertex->base[axis]) != 0;
            can_overflow |= overflows(vertex->low[axis], vertex->base[axis]) ||
                            overflows(vertex->high[axis], vertex->base[axis]);
            game_overflows |= !isfinite(settled(vertex->low[axis]).stepwise) ||
                              !isfinite(settled(vertex->high[axis]).stepwise);
        }
        if (!is_finite)
            add_to_tally(vertex->channel ? &listed : &unlisted, v, 0);
        else if (can_overflow)
            add_to_tally(&overflowing, v, 0);
    }
    report_tally(package->job, BEM_POSITION_FINITE, m, unlisted,
                 "has a position that is not finite");
    report_tally(package->job, BEM_DELTA_BASE, m, listed,
                 "is deformed, but its position is not finite");
    modref_finding *finding = report_tally(package->job, BEM_DELTA_OVERFLOW, m, overflowing,
                                           "can be moved beyond the range of f32");
    if (finding && !game_overflows)
        game_accepts(finding);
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

/* bem.md 7.7: every f32 or f16 position should be finite. Deformed vertices fall under 9.4. */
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
