/* Whether a mesh's tangents point the way that its UVs do (spec/bem-motion.md 2.5). */
#include "core/findings.h"
#include "core/text.h"
#include "scene/package/rigged_package.h"

#include <math.h>

#define THROUGHOUT 0.9

/* Above 0 if the corners' tangents point towards rising u; 0 or NaN if the triangle cannot tell. */
static double tangent_agreement(const struct mesh *mesh, const float *tangents,
                                const uint32_t corners[3])
{
    size_t a = corners[0], b = corners[1], c = corners[2];
    const float *uvs = mesh->uvs, *points = mesh->positions;
    double bu = uvs[2 * b] - uvs[2 * a], bv = uvs[2 * b + 1] - uvs[2 * a + 1];
    double cu = uvs[2 * c] - uvs[2 * a], cv = uvs[2 * c + 1] - uvs[2 * a + 1];
    double sum = 0;
    for (size_t axis = 0; axis < 3; axis++) {
        double rising_u = cv * (points[3 * b + axis] - points[3 * a + axis]) -
                          bv * (points[3 * c + axis] - points[3 * a + axis]);
        sum +=
            rising_u * (tangents[3 * a + axis] + tangents[3 * b + axis] + tangents[3 * c + axis]);
    }
    return sum * (bu * cv - cu * bv);
}

/* bem-motion.md 2.5: of the triangles that can tell, at most nine tenths oppose. */
void judge_tangents(struct job *job, uint32_t index, const char *name, const struct mesh *mesh,
                    const float *tangents)
{
    uint32_t opposed = 0, telling = 0;
    for (size_t i = 0; i < mesh->triangle_count; i++) {
        double agreement = tangent_agreement(mesh, tangents, &mesh->triangles[3 * i]);
        opposed += agreement < 0;
        telling += fabs(agreement) > 0;
    }
    if (opposed > THROUGHOUT * telling) {
        report(job, MOTION_TANGENTS, at_pointer("/meshes/%" PRIu32, index),
               "in the mesh for %s, the tangents of %s of %s triangles point against the UVs", name,
               grouped(opposed), grouped(telling));
    }
}
