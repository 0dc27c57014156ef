#include "scene/check/check.h"

#include "cli/check_summary.h"
#include "cli/console.h"
#include "cli/output_kinds.h"
#include "cli/pictures.h"
#include "cli/requests.h"
#include "cli/show.h"
#include "core/json.h"
#include "core/json_write.h"
#include "core/output.h"
#include "rig/metrics/metrics.h"

#include <time.h>

enum { MOST_STRIP_MOMENTS = 12 };

static const struct flag FLAGS[] = {
    {"--out", "DIR", "write report.json, summary.txt, shots/ and index.html there", NULL},
    {"--anims", "N", "only the N most telling motions (all)", NULL},
    {"--samples", "N", "only N frames of each motion (all)", NULL},
    {"--skeleton-only", NULL, "only compare skeletons, and list each bone's deviation", NULL},
    {"--accepted", "FILE", "the accepted findings (" ACCEPTED_NAME " of the mod); '' for none",
     NULL},
    {"--accept", NULL, "write all that is found into that file, at its present figure", NULL},
    {0},
};

static const char HOW_TO_READ[] =
    "status is the verdict. variants[] has every variant; the top level repeats the worst. "
    "hard_failures and flags are about the bind pose, animations[].flags about motions, and "
    "spots[] says where each is worst. In a metric, vanilla is the baseline and null is undecided. "
    "A spot with symptom_of follows from that finding: mend the cause. Skirts, sleeves and capes "
    "raise joint tear without harm, so by itself it is a note.";

struct request {
    const char *out;
    const char *accept; /* the file that --accept writes, or NULL */
    modref_check_request check;
    struct pictures pictures;
};

static void read_accept_flags(struct invocation *call, struct request *request)
{
    const char *named = request->check.accepted = flag_value(call, "--accepted");
    if (!flag_given(call, "--accept"))
        return;
    if (named ? !*named : !scene_path(call)) {
        usage_error(call, "--accept needs a mod, or a file after --accepted");
        return;
    }
    request->accept = named ? named : accepted_path(&call->job.arena, scene_path(call));
    if (file_facts(request->accept).kind == FILE_ABSENT)
        request->check.accepted = "";
}

static bool read_request(struct invocation *call, struct request *request)
{
    uint64_t samples = 0, motions = 0;
    *request = (struct request){0};
    if (flag_given(call, "--out"))
        flag_required(call, "--out", &request->out);
    flag_integer(call, "--anims", 0, UINT32_MAX, &motions);
    flag_integer(call, "--samples", 1, MOST_FRAMES, &samples);
    request->check = (modref_check_request){.limits_motions = flag_given(call, "--anims"),
                                            .most_motions = (uint32_t)motions,
                                            .samples = (uint32_t)samples,
                                            .skeleton_only = flag_given(call, "--skeleton-only")};
    read_accept_flags(call, request);
    read_picture_flags(call, &request->pictures);
    if (samples)
        request->pictures.samples = (uint32_t)MIN(samples, MOST_STRIP_MOMENTS);
    return read_scene_flags(call, &request->check.scene);
}

/* `checked` is NULL for a mod with nothing to show. */
static void write_pictures(struct job *job, const struct checked *checked,
                           const struct request *request)
{
    const struct scene *scene = checked ? &checked->scene : NULL;
    const struct fault_locations *faults = checked ? checked->faults : NULL;
    const uint32_t *order = scene ? motions_by_priority(scene) : NULL;
    if (order) {
        write_shots(job, scene, faults, &request->pictures, request->out, checked->worst_variant,
                    order, scene->motions.count);
    }
    write_page(job, scene, faults, &request->pictures,
               path_join(&job->arena, request->out, "index.html"));
}

static double seconds_now(void)
{
    struct timespec now = {0};
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}

/* What every report has, even that of a mod without an actor. */
static void complete_report(struct job *job, double started)
{
    static const char *const lists[] = {"variants", "flags", "hard_failures", "animations",
                                        "shots"};
    char generated[NUMBER_SIZE] = "";
    time_t now = time(NULL);
    strftime(generated, sizeof generated, "%Y-%m-%d %H:%M:%S", localtime(&now));
    json_add_string(job->result, "tool", "modref check");
    json_add_string(job->result, "generated", generated);
    json_add_number(job->result, "elapsed_s",
                    (double)(int64_t)((seconds_now() - started) * 100) / 100);
    json_add_string(job->result, "how_to_read", HOW_TO_READ);
    for (size_t i = 0; i < COUNT_OF(lists); i++) {
        if (!json_get(job->result, lists[i]))
            json_add_array(job->result, lists[i]);
    }
}

/* Last of all, since writing can still fail. */
static void set_status(struct job *job)
{
    json_remove(job->result, "status");
    json_add_string(job->result, "status", verdict_name(job_verdict(job)));
}

static void write_text(struct job *job, const char *folder, const char *name, const char *text)
{
    output_file(job, path_join(&job->arena, folder, name), text, strlen(text));
}

static void write_report(struct job *job, const char *folder)
{
    const char *line = job_json(&job->arena, job);
    write_text(job, folder, "report.json", format_string(&job->arena, "%s\n", line ? line : ""));
    write_text(job, folder, "summary.txt", check_summary(job));
    outputs_commit(job);
}

/* The file is an input, and is edited by hand, so only this may replace it: every entry is kept.
 * One job reads it and another writes it, since no job replaces what it has read. */
static void accept_findings(struct job *job, const struct check *check, const char *path)
{
    struct job reader, writer;
    struct accepted accepted = {0};
    modref_options options = job->options;
    options.guard = NULL;
    job_start(&reader, &options, path);
    job_start(&writer, &options, path);
    if (file_facts(path).kind == FILE_ABSENT || accepted_load(&accepted, &reader.arena, path))
        check_accept_all(check, &accepted, &reader.arena);
    const char *text = reader.failed ? NULL : accepted_text(&writer.arena, &accepted);
    if (reader.failed)
        job_fail(job, "%s", reader.failure);
    job_end(&reader);
    if (text && output_file(&writer, path, text, strlen(text)) && outputs_commit(&writer))
        json_add_string(job->result, "accepted_into", path);
    else
        job_fail(job, "%s", writer.failure);
    job_end(&writer);
}

static void run(struct invocation *call)
{
    struct request request;
    if (list_variants_if_asked(call) || !read_request(call, &request))
        return;
    double started = seconds_now();
    modref_report *report =
        modref_check(input_at(scene_path(call)), &request.check, &call->options);
    if (report) {
        struct job *job = &report->job;
        if (!job->failed && request.out && !request.check.skeleton_only)
            write_pictures(job, report->checked, &request);
        if (report->checked && request.accept && !job->failed)
            accept_findings(job, report->checked->check, request.accept);
        complete_report(job, started);
        set_status(job);
        if (request.out && !job->failed)
            write_report(job, request.out);
        set_status(job);
    }
    show_report(call, report, print_check);
}

const struct command check_command = {
    .name = "check",
    .operands = "[MOD]",
    .summary = "Check a mod or a package against a baseline, in every frame of every motion.",
    .most_operands = 1,
    .flags = {SCENE_FLAG_GROUPS, FLAGS, IGNORE_FLAGS, SHOTS_FLAGS, JOBS_FLAGS},
    .run = run,
    .list_earlier = list_check_outputs,
};
