#include "cli/command.h"
#include "cli/console.h"
#include "cli/language.h"
#include "cli/manual.h"
#include "cli/outputs.h"
#include "cli/show.h"
#include "core/output.h"

const struct command *const COMMANDS[] = {&answer_command,   &budget_command,   &bundle_command,
                                          &check_command,    &convert_command,  &decode_command,
                                          &diff_command,     &drive_command,    &explain_command,
                                          &export_command,   &inspect_command,  &load_command,
                                          &pack_command,     &pose_command,     &profile_command,
                                          &render_command,   &retarget_command, &unpack_command,
                                          &validate_command, &view_command,     NULL};

static const struct command *find_command(const char *name)
{
    const struct command *const *command = COMMANDS;
    while (*command && !equal((*command)->name, name))
        command++;
    return *command;
}

static void show_failure(struct invocation *call, const struct job *job)
{
    if (!job->failed)
        return;
    const char *name = call->command->name;
    show_json(call, job, NULL);
    complain("modref %s: %s (see modref %s --help)", name, job->failure, name);
    call->worst = MODREF_UNJUDGED;
}

/* In a job of its own, since the report of a failed command must replace the last one too. */
static void save_report(struct invocation *call, const char *path)
{
    struct job job;
    job_start(&job, NULL, NULL);
    job.options.guard = call->options.guard;
    protect_inputs_of(&job, &call->job);
    if (output_file(&job, path, call->report.bytes, call->report.length))
        outputs_commit(&job);
    show_failure(call, &job);
    job_end(&job);
}

static void run(struct invocation *call)
{
    const char *report = flag_value(call, "--report");
    outputs_begin(call);
    bool saves_report = report && report_path_is_free(call, report);
    if (!call->job.failed)
        call->command->run(call);
    outputs_end(call);
    show_failure(call, &call->job);
    if (saves_report)
        save_report(call, report);
}

static modref_verdict run_command(const struct command *command, int count, char **arguments)
{
    struct invocation call = {.command = command, .report.arena = &call.job.arena};
    job_start(&call.job, NULL, NULL);
    parse_arguments(&call, count, arguments);
    if (!flag_given(&call, "--help"))
        run(&call);
    else if (call.job.failed)
        show_failure(&call, &call.job);
    else
        print_help(command);
    bool is_allowed = call.worst == MODREF_WARN && flag_given(&call, "--allow-warnings");
    job_end(&call.job);
    return is_allowed ? MODREF_OK : call.worst;
}

static void refuse_command(int argc, char **argv)
{
    struct invocation call = {0};
    job_start(&call.job, NULL, NULL);
    if (starts_with(argv[1], "--lang"))
        usage_error(&call, "--lang is en or zh");
    usage_error(&call, "unknown command \"%s\"", argv[1]);
    for (int i = 1; i < argc; i++)
        call.json |= equal(argv[i], "--json");
    show_json(&call, &call.job, NULL);
    complain("modref: %s (see modref --help)", call.job.failure);
    job_end(&call.job);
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
        refuse_command(argc, argv);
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
    language_start(&argc, argv);
    modref_verdict verdict = dispatch(argc, argv);
    if (fflush(stdout) != 0 || ferror(stdout)) {
        complain("modref: cannot write to standard output");
        return MODREF_UNJUDGED;
    }
    return (int)verdict;
}
