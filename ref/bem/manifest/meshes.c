/* spec/bem.md 7.1, 7.3 and 5.6: meshes, their streams and their palettes. */
#include "bem/manifest/reader.h"

enum {
    WIDEST_STRIDE = 64,
    MOST_BONES = 256,
    /* The resource of a mesh whose donors disagree, until it has been read. */
    SEVERAL_RESOURCES = INT32_MAX
};

/* The value, or 0 if it is broken. */
static uint32_t read_count(struct field field, enum rule_id if_zero, uint32_t most,
                           enum rule_id if_over)
{
    uint32_t count;
    if (!read_u32(field, &count))
        return 0;
    if (count == 0)
        report_field(field, if_zero, "%s is 0", name_of(field));
    return is_within(field, count, most, if_over) ? count : 0;
}

/* bem.md 7.1: a mesh has 1 to 1,048,576 vertices, and indices of 2 or 4 bytes. In 1.0 it has one
 * index buffer, of whole triangles and at most 16,777,216 indices. */
static void read_counts(const struct reader *reader, const struct field *object,
                        struct bem_mesh *mesh)
{
    mesh->vertex_count = read_count(member(object, "vertex_count"), BEM_MESH_COUNTS,
                                    BEM_MOST_VERTICES, BEM_MESH_VERTEX_LIMIT);
    struct field size = member(object, "index_size");
    if (read_u32(size, &mesh->index_size) && mesh->index_size != 2 && mesh->index_size != 4) {
        report_field(size, BEM_MESH_COUNTS, "index_size is %u, not 2 or 4", mesh->index_size);
        mesh->index_size = 0;
    }
    if (reader->minor > 0) {
        check_unused_pid(reader, member(object, "indices"));
        return;
    }
    struct field count = member(object, "index_count");
    mesh->index_count = read_count(count, BEM_MESH_COUNTS, BEM_MOST_INDICES, BEM_MESH_INDEX_COUNT);
    if (mesh->index_count % 3 != 0) {
        report_field(count, BEM_MESH_INDEX_COUNT, "%u indices are no whole number of triangles",
                     mesh->index_count);
        mesh->index_count *= waived(reader->job, BEM_MESH_INDEX_COUNT);
    }
    mesh->indices = read_sized_pid(reader, member(object, "indices"),
                                   (uint64_t)mesh->index_count * mesh->index_size);
}

/* bem.md 7.6: the skin stream has stride 4, 12 or, from 1.2, 32. */
static bool is_skin_stride(const struct reader *reader, struct field field, uint32_t stride)
{
    if (stride != 4 && stride != 12 && stride != 32) {
        report_field(field, BEM_SKIN_STRIDE, "the skin stream has stride %u, not 4, 12 or 32",
                     stride);
        return false;
    }
    if (stride == 32 && reader->minor < 2)
        report_field(field, BEM_SKIN_VERSION, "the 32-byte skin needs version 1.2, not 1.%u",
                     reader->minor);
    return true;
}

/* bem.md 7.1: a skinned mesh has 3 streams and a static one 1 to 3, each with a stride of 1 to
 * 64. */
static void read_streams(const struct reader *reader, struct field list, struct bem_mesh *mesh)
{
    if (!is_list(list, mesh->is_skinned ? BEM_MAX_STREAMS : 1, BEM_MAX_STREAMS, BEM_MESH_STREAMS))
        return;
    JSON_FOR_EACH (item, &list) {
        struct bem_stream *stream = &mesh->streams[mesh->stream_count++];
        stream->payload = NONE;
        if (!is_object(item))
            continue;
        struct field stride = member(&item, "stride");
        stream->stride = read_count(stride, BEM_MESH_STRIDE, WIDEST_STRIDE, BEM_MESH_STRIDE_LIMIT);
        if (stream->stride && mesh->is_skinned && item.index == BEM_SKIN_STREAM &&
            !is_skin_stride(reader, stride, stream->stride))
            stream->stride = 0;
        stream->payload = read_sized_pid(reader, member(&item, "payload"),
                                         (uint64_t)mesh->vertex_count * stream->stride);
    }
}

