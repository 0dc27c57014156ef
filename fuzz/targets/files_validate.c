/* `validate` and `inspect` of any file or folder, with or without a game. Nothing passes that
 * `inspect` fails, and what is on disk has the verdict that it has in memory. */
#include "oracles/sandbox.h"

#include "core/json_write.h"

static modref_report *validate(struct sandbox *box, const modref_options *options)
{
    const modref_input *input = sandbox_input(box);
    modref_game game = asked_game(box);
    return input && !game.folder ? modref_validate(input, options)
                                 : modref_validate_with_game(input, &game, options);
}

static modref_report *inspect(struct sandbox *box, const modref_options *options)
{
    const modref_input *input = sandbox_input(box);
    modref_game game = asked_game(box);
    if (input && !game.folder)
        return modref_inspect(input, options);
    modref_report *report = report_new(options, "input");
    if (report)
        inspect_input(&report->job, input, &game);
    return report;
}

static modref_report *variants(struct sandbox *box, const modref_options *options)
{
    const char *path = sandbox_path(box, asked_text(box, "file"));
    modref_game game = asked_game(box);
    modref_report *report = report_new(options, path);
    if (report && path)
        list_variants(&report->job, path, &game);
    return report;
}

static void take_report(void *user, const modref_report *report, size_t count)
{
    struct job *job = user;
    FUZZ_REQUIRE(count > 0);
    if (report->job.lacks_memory)
        job_out_of_memory(job);
    json_add_string(json_get(job->result, "reports"), NULL, job_json(&job->arena, &report->job));
}

static modref_report *validate_folder(struct sandbox *box, const modref_options *options)
{
    const char *path = sandbox_path(box, asked_text(box, "file"));
    modref_game game = asked_game(box);
    modref_report *report = report_new(options, path);
    if (!report || !json_add_array(report->job.result, "reports"))
        return report;
    validate_paths(&report->job,
                   &(struct validate_request){
                       {&path, path != NULL}, &game, options, take_report, &report->job});
    FUZZ_REQUIRE(!path || report->job.failed || json_get(report->job.result, "reports")->child);
    return report;
}

/* Only packages, actors and motions say by their content alone what they are. */
static void require_same_in_memory(struct sandbox *box, const modref_report *on_disk)
{
    const char *name = asked_text(box, "file");
    const struct set_file *file = name ? file_set_find(&box->set, name) : NULL;
    if (!file || asks(box, "in_memory") || modref_report_error(on_disk))
        return;
    modref_input input = {.data = file->content.data, .size = file->content.size};
    enum input_kind kind = identify(&box->job, &input);
    if ((kind != KIND_PACKAGE && kind != KIND_ACTOR && kind != KIND_MOTION) ||
        kind != identify(&box->job, sandbox_input(box)))
        return;
    modref_report *report = modref_validate(&input, &box->options);
    FUZZ_REQUIRE(modref_report_error(report) ||
                 modref_report_verdict(report) == modref_report_verdict(on_disk));
    modref_report_free(report);
}

static void run(struct sandbox *box)
{
    if (loose_is(box->request, "operation", "folder")) {
        modref_report_free(run_operation(box, validate_folder));
        return;
    }
    modref_report *judged = run_operation(box, validate);
    require_same_in_memory(box, judged);
    if (asks(box, "counts")) {
        modref_report *described = run_operation(box, inspect);
        FUZZ_REQUIRE(!has_passed(judged) || modref_report_verdict(described) != MODREF_FAIL);
        modref_report_free(described);
        modref_report_free(run_operation(box, variants));
    }
    modref_report_free(judged);
}

void fuzz_files_validate(const uint8_t *data, size_t size)
{
    with_sandbox(data, size, SMALL_SET, run);
}
