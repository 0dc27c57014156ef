/* `load`: packages, a runtime.ini or a script of events (spec/runtime.md). */
#include "api/api.h"
#include "core/text.h"
#include "runtime/load/game.h"

struct load_input {
    const char *path;
    enum input_kind kind;
};

struct load {
    modref_report *report;
    struct arena *arena;
    struct profile_set profiles;
    struct game_setup setup;
    LIST(struct load_input) inputs;
    struct saved_settings packages; /* which are enabled together */
};

static void add_input(struct load *load, const char *path, enum input_kind kind)
{
    struct load_input *input = LIST_ADD(load->arena, load->inputs);
    if (input)
        *input = (struct load_input){path, kind};
    if (kind == KIND_PACKAGE)
        settings_add_package(&load->packages, load->arena, path);
}

/* A folder stands for its runtime.ini or, without one, for all the packages below it. */
static void add_folder(struct load *load, const char *folder)
{
    struct case_finder finder = {.arena = load->arena};
    const char *ini = path_in_any_case(&finder, path_join(load->arena, folder, "runtime.ini"));
    if (file_facts(ini).kind == FILE_REGULAR) {
        add_input(load, ini, KIND_SETTINGS);
        return;
    }
    struct path_list packages = {0};
    list_folder_inputs(load->arena, folder, ONLY(KIND_PACKAGE), &packages);
    for (size_t i = 0; i < packages.paths.count; i++)
        add_input(load, packages.paths.items[i], KIND_PACKAGE);
    struct job *job = load->arena->job;
    if (!packages.paths.count &&
        accept_kind(job, folder, identify_path(job, folder), 0, "a folder of packages"))
        job_fail(job, "%s holds no runtime.ini and no package", folder);
}

static bool sort_inputs(struct load *load, const char *const *paths, size_t count)
{
    struct job *job = load->arena->job;
    for (size_t i = 0; i < count; i++) {
        struct file_facts facts = file_facts(paths[i]);
        enum input_kind kind =
            facts.kind == FILE_REGULAR ? identify_path(job, paths[i]) : KIND_UNKNOWN;
        if (facts.kind == FILE_FOLDER)
            add_folder(load, paths[i]);
        else
            add_input(load, paths[i], kind || facts.kind != FILE_REGULAR ? kind : KIND_SETTINGS);
    }
    const char *const *chosen = job->options.selection;
    bool selects = chosen[MODREF_SELECT_APPEARANCE] || chosen[MODREF_SELECT_OPTIONS] ||
                   chosen[MODREF_SELECT_PARAMETERS];
    for (size_t i = 0; selects && i < load->inputs.count; i++) {
        if (load->inputs.items[i].kind == KIND_SETTINGS)
            job_fail(job, "a runtime.ini holds its own appearances, options and parameters");
    }
    return count ? !job->failed : job_fail(job, "there is nothing to load");
}

static bool accept_settings(struct job *job, const struct load_input *input)
{
    return accept_kind(job, input->path, input->kind, ONLY(KIND_SETTINGS),
                       "a package or a runtime.ini");
}

/* Packages are predicted together, since they can conflict. Each runtime.ini is a launch of its
 * own. */
static void launch(struct load *load)
{
    const struct runtime_ini *packages = &load->packages.packages;
    struct job **jobs = NEW(load->arena, struct job *, packages->mods.count);
    for (size_t i = 0, next = 0; jobs && i < load->inputs.count; i++) {
        modref_report *part = report_add_part(load->report, load->inputs.items[i].path);
        if (part && load->inputs.items[i].kind == KIND_PACKAGE)
            jobs[next++] = &part->job;
    }
    struct named_packages named = {.setup = &load->setup, .packages = packages};
    admit_packages(&named, jobs, load->arena);
    for (size_t i = 0, next = 0; i < load->inputs.count && !load->arena->job->failed; i++) {
        const struct load_input *input = &load->inputs.items[i];
        modref_report *part = load->report->parts.items[i];
        if (input->kind == KIND_PACKAGE)
            predict_package(&named, next++);
        else if (accept_settings(&part->job, input))
            predict_launch(&part->job, &load->setup,
                           &(struct saved_settings){.ini_path = input->path});
        report_finish_part(load->report, part);
    }
}

static void play_script(struct load *load, const char *path)
{
    struct job *job = load->arena->job;
    struct game game = {.arena = load->arena, .setup = &load->setup, .saved = load->packages};
    for (size_t i = 0; i < load->inputs.count; i++) {
        const struct load_input *input = &load->inputs.items[i];
        if (input->kind != KIND_PACKAGE && accept_settings(job, input))
            game.saved.ini_path = input->path;
    }
    if (game.saved.ini_path && load->inputs.count > 1) {
        job_fail(job,
                 "--script starts from one runtime.ini, or from packages alone; %s is no package",
                 game.saved.ini_path);
    }
    struct game_script script;
    bool going = !job->failed && game_script_load(&script, load->arena, path);
    for (size_t i = 0; going && i < script.events.count; i++) {
        modref_report *part = report_add_part(load->report, path);
        if (!part)
            return;
        part->event = script.events.items[i].text;
        game_script_play(&game, &script, i, &part->job, part->job.result);
        going = !part->job.failed;
        report_finish_part(load->report, part);
    }
}

bool load_profiles(struct profile_set *set, struct job *job, const char *path)
{
    if (!path)
        return job_fail(job, "a profile or a character catalog is needed (--profile)");
    bool is_folder = file_facts(path).kind == FILE_FOLDER;
    return (is_folder || accept_kind(job, path, identify_path(job, path), KINDS_PROFILE,
                                     "a profile or a catalog")) &&
           profile_set_load(set, &job->arena, path);
}

modref_report *modref_load(const char *const *paths, size_t count,
                           const modref_load_request *request, const modref_options *options)
{
    static const modref_load_request defaults = {0};
    request = request ? request : &defaults;
    modref_report *report = report_new(options, NULL);
    if (!report)
        return NULL;
    struct job *job = &report->job;
    struct load load = {.report = report, .arena = &job->arena};
    if (!game_setup_init(&load.setup, job, &load.profiles,
                         job->options.selection[MODREF_SELECT_PLATFORM], request->device_formats) ||
        !sort_inputs(&load, paths, count) || !load_profiles(&load.profiles, job, request->profile))
        return report;
    if (request->script)
        play_script(&load, request->script);
    else
        launch(&load);
    return report;
}
