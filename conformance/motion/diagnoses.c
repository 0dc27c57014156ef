/* Each cause of spec/motion.md 3.3 to 3.8 on the humanoid, with a harmless edit beside it. The
 * baseline is the figure before its edit. */
#include "builder/scratch.h"
#include "trials.h"

#include <math.h>
#include <string.h>

enum { RINGS = 3, ALL = -1, NECK_CUT = 152 };

#define EACH_VERTEX(v, f)                                                                          \
    for (figure_vertex * (v) = (f)->vertices; (v) < (f)->vertices + (f)->vertex_count; (v)++)

static trial whole_trial(void)
{
    return walking_trial(RINGS);
}

/* Under half the size, for the rules that do not look along a limb. */
static trial coarse_trial(void)
{
    return walking_trial(1);
}

/* With other UVs, it shares no vertex with its baseline. */
static trial other_mesh(trial t)
{
    EACH_VERTEX(v, &t.mod)
    v->u += 0.013;
    return t;
}

/* From that bone to the end of its limb. */
static bool is_below(const figure_vertex *v, int bone)
{
    int last = bone < R_CLAVICLE ? L_FINGER_NUB : bone < L_THIGH ? R_FINGER_NUB : L_TOE_NUB;
    return bone == ALL || (v->bones[0] >= bone && v->bones[0] <= last);
}

static void add_cause(const char *rule, const char *name, const char *verdict, const trial *t)
{
    add_trial(text_format("%s/%s", rule, name), verdict, rule, t, "");
}

static void flip(figure *f, int bone)
{
    for (uint32_t *corner = f->indices; corner < f->indices + f->index_count; corner += 3)
        if (is_below(&f->vertices[corner[0]], bone))
            memcpy(corner, (uint32_t[]){corner[1], corner[0]}, 2 * sizeof *corner);
}

static void scale_normals(figure *f, int bone, double factor)
{
    EACH_VERTEX(v, f)
    if (is_below(v, bone))
        v->normal = vec3_scale(v->normal, factor);
}

GENERATOR(reversed_faces)
{
    trial t = coarse_trial();
    flip(&t.mod, L_THIGH);
    add_cause("winding", "one-leg", "fail", &t);
    scale_normals(&t.mod, L_THIGH, -1);
    add_cause("inside-out", "one-leg", "fail", &t);
    t.baseline = t.mod;
    add_cause("inside-out", "baseline-alike", "ok", &t);
    t = coarse_trial();
    flip(&t.mod, ALL);
    scale_normals(&t.mod, ALL, -1);
    add_cause("inside-out", "whole", "fail", &t);

    /* The fronts of the tubes alone, like locks of hair. */
    t = coarse_trial();
    for (uint32_t *corner = t.mod.indices; corner < t.mod.indices + t.mod.index_count; corner += 3)
        if (t.mod.vertices[corner[0]].normal.z > -0.2)
            corner[1] = corner[2] = corner[0];
    t.baseline = (figure){0};
    add_trial("inside-out/open-sheets", "warn", "missing.baseline", &t, "");
}

GENERATOR(bad_normals)
{
    static const struct {
        const char *name, *verdict;
        double factor;
    } edits[] = {{"inwards", "fail", -1}, {"zero", "fail", 0}, {"long", "ok", 2}};
    for (size_t i = 0; i < COUNT_OF(edits); i++) {
        trial t = coarse_trial();
        scale_normals(&t.mod, ALL, edits[i].factor);
        add_cause("normals.broken", edits[i].name, edits[i].verdict, &t);
    }
    trial t = coarse_trial();
    t.mod.vertices[1].normal.x = NAN;
    add_cause("normals.broken", "one-not-finite", "fail", &t);
    t = coarse_trial();
    EACH_VERTEX(v, &t.mod)
    v->normal = vec3_unit(vec3_add(v->normal, (vec3){0, 0.3, 0}));
    add_cause("normals.askew", "leaning", "ok", &t);
    EACH_VERTEX(v, &t.mod)
    if (is_below(v, L_THIGH) || v->bones[0] >= R_THIGH)
        v->normal = vec3_unit(vec3_add(vec3_scale(v->normal, 0.2), (vec3){0, 1, 0}));
    add_cause("normals.askew", "along-the-legs", "warn", &t);
}

