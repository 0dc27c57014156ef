/* The faults that the detection benchmark makes. Strengths are factors, degrees or centimetres. */
#include "detection/dummy.h"
#include "packages/recipe.h"
#include "rig/metrics/layout.h"

#define WHOLE NONE

static struct vector joint_of(const struct dummy *d, uint32_t bone)
{
    return d->anatomy.bones[bone].joint;
}

static struct transform turn_about(struct vector axis, double degrees)
{
    struct transform turn = IDENTITY_TRANSFORM;
    double half = degrees / DEGREES_IN_A_RADIAN / 2;
    axis = scaled(unit(axis), sin(half));
    memcpy(turn.rotation, (double[]){axis.x, axis.y, axis.z, cos(half)}, sizeof turn.rotation);
    return turn;
}

/* Moves what a bone and those below it carry, about that bone's joint. */
static bool move(struct dummy *d, uint32_t bone, struct transform transform)
{
    struct matrix map = transform_matrix(&transform);
    struct vector pivot = bone == WHOLE ? (struct vector){0} : joint_of(d, bone);
    bool any = false;
    for (uint32_t v = 0; v < d->mesh.vertex_count; v++) {
        double share = bone == WHOLE ? 1 : dummy_share(d, v, bone);
        struct vector at = vector_at(d->mesh.positions, v), normal = vector_at(d->mesh.normals, v);
        struct vector turned =
            minus(transformed(&map, normal), transformed(&map, (struct vector){0}));
        vector_store(d->mesh.positions, v,
                     between(at, plus(pivot, transformed(&map, minus(at, pivot))), share));
        vector_store(d->mesh.normals, v, unit(between(normal, unit(turned), share)));
        any |= share > 0.5;
    }
    return any;
}

static bool move_limb(struct dummy *d, enum limb_kind kind, struct transform transform)
{
    return dummy_limb(d, kind) != NONE && move(d, dummy_limb(d, kind), transform);
}

static struct transform shift_by(double x, double y)
{
    struct transform shift = IDENTITY_TRANSFORM;
    shift.position[0] = x;
    shift.position[1] = y;
    return shift;
}

static bool scale(struct dummy *d, double factor)
{
    return move(d, WHOLE,
                (struct transform){{0}, {0, 0, 0, 1}, {factor, factor, factor}, {0, 0, 0, 1}});
}

static bool lay_down(struct dummy *d, double degrees)
{
    return move(d, WHOLE, turn_about((struct vector){1, 0, 0}, degrees));
}

static bool turn_round(struct dummy *d, double degrees)
{
    return move(d, WHOLE, turn_about((struct vector){0, 1, 0}, degrees));
}

static bool lift(struct dummy *d, double cm)
{
    return move(d, WHOLE, shift_by(0, cm * d->cm));
}

/* Strength 1 is the whole actor, 2 a leg and 3 a forearm. NONE too where that limb is lacking. */
static uint32_t region(const struct dummy *d, double strength)
{
    return strength == 1 ? WHOLE : dummy_limb(d, strength == 2 ? THIGH : FOREARM);
}

static bool is_in(const struct dummy *d, uint32_t vertex, double strength)
{
    return strength == 1 ||
           (region(d, strength) != NONE && dummy_share(d, vertex, region(d, strength)) > 0.5);
}

static bool has_triangle(const struct dummy *d, const uint32_t *t, double strength)
{
    return is_in(d, t[0], strength) && is_in(d, t[1], strength) && is_in(d, t[2], strength);
}

static bool flip_faces(struct dummy *d, double where)
{
    bool any = false;
    for (uint32_t *t = d->mesh.triangles;
         t < d->mesh.triangles + 3 * (size_t)d->mesh.triangle_count; t += 3) {
        if (has_triangle(d, t, where)) {
            memcpy(t, (uint32_t[]){t[1], t[0]}, 2 * sizeof *t);
            any = true;
        }
    }
    return any;
}

static bool multiply(struct dummy *d, float *values, size_t width, double where, float factor)
{
    bool any = false;
    for (size_t i = 0; i < width * d->mesh.vertex_count; i++) {
        if (is_in(d, (uint32_t)(i / width), where)) {
            values[i] *= factor;
            any = true;
        }
    }
    return any;
}

