/* The edits that the detection benchmark expects to pass. */
#include "detection/dummy.h"
#include "packages/recipe.h"
#include "rig/metrics/layout.h"

static bool leave_alone(struct dummy *d, double unused)
{
    (void)d;
    (void)unused;
    return true;
}

static bool widen_torso(struct dummy *d, double factor)
{
    uint32_t thigh = dummy_limb(d, THIGH);
    for (size_t v = 0; thigh != NONE && v < d->mesh.vertex_count; v++) {
        double share = 0;
        for (size_t slot = v * DUMMY_WIDTH; slot < (v + 1) * DUMMY_WIDTH; slot++)
            share += d->anatomy.bones[d->mesh.skin.nodes[slot]].limb == NONE
                         ? d->mesh.skin.weights[slot]
                         : 0;
        struct vector at = vector_at(d->mesh.positions, v), wide = at;
        double middle = d->anatomy.bones[thigh].joint.z;
        wide.x *= factor;
        wide.z = middle + (at.z - middle) * factor;
        vector_store(d->mesh.positions, v, between(at, wide, share));
    }
    return thigh != NONE;
}

/* Away from the bones, as a thicker suit or a heavier build. */
static bool thicken(struct dummy *d, double factor)
{
    for (size_t v = 0; v < d->mesh.vertex_count; v++) {
        struct vector at = vector_at(d->mesh.positions, v), moved = at;
        for (size_t slot = v * DUMMY_WIDTH; slot < (v + 1) * DUMMY_WIDTH; slot++) {
            const struct bone *bone = &d->anatomy.bones[d->mesh.skin.nodes[slot]];
            struct vector core =
                between(bone->joint, bone->end, nearest_along(bone->joint, bone->end, at));
            if (bone->kind != NO_LIMB && bone->kind != FOOT)
                moved =
                    plus(moved, scaled(minus(at, core), (factor - 1) * d->mesh.skin.weights[slot]));
        }
        vector_store(d->mesh.positions, v, moved);
    }
    return true;
}

static bool enlarge_hands(struct dummy *d, double factor)
{
    for (d->side = LEFT; d->side <= RIGHT; d->side++) {
        uint32_t hand = dummy_limb(d, HAND);
        for (uint32_t v = 0; hand != NONE && v < d->mesh.vertex_count; v++) {
            vector_store(d->mesh.positions, v,
                         between(d->anatomy.bones[hand].joint, vector_at(d->mesh.positions, v),
                                 1 + (factor - 1) * dummy_share(d, v, hand)));
        }
    }
    return true;
}

/* A cone from the waist. `on_legs` is the weight that the thighs have at its hem. */
static bool add_skirt(struct dummy *d, double cm, double on_legs)
{
    enum { AROUND = 24, RINGS = 9 };
    uint32_t first = d->mesh.vertex_count, thighs[2];
    for (d->side = LEFT; d->side <= RIGHT; d->side++) {
        if ((thighs[d->side] = dummy_limb(d, THIGH)) == NONE)
            return false;
    }
    struct vector left = d->anatomy.bones[thighs[LEFT]].joint;
    uint16_t pelvis = (uint16_t)d->model.skeleton.nodes[thighs[LEFT]].parent;
    for (uint32_t i = 0; i < AROUND * RINGS; i++) {
        uint32_t ring = i / AROUND, v = dummy_add_vertex(d, &d->mesh, 0);
        double angle = 360.0 * (i % AROUND) / AROUND / DEGREES_IN_A_RADIAN,
               down = ring / (RINGS - 1.0);
        struct vector out = {cos(angle), 0, sin(angle)};
        struct vector centre = {0, left.y + (8 - down * cm) * d->cm, left.z};
        vector_store(d->mesh.positions, v, plus(centre, scaled(out, (20 + down * cm / 3) * d->cm)));
        vector_store(d->mesh.normals, v, out);
        memcpy(&d->mesh.uvs[2 * (size_t)v], (float[]){(float)(angle / 7), (float)down},
               2 * sizeof(float));
        double leftness = fmin(fmax(0.5 + 2 * out.x * (left.x > 0 ? 1 : -1), 0), 1),
               legs = on_legs * down;
        dummy_bind(d, v, (struct influence){0}, (struct influence){0});
        skin_set_vertex(
            &d->mesh.skin, v,
            (struct influence[]){{(float)(1 - legs), pelvis},
                                 {(float)(legs * leftness), (uint16_t)thighs[LEFT]},
                                 {(float)(legs * (1 - leftness)), (uint16_t)thighs[RIGHT]}},
            3);
        uint32_t next = first + ring * AROUND + (i + 1) % AROUND;
        if (ring + 1 < RINGS) {
            dummy_add_triangle(d, v, next, v + AROUND);
            dummy_add_triangle(d, next, next + AROUND, v + AROUND);
        }
    }
    return true;
}

