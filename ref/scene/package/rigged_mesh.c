/* From the streams of a package's mesh to vertices, triangles and a skin (spec/bem-motion.md 2). */
#include "bem/payload.h"
#include "scene/package/rigged_package.h"

#include <math.h>

static float half_to_float(uint16_t bits)
{
    int exponent = bits >> 10 & 31, fraction = bits & 1023;
    float size =
        exponent ? ldexpf((float)(fraction + 1024), exponent - 25) : ldexpf((float)fraction, -24);
    if (exponent == 31)
        size = fraction ? NAN : INFINITY;
    return bits >> 15 ? -size : size;
}

/* spec/bem.md 7.2. From unorm8 on, the formats are unsigned and signed in turn. */
static float load_number(const uint8_t *bytes, uint32_t format)
{
    if (format == BEM_F32)
        return load_f32(bytes);
    if (format == BEM_F16)
        return half_to_float(load_u16(bytes));
    uint32_t size = bem_format_size(format);
    bool is_signed = format % 2 == 1;
    double value = size == 1 ? *bytes : size == 2 ? load_u16(bytes) : load_u32(bytes);
    double span = ldexp(1, 8 * (int)size), most = (is_signed ? span / 2 : span) - 1;
    if (value > most)
        value -= span;
    return (float)(format <= BEM_SNORM16 ? fmax(value / most, -1) : value);
}

/* `width` numbers for each vertex; NULL if the attribute is absent or has fewer than `least`. */
static float *read_attribute(struct arena *arena, const struct bem_mesh *mesh,
                             uint8_t *const *streams, uint32_t semantic, uint32_t least,
                             uint32_t width)
{
    const struct bem_attribute *attribute = bem_find_attribute(mesh, semantic);
    if (!attribute || attribute->dimension < least)
        return NULL;
    float *values = NEW(arena, float, (uint64_t)mesh->vertex_count *width);
    size_t stride = mesh->streams[attribute->stream].stride;
    size_t size = bem_format_size(attribute->format), given = MIN(attribute->dimension, width);
    for (size_t vertex = 0; values && vertex < mesh->vertex_count; vertex++) {
        const uint8_t *bytes = streams[attribute->stream] + vertex * stride + attribute->offset;
        for (size_t i = 0; i < given; i++)
            values[vertex * width + i] = load_number(bytes + i * size, attribute->format);
    }
    return values;
}

static void read_vertices(struct arena *arena, struct mesh *mesh, const struct bem_mesh *source,
                          uint8_t *const *streams, const struct matrix *space)
{
    uint32_t count = mesh->vertex_count = source->vertex_count;
    mesh->positions = read_attribute(arena, source, streams, BEM_POSITION, 1, 3);
    if (mesh->positions)
        move_points(space, mesh->positions, count);
    else
        mesh->positions = NEW(arena, float, 3 * (uint64_t)count);
    mesh->normals = read_attribute(arena, source, streams, BEM_NORMAL, 3, 3);
    if (mesh->normals)
        move_normals(space, mesh->normals, count);
    mesh->uvs = read_attribute(arena, source, streams, BEM_UV0, 2, 2);
    for (size_t vertex = 0; mesh->uvs && vertex < count; vertex++)
        mesh->uvs[2 * vertex + 1] = 1 - mesh->uvs[2 * vertex + 1];
}

bool rigged_has_draw(const struct rigged_package *rigged, const struct bem_draw *draw)
{
    return rigged->whole || bem_holds(rigged->request.selection, &draw->when);
}

static bool append_indices(struct rigged_package *rigged, struct mesh *mesh,
                           const struct bem_mesh *source, uint32_t payload, uint32_t count)
{
    struct bem_container *container = &rigged->request.selection->package->container;
    uint8_t *bytes = bem_load_payload(container, rigged->arena, payload);
    uint32_t *indices = &mesh->triangles[3 * (size_t)mesh->triangle_count];
    for (size_t i = 0; bytes && i < count; i++) {
        uint32_t index =
            source->index_size == 2 ? load_u16(bytes + 2 * i) : load_u32(bytes + 4 * i);
        /* A file may have changed since it was checked. */
        indices[i] = MIN(index, source->vertex_count - 1);
    }
    mesh->triangle_count += count / 3;
    arena_release(rigged->arena, bytes);
    return bytes != NULL;
}

