/* Skins (spec/emfx.md 2.5). */
#include "emfx/xac.h"

#include "core/text.h"

#include <math.h>

enum { INFLUENCE_SIZE = 8, RANGE_SIZE = 8, USUAL_INFLUENCES = 4 };
static const double SUM_TOLERANCE = 0.01;

struct range {
    uint32_t first, count;
};

/* The two tables of a skin chunk. */
struct tables {
    struct influence *influences;
    uint32_t influence_count;
    struct range *ranges; /* by original vertex */
    uint32_t width;       /* the most weights that count in any range, and at least 1 */
};

/* emfx.md 2.5: an influence is a weight on an earlier node. One that is NaN, infinite or negative
 * is dropped, with a note. */
static void read_influences(struct xac *actor, struct tables *tables)
{
    struct cursor *in = &actor->file.in;
    struct repeats dropped = {0};
    for (uint32_t i = 0; i < tables->influence_count && reading(in); i++) {
        size_t offset = in->at;
        struct influence *influence = &tables->influences[i];
        influence->weight = next_f32(in);
        influence->node = next_u16(in);
        skip(in, 2);
        if (!isfinite(influence->weight) || influence->weight < 0)
            count_repeat(&dropped, offset);
        if (!check_node(actor, influence->node, offset + 4))
            influence->weight = NAN; /* dropped, without a further finding about the sum */
    }
    if (dropped.count) {
        report(in->job, XAC_WEIGHT_DROPPED, at_offset(dropped.first),
               "a weight is NaN, infinite or negative and is dropped%s",
               and_more(dropped.count, "weights"));
    }
}

/* emfx.md 2.5: a range that is not empty lies inside the influences. Gives an empty range in place
 * of a bad one. */
static struct range read_range(struct cursor *in, uint32_t influence_count)
{
    size_t offset = in->at;
    struct range range;
    range.first = next_u32(in);
    range.count = next_u32(in);
    if (range.count == 0)
        return (struct range){0};
    if ((uint64_t)range.first + range.count > influence_count) {
        report(in->job, XAC_INFLUENCE_RANGE, at_offset(offset),
               "a vertex takes %" PRIu32 " influences from number %" PRIu32
               ", but the skin has %" PRIu32,
               range.count, range.first, influence_count);
        return (struct range){0};
    }
    if (range.count > MAX_INFLUENCES) {
        job_over_limit(in->job, "a vertex has %s influences, over the limit of %d, at byte %s",
                       grouped(range.count), MAX_INFLUENCES, grouped(offset));
    }
    return range;
}

/* emfx.md 2.5: a vertex gets a note if it has more than 4 weights, or if their sum is more than
 * 0.01 from 1. */
static void read_ranges(struct cursor *in, struct tables *tables, uint32_t count)
{
    struct repeats crowded = {0}, unbalanced = {0};
    for (uint32_t vertex = 0; vertex < count && reading(in); vertex++) {
        size_t offset = in->at;
        struct range range = tables->ranges[vertex] = read_range(in, tables->influence_count);
        uint32_t kept = 0;
        double sum = 0;
        for (uint32_t i = 0; i < range.count; i++) {
            float weight = tables->influences[range.first + i].weight;
            kept += weight_counts(weight);
            sum += weight;
        }
        tables->width = MAX(tables->width, kept);
        if (kept > USUAL_INFLUENCES)
            count_repeat(&crowded, offset);
        if (kept > 0 && fabs(sum - 1) > SUM_TOLERANCE)
            count_repeat(&unbalanced, offset);
    }
    if (crowded.count) {
        report(in->job, XAC_INFLUENCE_COUNT, at_offset(crowded.first),
               "a vertex has more than 4 influences%s", and_more(crowded.count, "vertices"));
    }
    if (unbalanced.count) {
        report(in->job, XAC_WEIGHT_SUM, at_offset(unbalanced.first),
               "the weights of a vertex do not sum to 1 and are rescaled%s",
               and_more(unbalanced.count, "vertices"));
    }
}

/* Gives each stored vertex the influences of its original. */
static void fill_skin(struct xac *actor, uint32_t mesh_index, const struct tables *tables)
{
    struct mesh *mesh = &actor->meshes.items[mesh_index];
    const struct mesh_source *source = &actor->mesh_sources.items[mesh_index];
    if (!skin_start(&mesh->skin, actor->file.arena, mesh->vertex_count, tables->width))
        return;
    struct cursor originals = cursor_at(&actor->file.in, source->originals_at);
    for (uint32_t vertex = 0; vertex < mesh->vertex_count; vertex++) {
        uint32_t original = next_u32(&originals);
        if (original >= source->original_count)
            continue; /* reported with the mesh */
        struct range range = tables->ranges[original];
        const struct influence *influences = &tables->influences[range.first];
        skin_set_vertex(&mesh->skin, vertex, influences, range.count);
        for (uint32_t i = 0; i < range.count; i++) {
            if (weight_counts(influences[i].weight))
                actor->node_sources.items[influences[i].node].has_weight = true;
        }
    }
}

static void read_tables(struct xac *actor, uint32_t mesh, uint32_t influence_count)
{
    struct cursor *in = &actor->file.in;
    uint32_t range_count = actor->mesh_sources.items[mesh].original_count;
    struct cursor data = *in;
    skip(&data, (uint64_t)influence_count * INFLUENCE_SIZE + (uint64_t)range_count * RANGE_SIZE);
    in->stopped = data.stopped;
    if (!reading(in))
        return;
    struct arena scratch = {.job = in->job};
    struct tables tables = {.influence_count = influence_count, .width = 1};
    tables.influences = NEW(&scratch, struct influence, influence_count);
    tables.ranges = NEW(&scratch, struct range, range_count);
    read_influences(actor, &tables);
    read_ranges(in, &tables, range_count);
    if (reading(in))
        fill_skin(actor, mesh, &tables);
    arena_clear(&scratch);
}

/* emfx.md 2.5: a skin belongs to the latest earlier mesh of its node, level and collision flag,
 * which exists, has no skin yet, and has original vertices. */
void read_skin_chunk(struct container *file, uint32_t version)
{
    struct xac *actor = xac_of(file);
    struct cursor *in = &file->in;
    size_t offset = in->at;
    uint32_t node = next_u32(in);
    uint32_t lod = version == 4 ? next_u32(in) : 0;
    skip(in, version >= 3 ? 4 : 0); /* the number of distinct bones */
    uint32_t influence_count = next_count(in, INFLUENCE_SIZE, "influences");
    bool is_collision = next_u8(in) != 0;
    skip(in, 3);
    actor->influence_count += influence_count;

    /* Only its mesh says how long a skin is, so no fault here can be read past. */
    uint32_t mesh = find_mesh(actor, node, is_collision, lod);
    if (mesh == NONE) {
        stop(in, XAC_NO_MESH, offset, "a skin names node %" PRIu32 ", which has no %s before it",
             node, is_collision ? "collision mesh" : "mesh");
    } else if (actor->meshes.items[mesh].skin.width > 0) {
        stop(in, XAC_SECOND_SKIN, offset, "the mesh of node %" PRIu32 " has a skin already", node);
    } else if (!actor->mesh_sources.items[mesh].originals_at &&
               actor->meshes.items[mesh].vertex_count > 0) {
        stop(in, XAC_MISSING_ATTRIBUTE, offset,
             "the mesh of node %" PRIu32 " has a skin but no original-vertex numbers", node);
    } else {
        read_tables(actor, mesh, influence_count);
    }
}
