/* From a path to its packages. */
#include "repair/retarget/retarget.h"

#include "core/output.h"
#include "core/text.h"

struct batch {
    modref_report *report;
    const char *path;
    const struct retarget_request *request;
    struct profile_set profiles;
    bool is_folder;
    struct path_list packages;
};

/* An output folder inside the input holds the results of the last run, which are no input. */
static void list_packages(struct batch *batch)
{
    struct job *job = &batch->report->job;
    struct arena *arena = &job->arena;
    const char *output = batch->request->output;
    if (output && file_facts(output).kind == FILE_REGULAR) {
        job_fail(job, "%s is a file, but a folder of packages needs a folder to go to", output);
        return;
    }
    struct path_list found = {0};
    size_t profile_files = job->inputs.count;
    list_folder_inputs(arena, batch->path, ONLY(KIND_PACKAGE), &found);
    /* Telling a file's kind has marked it as an input. */
    job->inputs.count = profile_files;
    bool holds_output = output && !path_lies_inside(arena, output, batch->path);
    for (size_t i = 0; i < found.paths.count; i++) {
        const char *path = found.paths.items[i];
        if (holds_output && path_lies_inside(arena, output, path))
            continue;
        path_list_add(arena, &batch->packages, path);
        /* No package's result may replace another package either. */
        protect_path(job, path);
    }
    if (!batch->packages.paths.count)
        job_fail(job, "%s holds no package", batch->path);
}

static const char *output_for(const struct batch *batch, struct arena *arena, const char *path)
{
    const char *output = batch->request->output;
    if (!output || !batch->is_folder)
        return output;
    const char *below = path + strlen(batch->path);
    return path_join(arena, output, below + strspn(below, "/"));
}

/* False if the profiles do not describe it. */
static bool retarget_one(struct batch *batch, const char *path)
{
    modref_report *part = report_add_part(batch->report, path);
    if (!part)
        return true;
    struct job *job = &part->job;
    struct retarget_request request = *batch->request;
    request.output = output_for(batch, &job->arena, path);
    protect_inputs_of(job, &batch->report->job);
    bool is_described =
        retarget_package(job, &(modref_input){.path = path}, &batch->profiles, &request);
    if (!is_described) {
        const char *message =
            format_string(&job->arena, "%s does not describe %s, the target of this package",
                          request.profile, cJSON_GetStringValue(json_get(job->result, "target")));
        if (batch->is_folder)
            report(job, RUNTIME_UNDECIDED, AT_ROOT, "it is left out: %s", message)->advice =
                "give --profile a folder that also has the catalog of this character";
        else
            job_fail(job, "%s", message);
    }
    report_finish_part(batch->report, part);
    return is_described;
}

modref_report *repair_retarget(const char *path, const struct retarget_request *request,
                               const modref_options *options)
{
    modref_report *report = report_new(options, NULL);
    if (!report)
        return NULL;
    struct job *job = &report->job;
    struct batch batch = {.report = report,
                          .path = path,
                          .request = request,
                          .is_folder = file_facts(path).kind == FILE_FOLDER};
    if (!load_profiles(&batch.profiles, job, request->profile))
        return report;
    if (batch.is_folder)
        list_packages(&batch);
    else
        path_list_add(&job->arena, &batch.packages, path);
    bool describes_any = false;
    for (size_t i = 0; i < batch.packages.paths.count && !job->failed; i++)
        describes_any |= retarget_one(&batch, batch.packages.paths.items[i]);
    if (batch.is_folder && !describes_any)
        job_fail(job, "%s describes the target of no package in %s", request->profile, path);
    return report;
}