static bool read_triangles(struct rigged_package *rigged, struct mesh *mesh,
                           const struct bem_mesh *source)
{
    const struct bem_draw *end = source->draws + source->draw_count;
    uint64_t count = 0;
    for (const struct bem_draw *draw = source->draws; draw < end; draw++)
        count += rigged_has_draw(rigged, draw) ? draw->count : 0;
    mesh->triangles = NEW(rigged->arena, uint32_t, count);
    if (!mesh->triangles)
        return false;
    if (source->indices != NONE)
        return append_indices(rigged, mesh, source, source->indices, source->index_count);
    for (const struct bem_draw *draw = source->draws; draw < end; draw++) {
        if (rigged_has_draw(rigged, draw) &&
            !append_indices(rigged, mesh, source, draw->indices, draw->count))
            return false;
    }
    return true;
}

static bool read_channel(struct rigged_package *rigged, struct rigged_channel *read,
                         uint32_t vertex_count, const struct matrix *space)
{
    read->deltas = NEW(rigged->arena, struct bem_delta *, read->channel->frame_count);
    for (uint32_t i = 0; read->deltas && i < read->channel->frame_count; i++) {
        const struct bem_frame *frame = &read->channel->frames[i];
        if (frame->payload == NONE)
            continue;
        read->deltas[i] = bem_load_deltas(rigged->request.selection->package, rigged->arena, frame);
        if (!read->deltas[i])
            return false;
        for (struct bem_delta *delta = read->deltas[i]; delta < read->deltas[i] + frame->count;
             delta++) {
            delta->vertex = MIN(delta->vertex, vertex_count - 1);
            move_directions(space, delta->offset, 1);
        }
    }
    return read->deltas != NULL;
}

static bool read_channels(struct rigged_package *rigged, struct rigged_mesh *read,
                          const struct bem_mesh *source, const struct matrix *space)
{
    read->channels = NEW(rigged->arena, struct rigged_channel, source->channels.count);
    for (size_t i = 0; read->channels && i < source->channels.count; i++) {
        read->channels[i].channel = source->channels.items[i];
        if (!read_channel(rigged, &read->channels[i], source->vertex_count, space))
            return false;
    }
    return read->channels != NULL;
}

static bool read_skin(struct rigged_package *rigged, struct mesh *mesh,
                      const struct bem_mesh *source, const uint8_t *records)
{
    if (!source->skin_declared || !rigged->request.rig->path)
        return true;
    struct packed_skin packed = {(enum packed_layout)source->streams[BEM_SKIN_STREAM].stride,
                                 records, source->vertex_count, rigged_bind_palette(rigged, source),
                                 source->bone_count};
    return packed.palette && skin_unpack(&mesh->skin, rigged->arena, &packed);
}

const struct rigged_mesh *rigged_read_mesh(struct rigged_package *rigged, uint32_t index,
                                           const struct bem_component *component)
{
    struct bem_package *package = rigged->request.selection->package;
    const struct bem_mesh *source = &package->meshes[index];
    const struct rig *rig = rigged->request.rig;
    const struct matrix *space =
        rig_mesh_space(rig, rig_find_mesh(rig, component->mesh_name), source->is_skinned);
    struct rigged_mesh *read = &rigged->read_meshes[index];
    if (read->mesh.positions)
        return read;
    struct arena scratch = {.job = rigged->arena->job};
    uint8_t *streams[BEM_MAX_STREAMS] = {0};
    bool is_read = true;
    for (uint32_t k = 0; is_read && k < source->stream_count; k++) {
        streams[k] = bem_load_payload(&package->container, &scratch, source->streams[k].payload);
        is_read = streams[k] != NULL;
    }
    if (is_read)
        read_vertices(rigged->arena, &read->mesh, source, streams, space);
    is_read = is_read && read_skin(rigged, &read->mesh, source, streams[BEM_SKIN_STREAM]) &&
              read_triangles(rigged, &read->mesh, source) &&
              read_channels(rigged, read, source, space);
    arena_clear(&scratch);
    return is_read && !rigged->arena->job->failed ? read : NULL;
}
