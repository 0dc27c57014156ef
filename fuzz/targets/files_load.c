/* `load` of packages, a runtime.ini or a folder, against any descriptions, with or without a
 * script. A refusal has an error behind it, nothing undecided is ok, and originals have no
 * bindings. */
#include "oracles/sandbox.h"

static modref_report *load(struct sandbox *box, const modref_options *options)
{
    const char *paths[] = {sandbox_path(box, asked_text(box, "file")),
                           sandbox_file(box, "teammate")};
    modref_load_request request = {.profile = sandbox_file(box, "profile"),
                                   .script = sandbox_file(box, "script"),
                                   .device_formats = asked_text(box, "device_formats")};
    return modref_load(paths, !paths[0] ? 0 : paths[1] ? 2 : 1, &request, options);
}

static void require_consistent(const struct job *job)
{
    bool some_package = false;
    EACH (resource, job->result, "resources") {
        some_package |= cJSON_IsString(loose_member(resource, "package_id"));
    }
    FUZZ_REQUIRE(some_package == (loose_count(loose_member(job->result, "bindings")) > 0));
    FUZZ_REQUIRE(!loose_is(job->result, "outcome", "refused") || job_verdict(job) == MODREF_FAIL);
    FUZZ_REQUIRE(!loose_count(loose_member(job->result, "undecided")) ||
                 job_verdict(job) != MODREF_OK);
}

static void run(struct sandbox *box)
{
    if (sandbox_may_be_left(box))
        return;
    modref_report *report = run_operation(box, load);
    const modref_report *part;
    for (size_t i = 0; (part = modref_report_part(report, i)); i++) {
        if (!part->job.failed)
            require_consistent(&part->job);
    }
    modref_report_free(report);
}

void fuzz_files_load(const uint8_t *data, size_t size)
{
    with_sandbox(data, size, SMALL_SET, run);
}
