#include "trials.h"

trial walking_trial(unsigned rings)
{
    humanoid_style style = {.sides = TRIAL_SIDES, .rings = rings};
    trial t = {.mod = humanoid(style), .baseline = humanoid(style)};
    t.motion = humanoid_motion(&t.baseline, WALK, TRIAL_FPS);
    return t;
}

draft *begin_trial(const char *name, const char *verdict, const char *rule, const trial *t)
{
    draft *c = case_begin(text_format("motion/%s", name), verdict, text_format("motion.%s", rule));
    bytes mod = write_xac(&t->mod, LITTLE_END);
    case_file(c, "actor.xac", &mod);
    if (t->baseline.bone_count) {
        bytes baseline = write_xac(&t->baseline, LITTLE_END);
        case_file(c, "baseline.xac", &baseline);
        case_steps(c, "role baseline baseline.xac");
    }
    if (t->motion.track_count) {
        bytes motion = write_xsm(&t->motion, FORM_B, LITTLE_END);
        case_file(c, "motion.xsm", &motion);
        case_steps(c, "role motion motion.xsm");
    }
    case_steps(c, "check-request actor; tolerance 0.001; expect {status:%s}", verdict);
    return c;
}

void add_trial(const char *name, const char *verdict, const char *rule, const trial *t,
               const char *steps)
{
    draft *c = begin_trial(name, verdict, rule, t);
    case_steps(c, "%s", steps);
    case_end(c);
}
