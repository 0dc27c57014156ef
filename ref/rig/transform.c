#include "rig/transform.h"

#include <math.h>

const struct transform IDENTITY_TRANSFORM = {{0, 0, 0}, {0, 0, 0, 1}, {1, 1, 1}, {0, 0, 0, 1}};
const struct matrix IDENTITY_MATRIX = {{{1, 0, 0, 0}, {0, 1, 0, 0}, {0, 0, 1, 0}}};

void vector_normalise(double vector[3])
{
    double length = sqrt(vector[0] * vector[0] + vector[1] * vector[1] + vector[2] * vector[2]);
    for (int i = 0; length != 0 && i < 3; i++)
        vector[i] /= length;
}

void quaternion_normalise(double quaternion[4])
{
    double *q = quaternion;
    double length = sqrt(q[0] * q[0] + q[1] * q[1] + q[2] * q[2] + q[3] * q[3]);
    for (int i = 0; i < 4; i++)
        q[i] = length == 0 ? IDENTITY_TRANSFORM.rotation[i] : q[i] / length;
}

static struct matrix rotation_matrix(const double quaternion[4])
{
    double unit[4];
    memcpy(unit, quaternion, sizeof unit);
    quaternion_normalise(unit);
    double x = unit[0], y = unit[1], z = unit[2], w = unit[3];
    return (struct matrix){{
        {1 - 2 * (y * y + z * z), 2 * (x * y - z * w), 2 * (x * z + y * w), 0},
        {2 * (x * y + z * w), 1 - 2 * (x * x + z * z), 2 * (y * z - x * w), 0},
        {2 * (x * z - y * w), 2 * (y * z + x * w), 1 - 2 * (x * x + y * y), 0},
    }};
}

/* Q * S * transpose(Q): a scale along the axes that the scale rotation gives. */
static struct matrix stretch_matrix(const struct transform *transform)
{
    struct matrix axes = rotation_matrix(transform->scale_rotation);
    struct matrix scaled_transpose = {0};
    for (int row = 0; row < 3; row++) {
        for (int column = 0; column < 3; column++)
            scaled_transpose.at[row][column] = transform->scale[row] * axes.at[column][row];
    }
    return matrix_product(&axes, &scaled_transpose);
}

/* posing.md 1.3: the linear part is R * (Q * (S * transpose(Q))), and the translation is the
 * position. */
struct matrix transform_matrix(const struct transform *transform)
{
    struct matrix rotation = rotation_matrix(transform->rotation);
    struct matrix stretch = stretch_matrix(transform);
    struct matrix local = matrix_product(&rotation, &stretch);
    for (int row = 0; row < 3; row++)
        local.at[row][3] = transform->position[row];
    return local;
}

struct matrix matrix_product(const struct matrix *left, const struct matrix *right)
{
    struct matrix product;
    for (int row = 0; row < 3; row++) {
        const double *factors = left->at[row];
        for (int column = 0; column < 4; column++) {
            product.at[row][column] = factors[0] * right->at[0][column] +
                                      factors[1] * right->at[1][column] +
                                      factors[2] * right->at[2][column];
        }
        product.at[row][3] += factors[3];
    }
    return product;
}

static double cofactor(const struct matrix *matrix, int row, int column)
{
    const double *first = matrix->at[(row + 1) % 3], *second = matrix->at[(row + 2) % 3];
    int next = (column + 1) % 3, last = (column + 2) % 3;
    return first[next] * second[last] - first[last] * second[next];
}

/* Divides each column by its largest magnitude, so that the determinant of a chain of tiny scales
 * does not underflow. */
static struct matrix balance_columns(const struct matrix *matrix, double divisors[3])
{
    struct matrix balanced = {0};
    for (int column = 0; column < 3; column++) {
        divisors[column] = fmax(fmax(fabs(matrix->at[0][column]), fabs(matrix->at[1][column])),
                                fabs(matrix->at[2][column]));
        for (int row = 0; row < 3; row++)
            balanced.at[row][column] = matrix->at[row][column] / divisors[column];
    }
    return balanced;
}

/* posing.md 1.4: with its columns balanced, a matrix is inverted as adjugate over determinant. It
 * is singular if some number of the inverse is not finite. */
bool matrix_invert(const struct matrix *matrix, struct matrix *inverse)
{
    double divisors[3];
    struct matrix balanced = balance_columns(matrix, divisors);
    double determinant = 0;
    for (int column = 0; column < 3; column++)
        determinant += balanced.at[0][column] * cofactor(&balanced, 0, column);

    bool finite = true;
    for (int row = 0; row < 3; row++) {
        double *out = inverse->at[row];
        for (int column = 0; column < 3; column++)
            out[column] = cofactor(&balanced, column, row) / determinant / divisors[row];
        out[3] =
            -(out[0] * matrix->at[0][3] + out[1] * matrix->at[1][3] + out[2] * matrix->at[2][3]);
        /* This sum is not finite if any number of its row is not. */
        finite = finite && isfinite(out[3]);
    }
    return finite;
}

void matrix_apply(const struct matrix *matrix, const double point[3], double moved[3])
{
    double x = point[0], y = point[1], z = point[2];
    for (int row = 0; row < 3; row++) {
        const double *factors = matrix->at[row];
        moved[row] = factors[0] * x + factors[1] * y + factors[2] * z + factors[3];
    }
}
