/* The humanoid in each motion, track form and byte order. */
#include "builder/emit.h"
#include "humanoid.h"

static const humanoid_style COARSE = {.sides = 5, .rings = 2};
enum { FPS = 10 };

/* Between two keys. */
static const double TIME = 0.43;

static draft *begin_pose(const char *name, const figure *f, const figure_motion *motion,
                         track_form form, byte_order order)
{
    bytes actor = write_xac(f, order), moves = write_xsm(motion, form, order);
    draft *c = case_begin(text_format("animation/humanoid/%s", name), "ok", "");
    case_file(c, "actor.xac", &actor);
    case_file(c, "motion.xsm", &moves);
    /* Form C rounds each rotation by up to 0.00006 radians, along chains of over a metre. */
    case_steps(c,
               "share; role motion motion.xsm; profiles animation; request {time:%g}; tolerance %s",
               TIME, form == FORM_C ? "0.02" : "0.001");
    return c;
}

static void add_pose(const char *name, humanoid_action action, track_form form, byte_order order)
{
    figure f = humanoid(COARSE);
    figure_motion motion = humanoid_motion(&f, action, FPS);
    draft *c = begin_pose(name, &f, &motion, form, order);
    case_expect(c, "", expected_pose(&f, &motion, TIME));
    case_end(c);
}

GENERATOR(humanoid_poses)
{
    static const char *const actions[] = {"idle", "walk", "sit"};
    for (track_form form = FORM_A; form <= FORM_C; form++) {
        char letter = "abc"[form];
        for (humanoid_action action = IDLE; action <= SIT; action++)
            add_pose(text_format("%s-form-%c", actions[action], letter), action, form, LITTLE_END);
        add_pose(text_format("big-endian-form-%c", letter), WALK, form, BIG_END);
    }
}

GENERATOR(humanoid_big_endian_morph)
{
    figure f = humanoid((humanoid_style){.part = HEAD_ONLY, .sides = 4, .rings = 1});
    f.morph = "shift";
    f.morph_shift = (vec3){2, -1, 0.5};
    figure_motion motion = humanoid_motion(&f, SIT, FPS);
    draft *c = begin_pose("big-endian-morph", &f, &motion, FORM_B, BIG_END);
    case_steps(c, "request {morphs:{shift:0.5}}");
    for (size_t i = 0; i < f.vertex_count; i++)
        f.vertices[i].position = vec3_add(f.vertices[i].position, vec3_scale(f.morph_shift, 0.5));
    case_expect(c, "", expected_pose(&f, &motion, TIME));
    case_end(c);
}
