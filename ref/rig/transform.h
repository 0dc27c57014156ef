/* Transforms and matrices in f64, on column vectors (spec/posing.md 1). */
#ifndef MODREF_RIG_TRANSFORM_H
#define MODREF_RIG_TRANSFORM_H

#include "core/basics.h"

/* Quaternions are x, y, z, w, and need not have unit length. */
struct transform {
    double position[3], rotation[4], scale[3], scale_rotation[4];
};

/* An affine map. The last column is the translation. */
struct matrix {
    double at[3][4];
};

extern const struct transform IDENTITY_TRANSFORM;
extern const struct matrix IDENTITY_MATRIX;

/* A vector of no length stays as it is. */
void vector_normalise(double vector[3]);

/* A quaternion of no length becomes the identity. */
void quaternion_normalise(double quaternion[4]);

struct matrix transform_matrix(const struct transform *transform);

/* A mirror negates X's scale. Gives the shear that is lost: the largest cosine between two axes. */
double matrix_decompose(const struct matrix *matrix, struct transform *local);

/* The map that applies `right` first. */
struct matrix matrix_product(const struct matrix *left, const struct matrix *right);

/* False if the matrix is singular: its inverse is not finite. */
bool matrix_invert(const struct matrix *matrix, struct matrix *inverse);

void matrix_apply(const struct matrix *matrix, const double point[3], double moved[3]);

#endif
