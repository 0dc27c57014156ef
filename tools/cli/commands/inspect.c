#include "cli/game.h"
#include "cli/mod_summary.h"
#include "cli/show.h"
#include "x4/input.h"
#include "x4/mod.h"

static bool is_x4_mod(const struct invocation *call, const char *path)
{
    struct job job;
    struct source source;
    job_start(&job, &call->options, path);
    bool is_folder = file_facts(path).kind == FILE_FOLDER;
    bool is_open = is_folder || source_open_file(&source, &job.arena, path);
    enum x4_form form = is_open ? x4_form_of(&job, path, is_folder ? NULL : &source) : X4_NO_MOD;
    job_end(&job);
    return form != X4_NO_MOD && form != X4_LONE_ACTOR;
}

/* The public API has no notion of an installed game, so this goes past it. */
static void inspect_with_game(struct invocation *call, const char *path)
{
    struct job job;
    job_start(&job, &call->options, path);
    const struct x4_game *game = open_game(call, &job.arena);
    if (!path && game)
        job.label = game->folder;
    else if (!path)
        job_fail(&job, "X4: Foundations was not found: give a PATH, or --game-dir");
    const struct x4_mod *mod = job.failed ? NULL : x4_open_mod(&job.arena, path, game);
    if (mod)
        x4_describe(&job, mod, flag_value(call, "--component"));
    show(call, &job, print_mod);
    job_end(&job);
}

static void run(struct invocation *call)
{
    for (size_t i = 0; i < call->operands.count; i++) {
        modref_input input = {.path = call->operands.items[i]};
        if (is_x4_mod(call, input.path))
            inspect_with_game(call, input.path);
        else
            show_report(call, modref_inspect(&input, &call->options), print_outline);
    }
    if (call->operands.count)
        return;
    if (flag_given(call, "--game-dir") || flag_given(call, "--component"))
        inspect_with_game(call, NULL);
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
