/* Meshes (spec/emfx.md 2.4). */
#include "emfx/xac.h"

#include "core/text.h"

enum attribute {
    POSITION = 0,
    NORMAL = 1,
    TANGENT = 2,
    UV = 3,
    COLOUR = 4,
    ORIGINAL_VERTEX = 5,
    FLOAT_COLOUR = 6
};
enum { ATTRIBUTE_HEADER_SIZE = 12, SUBMESH_HEADER_SIZE = 16, KEY_SIZE = 40 };

/* Bytes per vertex, by attribute type. */
static const uint8_t ATTRIBUTE_SIZES[] = {12, 12, 16, 8, 4, 4, 16, 12};

static const char *mesh_key(char key[KEY_SIZE], uint32_t node, bool is_collision, uint32_t lod)
{
    snprintf(key, KEY_SIZE, "%" PRIu32 " %d %" PRIu32, node, is_collision, lod);
    return key;
}

uint32_t find_mesh(const struct xac *actor, uint32_t node, bool is_collision, uint32_t lod)
{
    char key[KEY_SIZE];
    uint32_t entry = names_find(&actor->mesh_keys, mesh_key(key, node, is_collision, lod));
    return entry == NONE ? NONE : actor->latest_meshes.items[entry];
}

static void remember_latest(struct xac *actor, const struct mesh *mesh)
{
    char key[KEY_SIZE];
    uint32_t entry =
        names_find(&actor->mesh_keys, mesh_key(key, mesh->node, mesh->is_collision, mesh->lod));
    if (entry == NONE) {
        entry = (uint32_t)actor->latest_meshes.count;
        if (!LIST_ADD(actor->file.scratch, actor->latest_meshes))
            return;
        names_add(&actor->mesh_keys, copy_string(actor->file.scratch, key), entry);
    }
    actor->latest_meshes.items[entry] = (uint32_t)(mesh - actor->meshes.items);
}

/* emfx.md 1.1: positions should be finite. */
static float *read_vectors(struct xac *actor, struct cursor data, uint32_t count,
                           enum attribute type)
{
    size_t width = ATTRIBUTE_SIZES[type] / sizeof(float), first_at = 0;
    uint32_t first = 0, faults = 0;
    float *vectors = NEW(actor->file.arena, float, (uint64_t)count *width);
    for (uint32_t vertex = 0; vectors && vertex < count; vertex++) {
        size_t offset = data.at;
        if (!next_floats(&data, &vectors[vertex * width], width) && faults++ == 0) {
            first = vertex;
            first_at = offset;
        }
    }
    if (faults && type == POSITION) {
        report(data.job, EMFX_NOT_FINITE, at_offset(first_at),
               "the position of vertex %" PRIu32 " is not finite%s", first,
               and_more(faults, "vertices"));
    }
    return vectors;
}

/* emfx.md 2.4: each vertex names an original vertex below the mesh's count of them. */
static void check_originals(struct cursor data, uint32_t count, uint32_t original_count)
{
    for (uint32_t vertex = 0; vertex < count; vertex++) {
        size_t offset = data.at;
        uint32_t original = next_u32(&data);
        if (original >= original_count) {
            report(data.job, XAC_ORIGINAL_VERTEX, at_offset(offset),
                   "vertex %" PRIu32 " names original vertex %" PRIu32
                   ", but the mesh has %" PRIu32,
                   vertex, original, original_count);
        }
    }
}

/* emfx.md 2.4: an attribute of a known type has that type's size. The first of each type counts,
 * and unknown types are skipped. */
static void read_attribute(struct xac *actor, struct mesh *mesh, struct mesh_source *source)
{
    struct cursor *in = &actor->file.in;
    uint32_t type = next_u32(in);
    size_t size_at = in->at;
    uint32_t size = next_u32(in);
    if (type < COUNT_OF(ATTRIBUTE_SIZES) && size != ATTRIBUTE_SIZES[type]) {
        stop(in, XAC_ATTRIBUTE_SIZE, size_at,
             "attribute %" PRIu32 " takes %" PRIu32 " bytes a vertex instead of %u", type, size,
             ATTRIBUTE_SIZES[type]);
    }
    skip(in, 4); /* flags */
    struct cursor data = *in;
    skip(in, (uint64_t)size * mesh->vertex_count);
    if (!reading(in))
        return;
    if (type == POSITION && !mesh->positions) {
        mesh->positions = read_vectors(actor, data, mesh->vertex_count, POSITION);
    } else if (type == NORMAL && !mesh->normals) {
        source->normals_at = data.at;
        mesh->normals = read_vectors(actor, data, mesh->vertex_count, NORMAL);
    } else if (type == TANGENT && !mesh->tangents) {
        mesh->tangents = read_vectors(actor, data, mesh->vertex_count, TANGENT);
        /* The stored sign gives a bitangent that points to the bottom of the picture. */
        for (size_t i = 0; mesh->tangents && i < mesh->vertex_count; i++)
            mesh->tangents[4 * i + 3] = -mesh->tangents[4 * i + 3];
    } else if (type == UV && !mesh->uvs) {
        source->uvs_at = data.at;
        mesh->uvs = read_vectors(actor, data, mesh->vertex_count, UV);
    } else if (type == ORIGINAL_VERTEX && !source->originals_at) {
        source->originals_at = data.at;
        check_originals(data, mesh->vertex_count, source->original_count);
    } else if (type == UV || type == COLOUR || type == FLOAT_COLOUR) {
        mesh->has_unread_attributes = true;
    }
}

