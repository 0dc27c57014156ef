/* The primitives of a node become one mesh (spec/gltf.md 4.3). */
#include "gltf/reader.h"

/* gltf.md 7: what looking a primitive up counts as, and a vertex with its normal and UV. */
enum { COST_OF_PRIMITIVE = 512, COST_OF_VERTEX = 8 };

struct field gltf_attribute_set(const struct field *attributes, const char *stem, uint32_t set,
                                char key[GLTF_KEY_SIZE])
{
    snprintf(key, GLTF_KEY_SIZE, "%s_%u", stem, set);
    return gltf_member(attributes, key);
}

/* Whether two objects, or two arrays of such, name the same accessors in the same order. */
static bool names_same_accessors(const cJSON *a, const cJSON *b)
{
    if (!a || !b)
        return a == b;
    if (cJSON_IsNumber(a))
        return cJSON_IsNumber(b) && a->valuedouble == b->valuedouble;
    for (a = a->child, b = b->child; a && b; a = a->next, b = b->next) {
        if (!equal(a->string ? a->string : "", b->string ? b->string : "") ||
            !names_same_accessors(a, b))
            return false;
    }
    return !a && !b;
}

static bool map_alike(const struct gltf_mapping *a, const struct gltf_mapping *b)
{
    for (int i = 0; i < 6; i++) {
        if (a->matrix[i / 3][i % 3] != b->matrix[i / 3][i % 3])
            return false;
    }
    return a->set == b->set;
}

/* gltf.md 4.3: a primitive that has the vertices of the one before it shares them. */
static bool has_same_vertices(const struct gltf_primitive *a, const struct gltf_primitive *b)
{
    const cJSON *first = a->field.json, *second = b->field.json;
    return map_alike(a->mapping, b->mapping) &&
           names_same_accessors(json_get(first, "attributes"), json_get(second, "attributes")) &&
           names_same_accessors(json_get(first, "targets"), json_get(second, "targets"));
}

/* The values and the bytes of their keys, which is what comparing two trees may visit. */
static uint64_t weight_of(const cJSON *json)
{
    uint64_t weight = 1 + (json->string ? strlen(json->string) : 0);
    for (const cJSON *child = json->child; child; child = child->next)
        weight += weight_of(child);
    return weight;
}

static uint32_t count_weight_sets(const struct field *attributes)
{
    char key[GLTF_KEY_SIZE];
    uint32_t count = 0;
    while (gltf_attribute_set(attributes, "JOINTS", count, key).json)
        count++;
    if (count > GLTF_MOST_WEIGHT_SETS)
        gltf_refuse(*attributes, "has more than the limit of %d sets of joints",
                    GLTF_MOST_WEIGHT_SETS);
    return count;
}

/* gltf.md 4.3: a primitive without positions is passed over. */
static void list_primitive(struct gltf_reader *reader, struct gltf_primitives *primitives,
                           struct mesh *mesh, struct field field,
                           const struct gltf_mapping *mappings)
{
    struct field attributes = gltf_object(gltf_required(&field, "attributes"));
    struct field position = gltf_member(&attributes, "POSITION");
    struct gltf_accessor positions;
    if (!attributes.json || !gltf_spend(reader, field, COST_OF_PRIMITIVE + weight_of(field.json)) ||
        !position.json || !gltf_open_accessor(&positions, reader, position, 3, NONE))
        return;
    struct gltf_primitive *added = LIST_ADD(reader->arena, primitives->list);
    if (!added)
        return;
    uint32_t material =
        gltf_follow(gltf_member(&field, "material"), &reader->document->materials).index;
    *added = (struct gltf_primitive){.field = field,
                                     .material = material,
                                     .mapping = material == NONE ? &GLTF_PLAIN_MAPPING
                                                                 : &mappings[material],
                                     .first_vertex = mesh->vertex_count,
                                     .vertex_count = positions.count,
                                     .weight_sets = count_weight_sets(&attributes)};
    added->shares_vertices = primitives->list.count > 1 && has_same_vertices(added - 1, added);
    if (added->shares_vertices)
        added->first_vertex = added[-1].first_vertex;
    else if (positions.count >= NONE - mesh->vertex_count)
        gltf_refuse(field, "brings its mesh to more vertices than a u32 counts");
    else if (gltf_spend(reader, field, (uint64_t)COST_OF_VERTEX * positions.count))
        mesh->vertex_count += positions.count;
}

static void read_vectors(struct gltf_reader *reader, struct field index, uint32_t count,
                         bool must_be_finite, float *vectors)
{
    struct gltf_accessor accessor;
    gltf_open_accessor(&accessor, reader, index, 3, count);
    for (uint32_t vertex = 0; vertex < count && !reader->job->failed; vertex++) {
        double vector[3];
        if (must_be_finite)
            gltf_read_finite(&accessor, vertex, vector);
        else
            gltf_read_item(&accessor, vertex, vector);
        for (int axis = 0; axis < 3; axis++)
            *vectors++ = (float)vector[axis];
    }
}