/* Gives each triangle vertices of its own. */
static void split(figure *f, bool is_flat)
{
    figure_vertex *vertices = scratch(f->index_count * sizeof *vertices);
    for (size_t i = 0; i < f->index_count; i++) {
        const uint32_t *corner = &f->indices[i - i % 3];
        vec3 a = f->vertices[corner[0]].position;
        vertices[i] = f->vertices[f->indices[i]];
        if (is_flat)
            vertices[i].normal =
                vec3_unit(vec3_cross(vec3_sub(f->vertices[corner[1]].position, a),
                                     vec3_sub(f->vertices[corner[2]].position, a)));
    }
    for (uint32_t i = 0; i < f->index_count; i++)
        f->indices[i] = i;
    f->vertices = vertices;
    f->vertex_count = f->index_count;
}

GENERATOR(flat_shading)
{
    for (int is_flat = 0; is_flat < 2; is_flat++) {
        trial t = coarse_trial();
        split(&t.mod, is_flat);
        add_cause("flatness", is_flat ? "faceted" : "split-but-smooth", is_flat ? "warn" : "ok",
                  &t);
    }
}

static void add_uvs(const char *rule, const char *name, const char *verdict, double factor)
{
    trial t = coarse_trial();
    EACH_VERTEX(v, &t.mod)
    {
        v->u *= factor;
        v->v *= factor;
    }
    add_cause(rule, name, verdict, &t);
}

GENERATOR(bad_uvs)
{
    add_uvs("uv.collapsed", "zero", "warn", 0);
    add_uvs("uv.collapsed", "small", "ok", 0.01);
    add_uvs("uv.wild", "pixels", "warn", 1024);
    add_uvs("uv.wild", "eight-tiles", "ok", 8);
    add_uvs("uv.not-finite", "finite", "ok", -1);
    trial t = coarse_trial();
    t.mod.vertices[1].u = INFINITY;
    add_cause("uv.not-finite", "one-vertex", "fail", &t);
    EACH_VERTEX(v, &t.mod)
    v->u = 0.5;
    add_cause("uv.collapsed", "one-line", "warn", &t);
    t = coarse_trial();
    for (int far = 0; far < 2; far++) {
        EACH_VERTEX(v, &t.mod)
        v->u += is_below(v, L_FOREARM) ? 20 : 0;
        add_cause("uv.wild", far ? "one-arm-forty-tiles-off" : "one-arm-twenty-tiles-off",
                  far ? "warn" : "ok", &t);
    }
}

static void add_layer(const char *name, const char *verdict, double outwards)
{
    trial t = coarse_trial();
    figure *f = &t.mod;
    figure_vertex *vertices = scratch(2 * f->vertex_count * sizeof *vertices);
    uint32_t *indices = scratch(2 * f->index_count * sizeof *indices);
    for (size_t i = 0; i < 2 * f->vertex_count; i++) {
        vertices[i] = f->vertices[i < f->vertex_count ? i : i - f->vertex_count];
        if (i >= f->vertex_count)
            vertices[i].position =
                vec3_add(vertices[i].position, vec3_scale(vertices[i].normal, outwards));
    }
    for (size_t i = 0; i < f->index_count; i++) {
        indices[i] = f->indices[i];
        indices[f->index_count + i] = f->indices[i] + (uint32_t)f->vertex_count;
    }
    f->vertices = vertices;
    f->indices = indices;
    f->vertex_count *= 2;
    f->index_count *= 2;
    add_cause("layers", name, verdict, &t);
}

GENERATOR(layers)
{
    add_layer("duplicate", "warn", 0);
    add_layer("two-millimetres-out", "ok", 0.2);
}

