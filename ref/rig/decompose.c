/* From a matrix back to a translation, a rotation and a scale (spec/gltf.md 4.2). */
#include "rig/transform.h"

#include <math.h>

static double dot(const double a[3], const double b[3])
{
    return a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
}

/* An axis that is scaled to nothing points any way that is at right angles to the others. */
static void complete_axis(double axes[3][3], int axis)
{
    double best[3] = {0};
    for (int unit = 0; unit < 3; unit++) {
        double rest[3];
        for (int i = 0; i < 3; i++) {
            rest[i] = i == unit;
            for (int other = 0; other < 3; other++)
                rest[i] -= axes[other][unit] * axes[other][i];
        }
        if (dot(rest, rest) > dot(best, best))
            memcpy(best, rest, sizeof best);
    }
    vector_normalise(best);
    memcpy(axes[axis], best, sizeof best);
}

/* Row i of `products` is 4 q[i] q, and the row of the largest q[i] loses least to rounding. */
static void rotation_of(double axes[3][3], double rotation[4])
{
    const double *x = axes[0], *y = axes[1], *z = axes[2];
    const double products[4][4] = {{1 + x[0] - y[1] - z[2], x[1] + y[0], z[0] + x[2], y[2] - z[1]},
                                   {x[1] + y[0], 1 - x[0] + y[1] - z[2], y[2] + z[1], z[0] - x[2]},
                                   {z[0] + x[2], y[2] + z[1], 1 - x[0] - y[1] + z[2], x[1] - y[0]},
                                   {y[2] - z[1], z[0] - x[2], x[1] - y[0], 1 + x[0] + y[1] + z[2]}};
    int largest = 3;
    for (int i = 0; i < 3; i++)
        largest = products[i][i] > products[largest][largest] ? i : largest;
    memcpy(rotation, products[largest], sizeof products[0]);
    quaternion_normalise(rotation);
}

double matrix_decompose(const struct matrix *matrix, struct transform *local)
{
    double axes[3][3];
    *local = IDENTITY_TRANSFORM;
    for (int axis = 0; axis < 3; axis++) {
        for (int row = 0; row < 3; row++)
            axes[axis][row] = matrix->at[row][axis];
        local->position[axis] = matrix->at[axis][3];
        local->scale[axis] = sqrt(dot(axes[axis], axes[axis]));
        vector_normalise(axes[axis]);
    }
    for (int axis = 0; axis < 3; axis++) {
        if (local->scale[axis] == 0)
            complete_axis(axes, axis);
    }
    double *x = axes[0], *y = axes[1], *z = axes[2];
    double across[3] = {y[1] * z[2] - y[2] * z[1], y[2] * z[0] - y[0] * z[2],
                        y[0] * z[1] - y[1] * z[0]};
    double sign = dot(x, across) < 0 ? -1 : 1;
    local->scale[0] *= sign;
    for (int i = 0; i < 3; i++)
        x[i] *= sign;
    rotation_of(axes, local->rotation);
    return fmax(fabs(dot(x, y)), fmax(fabs(dot(y, z)), fabs(dot(z, x))));
}