/* What the submeshes so far have left of the mesh's own counts. */
struct remainder {
    uint32_t indices, vertices;
};

/* emfx.md 2.4: an index counts from its submesh's first vertex, and is below that submesh's vertex
 * count. */
static void read_indices(struct cursor *in, uint32_t *indices, uint32_t count,
                         uint32_t first_vertex, uint32_t vertex_count)
{
    for (uint32_t i = 0; i < count; i++) {
        size_t offset = in->at;
        uint32_t index = next_u32(in);
        if (reading(in) && index >= vertex_count) {
            report(in->job, XAC_VERTEX_INDEX, at_offset(offset),
                   "a triangle names vertex %" PRIu32 ", but its submesh has %" PRIu32, index,
                   vertex_count);
        }
        indices[i] = first_vertex + index;
    }
}

/* emfx.md 2.4: the bones that a submesh lists should be nodes that came before it. */
static void read_bone_list(struct xac *actor, uint32_t count)
{
    struct cursor *in = &actor->file.in;
    bool all_known = true;
    for (uint32_t i = 0; i < count && reading(in); i++) {
        size_t offset = in->at;
        uint32_t bone = next_u32(in);
        if (all_known && reading(in) && bone >= actor->nodes.count) {
            all_known = false;
            report(in->job, XAC_BONE_INDEX, at_offset(offset),
                   "a submesh lists bone %" PRIu32 ", but the actor has %zu nodes", bone,
                   actor->nodes.count);
        }
    }
}

/* emfx.md 2.4: a submesh has whole triangles, and takes the next run of the mesh's vertices. */
static void read_submesh(struct xac *actor, struct mesh *mesh, struct remainder *left)
{
    struct cursor *in = &actor->file.in;
    size_t offset = in->at;
    uint32_t indices = next_count(in, 4, "indices in a submesh");
    uint32_t vertices = next_u32(in);
    size_t *material_at = LIST_ADD(actor->file.scratch, actor->material_uses);
    if (!material_at)
        return;
    *material_at = in->at;
    uint32_t material = next_u32(in);
    uint32_t bones = next_count(in, 4, "bones in a submesh");
    if (indices % 3 != 0) {
        stop(in, XAC_TRIANGLES, offset,
             "a submesh has %" PRIu32 " indices, which is not a multiple of 3", indices);
    }
    if (indices > left->indices || vertices > left->vertices) {
        stop(in, XAC_SUBMESH_TOTALS, offset,
             "a submesh has %" PRIu32 " indices and %" PRIu32
             " vertices, but its mesh has only %" PRIu32 " and %" PRIu32 " left",
             indices, vertices, left->indices, left->vertices);
    }
    if (!reading(in))
        return;
    read_indices(in, &mesh->triangles[3 * (size_t)mesh->triangle_count], indices,
                 mesh->vertex_count - left->vertices, vertices);
    read_bone_list(actor, bones);
    mesh->submeshes[mesh->submesh_count++] =
        (struct submesh){mesh->triangle_count, indices / 3, material, bones};
    mesh->triangle_count += indices / 3;
    left->indices -= indices;
    left->vertices -= vertices;
}

/* emfx.md 2.4: the submeshes' counts of indices and vertices add up to the mesh's. */
static void read_submeshes(struct xac *actor, struct mesh *mesh, uint32_t count, uint32_t indices,
                           size_t mesh_at)
{
    struct cursor *in = &actor->file.in;
    struct remainder left = {indices, mesh->vertex_count};
    mesh->triangles = NEW(actor->file.arena, uint32_t, indices);
    mesh->submeshes = NEW(actor->file.arena, struct submesh, count);
    for (uint32_t i = 0; i < count && reading(in); i++)
        read_submesh(actor, mesh, &left);
    if (left.indices > 0 || left.vertices > 0) {
        stop(in, XAC_SUBMESH_TOTALS, mesh_at,
             "%" PRIu32 " indices and %" PRIu32 " vertices of a mesh belong to no submesh",
             left.indices, left.vertices);
    }
}

/* emfx.md 2.4: a mesh belongs to an earlier node and, if it has vertices, has positions. */
void read_mesh_chunk(struct container *file, uint32_t version)
{
    struct xac *actor = xac_of(file);
    struct cursor *in = &file->in;
    struct mesh *mesh = LIST_ADD(file->arena, actor->meshes);
    struct mesh_source *source = LIST_ADD(file->scratch, actor->mesh_sources);
    if (!mesh || !source)
        return;
    size_t offset = in->at;
    mesh->node = next_u32(in);
    check_node(actor, mesh->node, offset);
    mesh->lod = version == 2 ? next_u32(in) : 0;
    source->original_count = next_u32(in);
    mesh->vertex_count = next_count(in, ATTRIBUTE_SIZES[POSITION], "vertices");
    uint32_t indices = next_count(in, 4, "indices");
    uint32_t submeshes = next_count(in, SUBMESH_HEADER_SIZE, "submeshes");
    uint32_t attributes = next_count(in, ATTRIBUTE_HEADER_SIZE, "attributes");
    mesh->is_collision = next_u8(in) != 0;
    skip(in, 3);
    for (uint32_t i = 0; i < attributes && reading(in); i++)
        read_attribute(actor, mesh, source);
    if (!mesh->positions && mesh->vertex_count > 0)
        stop(in, XAC_MISSING_ATTRIBUTE, offset, "a mesh has vertices but no positions");
    read_submeshes(actor, mesh, submeshes, indices, offset);
    if (!mesh->positions)
        mesh->positions = NEW(file->arena, float, 0);
    remember_latest(actor, mesh);
}