static trial placed(double factor, quat turn, vec3 shift)
{
    trial t = coarse_trial();
    EACH_VERTEX(v, &t.mod)
    {
        v->position = vec3_add(vec3_scale(quat_turn(turn, v->position), factor), shift);
        v->normal = quat_turn(turn, v->normal);
    }
    return t;
}

static void add_placed(const char *rule, const char *name, trial t, double amount)
{
    draft *c = begin_trial(text_format("%s/%s", rule, name), amount > 0 ? "fail" : "ok", rule, &t);
    if (amount > 0)
        case_steps(c, "expect /causes [{rule:motion.%s, figure:%g}]", rule, amount);
    case_end(c);
}

GENERATOR(placements)
{
    vec3 x = {1, 0, 0}, y = {0, 1, 0}, still = {0, 0, 0};
    add_placed("scale", "metres", placed(0.01, NO_TURN, still), 100);
    add_placed("scale", "a-twentieth", placed(1.05, NO_TURN, still), 1.05);
    add_placed("scale", "a-hundredth", placed(1.01, NO_TURN, still), 0);
    add_placed("turned", "z-up", placed(1, quat_about(x, 90), still), 90);
    add_placed("turned", "about-face", placed(1, quat_about(y, 180), still), 180);
    add_placed("turned", "half-a-degree", placed(1, quat_about(y, 0.5), still), 0);
    add_placed("shifted", "a-hand-forward", placed(1, NO_TURN, (vec3){0, 0, -10}), 10);
    add_placed("shifted", "a-centimetre", placed(1, NO_TURN, y), 0);

    trial t = placed(100, NO_TURN, still);
    for (size_t bone = 0; bone < t.mod.bone_count; bone++)
        t.mod.bones[bone].bind.position = vec3_scale(t.mod.bones[bone].bind.position, 100);
    add_placed("scale", "with-its-skeleton", t, 100);

    t = coarse_trial();
    EACH_VERTEX(v, &t.mod)
    v->position.y *= 1.2;
    add_placed("scale", "along-one-axis", t, 1.2);

    t = coarse_trial();
    /* Joints that all lie in a plane would be their own mirror image. */
    t.mod.bones[L_HAND].bind.position.z = t.baseline.bones[L_HAND].bind.position.z = 5;
    for (size_t bone = 0; bone < t.mod.bone_count; bone++)
        t.mod.bones[bone].bind.position.z *= -1;
    EACH_VERTEX(v, &t.mod)
    {
        v->position.z *= -1;
        v->normal.z *= -1;
    }
    add_placed("mirrored", "with-its-skeleton", t, 1);

    t = coarse_trial();
    add_placed("mirrored", "as-it-is", t, 0);
    EACH_VERTEX(v, &t.mod)
    {
        v->position.z *= -1;
        v->normal.z *= -1;
    }
    add_placed("mirrored", "other-handedness", t, 1);
}

/* A head has too few limbs for a fit. It is scaled about the origin or about its own middle. */
static void add_head(const char *rule, const char *name, double factor, double pivot, double lift)
{
    humanoid_style style = {.part = HEAD_ONLY, .sides = TRIAL_SIDES, .rings = RINGS};
    trial t = other_mesh((trial){.mod = humanoid(style), .baseline = humanoid(style)});
    t.motion = humanoid_motion(&t.baseline, IDLE, TRIAL_FPS);
    EACH_VERTEX(v, &t.mod)
    {
        v->position = vec3_scale(v->position, factor);
        v->position.y += pivot * (1 - factor) + lift;
    }
    add_cause(rule, name, "fail", &t);
}

GENERATOR(heads)
{
    add_head("scale", "a-head-in-metres", 0.01, 0, 0);
    add_head("scale", "a-huge-head", 20, 165, 0);
    add_head("shifted", "a-head-at-the-waist", 1, 0, -70);
}

static void rebind(figure *f, int first, int last, int by)
{
    EACH_VERTEX(v, f)
    for (int i = 0; i < VERTEX_WEIGHTS; i++)
        v->bones[i] += v->bones[i] >= first && v->bones[i] <= last ? by : 0;
}

