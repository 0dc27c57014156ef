/* An unpacked BEM package is judged as pack would judge it. */
#include "bem/writer.h"

#include "api/format.h"
#include "core/files.h"
#include "core/json_write.h"
#include "core/text.h"

static bool claims(const struct subject *subject)
{
    const char *head = (const char *)subject->head;
    head += bom_length(head, HEAD_SIZE);
    head += strspn(head, " \t\r\n");
    return subject->path && *head == '{' &&
           (equal_ignoring_case(path_name(subject->path), "project.json") ||
            strstr(head, "\"payload_files\""));
}

static void validate(const struct subject *subject)
{
    struct bem_project project;
    if (bem_read_project(&project, &subject->job->arena, subject->path))
        bem_judge_draft(subject->job, project.manifest, project.payloads, project.payload_count);
}

static void inspect(const struct subject *subject)
{
    struct bem_project project;
    if (bem_read_project(&project, &subject->job->arena, subject->path)) {
        json_add_count(subject->job->result, "payload_count", project.payload_count);
        json_add(subject->job->result, "package", json_copy(project.manifest));
    }
}

const struct format project_format = {claims, (const char *const[]){NULL}, validate, inspect};
