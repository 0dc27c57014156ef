/* Each side of the thresholds of spec/motion.md, on a lone coarse actor. */
#include "trials.h"

#include <string.h>

enum { FPS = 4, HEAD_BONES = HEAD_NUB + 1 };

static trial new_trial(humanoid_style style)
{
    trial t = {.mod = humanoid(style), .baseline = humanoid(style)};
    t.motion = humanoid_motion(&t.baseline, IDLE, FPS);
    return t;
}

static void keep_head_bones(figure *f)
{
    f->bone_count = HEAD_BONES;
    f->mesh_bone = BIP01;
}

/* 20 vertices and 30 triangles on 7 bones. */
static trial head_trial(void)
{
    trial t = new_trial((humanoid_style){.part = HEAD_ONLY, .sides = 5, .rings = 1});
    keep_head_bones(&t.mod);
    keep_head_bones(&t.baseline);
    t.motion.track_count = HEAD_BONES;
    return t;
}

GENERATOR(skeleton_tolerances)
{
    trial t = head_trial();
    t.mod.bones[HEAD].bind = (placement){{0.00009, 9, 0}, quat_about((vec3){0, 1, 0}, 0.009)};
    add_trial("skeleton/within-tolerance", "ok", "skeleton", &t, "");
    t.mod.bones[HEAD].bind = (placement){{0.00011, 9, 0}, NO_TURN};
    add_trial("skeleton/moved", "ok", "skeleton.slight", &t,
              "notes; expect /static/skeleton/torso/ok false");
    t.mod.bones[HEAD].bind.position.x = 0.099;
    add_trial("skeleton/under-a-millimetre", "ok", "skeleton.slight", &t, "notes");
    t.mod.bones[HEAD].bind.position.x = 0.101;
    add_trial("skeleton/over-a-millimetre", "fail", "skeleton", &t, "");
    t.mod.bones[HEAD].bind = (placement){{0, 9, 0}, quat_about((vec3){0, 1, 0}, 0.011)};
    add_trial("skeleton/turned", "ok", "skeleton.slight", &t,
              "notes; expect /static/skeleton/torso {max_rot_diff_deg:0.011, "
              "worst_rot_bone:\"Bip01 Head\"}");
    t.mod.bones[HEAD].bind.rotation = (quat){0, 0, 0, -1};
    add_trial("skeleton/negated-quaternion", "ok", "skeleton", &t, "");
    t.mod.bones[HEAD_NUB].parent = NECK;
    add_trial("skeleton/other-parent-without-weight", "ok", "skeleton.slight", &t, "notes");
    t.mod.bones[HEAD_NUB].parent = HEAD;
    t.mod.bones[HEAD].parent = SPINE1;
    add_trial("skeleton/other-parent", "fail", "skeleton", &t,
              "expect /static/skeleton/torso/parent_mismatch 1");
}

/* The added vertices repeat the mesh's own, and belong to no triangle. */
static void add_budget(const char *name, size_t count, const char *verdict, const char *rule)
{
    trial t = head_trial();
    figure_vertex *vertices = scratch(count * sizeof *vertices);
    for (size_t i = 0; i < count; i++)
        vertices[i] = t.mod.vertices[i % t.mod.vertex_count];
    t.mod.vertices = vertices;
    t.mod.vertex_count = count;
    add_trial(name, verdict, rule, &t,
              text_format("expect /static/budget/torso {mod_verts:%zu, vanilla_verts:20, ratio:%g}",
                          count, (double)count / 20));
}

GENERATOR(vertex_budgets)
{
    add_budget("budget/six-times", 120, "ok", "budget.high");
    add_budget("budget/past-six-times", 121, "warn", "budget.high");
    add_budget("budget/fifteen-times", 300, "warn", "budget.high");
    add_budget("budget/past-fifteen-times", 301, "fail", "budget.exceeded");
    add_budget("budget/flickering-stations", 310, "fail", "budget.exceeded");
}