static bool add_stiff_skirt(struct dummy *d, double cm)
{
    return add_skirt(d, cm, 0);
}

static bool add_soft_skirt(struct dummy *d, double cm)
{
    return add_skirt(d, cm, 1);
}

static bool add_lining(struct dummy *d, double unused)
{
    (void)unused;
    uint32_t vertices = d->mesh.vertex_count, triangles = d->mesh.triangle_count;
    for (uint32_t v = 0; v < vertices; v++)
        vector_store(d->mesh.normals, dummy_add_vertex(d, &d->mesh, v),
                     scaled(vector_at(d->mesh.normals, v), -1));
    for (const uint32_t *t = d->mesh.triangles; t < d->mesh.triangles + 3 * (size_t)triangles;
         t += 3)
        dummy_add_triangle(d, vertices + t[1], vertices + t[0], vertices + t[2]);
    return true;
}

static bool jitter(struct dummy *d, double cm)
{
    for (size_t i = 0; i < 3 * (size_t)d->mesh.vertex_count; i++)
        d->mesh.positions[i] +=
            (float)(cm * d->cm * (bench_random(&d->random) % 2001 / 1000.0 - 1));
    return true;
}

static bool tile_uvs(struct dummy *d, double factor)
{
    for (size_t i = 0; i < 2 * (size_t)d->mesh.vertex_count; i++)
        d->mesh.uvs[i] *= (float)factor;
    return true;
}

static bool sharpen_weights(struct dummy *d, double power)
{
    for (size_t v = 0; v < d->mesh.vertex_count; v++) {
        struct influence sharp[DUMMY_WIDTH];
        for (size_t i = 0; i < DUMMY_WIDTH; i++) {
            float *weight = &d->mesh.skin.weights[v * DUMMY_WIDTH + i];
            sharp[i] = (struct influence){powf(*weight, (float)power),
                                          d->mesh.skin.nodes[v * DUMMY_WIDTH + i]};
            *weight = 0;
        }
        skin_set_vertex(&d->mesh.skin, (uint32_t)v, sharp, DUMMY_WIDTH);
    }
    return true;
}

const struct edit HARMLESS[] = {
    {"no edit", leave_alone, {1}, {0}, false},
    {"a head of its own", leave_alone, {1}, {0}, true},
    {"a wider torso", widen_torso, {0.9, 1.14, 1.3}, {0}, false},
    {"thicker limbs", thicken, {0.85, 1.25}, {0}, false},
    {"larger hands", enlarge_hands, {1.2}, {0}, false},
    {"a skirt on the pelvis", add_stiff_skirt, {30, 55, 85}, {0}, false},
    {"a skirt on the legs", add_soft_skirt, {30, 55, 85}, {0}, false},
    {"a lining", add_lining, {1}, {0}, false},
    {"rounded positions", jitter, {0.02}, {0}, false},
    {"other UVs", tile_uvs, {0.5, 3}, {0}, false},
    {"other weights", sharpen_weights, {0.7, 2}, {0}, false},
    {0},
};
