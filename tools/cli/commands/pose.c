#include "cli/package_pose.h"
#include "cli/package_scene.h"
#include "cli/show.h"

#include <float.h>
#include <math.h>

static const struct flag FLAGS[] = {
    {"--time", "SECONDS", "the moment of the motion (default 0)", NULL},
    {"--motion", "FILE", "the motion's file, in place of the second operand", NULL},
    {"--anim", "NAME", "one animation of a package's rig, or of --motion", NULL},
    {"--morph", "NAME=WEIGHT", "apply a morph target; may be repeated", NULL},
    {"--normals", NULL, "add each mesh's posed normals to the JSON", NULL},
    {0},
};

static bool add_morph(struct invocation *call, struct pose_request *request, const char *text)
{
    const char *equals = strrchr(text, '=');
    size_t length = equals ? strlen(equals + 1) : 0;
    double weight;
    if (!length || scan_number(equals + 1, length, &weight) != length || fabs(weight) > FLT_MAX)
        return usage_error(call, "--morph takes NAME=WEIGHT, such as smile=0.5, not %s", text);
    struct morph_weight *morph = LIST_ADD(&call->job.arena, request->morphs);
    if (morph) {
        morph->name = copy_text(&call->job.arena, text, (size_t)(equals - text));
        morph->weight = (float)weight;
    }
    return morph != NULL;
}

static bool read_request(struct invocation *call, struct pose_request *request)
{
    *request = (struct pose_request){.with_normals = flag_given(call, "--normals")};
    for (size_t i = 0; flag_value_at(call, "--morph", i); i++) {
        if (!add_morph(call, request, flag_value_at(call, "--morph", i)))
            return false;
    }
    return flag_number(call, "--time", -FLT_MAX, FLT_MAX, &request->time);
}

static void run(struct invocation *call)
{
    struct pose_request request;
    if (!read_request(call, &request))
        return;
    const char *actor = call->operands.items[0];
    const char *motion = call->operands.count > 1 ? call->operands.items[1] : NULL;
    struct job job;
    job_start(&job, &call->options, actor);
    if (names_package(call, actor))
        pose_package(call, &job, actor, motion ? motion : flag_value(call, "--anim"), &request);
    else if (flag_given(call, "--anim"))
        job_fail(&job, "--anim is for a package's rig; give an actor the motion's file");
    else
        pose_actor_file(&job, actor, motion ? motion : flag_value(call, "--motion"), &request);
    show(call, &job, print_pose);
    job_end(&job);
}

const struct command pose_command = {
    .name = "pose",
    .operands = "ACTOR|PACKAGE [MOTION]",
    .summary = "Sample a motion and skin an actor or a package with it.",
    .fewest_operands = 1,
    .most_operands = 2,
    .flags = {FLAGS, PACKAGE_FLAG_GROUPS},
    .run = run,
};
