#include "cli/console.h"
#include "cli/load_summary.h"
#include "core/files.h"
#include "runtime/load/game.h"

struct input {
    const char *path;
    bool is_package; /* or else a runtime.ini, or a file that cannot be read */
};

struct inputs {
    LIST(struct input) all;
    struct saved_settings packages; /* which are enabled together */
};

static void add_input(struct invocation *call, struct inputs *inputs, const char *path,
                      bool is_package)
{
    struct input *input = LIST_ADD(&call->job.arena, inputs->all);
    if (input)
        *input = (struct input){path, is_package};
    if (is_package)
        settings_add_package(&inputs->packages, &call->job.arena, path);
}

/* A folder stands for its runtime.ini or, without one, for all the packages below it. */
static void add_folder(struct invocation *call, struct inputs *inputs, const char *folder)
{
    struct arena *arena = &call->job.arena;
    struct case_finder finder = {.arena = arena};
    const char *ini = path_in_any_case(&finder, path_join(arena, folder, "runtime.ini"));
    size_t before = inputs->all.count;
    struct path_list files;
    if (file_facts(ini).kind == FILE_REGULAR) {
        add_input(call, inputs, ini, false);
    } else if (folder_files(arena, folder, &files)) {
        for (size_t i = 0; i < files.paths.count; i++) {
            const char *file = path_join(arena, folder, files.paths.items[i]);
            if (!starts_with(path_name(file), "._") && is_package_file(&call->job, file))
                add_input(call, inputs, file, true);
        }
        if (inputs->all.count == before)
            usage_error(call, "%s holds no runtime.ini and no package", folder);
    }
}

static bool sort_inputs(struct invocation *call, struct inputs *inputs)
{
    bool any_ini = false;
    for (size_t i = 0; i < call->operands.count; i++) {
        const char *path = call->operands.items[i];
        if (file_facts(path).kind == FILE_FOLDER)
            add_folder(call, inputs, path);
        else
            add_input(call, inputs, path,
                      file_facts(path).kind == FILE_REGULAR && is_package_file(&call->job, path));
    }
    for (size_t i = 0; i < inputs->all.count; i++) {
        const struct input *input = &inputs->all.items[i];
        any_ini |= !input->is_package && file_facts(input->path).kind == FILE_REGULAR;
    }
    bool selects = flag_given(call, "--appearance") || flag_given(call, "--options") ||
                   flag_given(call, "--parameters");
    if (selects && any_ini)
        usage_error(call, "a runtime.ini holds its own appearances, options and parameters");
    return !call->job.failed;
}

static void load_ini(struct invocation *call, const struct game_setup *setup, const char *path)
{
    struct job job;
    job_start(&job, &call->options, path);
    predict_launch(&job, setup, &(struct saved_settings){.ini_path = path});
    show_prediction(call, &job);
    job_end(&job);
}

/* Packages are predicted together, since they can conflict, and shown in the order given. */
static void load_inputs(struct invocation *call, const struct game_setup *setup,
                        const struct inputs *inputs)
{
    const struct runtime_ini *packages = &inputs->packages.packages;
    struct job *jobs = NEW(&call->job.arena, struct job, packages->mods.count);
    if (!jobs)
        return;
    for (size_t i = 0; i < packages->mods.count; i++)
        job_start(&jobs[i], &call->options, packages->mods.items[i].path);
    predict_packages(jobs, &call->job.arena, setup, packages);
    for (size_t i = 0, next = 0; i < inputs->all.count && !call->job.failed; i++) {
        if (inputs->all.items[i].is_package)
            show_prediction(call, &jobs[next++]);
        else
            load_ini(call, setup, inputs->all.items[i].path);
    }
    for (size_t i = 0; i < packages->mods.count; i++)
        job_end(&jobs[i]);
}

static void play_script(struct invocation *call, const struct game_setup *setup,
                        const struct inputs *inputs, const char *path)
{
    struct game game = {.arena = &call->job.arena, .setup = setup, .saved = inputs->packages};
    for (size_t i = 0; i < inputs->all.count; i++) {
        if (!inputs->all.items[i].is_package)
            game.saved.ini_path = inputs->all.items[i].path;
    }
    if (game.saved.ini_path && inputs->all.count > 1) {
        usage_error(
            call, "--script starts from one runtime.ini, or from packages alone; %s is no package",
            game.saved.ini_path);
        return;
    }
    struct game_script script;
    bool going = game_script_load(&script, game.arena, path);
    for (size_t i = 0; going && i < script.events.count; i++) {
        struct job job;
        job_start(&job, &call->options, path);
        game_script_play(&game, &script, i, &job, job.result);
        if (!call->json)
            say_in(CYAN, "> %s", script.events.items[i].text);
        show_prediction(call, &job);
        going = !job.failed;
        job_end(&job);
    }
}

static void run(struct invocation *call)
{
    const char *profile, *script = flag_value(call, "--script");
    struct profile_set profiles;
    struct game_setup setup;
    struct inputs inputs = {0};
    call->job.options = call->options;
    if (!flag_required(call, "--profile", &profile) ||
        !game_setup_init(&setup, &call->job, &profiles, flag_value(call, "--platform"),
                         flag_value(call, "--device-formats")) ||
        !sort_inputs(call, &inputs) || !profile_set_load(&profiles, &call->job.arena, profile))
        return;
    if (script)
        play_script(call, &setup, &inputs, script);
    else
        load_inputs(call, &setup, &inputs);
}

static const struct flag FLAGS[] = {
    {"--profile", "PATH", "a game profile, a character catalog, or a folder of them", NULL},
    {"--script", "FILE", "play events: deliver, configure, clone, unload, restart", NULL},
    {"--device-formats", "FORMATS", "of the Android device: astc (default), bc, both or none",
     NULL},
    {"--appearance", "ID", "the appearance of 1.0 packages", NULL},
    {"--options", "CHOICES", "option choices, as 'group:choice&group:choice'", NULL},
    {"--parameters", "TICKS", "slider positions, as 'id:500&id:0'", NULL},
    {0},
};

const struct command load_command = {
    .name = "load",
    .operands = "PATH...",
    .summary = "Predict what the game does with packages, or with a runtime.ini.",
    .fewest_operands = 1,
    .most_operands = ANY_NUMBER,
    .flags = {FLAGS, PLATFORM_FLAGS, VALIDATION_FLAGS},
    .run = run,
};
