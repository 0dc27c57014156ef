#include "api/api.h"
#include "bem/task/task.h"
#include "core/json_write.h"
#include "core/output.h"

static bool accept_project(struct job *job, const char *path)
{
    return file_facts(path).kind == FILE_FOLDER ||
           accept_kind(job, path, identify_path(job, path), ONLY(KIND_PROJECT), "a project");
}

/* A task beside a project, or one folder up, may hold sliders that the project alone lacks. */
static const char *find_unused_task(struct arena *arena, const char *path)
{
    struct path_list tasks = {0};
    if (file_facts(path).kind == FILE_FOLDER)
        path = path_join(arena, path, "project.json");
    const char *folder = path_folder(arena, path);
    bem_find_tasks(&tasks, arena, folder, path);
    bem_find_tasks(&tasks, arena, path_join(arena, folder, ".."), path);
    return tasks.paths.count ? tasks.paths.items[0] : NULL;
}

static void pack(struct job *job, const char *path, const char *output, modref_container container)
{
    struct bem_project project;
    if (!accept_project(job, path) || !bem_read_project(&project, &job->arena, path))
        return;
    const char *task = project.task ? project.task : find_unused_task(&job->arena, path);
    if (task)
        json_add_string(job->result, project.task ? "task" : "unused_task", task);
    output = output ? output : project.output;
    if (!output) {
        job_fail(job, "%s; give --out FILE",
                 project.task ? "the task's output lies outside its folder"
                              : "no file is named for the package");
    } else if (bem_write_package(job, project.manifest, project.payloads, project.payload_count,
                                 output, container)) {
        outputs_commit(job);
    }
}

modref_report *modref_pack(const char *project, const char *output, modref_container container,
                           const modref_options *options)
{
    modref_report *report = report_new(options, project);
    if (report)
        pack(&report->job, project, output, container);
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