/* bem.md 5.6: all donors of a mesh belong to one resource. */
void note_donor(const struct reader *reader, struct field field, struct bem_mesh *mesh,
                uint32_t component)
{
    uint32_t resource = reader->package->target.components[component].resource;
    if (resource == NONE || resource == mesh->resource || mesh->resource == SEVERAL_RESOURCES)
        return;
    if (mesh->resource != NONE)
        report_field(field, BEM_DONOR_RESOURCE,
                     "component %u is in another resource than the mesh's earlier donors",
                     component);
    mesh->resource = mesh->resource == NONE ? resource : SEVERAL_RESOURCES;
}

/* bem.md 7.3: a palette entry borrows an existing bone of an existing component, and repeats its
 * name. */
static void read_bone(const struct reader *reader, struct field object, struct bem_mesh *mesh)
{
    const struct bem_target *target = &reader->package->target;
    struct bem_bone *bone = &mesh->bones[object.index];
    if (!is_object(object))
        return;
    struct field component = member(&object, "component"), name = member(&object, "name");
    bone->component = read_component_index(reader, component, BEM_PALETTE_DONOR);
    const struct bem_name_table *names = &(struct bem_name_table){0};
    if (bone->component != NONE) {
        note_donor(reader, component, mesh, bone->component);
        names = &target->components[bone->component].bones;
    }
    bone->index =
        read_index(member(&object, "index"), table_size(names), "bone", BEM_PALETTE_DONOR);
    bone->name = read_str(name);
    check_table_name(name, bone->name, names, bone->index, BEM_PALETTE_NAME);
}

/* bem.md 7.3: the palette of a skinned mesh has 1 to 256 entries, and that of a static one none. */
static void read_palette(const struct reader *reader, struct field list, struct bem_mesh *mesh)
{
    bool is_explicit = reader->package->target.is_explicit;
    uint32_t most = mesh->is_static ? 0 : is_explicit ? MOST_BONES : ANY_LENGTH;
    if (!is_list(list, mesh->is_skinned, most, BEM_PALETTE_LIST))
        return;
    is_within(list, field_size(&list), MOST_BONES, BEM_PALETTE_LIMIT);
    mesh->bones = NEW_ITEMS(reader->arena, struct bem_bone, &list, &mesh->bone_count);
    JSON_FOR_EACH (item, &list)
        read_bone(reader, item, mesh);
}

/* bem.md 7.1: a mesh states its renderer_kind under an explicit target, and is otherwise
 * skinned. */
static void read_mesh(struct reader *reader, struct field object, struct bem_mesh *mesh)
{
    mesh->resource = mesh->indices = NONE;
    if (!is_object(object)) {
        reader->package->provable = false;
        return;
    }
    bool kind_known = !reader->broken.target;
    if (reader->package->target.is_explicit)
        kind_known = read_renderer_kind(reader, member(&object, "renderer_kind"), &mesh->is_static);
    else if (kind_known)
        forbid_other_form(object, KEYS("renderer_kind"));
    mesh->is_skinned = kind_known && !mesh->is_static;

    read_counts(reader, &object, mesh);
    read_streams(reader, member(&object, "streams"), mesh);
    read_layout(&object, mesh);
    read_palette(reader, member(&object, "bones"), mesh);
    read_draws(reader, &object, mesh);
    if (!kind_known || mesh->resource == SEVERAL_RESOURCES)
        mesh->resource = NONE;
}

void read_meshes(struct reader *reader, struct field list)
{
    struct bem_package *package = reader->package;
    package->meshes = NEW_ITEMS(reader->arena, struct bem_mesh, &list, &package->mesh_count);
    JSON_FOR_EACH (item, &list)
        read_mesh(reader, item, &package->meshes[item.index]);
}
