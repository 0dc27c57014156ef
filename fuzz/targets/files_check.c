/* `check` of a package on a rig, an actor or a mod. The status is the verdict. */
#include "oracles/sandbox.h"

/* A few frames of each motion, unless all are asked for, keep an execution short. */
enum { MOST_SAMPLES = 4 };

static modref_report *check(struct sandbox *box, const modref_options *options)
{
    modref_check_request request = {
        .scene = asked_scene(box),
        .limits_motions = cJSON_IsNumber(loose_member(box->request, "most_motions")),
        .most_motions = (uint32_t)asked_number(box, "most_motions", 0, 8),
        .samples =
            asks(box, "all_frames") ? 0 : (uint32_t)asked_number(box, "samples", 2, MOST_SAMPLES),
        .skeleton_only = asks(box, "skeleton_only"),
        .accepted = sandbox_file(box, "accepted")};
    return modref_check(sandbox_input(box), &request, options);
}

static void run(struct sandbox *box)
{
    modref_report *report = run_operation(box, check);
    const cJSON *status = report ? loose_member(report->job.result, "status") : NULL;
    if (status && !modref_report_error(report))
        FUZZ_REQUIRE(equal(loose_string(status), verdict_name(modref_report_verdict(report))));
    modref_report_free(report);
}

void fuzz_files_check(const uint8_t *data, size_t size)
{
    with_sandbox(data, size, SET_SIZE, run);
}
