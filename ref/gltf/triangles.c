/* Lists, strips and fans of triangles (spec/gltf.md 4.4). */
#include "gltf/reader.h"

/* The modes before these are points and lines. */
enum mode { TRIANGLES = 4, TRIANGLE_STRIP, TRIANGLE_FAN };

struct drawing {
    uint32_t mode, triangle_count;
    struct gltf_accessor indices; /* its field is absent if the vertices are taken in order */
};

static void open_drawing(struct drawing *drawing, struct gltf_reader *reader,
                         const struct gltf_primitive *primitive)
{
    struct field mode = gltf_member(&primitive->field, "mode");
    struct field indices = gltf_member(&primitive->field, "indices");
    drawing->mode = gltf_integer(mode, TRIANGLES);
    if (drawing->mode > TRIANGLE_FAN)
        gltf_refuse(mode, "is %u, which is no mode", drawing->mode);
    if (indices.json && gltf_open_accessor(&drawing->indices, reader, indices, 1, NONE))
        gltf_require_indices(&drawing->indices);
    uint32_t corners = indices.json ? drawing->indices.count : primitive->vertex_count;
    if (drawing->mode >= TRIANGLES && corners >= 3)
        drawing->triangle_count = drawing->mode == TRIANGLES ? corners / 3 : corners - 2;
    gltf_spend(reader, primitive->field, 3 * (uint64_t)drawing->triangle_count);
}

/* gltf.md 4.4: which of the primitive's indices is a triangle's corner. */
static uint32_t place_of_corner(uint32_t mode, uint32_t triangle, uint32_t corner)
{
    if (mode == TRIANGLES)
        return 3 * triangle + corner;
    if (mode == TRIANGLE_FAN)
        return corner == 2 ? 0 : triangle + 1 + corner;
    return triangle + (triangle % 2 == 1 && corner > 0 ? 3 - corner : corner);
}

static bool add_triangles(struct mesh *mesh, const struct drawing *drawing,
                          const struct gltf_primitive *primitive)
{
    uint32_t *corners = &mesh->triangles[3 * (size_t)mesh->triangle_count];
    for (uint32_t triangle = 0; triangle < drawing->triangle_count; triangle++) {
        for (uint32_t corner = 0; corner < 3; corner++) {
            uint32_t place = place_of_corner(drawing->mode, triangle, corner);
            double vertex = place;
            if (drawing->indices.field.json)
                gltf_read_item(&drawing->indices, place, &vertex);
            if (vertex >= primitive->vertex_count) {
                return gltf_refuse(drawing->indices.field, "names vertex %u of %u, in item %u",
                                   (uint32_t)vertex, primitive->vertex_count, place);
            }
            *corners++ = primitive->first_vertex + (uint32_t)vertex;
        }
    }
    mesh->submeshes[mesh->submesh_count++] =
        (struct submesh){.first_triangle = mesh->triangle_count,
                         .triangle_count = drawing->triangle_count,
                         .material = primitive->material};
    mesh->triangle_count += drawing->triangle_count;
    return true;
}

bool gltf_read_triangles(struct gltf_reader *reader, struct mesh *mesh,
                         const struct gltf_primitives *primitives)
{
    size_t count = primitives->list.count;
    struct drawing *drawings = NEW(reader->arena, struct drawing, count);
    uint64_t triangles = 0;
    for (size_t i = 0; i < count && !reader->job->failed; i++) {
        open_drawing(&drawings[i], reader, &primitives->list.items[i]);
        triangles += drawings[i].triangle_count;
    }
    if (reader->job->failed)
        return false;
    if (triangles >= NONE)
        return job_over_limit(reader->job, "a mesh has more triangles than a u32 counts");
    mesh->triangles = NEW(reader->arena, uint32_t, 3 * triangles);
    mesh->submeshes = NEW(reader->arena, struct submesh, count);
    for (size_t i = 0; i < count && !reader->job->failed; i++)
        add_triangles(mesh, &drawings[i], &primitives->list.items[i]);
    arena_release(reader->arena, drawings);
    return !reader->job->failed;
}
