/* What a model's meshes show at rest: their size, flatness and winding (spec/motion.md 3.2, 3.3).
 */
#ifndef MODREF_RIG_METRICS_FACES_H
#define MODREF_RIG_METRICS_FACES_H

#include "rig/model.h"

struct face_figures {
    uint64_t vertices, triangles;
    double flatness, flipped;                           /* NaN if no mesh has normals */
    uint32_t largest_mesh, flattest_mesh, most_flipped; /* meshes, or NONE */
};

struct face_figures measure_faces(const struct model *model);

/* The cosine between a triangle's own normal and the mean of its corners'; 0 if either is void.
 * The mesh must have normals. */
double face_agreement(const struct mesh *mesh, uint32_t triangle);

#endif
