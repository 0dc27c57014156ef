#include "api/api.h"
#include "bem/writer.h"
#include "core/output.h"

static bool accept_project(struct job *job, const char *path)
{
    return file_facts(path).kind == FILE_FOLDER ||
           accept_kind(job, path, identify_path(job, path), ONLY(KIND_PROJECT), "a project");
}

modref_report *modref_pack(const char *project, const char *output, modref_container container,
                           const modref_options *options)
{
    modref_report *report = report_new(options, project);
    struct bem_project parts;
    if (report && accept_project(&report->job, project) &&
        bem_read_project(&parts, &report->job.arena, project) &&
        bem_write_package(&report->job, parts.manifest, parts.payloads, parts.payload_count, output,
                          container))
        outputs_commit(&report->job);
    return report_finish(report);
}

modref_report *modref_unpack(const modref_input *input, const char *folder,
                             const modref_options *options)
{
    modref_report *report = report_new(options, input->path);
    struct source source;
    if (report && accept_package(&report->job, input) &&
        source_open(&source, &report->job.arena, input))
        bem_unpack(&source, folder);
    return report_finish(report);
}

modref_report *modref_bundle(const char *const *packages, size_t count, const char *output,
                             const modref_options *options)
{
    modref_report *report = report_new(options, output);
    for (size_t i = 0; report && i < count; i++)
        accept_package(&report->job, &(modref_input){.path = packages[i]});
    if (report && !report->job.failed)
        bem_write_bundle(&report->job, packages, count, output);
    return report_finish(report);
}
