/* Morph targets (spec/emfx.md 2.6). */
#include "emfx/xac.h"

enum { LEAST_TARGET_SIZE = 28, LEAST_SET_SIZE = 16, DELTA_SIZE = 16, TRANSFORM_SIZE = 60 };

/* emfx.md 2.6: a delta is 16-bit fractions of the set's range and 8-bit normals, for a stored
 * vertex of its mesh. */
static void read_deltas(struct cursor *in, struct morph_part *part, const double range[2],
                        uint32_t vertex_count)
{
    struct morph_delta *end = part->deltas + part->delta_count;
    for (struct morph_delta *delta = part->deltas; delta < end; delta++) {
        for (int axis = 0; axis < 3; axis++)
            delta->position[axis] =
                (float)(range[0] + (range[1] - range[0]) * next_u16(in) / UINT16_MAX);
    }
    for (struct morph_delta *delta = part->deltas; delta < end; delta++) {
        for (int axis = 0; axis < 3; axis++)
            delta->normal[axis] = (float)(next_u8(in) / 127.5 - 1);
    }
    skip(in, 3 * (uint64_t)part->delta_count); /* tangents */
    for (struct morph_delta *delta = part->deltas; delta < end; delta++) {
        size_t offset = in->at;
        delta->vertex = next_u32(in);
        if (delta->vertex >= vertex_count) {
            report(in->job, XAC_VERTEX_INDEX, at_offset(offset),
                   "a morph moves vertex %" PRIu32 ", but its mesh has %" PRIu32, delta->vertex,
                   vertex_count);
        }
    }
}

/* emfx.md 2.6: a delta set moves the latest earlier mesh of its node and level that is not for
 * collision. Its range should be finite. */
static void read_delta_set(struct xac *actor, struct morph_part *part, uint32_t lod)
{
    struct cursor *in = &actor->file.in;
    size_t offset = in->at;
    uint32_t node = next_u32(in);
    double range[2];
    if (!next_widened(in, range, 2))
        report(in->job, EMFX_NOT_FINITE, at_offset(offset + 4), "a morph's range is not finite");
    part->delta_count = next_count(in, DELTA_SIZE, "deltas");
    part->deltas = NEW(actor->file.arena, struct morph_delta, part->delta_count);
    part->mesh = find_mesh(actor, node, false, lod);
    if (part->mesh == NONE) {
        stop(in, XAC_NO_MESH, offset, "a morph names node %" PRIu32 ", which has no mesh before it",
             node);
    }
    if (reading(in))
        read_deltas(in, part, range, actor->meshes.items[part->mesh].vertex_count);
}

/* emfx.md 2.6: a target is delta sets and transforms. A transform names an earlier node, but is not
 * applied. */
static void read_target(struct xac *actor)
{
    struct cursor *in = &actor->file.in;
    struct morph *morph = LIST_ADD(actor->file.arena, actor->morphs);
    if (!morph)
        return;
    skip(in, 8); /* the least and greatest weight, which nothing enforces */
    uint32_t lod = next_u32(in);
    morph->part_count = next_count(in, LEAST_SET_SIZE, "delta sets");
    uint32_t transforms = next_count(in, TRANSFORM_SIZE, "transforms");
    morph->moves_nodes = transforms > 0;
    skip(in, 4); /* phoneme bits */
    morph->name = next_string(in, actor->file.arena);
    morph->parts = NEW(actor->file.arena, struct morph_part, morph->part_count);
    for (uint32_t i = 0; i < morph->part_count && reading(in); i++)
        read_delta_set(actor, &morph->parts[i], lod);
    for (uint32_t i = 0; i < transforms; i++) {
        size_t offset = in->at;
        check_node(actor, next_u32(in), offset);
        skip(in, TRANSFORM_SIZE - 4);
    }
}

void read_morph_chunk(struct container *file, uint32_t version)
{
    (void)version;
    read_target(xac_of(file));
}

void read_morphs_chunk(struct container *file, uint32_t version)
{
    (void)version;
    uint32_t count = next_count(&file->in, LEAST_TARGET_SIZE, "targets");
    skip(&file->in, 4); /* the level of detail, which each target repeats */
    for (uint32_t i = 0; i < count && reading(&file->in); i++)
        read_target(xac_of(file));
}
