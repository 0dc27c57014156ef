/* Normals and UVs that can be read but not used (spec/emfx.md 2.8). */
#include "core/text.h"
#include "emfx/xac.h"

#include <math.h>

enum { FARTHEST_UV = 32, TOLERATED_ONE_IN = 10 };
#define SHORTEST_NORMAL 0.001

static bool is_drawn(const struct mesh *mesh)
{
    return mesh_is_visible(mesh) && mesh->triangle_count > 0;
}

/* emfx.md 2.8: normals are finite, and at most a tenth of a mesh's have no length. */
static void judge_normals(const struct xac *actor, const struct mesh *mesh, size_t offset)
{
    struct repeats not_finite = {0}, empty = {0};
    for (uint32_t vertex = 0; vertex < mesh->vertex_count; vertex++) {
        const float *normal = &mesh->normals[3 * (size_t)vertex];
        double x = normal[0], y = normal[1], z = normal[2], length = sqrt(x * x + y * y + z * z);
        if (!isfinite(length))
            count_repeat(&not_finite, vertex);
        else if (length < SHORTEST_NORMAL)
            count_repeat(&empty, vertex);
    }
    struct repeats faults = not_finite.count ? not_finite : empty;
    if (not_finite.count || empty.count > mesh->vertex_count / TOLERATED_ONE_IN) {
        report(actor->file.in.job, XAC_NORMALS, at_offset(offset + 12 * faults.first),
               "%s of the %s normals of mesh %s %s", grouped(faults.count),
               grouped(mesh->vertex_count), actor->nodes.items[mesh->node].name,
               not_finite.count ? "are not finite" : "have no length");
    }
}

/* emfx.md 2.8: UVs are finite, and lie within 32 of zero. */
static void judge_uv_range(const struct xac *actor, const struct mesh *mesh, size_t offset)
{
    struct repeats not_finite = {0}, far = {0};
    for (uint32_t vertex = 0; vertex < mesh->vertex_count; vertex++) {
        const float *uv = &mesh->uvs[2 * (size_t)vertex];
        if (!isfinite(uv[0]) || !isfinite(uv[1]))
            count_repeat(&not_finite, vertex);
        else if (fabsf(uv[0]) > FARTHEST_UV || fabsf(uv[1]) > FARTHEST_UV)
            count_repeat(&far, vertex);
    }
    struct repeats faults = not_finite.count ? not_finite : far;
    if (faults.count) {
        report(actor->file.in.job, XAC_UVS, at_offset(offset + 8 * faults.first),
               "%s of the %s UVs of mesh %s %s", grouped(faults.count), grouped(mesh->vertex_count),
               actor->nodes.items[mesh->node].name,
               not_finite.count ? "are not finite" : "lie far outside the texture");
    }
}

static bool has_one_uv(const struct mesh *mesh)
{
    for (size_t i = 0; i < 2 * (size_t)mesh->vertex_count; i++) {
        if (mesh->uvs[i] != mesh->uvs[i % 2])
            return false;
    }
    return true;
}

/* emfx.md 2.8: meshes whose UVs are all one point hold at most a tenth of the vertices. Real actors
 * carry small helper boxes that were never unwrapped. */
void judge_attributes(const struct xac *actor)
{
    uint64_t vertices = 0, on_one_point = 0;
    size_t largest = 0;
    for (size_t i = 0; i < actor->meshes.count; i++) {
        const struct mesh *mesh = &actor->meshes.items[i];
        if (!is_drawn(mesh))
            continue;
        vertices += mesh->vertex_count;
        if (mesh->normals)
            judge_normals(actor, mesh, actor->mesh_sources.items[i].normals_at);
        if (mesh->uvs)
            judge_uv_range(actor, mesh, actor->mesh_sources.items[i].uvs_at);
        if (mesh->uvs && has_one_uv(mesh)) {
            if (!on_one_point || mesh->vertex_count > actor->meshes.items[largest].vertex_count)
                largest = i;
            on_one_point += mesh->vertex_count;
        }
    }
    if (on_one_point > vertices / TOLERATED_ONE_IN) {
        const struct mesh *mesh = &actor->meshes.items[largest];
        report(actor->file.in.job, XAC_UVS, at_offset(actor->mesh_sources.items[largest].uvs_at),
               "every UV of mesh %s is the same point, so it shows one flat colour",
               actor->nodes.items[mesh->node].name);
    }
}