static bool invert_normals(struct dummy *d, double where)
{
    return multiply(d, d->mesh.normals, 3, where, -1);
}

static bool turn_inside_out(struct dummy *d, double where)
{
    return flip_faces(d, where) && invert_normals(d, where);
}

static bool spoil_normals(struct dummy *d, double where)
{
    return multiply(d, d->mesh.normals, 3, where, where == 2 ? 0 : NAN);
}

static bool zero_uvs(struct dummy *d, double where)
{
    return multiply(d, d->mesh.uvs, 2, where, 0);
}

static bool spoil_uvs(struct dummy *d, double where)
{
    return multiply(d, d->mesh.uvs, 2, where, NAN);
}

static bool spread_uvs(struct dummy *d, double factor)
{
    return multiply(d, d->mesh.uvs, 2, 1, (float)factor);
}

/* Strengths 1 and 3 are the axes X and Z; below 0, the faces are turned back too. */
static bool mirror(struct dummy *d, double axis)
{
    struct transform map = IDENTITY_TRANSFORM;
    map.scale[(int)fabs(axis) - 1] = -1;
    return move(d, WHOLE, map) && (axis > 0 || flip_faces(d, 1));
}

static bool shade_flat(struct dummy *d, double unused)
{
    (void)unused;
    struct dummy *old = dummy_copy(d->arena, d);
    d->mesh.vertex_count = 0;
    for (size_t i = 0; old && i < 3 * (size_t)d->mesh.triangle_count; i++) {
        const uint32_t *t = &old->mesh.triangles[i - i % 3];
        struct vector a = vector_at(old->mesh.positions, t[0]);
        struct vector normal = cross(minus(vector_at(old->mesh.positions, t[1]), a),
                                     minus(vector_at(old->mesh.positions, t[2]), a));
        d->mesh.triangles[i] = dummy_add_vertex(d, &old->mesh, t[i % 3]);
        vector_store(d->mesh.normals, i, unit(normal));
    }
    return old != NULL;
}

static bool add_layer(struct dummy *d, double where)
{
    uint32_t vertices = d->mesh.vertex_count, triangles = d->mesh.triangle_count;
    for (uint32_t v = 0; v < vertices; v++)
        dummy_add_vertex(d, &d->mesh, v);
    for (const uint32_t *t = d->mesh.triangles; t < d->mesh.triangles + 3 * (size_t)triangles;
         t += 3) {
        if (has_triangle(d, t, where))
            dummy_add_triangle(d, vertices + t[0], vertices + t[1], vertices + t[2]);
    }
    return d->mesh.triangle_count > triangles;
}

/* Both limbs of a kind, each the mirror image of the other. */
static bool move_both(struct dummy *d, enum limb_kind kind, double degrees, double cm)
{
    bool any = false;
    for (d->side = LEFT; d->side <= RIGHT; d->side++) {
        double sign =
            dummy_limb(d, kind) != NONE && joint_of(d, dummy_limb(d, kind)).x < 0 ? -1 : 1;
        struct transform map = turn_about((struct vector){0, 0, 1}, -sign * degrees);
        map.position[0] = -sign * cm * d->cm;
        any |= move_limb(d, kind, map);
    }
    return any;
}

static bool lower_arms(struct dummy *d, double degrees)
{
    return move_both(d, UPPER_ARM, degrees, 0);
}

static bool close_legs(struct dummy *d, double degrees)
{
    return move_both(d, THIGH, degrees, 0);
}

static bool twist_hand(struct dummy *d, double degrees)
{
    uint32_t hand = dummy_limb(d, HAND), arm = dummy_limb(d, FOREARM);
    return hand != NONE && arm != NONE &&
           move(d, hand, turn_about(minus(joint_of(d, hand), joint_of(d, arm)), degrees));
}

static bool tip_foot(struct dummy *d, double degrees)
{
    return move_limb(d, FOOT, turn_about((struct vector){1, 0, 0}, -degrees));
}

