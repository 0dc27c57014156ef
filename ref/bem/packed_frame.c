#include "bem/packed_frame.h"

#include "rig/transform.h"

#include <math.h>

enum { FIELD_BITS = 10, FIELD_MOST = 511, PACKED_BIT = 30, SIGN_BIT = 31 };

static double read_field(uint32_t word, int index)
{
    int bits = (int)(word >> index * FIELD_BITS & 1023);
    return fmax((bits > FIELD_MOST ? bits - 1024 : bits) / (double)FIELD_MOST, -1);
}

static double sign_of(double value)
{
    return value >= 0 ? 1 : -1;
}

/* bem.md 7.8: (a, b) is a point of an octahedron whose lower half is folded outward. */
static void unpack_normal(double a, double b, double normal[3])
{
    double z = 1 - fabs(a) - fabs(b);
    normal[0] = z < 0 ? (1 - fabs(b)) * sign_of(a) : a;
    normal[1] = z < 0 ? (1 - fabs(a)) * sign_of(b) : b;
    normal[2] = z;
    vector_normalise(normal);
}

/* bem.md 7.8: t goes once round a diamond in the plane of R and Q, which the normal alone gives.
 * No ten-bit normal lies on the diagonal (1, 1, 1), so R always has a length. */
static void unpack_tangent(double t, const double n[3], double tangent[3])
{
    double r[3] = {n[1] - n[2], n[2] - n[0], n[0] - n[1]};
    vector_normalise(r);
    double q[3] = {n[1] * r[2] - n[2] * r[1], n[2] * r[0] - n[0] * r[2], n[0] * r[1] - n[1] * r[0]};
    double d = 1 - 2 * fabs(t);
    for (int axis = 0; axis < 3; axis++)
        tangent[axis] = d * r[axis] + sign_of(t) * (1 - fabs(d)) * q[axis];
    vector_normalise(tangent);
}

struct tangent_frame bem_unpack_frame(uint32_t word)
{
    struct tangent_frame frame = {0};
    if (word >> PACKED_BIT & 1) {
        unpack_normal(read_field(word, 0), read_field(word, 1), frame.normal);
        unpack_tangent(read_field(word, 2), frame.normal, frame.tangent);
        frame.tangent[3] = word >> SIGN_BIT ? 1 : -1;
    }
    return frame;
}