/* Like triangles side by side, of which the first are flipped. */
static void add_flipped(const char *name, uint32_t flipped, const char *verdict)
{
    enum { TRIANGLES = 20 };
    trial t = head_trial();
    for (figure *f = &t.mod; f; f = f == &t.mod ? &t.baseline : NULL) {
        f->vertex_count = f->index_count = (size_t)3 * TRIANGLES;
        for (uint32_t i = 0; i < 3 * TRIANGLES; i++) {
            uint32_t triangle = i / 3;
            double x = triangle + (i % 3 == 1), y = i % 3 == 2;
            f->vertices[i] = (figure_vertex){{x, 160 + y, 0}, {0, 0, 1}, x / 32, y, {HEAD}, {1}};
            f->indices[i] = f == &t.mod && triangle < flipped ? i - i % 3 + 2 - i % 3 : i;
        }
    }
    add_trial(name, verdict, "winding", &t,
              text_format("expect /static/winding/torso/mod %.4f", (double)flipped / TRIANGLES));
}

GENERATOR(windings)
{
    add_flipped("winding/a-tenth", 2, "ok");
    add_flipped("winding/past-a-tenth", 3, "fail");
}

/* One triangle in the plane Z = 0, whose normals have this cosine with its own. */
static void make_triangle(figure *f, double cosine, double sine)
{
    static const vec3 corners[] = {{0, 160, 0}, {5, 160, 0}, {0, 165, 0}};
    f->vertex_count = f->index_count = 3;
    for (uint32_t i = 0; i < 3; i++) {
        f->vertices[i] =
            (figure_vertex){corners[i], {sine, 0, cosine}, .bones = {HEAD}, .weights = {1}};
        f->indices[i] = i;
    }
}

GENERATOR(flatness)
{
    trial t = head_trial();
    make_triangle(&t.mod, 0.96, 0.28);
    make_triangle(&t.baseline, 0.6, 0.8);
    add_trial("flatness/smooth-baseline", "ok", "harmless", &t,
              "notes; expect /static/normals/torso {mod:0.96, vanilla:0.6}");
    make_triangle(&t.baseline, 0.8, 0.6);
    add_trial("flatness/baseline-at-the-bound", "ok", "harmless", &t, "no-notes");
}

/* The idle motion leaves the legs still, so heights carry over. A lone triangle of a foot has too
 * few vertices to tell more. */
static void add_sole(const char *name, double own, double stock, const char *verdict)
{
    trial t = new_trial((humanoid_style){.part = HEAD_ONLY, .sides = 5, .rings = 1});
    for (figure *f = &t.mod; f; f = f == &t.mod ? &t.baseline : NULL) {
        make_triangle(f, 1, 0);
        for (size_t i = 0; i < f->vertex_count; i++) {
            f->vertices[i].position.x += 10;
            f->vertices[i].position.y += (f == &t.mod ? own : stock) - 160;
            f->vertices[i].bones[0] = L_FOOT;
        }
    }
    add_trial(name, verdict, "ground-gap", &t,
              text_format("expect /animations [{metrics:{ground_gap_min_cm:{mod:%g, vanilla:%g}}}]",
                          own, stock));
}

GENERATOR(ground_gaps)
{
    add_sole("ground-gap/three-below", -3, 0, "ok");
    add_sole("ground-gap/past-three-below", -3.01, 0, "warn");
    add_sole("ground-gap/past-three-above", 3.01, 0, "warn");
    add_sole("ground-gap/baseline-sinks", 0.6, -4.7, "ok");
}

/* The triangle's corners lie 0, 5 and 0 from the head bone, until it is scaled along X. */
static void add_widened(const char *name, double ratio, const char *step)
{
    trial t = head_trial();
    make_triangle(&t.mod, 1, 0);
    make_triangle(&t.baseline, 1, 0);
    t.baseline.vertices[1].position.x = 30;
    t.mod.vertices[1].position.x = 30 * ratio;
    add_trial(
        name, "ok", "joint-tear", &t,
        text_format("%s; expect /animations [{metrics:{joint_tear_cm:{vanilla:10, ratio:%g}}}]",
                    step, ratio));
}

GENERATOR(joint_tears)
{
    add_widened("joint-tear/at-the-bound", 1.35, "no-notes");
    add_widened("joint-tear/past-the-bound", 1.352, "notes");
}

