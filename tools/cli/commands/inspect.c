#include "cli/mod_summary.h"
#include "cli/package_summary.h"
#include "cli/requests.h"
#include "cli/result_members.h"
#include "cli/show.h"

static void inspect(struct invocation *call, const char *path)
{
    struct job job;
    modref_game game = read_game_flags(call);
    job_start(&job, &call->options, path);
    inspect_input(&job, input_at(path), &game);
    const char *kind = text_in(job.result, "kind");
    if (json_get(job.result, "container"))
        show(call, &job, print_package);
    else if (json_get(job.result, "payload_count"))
        show(call, &job, print_project);
    else
        show(call, &job, kind && starts_with(kind, "x4-") ? print_mod : print_outline);
    job_end(&job);
}

static void run(struct invocation *call)
{
    for (size_t i = 0; i < call->operands.count; i++)
        inspect(call, call->operands.items[i]);
    if (call->operands.count)
        return;
    if (flag_given(call, "--game-dir") || flag_given(call, "--component"))
        inspect(call, NULL);
    else
        usage_error(call, "PATH... is missing");
}

const struct command inspect_command = {
    .name = "inspect",
    .operands = "PATH...",
    .summary = "Say what is inside a package, an actor, a motion, a mod or the installed X4.",
    .most_operands = ANY_NUMBER,
    .flags = {GAME_FLAGS, SELECTION_FLAGS, PLATFORM_FLAGS, VALIDATION_FLAGS},
    .run = run,
};