static void read_uvs(struct gltf_reader *reader, struct field index,
                     const struct gltf_primitive *primitive, float *uvs)
{
    struct gltf_accessor accessor;
    gltf_open_accessor(&accessor, reader, index, 2, primitive->vertex_count);
    for (uint32_t vertex = 0; vertex < primitive->vertex_count && !reader->job->failed; vertex++) {
        double uv[2];
        gltf_read_item(&accessor, vertex, uv);
        for (int axis = 0; axis < 2; axis++) {
            const double *row = primitive->mapping->matrix[axis];
            *uvs++ = (float)(row[0] * uv[0] + row[1] * uv[1] + row[2]);
        }
    }
}

/* gltf.md 4.3: a mesh has normals if all of its primitives do, and UVs if any does. */
static bool read_vertices(struct gltf_reader *reader, struct mesh *mesh,
                          const struct gltf_primitives *primitives)
{
    mesh->positions = NEW(reader->arena, float, 3 * (uint64_t)mesh->vertex_count);
    mesh->normals = NEW(reader->arena, float, 3 * (uint64_t)mesh->vertex_count);
    mesh->uvs = NEW(reader->arena, float, 2 * (uint64_t)mesh->vertex_count);
    bool has_normals = true, has_uvs = false;
    for (size_t i = 0; i < primitives->list.count && !reader->job->failed; i++) {
        const struct gltf_primitive *primitive = &primitives->list.items[i];
        if (primitive->shares_vertices)
            continue;
        char key[GLTF_KEY_SIZE];
        struct field attributes = member(&primitive->field, "attributes");
        struct field normal = gltf_member(&attributes, "NORMAL");
        struct field uv = gltf_attribute_set(&attributes, "TEXCOORD", primitive->mapping->set, key);
        size_t first = primitive->first_vertex;
        read_vectors(reader, member(&attributes, "POSITION"), primitive->vertex_count, true,
                     &mesh->positions[3 * first]);
        if (normal.json)
            read_vectors(reader, normal, primitive->vertex_count, false, &mesh->normals[3 * first]);
        if (uv.json)
            read_uvs(reader, uv, primitive, &mesh->uvs[2 * first]);
        has_normals &= normal.json != NULL;
        has_uvs |= uv.json != NULL;
    }
    mesh->normals = has_normals ? mesh->normals : NULL;
    mesh->uvs = has_uvs ? mesh->uvs : NULL;
    return !reader->job->failed;
}

static void read_mesh(struct gltf_reader *reader, struct gltf *file, struct gltf_morphs *morphs,
                      uint32_t node_index, const struct gltf_mapping *mappings)
{
    const struct gltf_document *document = reader->document;
    struct field node = gltf_item(reader->job, &document->nodes, document->file_nodes[node_index]);
    struct field source = gltf_follow(gltf_member(&node, "mesh"), &document->meshes);
    if (!source.json)
        return;
    const char *name = gltf_name(gltf_member(&source, "name"));
    struct gltf_mesh *named = &file->meshes[file->model.mesh_count];
    struct mesh *mesh = &file->model.meshes[file->model.mesh_count++];
    named->name = name ? name : format_string(reader->arena, "meshes[%u]", source.index);
    mesh->node = node_index;

    struct gltf_primitives primitives = {0};
    struct field listed = gltf_array(gltf_required(&source, "primitives"));
    JSON_FOR_EACH (primitive, &listed)
        list_primitive(reader, &primitives, mesh, gltf_object(primitive), mappings);
    struct field skin = gltf_follow(gltf_member(&node, "skin"), &document->skins);
    if (!reader->job->failed && read_vertices(reader, mesh, &primitives) &&
        gltf_read_triangles(reader, mesh, &primitives) &&
        gltf_read_skin(reader, skin, mesh, named, &primitives))
        gltf_read_morphs(reader, morphs, &file->model, &node, &source, &primitives);
    arena_release(reader->arena, primitives.list.items);
}

bool gltf_read_meshes(struct gltf_reader *reader, struct gltf *file, uint32_t *target_counts,
                      const struct gltf_mapping *mappings)
{
    struct model *model = &file->model;
    struct gltf_morphs morphs = {0};
    model->meshes = NEW(reader->arena, struct mesh, model->skeleton.count);
    file->meshes = NEW(reader->arena, struct gltf_mesh, model->skeleton.count);
    for (uint32_t node = 0; node < model->skeleton.count && !reader->job->failed; node++) {
        size_t before = morphs.list.count;
        read_mesh(reader, file, &morphs, node, mappings);
        target_counts[node] = (uint32_t)(morphs.list.count - before);
    }
    model->morphs = morphs.list.items;
    model->morph_count = (uint32_t)morphs.list.count;
    return !reader->job->failed;
}
