#include "cli/command.h"
#include "cli/console.h"
#include "cli/manual.h"
#include "cli/show.h"
#include "core/files.h"
#include "core/output.h"

const struct command *const COMMANDS[] = {&answer_command,   &budget_command,  &bundle_command,
                                          &check_command,    &convert_command, &decode_command,
                                          &drive_command,    &explain_command, &inspect_command,
                                          &load_command,     &pack_command,    &pose_command,
                                          &profile_command,  &render_command,  &unpack_command,
                                          &validate_command, &view_command,    NULL};

static const struct command *find_command(const char *name)
{
    const struct command *const *command = COMMANDS;
    while (*command && !equal((*command)->name, name))
        command++;
    return *command;
}

/* The same for any spelling of a path, whether or not the file exists yet. */
static const char *canonical_path(struct arena *arena, const char *path)
{
    const char *whole = resolve_path(arena, path);
    const char *folder = resolve_path(arena, path_folder(arena, path));
    return whole ? whole : folder ? path_join(arena, folder, path_name(path)) : path;
}

static bool names_output(const struct flag *flag)
{
    return equal(flag->name, "--out") || (flag->alias && equal(flag->alias, "-o"));
}

/* Checked before any work, so that a slip in --report costs nothing. */
static bool report_path_is_free(struct invocation *call, const char *path)
{
    struct arena *arena = &call->job.arena;
    const char *report = canonical_path(arena, path);
    bool taken = false;
    for (size_t i = 0; i < call->flags.count; i++) {
        const struct given_flag *given = &call->flags.items[i];
        taken |= names_output(given->flag) && equal(report, canonical_path(arena, given->value));
    }
    for (size_t i = 0; i < call->operands.count; i++)
        taken |= equal(report, canonical_path(arena, call->operands.items[i]));
    return !taken || usage_error(call, "--report %s is also an input or the output", path);
}

static void run(struct invocation *call)
{
    const char *report = flag_value(call, "--report");
    if (report && !report_path_is_free(call, report))
        return;
    call->report.arena = &call->job.arena;
    call->command->run(call);
    if (report && output_file(&call->job, report, call->report.bytes, call->report.length))
        outputs_commit(&call->job);
}

/* Parsing stops at the first mistake, which may come before this flag. */
static bool asks_for_json(int count, char **arguments)
{
    for (int i = 0; i < count && !equal(arguments[i], "--"); i++) {
        if (equal(arguments[i], "--json"))
            return true;
    }
    return false;
}

static modref_verdict run_command(const struct command *command, int count, char **arguments)
{
    struct invocation call = {.command = command};
    job_start(&call.job, NULL, NULL);
    if (parse_arguments(&call, count, arguments)) {
        if (flag_given(&call, "--help"))
            print_help(command);
        else
            run(&call);
    }
    modref_verdict verdict = call.worst;
    if (verdict == MODREF_WARN && flag_given(&call, "--allow-warnings"))
        verdict = MODREF_OK;
    if (call.job.failed) {
        if (asks_for_json(count, arguments)) {
            call.json = true;
            show_json(&call, &call.job, NULL);
        }
        complain("modref %s: %s (see modref %s --help)", command->name, call.job.failure,
                 command->name);
        verdict = MODREF_UNJUDGED;
    }
    job_end(&call.job);
    return verdict;
}

static modref_verdict dispatch(int argc, char **argv)
{
    const char *first = argc > 1 ? argv[1] : "";
    const struct command *command = find_command(first);
    if (command)
        return run_command(command, argc - 2, argv + 2);
    if (equal(first, "--version")) {
        say("modref %s", modref_version());
        return MODREF_OK;
    }
    if (equal(first, "--manual")) {
        print_manual();
        return MODREF_OK;
    }
    if (equal(first, "--bash-completion")) {
        print_bash_completion();
        return MODREF_OK;
    }
    bool asked = equal(first, "--help") || equal(first, "-h") || equal(first, "help");
    if (!asked && argc > 1) {
        complain("modref: unknown command \"%s\" (see modref --help)", first);
        return MODREF_UNJUDGED;
    }
    command = argc > 2 ? find_command(argv[2]) : NULL;
    if (command)
        print_help(command);
    else
        print_overview();
    return asked ? MODREF_OK : MODREF_UNJUDGED;
}

int main(int argc, char **argv)
{
    console_start();
    modref_verdict verdict = dispatch(argc, argv);
    if (fflush(stdout) != 0 || ferror(stdout)) {
        complain("modref: cannot write to standard output");
        return MODREF_UNJUDGED;
    }
    return (int)verdict;
}