static bool lift_feet(struct dummy *d, double cm)
{
    d->side = LEFT;
    bool any = move_limb(d, FOOT, shift_by(0, cm * d->cm));
    d->side = RIGHT;
    return move_limb(d, FOOT, shift_by(0, cm * d->cm)) && any;
}

static bool rebind(struct dummy *d, uint32_t from, uint32_t to)
{
    bool any = false;
    for (uint32_t v = 0; from != NONE && to != NONE && v < d->mesh.vertex_count; v++) {
        any |= dominant_bone(&d->mesh, v) == from;
        for (size_t slot = (size_t)v * DUMMY_WIDTH; slot < ((size_t)v + 1) * DUMMY_WIDTH; slot++) {
            if (d->mesh.skin.nodes[slot] == from)
                d->mesh.skin.nodes[slot] = (uint16_t)to;
        }
    }
    return any;
}

/* The strength is the kind of limb; above 0 it follows the limb below it, and else the one above.
 */
static bool follow_neighbour(struct dummy *d, double kind)
{
    enum limb_kind own = (enum limb_kind)fabs(kind);
    return rebind(d, dummy_limb(d, own), dummy_limb(d, kind > 0 ? own + 1 : own - 1));
}

static bool follow_foot(struct dummy *d, double kind)
{
    return rebind(d, dummy_limb(d, (enum limb_kind)kind), dummy_limb(d, FOOT));
}

/* Strength 1 is all limbs, 2 the legs and 3 the arms. */
static bool swap_sides(struct dummy *d, double where)
{
    const struct bone *bones = d->anatomy.bones;
    for (size_t slot = 0; slot < (size_t)d->mesh.vertex_count * DUMMY_WIDTH; slot++) {
        uint32_t limb = bones[d->mesh.skin.nodes[slot]].limb;
        if (limb == NONE || bones[limb].side == NO_SIDE ||
            where == (bones[limb].kind < THIGH ? 2 : 3))
            continue;
        d->side = bones[limb].side == LEFT ? RIGHT : LEFT;
        if (dummy_limb(d, bones[limb].kind) != NONE)
            d->mesh.skin.nodes[slot] = (uint16_t)dummy_limb(d, bones[limb].kind);
    }
    return true;
}

static uint32_t any_vertex_of_arm(struct dummy *d)
{
    uint32_t first = bench_random(&d->random) % (3 * d->mesh.triangle_count);
    for (uint32_t i = 0; i < 3 * d->mesh.triangle_count; i++) {
        uint32_t vertex = d->mesh.triangles[(first + i) % (3 * d->mesh.triangle_count)];
        if (is_in(d, vertex, 3))
            return vertex;
    }
    return NONE;
}

static bool bind_stray(struct dummy *d, double share)
{
    uint32_t vertex = any_vertex_of_arm(d), foot = dummy_limb(d, FOOT);
    if (vertex == NONE || foot == NONE)
        return false;
    dummy_bind(d, vertex, (struct influence){(float)share, (uint16_t)foot},
               (struct influence){(float)(1 - share), (uint16_t)dominant_bone(&d->mesh, vertex)});
    return true;
}

static bool pull_stray(struct dummy *d, double cm)
{
    uint32_t vertex = any_vertex_of_arm(d);
    if (vertex != NONE)
        d->mesh.positions[3 * (size_t)vertex + 2] += (float)(cm * d->cm);
    return vertex != NONE;
}

/* Strength 4 is one vertex. */
static bool drop_weights(struct dummy *d, double where)
{
    uint32_t one = any_vertex_of_arm(d);
    for (uint32_t v = 0; v < d->mesh.vertex_count; v++) {
        if (where == 4 ? v == one : is_in(d, v, where))
            dummy_bind(d, v, (struct influence){0}, (struct influence){0});
    }
    return one != NONE;
}

static bool lift_head(struct dummy *d, double cm)
{
    return lift(d->head, cm);
}

