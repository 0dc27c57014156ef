/* spec/bem.md 13: a project, the unpacked form of a package. */
#include "bem/writer.h"

#include "bem/manifest/fields.h"
#include "bem/package.h"
#include "bem/task/task.h"
#include "core/files.h"

/* Room for the largest manifest, indented. */
#define LARGEST_PROJECT (64 * MIB)

static bool is_inside(const char *path, const char *folder)
{
    size_t length = strlen(folder);
    return starts_with(path, folder) &&
           (!path[length] || path[length] == '/' || ends_with(folder, "/"));
}

/* bem.md 13: each path stays inside the project's folder, also through symbolic links, and names a
 * file of 1 byte to 512 MiB. */
static void locate_payload(struct case_finder *finder, struct field item, const char *folder,
                           struct bem_payload *payload)
{
    struct arena *arena = finder->arena;
    const char *written = read_string(item);
    if (!written)
        return;
    const char *relative = forward_slashes(arena, written);
    const char *path =
        path_stays_inside(relative)
            ? resolve_path(arena, path_in_any_case(finder, path_join(arena, folder, relative)))
            : "";
    if (path && !is_inside(path, folder)) {
        report_field(item, BEM_PROJECT_PATH, "\"%.200s\" leads out of the project's folder",
                     written);
        return;
    }
    struct file_facts facts = file_facts(path ? path : "");
    if (facts.kind != FILE_REGULAR)
        report_field(item, BEM_PROJECT_FILE, "there is no file \"%.200s\"", written);
    else if (facts.size == 0 || facts.size > 512 * MIB)
        report_field(item, BEM_PROJECT_FILE, "\"%.200s\" has %s bytes", written,
                     grouped(facts.size));
    else if (job_charge_decoded(arena->job, facts.size))
        *payload = (struct bem_payload){.size = facts.size, .path = path};
}

/* bem.md 13: project.json meets the error rules of 3.1, and may start with a byte-order mark. */
const cJSON *bem_parse_project_file(struct arena *arena, const char *path, enum rule_id rule)
{
    size_t size;
    const char *text = load_file(arena, path, LARGEST_PROJECT, &size);
    struct json_fault fault = {0};
    const cJSON *json = text ? json_parse_wrapper(arena, text, size, &fault) : NULL;
    if (fault.kind != JSON_SOUND)
        report(arena->job, rule, json_fault_place(&fault, 0), "in %s, %s", path_name(path),
               fault.message);
    return json;
}

/* bem.md 13: a project is an object with a `manifest` and at most 16384 `payload_files`. */
static bool read_parsed(struct bem_project *project, struct arena *arena, const char *path,
                        const cJSON *json)
{
    struct job *job = arena->job;
    uint64_t errors = job->errors;
    struct case_finder finder = {.arena = arena};
    struct field root = field_root(job, json);
    const char *folder = resolve_path(arena, path_folder(arena, path));
    if (!root.json || !folder)
        return false;
    root.rule = BEM_PROJECT_FORM;
    struct field manifest = member(&root, "manifest"), files = member(&root, "payload_files");
    if (!is_object(manifest) ||
        !is_list(files, 0, bem_limits_of(BEM_NEWEST_MINOR).payloads, BEM_PROJECT_FORM))
        return false;
    *project = (struct bem_project){.manifest = manifest.json};
    project->payloads = NEW_ITEMS(arena, struct bem_payload, &files, &project->payload_count);
    JSON_FOR_EACH (item, &files)
        locate_payload(&finder, item, folder, &project->payloads[item.index]);
    return job->errors == errors && !job->failed;
}

bool bem_read_plain_project(struct bem_project *project, struct arena *arena, const char *path)
{
    return read_parsed(project, arena, path, bem_parse_project_file(arena, path, BEM_PROJECT_FORM));
}

/* A folder stands for its export task if it has one, since the project alone lacks its sliders. */
static const char *file_in_folder(struct arena *arena, const char *folder)
{
    struct path_list tasks = {0};
    bem_find_tasks(&tasks, arena, folder, NULL);
    if (tasks.paths.count > 1)
        job_fail(arena->job, "%s holds several export tasks; name one, such as %s", folder,
                 tasks.paths.items[0]);
    if (tasks.paths.count)
        return tasks.paths.items[0];
    return path_in_any_case(&(struct case_finder){.arena = arena},
                            path_join(arena, folder, "project.json"));
}

bool bem_read_project(struct bem_project *project, struct arena *arena, const char *path)
{
    if (file_facts(path).kind == FILE_FOLDER)
        path = file_in_folder(arena, path);
    bool is_named_task = ends_with_ignoring_case(path, BEM_TASK_ENDING);
    const cJSON *json =
        bem_parse_project_file(arena, path, is_named_task ? BEM_TASK_FORM : BEM_PROJECT_FORM);
    return !arena->job->failed && (bem_is_task(json) ? bem_read_task(project, arena, path, json)
                                                     : read_parsed(project, arena, path, json));
}
