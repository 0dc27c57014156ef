/* A mesh's positions, normals, tangents and UVs. */
#include "repair/export/exporter.h"

#include "rig/pose.h"

#include <math.h>

struct vertices {
    struct exporter *exporter;
    cJSON *attributes;
    const struct mesh *mesh;
    const char *name;
    float *positions, *normals; /* in the scene's space until they are added */
    float *room;                /* four numbers for each vertex */
};

static void add_attribute(const struct vertices *vertices, const char *name, const float *numbers,
                          uint32_t width)
{
    struct glb_array array = {GLB_F32, numbers,      vertices->mesh->vertex_count,
                              width,   GLB_VERTICES, numbers == vertices->positions};
    json_add_count(vertices->attributes, name, glb_add_array(&vertices->exporter->glb, array));
}

/* The shape with every shape key at 0. */
static void take_base_shape(struct vertices *vertices, const struct exported_actor *actor,
                            uint32_t index)
{
    const struct mesh *mesh = vertices->mesh;
    const float *neutral = actor->package ? actor->package->meshes[index].neutral : NULL;
    size_t size = sizeof(float[3]) * mesh->vertex_count;
    memcpy(vertices->positions, neutral ? neutral : mesh->positions, size);
    if (mesh->normals)
        memcpy(vertices->normals, mesh->normals, size);
    for (size_t i = 0; i < actor->meshes[index].keys.count; i++) {
        const struct shape_key *key = &actor->meshes[index].keys.items[i];
        for (size_t k = 0; key->weight != 0 && k < key->parts.count; k++)
            morph_apply(key->parts.items[k], -key->weight, vertices->positions, vertices->normals);
    }
}

/* False, leaving it alone, if it has no direction. */
static bool make_unit(float vector[3])
{
    double unit[3] = {vector[0], vector[1], vector[2]};
    if (!isfinite(unit[0] + unit[1] + unit[2]) || (unit[0] == 0 && unit[1] == 0 && unit[2] == 0))
        return false;
    vector_normalise(unit);
    for (int axis = 0; axis < 3; axis++)
        vector[axis] = (float)unit[axis];
    return true;
}

/* For each vertex, the sum of its triangles' normals, weighed by area. */
static void sum_face_normals(const struct mesh *mesh, const float *positions, float *sums)
{
    memset(sums, 0, sizeof(float[3]) * mesh->vertex_count);
    for (size_t i = 0; i < mesh->triangle_count; i++) {
        const uint32_t *corners = &mesh->triangles[3 * i];
        const float *a = &positions[3 * (size_t)corners[0]],
                    *b = &positions[3 * (size_t)corners[1]],
                    *c = &positions[3 * (size_t)corners[2]];
        for (size_t axis = 0; axis < 3; axis++) {
            size_t u = (axis + 1) % 3, v = (axis + 2) % 3;
            for (size_t k = 0; k < 3; k++)
                sums[3 * (size_t)corners[k] + axis] +=
                    (b[u] - a[u]) * (c[v] - a[v]) - (b[v] - a[v]) * (c[u] - a[u]);
        }
    }
}

/* glTF wants every normal to have length 1. */
static void add_normals(const struct vertices *vertices)
{
    uint32_t replaced = 0;
    for (size_t i = 0; i < vertices->mesh->vertex_count; i++) {
        float *normal = &vertices->normals[3 * i];
        if (!make_unit(normal)) {
            if (replaced++ == 0)
                sum_face_normals(vertices->mesh, vertices->positions, vertices->room);
            float *of_faces = &vertices->room[3 * i];
            memcpy(normal, make_unit(of_faces) ? of_faces : (float[]){0, 1, 0}, sizeof(float[3]));
        }
        convert_vector(vertices->exporter, normal, 1, normal);
    }
    if (replaced) {
        leave_out(vertices->exporter, "they have no direction, so those of the triangles stand in",
                  "%s of the normals of %s", grouped(replaced), vertices->name);
    }
    add_attribute(vertices, "NORMAL", vertices->normals, 3);
}

static void set_perpendicular(const float normal[3], float tangent[3])
{
    bool is_along_z = fabsf(normal[2]) > 0.5F;
    tangent[0] = is_along_z ? normal[2] : normal[1];
    tangent[1] = is_along_z ? 0 : -normal[0];
    tangent[2] = is_along_z ? -normal[0] : 0;
    make_unit(tangent);
}

/* glTF's bitangent, w (N x T), points to the top of the picture, as a mesh's does. The mirror
 * reverses a cross product, so w changes its sign. */
static void add_tangents(const struct vertices *vertices)
{
    uint32_t replaced = 0, count = vertices->mesh->vertex_count;
    for (size_t i = 0; i < count; i++) {
        float *tangent =
            memcpy(&vertices->room[4 * i], &vertices->mesh->tangents[4 * i], sizeof(float[4]));
        if (make_unit(tangent)) {
            convert_vector(vertices->exporter, tangent, 1, tangent);
        } else {
            set_perpendicular(&vertices->normals[3 * i], tangent);
            replaced++;
        }
        tangent[3] = tangent[3] < 0 ? 1 : -1;
    }
    if (replaced < count)
        add_attribute(vertices, "TANGENT", vertices->room, 4);
    if (replaced) {
        leave_out(vertices->exporter, "they have no direction", "%s of the tangents of %s",
                  grouped(replaced), vertices->name);
    }
}

static void add_attributes(const struct vertices *vertices)
{
    struct exporter *exporter = vertices->exporter;
    const struct mesh *mesh = vertices->mesh;
    if (mesh->normals)
        add_normals(vertices);
    if (mesh->normals && mesh->tangents)
        add_tangents(vertices);
    else if (mesh->tangents)
        leave_out(exporter, "glTF takes none without normals", "the tangents of %s",
                  vertices->name);
    for (size_t i = 0; i < mesh->vertex_count; i++)
        convert_vector(exporter, &vertices->positions[3 * i], exporter->metres,
                       &vertices->positions[3 * i]);
    add_attribute(vertices, "POSITION", vertices->positions, 3);
    if (!mesh->uvs)
        return;
    for (size_t i = 0; i < 2 * (size_t)mesh->vertex_count; i++)
        vertices->room[i] = finite_or(exporter, mesh->uvs[i], 0);
    add_attribute(vertices, "TEXCOORD_0", vertices->room, 2);
}

void add_vertices(struct exporter *exporter, cJSON *attributes, const struct exported_actor *actor,
                  uint32_t mesh)
{
    struct arena scratch = {.job = exporter->job};
    uint64_t count = actor->model->meshes[mesh].vertex_count;
    struct vertices vertices = {exporter,
                                attributes,
                                &actor->model->meshes[mesh],
                                exported_mesh_name(actor, mesh),
                                NEW(&scratch, float, 3 * count),
                                NEW(&scratch, float, 3 * count),
                                NEW(&scratch, float, 4 * count)};
    if (vertices.positions && vertices.normals && vertices.room) {
        take_base_shape(&vertices, actor, mesh);
        add_attributes(&vertices);
    }
    arena_clear(&scratch);
}