static bool bind_head_to_arm(struct dummy *d, double share)
{
    uint32_t arm = dummy_limb(d, UPPER_ARM);
    for (uint32_t v = 0; arm != NONE && v < d->head->mesh.vertex_count; v++) {
        dummy_bind(
            d->head, v, (struct influence){(float)share, (uint16_t)arm},
            (struct influence){(float)(1 - share), (uint16_t)dominant_bone(&d->head->mesh, v)});
    }
    return arm != NONE;
}

static bool bind_head_rigidly(struct dummy *d, double unused)
{
    (void)unused;
    for (uint32_t v = 0; v < d->head->mesh.vertex_count; v++)
        dummy_bind(d->head, v, (struct influence){1, (uint16_t)dummy_limb(d, HEAD_LIMB)},
                   (struct influence){0});
    return true;
}

/* clang-format off */
#define OFF_POSE {MOTION_BIND_POSE_OFF, MOTION_BIND_POSE_FAR}
const struct edit FAULTS[] = {
    {"wrong scale", scale, {0.01, 0.9, 1.05, 2.54}, {MOTION_SCALE}, false},
    {"turned about X", lay_down, {10, 90}, {MOTION_TURNED}, false},
    {"turned about Y", turn_round, {20, 180}, {MOTION_TURNED}, false},
    {"lifted", lift, {5, 30}, {MOTION_SHIFTED}, false},
    {"mirrored", mirror, {1, 3, -1, -3}, {MOTION_MIRRORED}, false},
    {"sides swapped", swap_sides, {1, 2, 3}, {MOTION_SIDES_SWAPPED}, false},
    {"arms off the pose", lower_arms, {10, 20, 45}, OFF_POSE, false},
    {"legs off the pose", close_legs, {3, 8}, OFF_POSE, false},
    {"a hand twisted", twist_hand, {15, 30, 90}, OFF_POSE, false},
    {"a foot tipped", tip_foot, {15, 35}, OFF_POSE, false},
    {"feet lifted", lift_feet, {4, 10}, {MOTION_BIND_POSE_OFF, MOTION_GROUND_GAP}, false},
    {"a limb on its neighbour", follow_neighbour, {FOREARM, -FOREARM, CALF, -CALF}, {MOTION_WEIGHTS_WRONG_BONE}, false},
    {"a limb on a far bone", follow_foot, {FOREARM, HAND}, {MOTION_WEIGHTS_FAR, MOTION_WEIGHTS_WRONG_BONE}, false},
    {"a vertex on a far bone", bind_stray, {0.2, 0.5, 1}, {MOTION_WEIGHTS_FAR}, false},
    {"a vertex astray", pull_stray, {15, 100}, {MOTION_STRAY_VERTEX}, false},
    {"no weight", drop_weights, {2, 3, 4}, {MOTION_WEIGHTS_NONE}, false},
    {"flipped winding", flip_faces, {1, 2, 3}, {MOTION_WINDING}, false},
    {"inside out", turn_inside_out, {1, 2, 3}, {MOTION_INSIDE_OUT}, false},
    {"inverted normals", invert_normals, {1, 2}, {MOTION_NORMALS_BROKEN}, false},
    {"void normals", spoil_normals, {1, 2, 3}, {MOTION_NORMALS_BROKEN}, false},
    {"flat shading", shade_flat, {1}, {MOTION_FLATNESS}, false},
    {"zero UVs", zero_uvs, {1, 2}, {MOTION_UV_COLLAPSED}, false},
    {"wild UVs", spread_uvs, {20, 1024}, {MOTION_UV_WILD}, false},
    {"UVs not finite", spoil_uvs, {1, 3}, {MOTION_UV_NOT_FINITE}, false},
    {"a second layer", add_layer, {1, 2}, {MOTION_LAYERS}, false},
    {"a neck seam open", lift_head, {0.5, 1, 2}, {MOTION_SEAM_OPEN}, true},
    {"a head afloat", lift_head, {5, 15}, {MOTION_SEAM_WIDE, MOTION_SHIFTED}, true},
    {"a rim on the head bone", bind_head_rigidly, {1}, {MOTION_SEAM_GAP}, true},
    {"a rim on an arm", bind_head_to_arm, {0.3}, {MOTION_SEAM_GAP}, true},
    {0},
};
/* clang-format on */
