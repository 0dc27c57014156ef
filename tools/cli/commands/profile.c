#include "cli/console.h"
#include "cli/requests.h"
#include "cli/show.h"

static void print_summary(const cJSON *result)
{
    say("wrote %s: %s, %.0f resources", cJSON_GetStringValue(json_get(result, "output")),
        cJSON_GetStringValue(json_get(result, "id")),
        cJSON_GetNumberValue(json_get(result, "resources")));
    const cJSON *fitted = json_get(result, "resources_from_rig");
    if (fitted)
        say("%.0f of them took the rig's hierarchy and bind poses", cJSON_GetNumberValue(fitted));
}

static void run(struct invocation *call)
{
    const char *output;
    modref_rig rig;
    if (!flag_required(call, "--output", &output) || !read_rig_flags(call, &rig))
        return;
    struct job job;
    job_start(&job, &call->options, call->operands.items[0]);
    write_profile(&job, job.label, &rig, output);
    show(call, &job, print_summary);
    job_end(&job);
}

static const struct flag FLAGS[] = {
    {"--output", "FILE", "the profile to write", "-o"},
    {0},
};

const struct command profile_command = {
    .name = "profile",
    .operands = "CATALOG",
    .summary = "Turn a character catalog into a game profile that you can add to.",
    .fewest_operands = 1,
    .most_operands = 1,
    .flags = {FLAGS, RIG_FLAGS},
    .run = run,
};
