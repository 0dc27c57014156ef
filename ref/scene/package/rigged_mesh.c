/* From the streams of a package's mesh to vertices, triangles and a skin (spec/bem-motion.md 2). */
#include "bem/payload.h"
#include "bem/vertices.h"
#include "scene/package/rigged_package.h"

/* `width` numbers for each vertex; NULL if the attribute is absent or has fewer than `least`. */
static float *read_attribute(struct arena *arena, const struct bem_mesh *mesh,
                             uint8_t *const *streams, uint32_t semantic, uint32_t least,
                             uint32_t width)
{
    const struct bem_attribute *attribute = bem_find_values(mesh, semantic);
    if (!attribute || bem_count_values(attribute, semantic) < least)
        return NULL;
    float *values = NEW(arena, float, (uint64_t)mesh->vertex_count *width);
    if (values)
        bem_read_values(mesh, attribute, semantic, streams[attribute->stream], width, values);
    return values;
}

static bool is_all_zero(const float *values, size_t count)
{
    while (count > 0 && values[count - 1] == 0)
        count--;
    return count == 0;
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
    /* 2.2: normals that are all zero, as unmarked frames are, are no normals. */
    if (mesh->normals && is_all_zero(mesh->normals, 3 * (size_t)count))
        mesh->normals = NULL;
    if (mesh->normals)
        move_normals(space, mesh->normals, count);
    mesh->uvs = read_attribute(arena, source, streams, BEM_UV0, 2, 2);
    for (size_t vertex = 0; mesh->uvs && vertex < count; vertex++)
        mesh->uvs[2 * vertex + 1] = 1 - mesh->uvs[2 * vertex + 1];
}

static void read_tangents(struct arena *arena, struct mesh *mesh, const struct bem_mesh *source,
                          uint8_t *const *streams, const struct matrix *space)
{
    mesh->tangents = read_attribute(arena, source, streams, BEM_TANGENT, 3, 4);
    for (size_t vertex = 0; mesh->tangents && vertex < mesh->vertex_count; vertex++)
        move_directions(space, &mesh->tangents[4 * vertex], 1);
}

static bool read_triangles(struct rigged_package *rigged, struct arena *scratch, struct mesh *mesh,
                           const struct bem_mesh *source)
{
    struct bem_buffer joined;
    uint64_t size = bem_selected_index_count(rigged->shown, source) * source->index_size;
    if (!bem_charge_reread(&rigged->request.selection->package->container, size) ||
        !bem_join_indices(&joined, scratch, rigged->request.selection->package, source,
                          rigged->shown))
        return false;
    size_t count = joined.size / source->index_size;
    mesh->triangles = NEW(rigged->arena, uint32_t, count);
    if (!mesh->triangles)
        return false;
    bem_read_indices(source, &joined, mesh->triangles);
    mesh->triangle_count = (uint32_t)(count / 3);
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
        struct bem_package *package = rigged->request.selection->package;
        if (!bem_charge_reread(&package->container,
                               (uint64_t)frame->count * sizeof(struct bem_delta)))
            return false;
        read->deltas[i] = bem_load_deltas(package, rigged->arena, frame);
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
    if (!source->skin_declared || !(rigged->request.stance.rig->path || rigged->request.for_export))
        return true;
    struct packed_skin packed = {(enum packed_layout)source->streams[BEM_SKIN_STREAM].stride,
                                 records, source->vertex_count, rigged_bind_palette(rigged, source),
                                 source->bone_count};
    return packed.palette && skin_unpack(&mesh->skin, rigged->arena, &packed);
}

static bool read_mesh(struct rigged_package *rigged, struct rigged_mesh *read, uint32_t index,
                      const char *name)
{
    const struct bem_mesh *source = &rigged->request.selection->package->meshes[index];
    struct bem_container *container = &rigged->request.selection->package->container;
    struct arena scratch = {.job = rigged->arena->job};
    uint8_t *streams[BEM_MAX_STREAMS] = {0};
    bool is_read = true;
    for (uint32_t k = 0; is_read && k < source->stream_count; k++) {
        uint32_t id = source->streams[k].payload;
        if (bem_charge_reread(container, container->payloads[id].size))
            streams[k] = bem_load_payload(container, &scratch, id);
        is_read = streams[k] != NULL;
    }
    if (is_read)
        read_vertices(rigged->arena, &read->mesh, source, streams, &read->space);
    if (is_read && rigged->request.for_export)
        read_tangents(rigged->arena, &read->mesh, source, streams, &read->space);
    is_read = is_read && read_skin(rigged, &read->mesh, source, streams[BEM_SKIN_STREAM]) &&
              read_triangles(rigged, &scratch, &read->mesh, source) &&
              read_channels(rigged, read, source, &read->space);
    float *tangents = is_read && rigged->request.judges_tangents && !read->next && read->mesh.uvs
                          ? read_attribute(&scratch, source, streams, BEM_TANGENT, 3, 3)
                          : NULL;
    if (tangents) {
        move_directions(&read->space, tangents, source->vertex_count);
        judge_tangents(rigged->arena->job, index, name, &read->mesh, tangents);
    }
    arena_clear(&scratch);
    return is_read && !rigged->arena->job->failed;
}

static bool is_same_space(const struct matrix *a, const struct matrix *b)
{
    for (int row = 0; row < 3; row++) {
        for (int column = 0; column < 4; column++) {
            if (a->at[row][column] != b->at[row][column])
                return false;
        }
    }
    return true;
}

static bool has_same_draws(const struct bem_mesh *mesh, const struct bem_selection *a,
                           const struct bem_selection *b)
{
    for (uint32_t i = 0; i < mesh->draw_count; i++) {
        if (bem_has_draw(a, &mesh->draws[i]) != bem_has_draw(b, &mesh->draws[i]))
            return false;
    }
    return true;
}

/* One mesh may replace several components, in several selections. Its vertices are read once for
 * each space that it has, and its triangles once for each set of true draws. */
const struct rigged_mesh *rigged_read_mesh(struct rigged_package *rigged, uint32_t index,
                                           const struct bem_component *component)
{
    const struct bem_mesh *source = &rigged->request.selection->package->meshes[index];
    const struct stance *stance = &rigged->request.stance;
    struct matrix space = stance_mesh_space(
        stance, rig_find_mesh(stance->rig, component->mesh_name), source->is_skinned);
    const struct rigged_mesh *like = NULL;
    for (const struct rigged_mesh *known = rigged->read_meshes[index]; known; known = known->next) {
        if (!is_same_space(&known->space, &space))
            continue;
        if (has_same_draws(source, known->shown, rigged->shown))
            return known;
        like = known;
    }
    struct rigged_mesh *read = NEW(rigged->arena, struct rigged_mesh, 1);
    if (!read)
        return NULL;
    *read = like ? *like : (struct rigged_mesh){.space = space};
    read->shown = rigged->shown;
    read->next = rigged->read_meshes[index];
    rigged->read_meshes[index] = read;
    struct arena scratch = {.job = rigged->arena->job};
    bool is_read = like ? read_triangles(rigged, &scratch, &read->mesh, source)
                        : read_mesh(rigged, read, index, component->mesh_name);
    arena_clear(&scratch);
    return is_read ? read : NULL;
}