/* The legs stand still, with the feet's vertices around X = 12 and -12. */
static void add_stance(const char *name, double ratio, const char *verdict)
{
    trial t = new_trial((humanoid_style){.part = BODY_ONLY, .sides = 3, .rings = 1});
    for (size_t i = 0; i < t.mod.vertex_count; i++) {
        figure_vertex *stock = &t.baseline.vertices[i];
        if (stock->bones[0] >= L_THIGH) {
            stock->position.x = stock->bones[0] < R_THIGH ? 12 : -12;
            stock->normal = t.mod.vertices[i].normal = (vec3){0, 0, 0};
            t.mod.vertices[i].position.x = stock->position.x * ratio;
            t.mod.vertices[i].u += 1; /* so that they are no twins */
        }
    }
    add_trial(
        name, verdict, "feet-gap", &t,
        text_format("expect /animations [{metrics:{feet_gap_cm:{vanilla:24, ratio:%g}}}]", ratio));
}

GENERATOR(feet_gaps)
{
    add_stance("feet-gap/narrowest", 0.85, "ok");
    add_stance("feet-gap/too-narrow", 0.84, "warn");
    add_stance("feet-gap/widest", 1.25, "ok");
    add_stance("feet-gap/too-wide", 1.26, "warn");
}

GENERATOR(leg_chains)
{
    trial t = new_trial((humanoid_style){.part = HEAD_ONLY, .sides = 5, .rings = 1});
    t.motion.tracks[L_CALF].pose.position.x = -1;
    add_trial("leg-chain/baseline-alike", "ok", "leg-chain", &t,
              "expect /animations [{metrics:{lateral_chain_ok:{mod:false, vanilla:false}}}]");
    keep_head_bones(&t.baseline);
    add_trial("leg-chain/baseline-without-legs", "warn", "leg-chain", &t,
              "expect /animations [{metrics:{lateral_chain_ok:{mod:false, vanilla:null}}}]");
}

/* The rig is the six bones from the root to the head. */
GENERATOR(match_rates)
{
    trial t = head_trial();
    t.motion.track_count = 3;
    add_trial("match-rate/half", "ok", "match-rate", &t, "expect /animations [{matched:0.5}]");
    t.motion.track_count = 2;
    add_trial("match-rate/a-third", "warn", "match-rate", &t,
              "expect /animations [{matched:0.333}]");
}

GENERATOR(overflow)
{
    trial t = head_trial();
    t.motion.tracks[NECK].pose.position.y = t.motion.tracks[SPINE1].pose.position.y = 3e38;
    add_trial("not-finite/overflow", "warn", "not-finite", &t, "");
}

GENERATOR(missing_things)
{
    trial t = head_trial();
    add_trial("missing/texture", "ok", "missing.texture", &t, "notes");
    t.mod.bone_count = HEAD_NUB;
    t.motion.track_count = HEAD_NUB;
    add_trial("missing/bone", "ok", "missing.bone", &t,
              "notes; expect /static/skeleton/torso {ok:true, missing_bones:[\"Bip01 HeadNub\"]}");
    t.baseline.bone_count = 0;
    add_trial("missing/baseline", "warn", "missing.baseline", &t,
              "expect /static/budget/torso {vanilla_verts:null, ratio:null}");
    t = head_trial();
    t.motion.track_count = 0;
    add_trial("missing/motion", "warn", "missing.motion", &t, "expect /animations []");
}

GENERATOR(odd_mods)
{
    draft *c = case_begin("motion/no-actor/libraries-alone", "fail", "motion.no-actor");
    case_steps(c,
               "file mod/content.xml\n| <content id=\"empty\"/>\nmain mod; check-request folder");
    case_end(c);

    trial t = head_trial();
    bytes actor = write_xac(&t.mod, LITTLE_END);
    c = begin_trial("unpaired-actor/prop", "ok", "unpaired-actor", &t);
    case_file(c, "mod/body.xac", &actor);
    case_file(c, "mod/hat.xac", &actor);
    case_steps(
        c,
        "file mod/libraries/character_macros.xml\n| <macros><macro name=\"a\"><properties><models>"
        "<model type=\"torso\" ref=\"extensions/mod/body\"/>"
        "<model type=\"props\" ref=\"extensions/mod/hat\"/>"
        "</models></properties></macro></macros>\nx4-manifest; main mod; format x4 folder; notes");
    case_end(c);
}
