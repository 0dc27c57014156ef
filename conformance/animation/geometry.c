#include "figure.h"

#include <math.h>

vec3 vec3_add(vec3 a, vec3 b)
{
    return (vec3){a.x + b.x, a.y + b.y, a.z + b.z};
}

vec3 vec3_sub(vec3 a, vec3 b)
{
    return (vec3){a.x - b.x, a.y - b.y, a.z - b.z};
}

vec3 vec3_scale(vec3 a, double factor)
{
    return (vec3){a.x * factor, a.y * factor, a.z * factor};
}

vec3 vec3_cross(vec3 a, vec3 b)
{
    return (vec3){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

vec3 vec3_unit(vec3 a)
{
    return vec3_scale(a, 1 / sqrt(a.x * a.x + a.y * a.y + a.z * a.z));
}

quat quat_about(vec3 unit_axis, double degrees)
{
    double half = degrees * M_PI / 360;
    vec3 axis = vec3_scale(unit_axis, sin(half));
    return (quat){axis.x, axis.y, axis.z, cos(half)};
}

quat quat_times(quat second, quat first)
{
    quat a = second, b = first;
    return (quat){a.w * b.x + a.x * b.w + a.y * b.z - a.z * b.y,
                  a.w * b.y - a.x * b.z + a.y * b.w + a.z * b.x,
                  a.w * b.z + a.x * b.y - a.y * b.x + a.z * b.w,
                  a.w * b.w - a.x * b.x - a.y * b.y - a.z * b.z};
}

vec3 quat_turn(quat q, vec3 point)
{
    quat pure = {point.x, point.y, point.z, 0}, conjugate = {-q.x, -q.y, -q.z, q.w};
    quat turned = quat_times(quat_times(q, pure), conjugate);
    return (vec3){turned.x, turned.y, turned.z};
}
