#include "cli/console.h"
#include "cli/show.h"
#include "core/files.h"
#include "runtime/script.h"

static const char *text_at(const cJSON *object, const char *key)
{
    return cJSON_GetStringValue(json_get(object, key));
}

static void print_binding(const cJSON *binding)
{
    const cJSON *view = json_get(binding, "first_person"), *material, *texture;
    const cJSON *clipped = json_get(view, "clipped_triangles");
    say("  %-7s %s", text_at(binding, "operation"), text_at(binding, "receiver"));
    cJSON_ArrayForEach (material, json_get(binding, "materials")) {
        cJSON_ArrayForEach (texture, json_get(material, "textures")) {
            const char *property = text_at(texture, "property");
            say("          %s%s%s: texture %.0f replaces %s", text_at(material, "name"),
                property ? "." : "", property ? property : "",
                cJSON_GetNumberValue(json_get(texture, "texture")),
                text_at(texture, "original_name"));
        }
    }
    if (cJSON_GetNumberValue(clipped) > 0)
        say("          in first person: clipped triangles: %.0f", cJSON_GetNumberValue(clipped));
    else if (view && !clipped && !equal(text_at(view, "state"), "undecided"))
        say("          in first person: %s", text_at(view, "state"));
}

/* The bindings are in the order of their resources. */
static void print_resources(const cJSON *result)
{
    const cJSON *binding = cJSON_GetArrayItem(json_get(result, "bindings"), 0), *resource;
    cJSON_ArrayForEach (resource, json_get(result, "resources")) {
        const char *name = text_at(resource, "instance"),
                   *package = text_at(resource, "package_id");
        say("%s: %s, showing %s", name, text_at(resource, "outcome"),
            package ? package : "the original");
        for (; binding && equal(text_at(binding, "instance"), name); binding = binding->next)
            print_binding(binding);
        const char *moved = text_at(json_get(resource, "root_offset"), "path");
        if (moved)
            say("  offset  %s", moved);
    }
}

static void print_prediction(const cJSON *result)
{
    const cJSON *item;
    print_resources(result);
    cJSON_ArrayForEach (item, json_get(result, "undecided")) {
        const char *resource = text_at(item, "resource");
        say("undecided%s%s: %s [%s]", resource ? " in " : "", resource ? resource : "",
            text_at(item, "message"), text_at(item, "check"));
    }
    cJSON_ArrayForEach (item, json_get(result, "log"))
        say("log: %s", item->valuestring);
    say("outcome on %s: %s", text_at(result, "platform"), text_at(result, "outcome"));
}

struct inputs {
    struct saved_settings packages;
    struct path_list inis;
};

static void add_ini(struct invocation *call, struct inputs *inputs, const char *path)
{
    const char **slot = LIST_ADD(&call->job.arena, inputs->inis.paths);
    if (slot)
        *slot = path;
}

/* A folder stands for its runtime.ini or, without one, for all the packages below it. */
static void add_folder(struct invocation *call, struct inputs *inputs, const char *folder)
{
    struct arena *arena = &call->job.arena;
    const char *ini = path_join(arena, folder, "runtime.ini");
    size_t before = inputs->packages.packages.mods.count;
    struct path_list files;
    if (file_facts(ini).kind == FILE_REGULAR) {
        add_ini(call, inputs, ini);
    } else if (folder_files(arena, folder, &files)) {
        for (size_t i = 0; i < files.paths.count; i++) {
            const char *file = path_join(arena, folder, files.paths.items[i]);
            if (!starts_with(path_name(file), "._") && is_package_file(&call->job, file))
                settings_add_package(&inputs->packages, arena, file);
        }
        if (inputs->packages.packages.mods.count == before)
            usage_error(call, "%s holds no runtime.ini and no package", folder);
    }
}

static bool sort_inputs(struct invocation *call, struct inputs *inputs)
{
    for (size_t i = 0; i < call->operands.count; i++) {
        const char *path = call->operands.items[i];
        if (file_facts(path).kind == FILE_FOLDER)
            add_folder(call, inputs, path);
        else if (is_package_file(&call->job, path))
            settings_add_package(&inputs->packages, &call->job.arena, path);
        else
            add_ini(call, inputs, path);
    }
    bool selects = flag_given(call, "--appearance") || flag_given(call, "--options") ||
                   flag_given(call, "--parameters");
    if (selects && inputs->inis.paths.count)
        usage_error(call, "a runtime.ini holds its own appearances, options and parameters");
    return !call->job.failed;
}

static void load_packages(struct invocation *call, const struct game_setup *setup,
                          const struct runtime_ini *packages)
{
    struct job *jobs = NEW(&call->job.arena, struct job, packages->mods.count);
    if (!jobs)
        return;
    for (size_t i = 0; i < packages->mods.count; i++)
        job_start(&jobs[i], &call->options, packages->mods.items[i].path);
    predict_packages(jobs, &call->job.arena, setup, packages);
    for (size_t i = 0; i < packages->mods.count; i++) {
        if (!call->job.failed)
            show(call, &jobs[i], print_prediction);
        job_end(&jobs[i]);
    }
}

static void load_ini(struct invocation *call, const struct game_setup *setup, const char *path)
{
    struct job job;
    job_start(&job, &call->options, path);
    predict_launch(&job, setup, &(struct saved_settings){.ini_path = path});
    show(call, &job, print_prediction);
    job_end(&job);
}

static void play_script(struct invocation *call, const struct game_setup *setup,
                        const struct inputs *inputs, const char *path)
{
    struct game game = {.arena = &call->job.arena, .setup = setup, .saved = inputs->packages};
    if (inputs->inis.paths.count + (game.saved.packages.mods.count > 0) != 1) {
        usage_error(call, "--script starts from one runtime.ini, or from packages alone");
        return;
    }
    if (inputs->inis.paths.count)
        game.saved.ini_path = inputs->inis.paths.items[0];
    struct game_script script;
    bool going = game_script_load(&script, game.arena, path);
    for (size_t i = 0; going && i < script.events.count; i++) {
        struct job job;
        job_start(&job, &call->options, path);
        game_script_play(&game, &script, i, &job, job.result);
        if (!call->json)
            say_in(CYAN, "> %s", script.events.items[i].text);
        show(call, &job, print_prediction);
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
    if (script) {
        play_script(call, &setup, &inputs, script);
        return;
    }
    load_packages(call, &setup, &inputs.packages.packages);
    for (size_t i = 0; i < inputs.inis.paths.count; i++)
        load_ini(call, &setup, inputs.inis.paths.items[i]);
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
