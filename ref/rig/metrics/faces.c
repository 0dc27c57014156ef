#include "rig/metrics/metrics.h"

#include <math.h>

/* motion.md 3.3: d is the cosine between (b - a) x (c - a) and the sum of the corners' normals, or
 * 0 if either has no length. */
double face_agreement(const struct mesh *mesh, uint32_t triangle)
{
    const uint32_t *corners = &mesh->triangles[3 * (size_t)triangle];
    size_t a = 3 * (size_t)corners[0], b = 3 * (size_t)corners[1], c = 3 * (size_t)corners[2];
    double u[3], v[3], stored[3];
    for (size_t axis = 0; axis < 3; axis++) {
        u[axis] = (double)mesh->positions[b + axis] - mesh->positions[a + axis];
        v[axis] = (double)mesh->positions[c + axis] - mesh->positions[a + axis];
        stored[axis] =
            (double)mesh->normals[a + axis] + mesh->normals[b + axis] + mesh->normals[c + axis];
    }
    double own[3] = {u[1] * v[2] - u[2] * v[1], u[2] * v[0] - u[0] * v[2],
                     u[0] * v[1] - u[1] * v[0]};
    vector_normalise(own);
    vector_normalise(stored);
    double cosine = own[0] * stored[0] + own[1] * stored[1] + own[2] * stored[2];
    return isfinite(cosine) ? cosine : 0;
}

/* The mean of a value over meshes, and the first mesh where it is largest. */
struct tally {
    double sum, most;
    uint32_t count, mesh;
};

static void tally_add(struct tally *tally, uint32_t mesh, double value)
{
    if (tally->count++ == 0 || value > tally->most) {
        tally->most = value;
        tally->mesh = mesh;
    }
    tally->sum += value;
}

static double tally_mean(const struct tally *tally)
{
    return tally->count ? tally->sum / tally->count : NAN;
}

/* motion.md 3.2 and 3.3: vertices count in visible meshes with triangles. Flatness is the mean of
 * |d| and the flipped share that of d < 0, in each mesh and then over the meshes. */
struct face_figures measure_faces(const struct model *model)
{
    struct tally size = {.mesh = NONE}, flatness = size, flipped = size;
    uint64_t triangles = 0;
    for (uint32_t i = 0; i < model->mesh_count; i++) {
        const struct mesh *mesh = &model->meshes[i];
        if (!mesh_is_visible(mesh) || mesh->triangle_count == 0)
            continue;
        tally_add(&size, i, mesh->vertex_count);
        triangles += mesh->triangle_count;
        if (!mesh->normals)
            continue;
        double agreement = 0, against = 0;
        for (uint32_t triangle = 0; triangle < mesh->triangle_count; triangle++) {
            double cosine = face_agreement(mesh, triangle);
            agreement += fabs(cosine);
            against += cosine < 0;
        }
        tally_add(&flatness, i, agreement / mesh->triangle_count);
        tally_add(&flipped, i, against / mesh->triangle_count);
    }
    return (struct face_figures){(uint64_t)size.sum,   triangles, tally_mean(&flatness),
                                 tally_mean(&flipped), size.mesh, flatness.mesh,
                                 flipped.mesh};
}
