/* Vectors in f64, passed by value. */
#ifndef MODREF_RIG_METRICS_VECTOR_H
#define MODREF_RIG_METRICS_VECTOR_H

#include "rig/transform.h"

#include <math.h>

struct vector {
    double x, y, z;
};

/* From packed x, y, z. */
static inline struct vector vector_at(const float *packed, size_t index)
{
    return (struct vector){packed[3 * index], packed[3 * index + 1], packed[3 * index + 2]};
}

static inline void vector_store(float *packed, size_t index, struct vector v)
{
    packed[3 * index] = (float)v.x;
    packed[3 * index + 1] = (float)v.y;
    packed[3 * index + 2] = (float)v.z;
}

static inline struct vector plus(struct vector a, struct vector b)
{
    return (struct vector){a.x + b.x, a.y + b.y, a.z + b.z};
}

static inline struct vector minus(struct vector a, struct vector b)
{
    return (struct vector){a.x - b.x, a.y - b.y, a.z - b.z};
}

static inline struct vector scaled(struct vector v, double factor)
{
    return (struct vector){v.x * factor, v.y * factor, v.z * factor};
}

/* `a` at 0 and `b` at 1. */
static inline struct vector between(struct vector a, struct vector b, double along)
{
    return plus(a, scaled(minus(b, a), along));
}

static inline double dot(struct vector a, struct vector b)
{
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static inline struct vector cross(struct vector a, struct vector b)
{
    return (struct vector){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

static inline double length_of(struct vector v)
{
    return sqrt(dot(v, v));
}

static inline double apart(struct vector a, struct vector b)
{
    return length_of(minus(a, b));
}

/* A vector of no length stays as it is. */
static inline struct vector unit(struct vector v)
{
    double length = length_of(v);
    return length > 0 ? scaled(v, 1 / length) : v;
}

/* A unit vector at right angles to a unit vector. */
static inline struct vector across(struct vector v)
{
    return unit(cross(v, fabs(v.x) < 0.7 ? (struct vector){1, 0, 0} : (struct vector){0, 1, 0}));
}

/* Where the segment from `a` to `b` is nearest to a point, from 0 to 1. */
static inline double nearest_along(struct vector a, struct vector b, struct vector point)
{
    struct vector axis = minus(b, a);
    double along = dot(minus(point, a), axis), whole = dot(axis, axis);
    return along > 0 ? along < whole ? along / whole : 1 : 0;
}

static inline struct vector transformed(const struct matrix *matrix, struct vector point)
{
    double moved[3];
    matrix_apply(matrix, (double[]){point.x, point.y, point.z}, moved);
    return (struct vector){moved[0], moved[1], moved[2]};
}

#endif