GENERATOR(swapped_sides)
{
    enum { LEG = R_THIGH - L_THIGH };
    trial t = coarse_trial();
    rebind(&t.mod, L_THIGH, R_TOE_NUB, LEG);
    rebind(&t.mod, R_THIGH + LEG, R_TOE_NUB + LEG, -2 * LEG);
    add_cause("sides-swapped", "legs", "fail", &t);
    t.baseline = t.mod;
    add_cause("sides-swapped", "baseline-alike", "ok", &t);
}

static trial with_arm_turned(int bone, vec3 axis, double degrees)
{
    trial t = whole_trial();
    vec3 joint = bone_world(&t.mod, NULL, bone, 0).position;
    EACH_VERTEX(v, &t.mod)
    if (is_below(v, bone)) {
        v->position =
            vec3_add(joint, quat_turn(quat_about(axis, degrees), vec3_sub(v->position, joint)));
        v->normal = quat_turn(quat_about(axis, degrees), v->normal);
    }
    return t;
}

GENERATOR(bind_poses)
{
    trial t = with_arm_turned(L_UPPER_ARM, (vec3){0, 0, 1}, -45);
    add_cause("bind-pose.far", "a-pose", "fail", &t);
    t = with_arm_turned(L_UPPER_ARM, (vec3){0, 0, 1}, -1);
    add_cause("bind-pose.far", "one-degree", "ok", &t);
    t = with_arm_turned(L_HAND, (vec3){1, 0, 0}, 9);
    add_cause("bind-pose.off", "hand-twisted", "warn", &t);
    t = with_arm_turned(L_HAND, (vec3){1, 0, 0}, 7);
    add_cause("bind-pose.off", "hand-nearly-straight", "ok", &t);
}

static figure_vertex *first_on(const figure *f, int bone)
{
    figure_vertex *v = f->vertices;
    while (v->bones[0] != bone || v->weights[0] < 0.9)
        v++;
    return v;
}

GENERATOR(bad_weights)
{
    trial t = coarse_trial();
    memset(first_on(&t.mod, L_HAND)->weights, 0, sizeof t.mod.vertices->weights);
    add_cause("weights.none", "one-vertex", "fail", &t);
    t.baseline = t.mod;
    add_cause("weights.none", "baseline-alike", "ok", &t);

    t = whole_trial();
    figure_vertex *stray = first_on(&t.mod, L_HAND);
    stray->bones[0] = L_FOREARM;
    add_cause("weights.far-bone", "next-bone", "ok", &t);
    stray->bones[0] = R_FOOT;
    add_cause("weights.far-bone", "hand-on-foot", "fail", &t);
    t.baseline = t.mod;
    add_cause("weights.far-bone", "baseline-alike", "ok", &t);

    t = whole_trial();
    rebind(&t.mod, L_TOE, L_TOE, -1);
    add_cause("weights.wrong-bone", "stiff-toes", "ok", &t);
    rebind(&t.mod, L_FOREARM, L_FOREARM, -1);
    add_cause("weights.wrong-bone", "forearm-on-upper-arm", "fail", &t);

    t = whole_trial();
    stray = first_on(&t.mod, L_HAND) + 1;
    stray->position.z += 2;
    add_cause("stray-vertex", "a-bump", "ok", &t);
    stray->position.z += 30;
    add_cause("stray-vertex", "a-spike", "fail", &t);
    stray->position.z += 70;
    t = other_mesh(t);
    add_cause("stray-vertex", "a-spike-in-another-mesh", "fail", &t);

    t = whole_trial();
    stray = first_on(&t.mod, SPINE) + 1;
    stray[0].position.z += 10;
    stray[1].position.z += 10;
    add_cause("stray-vertex", "a-fold", "ok", &t);
}

