#include "runtime/profile/profile.h"
#include "cli/console.h"
#include "cli/package_scene.h"
#include "cli/show.h"
#include "core/json_write.h"
#include "core/output.h"
#include "scene/rig.h"

static void print_summary(const cJSON *result)
{
    say("wrote %s: %s, %.0f resources", cJSON_GetStringValue(json_get(result, "output")),
        cJSON_GetStringValue(json_get(result, "id")),
        cJSON_GetNumberValue(json_get(result, "resources")));
    const cJSON *fitted = json_get(result, "resources_from_rig");
    if (fitted)
        say("%.0f of them took the rig's hierarchy and bind poses", cJSON_GetNumberValue(fitted));
}

static void save(struct job *job, const struct game_profile *profile, const char *path)
{
    const char *json = json_print_indented(&job->arena, profile_write(&job->arena, profile));
    if (!json)
        return;
    const char *text = format_string(&job->arena, "%s\n", json);
    output_file(job, path, text, strlen(text));
    if (!outputs_commit(job))
        return;
    json_add_string(job->result, "output", path);
    json_add_string(job->result, "id", profile->id);
    json_add_count(job->result, "resources", profile->resources.count);
}

static bool add_rig(struct invocation *call, struct job *job, struct game_profile *profile)
{
    const char *path = flag_value(call, "--rig");
    const struct rig *rig = path ? open_rig(call, &job->arena, path) : NULL;
    if (rig)
        json_add_count(job->result, "resources_from_rig",
                       profile_add_rig(profile, &job->arena, rig));
    return !job->failed;
}

static void run(struct invocation *call)
{
    const char *output;
    if (!flag_required(call, "--output", &output))
        return;
    struct job job;
    job_start(&job, &call->options, call->operands.items[0]);
    struct game_profile profile;
    if (profile_load(&profile, &job.arena, job.label) && add_rig(call, &job, &profile))
        save(&job, &profile, output);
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
