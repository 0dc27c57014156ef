#include "cli/console.h"
#include "cli/requests.h"
#include "cli/show.h"
#include "core/json_write.h"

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

static double coordinate(const cJSON *vector, int axis)
{
    return cJSON_GetNumberValue(cJSON_GetArrayItem(vector, axis));
}

static void print_mesh(size_t index, const cJSON *mesh)
{
    double low[3] = {NAN, NAN, NAN}, high[3] = {NAN, NAN, NAN};
    size_t count;
    const float *positions = json_vectors(json_get(mesh, "positions"), &count);
    for (size_t i = 0; i < 3 * count; i++) {
        low[i % 3] = fmin(low[i % 3], positions[i]);
        high[i % 3] = fmax(high[i % 3], positions[i]);
    }
    if (count == 0) {
        say("mesh %zu: no vertices", index);
        return;
    }
    say("mesh %zu: %s vertices from (%.3f, %.3f, %.3f) to (%.3f, %.3f, %.3f)", index,
        grouped(count), low[0], low[1], low[2], high[0], high[1], high[2]);
}

static void print_pose(const cJSON *result)
{
    const cJSON *nodes = json_get(result, "nodes"), *item;
    if (!nodes)
        return;
    say("at %g s of %g s; %.0f of %d nodes have a track",
        cJSON_GetNumberValue(json_get(result, "time")),
        cJSON_GetNumberValue(json_get(result, "duration")),
        cJSON_GetNumberValue(json_get(result, "nodes_with_track")), cJSON_GetArraySize(nodes));
    cJSON_ArrayForEach (item, nodes) {
        const cJSON *world = json_get(item, "world");
        say("%10.3f %10.3f %10.3f  %s", coordinate(world, 0), coordinate(world, 1),
            coordinate(world, 2), cJSON_GetStringValue(json_get(item, "name")));
    }
    size_t index = 0;
    cJSON_ArrayForEach (item, json_get(result, "meshes"))
        print_mesh(index++, item);
}

static bool read_morph(struct invocation *call, const char *text, modref_morph_weight *morph)
{
    const char *equals = strrchr(text, '=');
    size_t length = equals ? strlen(equals + 1) : 0;
    double weight;
    if (!length || scan_number(equals + 1, length, &weight) != length || fabs(weight) > FLT_MAX)
        return usage_error(call, "--morph takes NAME=WEIGHT, such as smile=0.5, not %s", text);
    morph->name = copy_text(&call->job.arena, text, (size_t)(equals - text));
    morph->weight = (float)weight;
    return true;
}

static bool read_request(struct invocation *call, modref_pose_request *request)
{
    modref_texts given = flag_values(call, "--morph");
    modref_morph_weight *morphs = NEW(&call->job.arena, modref_morph_weight, given.count);
    for (size_t i = 0; morphs && i < given.count; i++)
        read_morph(call, given.items[i], &morphs[i]);
    *request = (modref_pose_request){.motion = flag_value(call, "--motion"),
                                     .animation = flag_value(call, "--anim"),
                                     .takes_first_animation = flag_given(call, "--time"),
                                     .with_normals = flag_given(call, "--normals"),
                                     .morphs = morphs,
                                     .morph_count = given.count};
    /* Beside --motion, the second operand can only name one of that file's animations. */
    if (call->operands.count > 1)
        *(request->motion ? &request->animation : &request->motion) = call->operands.items[1];
    return flag_number(call, "--time", -FLT_MAX, FLT_MAX, &request->time) &&
           read_rig_flags(call, &request->rig) && !call->job.failed;
}

static void run(struct invocation *call)
{
    modref_pose_request request;
    modref_input input = {.path = call->operands.items[0]};
    if (read_request(call, &request))
        show_report(call, modref_pose(&input, &request, &call->options), print_pose);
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