/* Gives the index of the first. */
static int add_bones(figure *f, size_t count, const char *name, int parent)
{
    figure_bone *bones = scratch((f->bone_count + count) * sizeof *bones);
    memcpy(bones, f->bones, f->bone_count * sizeof *bones);
    for (size_t i = 0; i < count; i++)
        bones[f->bone_count + i] = (figure_bone){
            count > 1 ? text_format("%s%zu", name, i) : name, parent, {{0, 0, 0}, NO_TURN}};
    f->bones = bones;
    f->bone_count += count;
    return (int)(f->bone_count - count);
}

/* Each vertex of the hand follows one of six fingers, by where it lies in the plain figure. */
static trial with_fingers(trial t)
{
    figure plain = whole_trial().mod, *both[] = {&t.mod, &t.baseline};
    vec3 wrist = bone_world(&plain, NULL, L_HAND, 0).position;
    for (size_t side = 0; side < COUNT_OF(both); side++) {
        int first = add_bones(both[side], 6, "finger", L_HAND);
        for (size_t i = 0; i < plain.vertex_count; i++) {
            vec3 at = vec3_sub(plain.vertices[i].position, wrist);
            if (plain.vertices[i].bones[0] == L_HAND)
                both[side]->vertices[i].bones[0] =
                    first + 3 * (at.x > 8) + (at.z > 1 ? 2 : at.y > 0);
        }
    }
    return t;
}

static void add_moved_feet(const char *rule, const char *name, const char *verdict, double aside,
                           double down)
{
    trial t = other_mesh(whole_trial());
    EACH_VERTEX(v, &t.mod)
    {
        v->position.x += is_below(v, L_FOOT) ? aside : 0;
        v->position.y -= v->position.y < 4 ? down : 0;
    }
    add_cause(rule, name, verdict, &t);
}

GENERATOR(other_meshes)
{
    vec3 x = {1, 0, 0};
    trial t = other_mesh(with_fingers(with_arm_turned(L_HAND, x, 25)));
    add_cause("bind-pose.off", "fingers-turned", "warn", &t);
    t = other_mesh(with_fingers(with_arm_turned(L_HAND, x, 15)));
    add_cause("bind-pose.off", "fingers-nearly-straight", "ok", &t);
    t = other_mesh(with_arm_turned(L_UPPER_ARM, (vec3){0, 0, 1}, -90));
    EACH_VERTEX(v, &t.mod)
    v->position = vec3_scale(v->position, 0.01);
    add_cause("scale", "metres-and-another-pose", "fail", &t);
    add_moved_feet("bind-pose.off", "foot-aside", "warn", 4.6, 0);
    add_moved_feet("ground-gap", "thicker-soles", "ok", 0, 4);
}

/* The humanoid has weight on 21 bones. Each further one takes a vertex of the trunk. */
static void add_palette(const char *name, const char *verdict, size_t bones)
{
    trial t = walking_trial(2);
    size_t count = bones - 21;
    int first = add_bones(&t.mod, count, "cloth", SPINE);
    figure_vertex *v = first_on(&t.mod, PELVIS);
    for (size_t i = 0; i < count; i++) {
        v[i].bones[2] = first + (int)i;
        v[i].weights[2] = 0.01;
        v[i].weights[0] -= 0.01;
    }
    add_cause("submesh-bones", name, verdict, &t);
}

GENERATOR(inventories)
{
    add_palette("57", "ok", 57);
    add_palette("58", "warn", 58);

    trial t = coarse_trial();
    t.baseline.morph = "blink";
    t.baseline.morph_shift = t.mod.morph_shift = (vec3){0, 1, 0};
    add_cause("morphs-lost", "blink", "warn", &t);
    t.mod.morph = "Blink";
    add_cause("morphs-lost", "kept", "ok", &t);

    t = coarse_trial();
    add_bones(&t.baseline, 1, "left_eye", HEAD);
    int eye = first_on(&t.mod, HEAD)->bones[0] = add_bones(&t.mod, 1, "left_eye", HEAD);
    t.mod.bones[eye].bind.position.x = 0.09;
    add_cause("skeleton.eye", "under-a-millimetre", "ok", &t);
    t.mod.bones[eye].bind.position.x = 1;
    add_cause("skeleton.eye", "moved", "warn", &t);

    t = coarse_trial();
    int copy = add_bones(&t.mod, 1, "Bip01 L Hand.001", L_HAND);
    rebind(&t.mod, L_HAND, L_HAND, copy - L_HAND);
    add_cause("skeleton.undriven", "below-its-namesake", "ok", &t);
    t.mod.bones[copy].parent = L_FOREARM;
    t.mod.bones[copy].bind = t.mod.bones[L_HAND].bind;
    add_cause("skeleton.undriven", "beside-its-namesake", "fail", &t);
}

static void drop_unused_vertices(figure *f)
{
    size_t kept = 0;
    for (size_t v = 0; v < f->vertex_count; v++) {
        bool is_used = false;
        for (size_t i = 0; i < f->index_count; i++)
            if (f->indices[i] == v) {
                f->indices[i] = (uint32_t)kept;
                is_used = true;
            }
        if (is_used)
            f->vertices[kept++] = f->vertices[v];
    }
    f->vertex_count = kept;
}

/* The triangles above the cut through the neck, or the trunk below it. */
static figure cut_off(bool is_head)
{
    figure f = humanoid((humanoid_style){.sides = TRIAL_SIDES, .rings = RINGS});
    size_t kept = 0;
    for (const uint32_t *corner = f.indices; corner < f.indices + f.index_count; corner += 3) {
        bool is_above = true;
        for (int i = 0; i < 3; i++)
            is_above &= f.vertices[corner[i]].position.y > NECK_CUT;
        if (is_above == is_head && f.vertices[corner[0]].bones[0] <= HEAD_NUB) {
            memmove(&f.indices[kept], corner, 3 * sizeof *corner);
            kept += 3;
        }
    }
    f.index_count = kept;
    drop_unused_vertices(&f);
    return f;
}

static void add_neck(const char *rule, const char *name, const char *verdict, double lift,
                     int rim_bone)
{
    figure parts[] = {cut_off(true), cut_off(false), cut_off(true), cut_off(false)};
    static const char *const files[] = {"mod/a_head.xac", "mod/a_body.xac", "baseline/a_head.xac",
                                        "baseline/a_body.xac"};
    EACH_VERTEX(v, &parts[0])
    {
        if (v->bones[0] == NECK && rim_bone != NECK)
            v->bones[0] = v->bones[1] = rim_bone;
        /* The neck is shortened, so that the head stays where it belongs. */
        v->position.y += lift * fmax(fmin((166 - v->position.y) / 12, 1), 0);
    }
    draft *c = case_begin(text_format("motion/%s/%s", rule, name), verdict,
                          text_format("motion.%s", rule));
    for (size_t i = 0; i < COUNT_OF(parts); i++) {
        bytes actor = write_xac(&parts[i], LITTLE_END);
        case_file(c, files[i], &actor);
    }
    figure_motion walk = humanoid_motion(&parts[1], WALK, TRIAL_FPS);
    for (size_t key = 0; key < walk.key_count; key++)
        walk.tracks[HEAD].rotations[key] = quat_about((vec3){0, 1, 0}, 10.0 * (double)key);
    bytes motion = write_xsm(&walk, FORM_B, LITTLE_END);
    case_file(c, "motion.xsm", &motion);
    case_steps(c,
               "check-request folder; main mod; role baseline baseline; role motion motion.xsm;"
               "expect {status:%s}",
               verdict);
    case_end(c);
}

GENERATOR(seams)
{
    add_neck("seam.open", "two-millimetres", "ok", 0.2, NECK);
    add_neck("seam.open", "five-millimetres", "warn", 0.5, NECK);
    add_neck("seam.wide", "overlapping", "ok", -1.5, NECK);
    add_neck("seam.wide", "four-centimetres", "fail", 4, NECK);
    add_neck("seam.gap", "same-weights", "ok", 0, NECK);
    add_neck("seam.gap", "other-weights", "warn", 0, HEAD);
}
