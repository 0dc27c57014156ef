/* bem_unpack of bem/project.h. */
#include "bem/payload.h"
#include "bem/validate.h"
#include "bem/writer.h"
#include "core/files.h"
#include "core/json_write.h"
#include "core/output.h"
#include "core/text.h"

static void write_payload(struct bem_container *container, uint32_t id, const char *path)
{
    struct output *output = output_create(container->job, path);
    struct payload_reader reader;
    payload_open(&reader, container, id);
    size_t size;
    for (const uint8_t *bytes; (bytes = payload_next(&reader, 1, &size));)
        output_write(output, bytes, size);
    if (!payload_close(&reader))
        job_fail(container->job, "payload %u does not decode, so it cannot be unpacked", id);
    output_close(output);
}

static void unpack_package(struct bem_package *package, cJSON *result, void *user)
{
    struct job *job = package->job;
    struct arena *arena = package->arena;
    const char *folder = *(const char **)user;
    bem_describe_identity(package, result);
    bem_check_package(package, NULL);
    if (job_verdict(job) >= MODREF_FAIL)
        return;
    /* An id is safe as a name: it has no slash, and starts with no dot. */
    if (job->member)
        folder = path_join(arena, folder, package->package_id ? package->package_id : "unnamed");

    cJSON *project = json_new_object(arena);
    json_add_copy(project, "manifest", package->container.manifest);
    cJSON *files = json_add_array(project, "payload_files");
    for (uint32_t id = 0; id < package->container.payload_count; id++) {
        const char *name = format_string(arena, "payloads/%04u.bin", id);
        json_add_string(files, NULL, name);
        write_payload(&package->container, id, path_join(&job->arena, folder, name));
    }
    const char *text = json_print_indented(arena, project);
    const char *path = path_join(&job->arena, folder, "project.json");
    text = format_string(arena, "%s\n", text ? text : "");
    output_file(job, path, text, strlen(text));
    json_add_string(result, "project", path);
    json_add_count(result, "payload_count", package->container.payload_count);
}

static bool is_free(struct job *job, const char *folder)
{
    struct path_list names;
    if (file_facts(folder).kind == FILE_ABSENT ||
        (job->options.guard && job->options.guard->forces))
        return true;
    return folder_names(&job->arena, folder, &names) &&
           (names.paths.count == 0 || job_fail(job, "the folder %s is not empty", folder));
}

void bem_unpack(const struct source *source, const char *folder)
{
    struct job *job = source->job;
    if (!is_free(job, folder))
        return;
    bem_for_each_package(source, unpack_package, &folder);
    if (job_verdict(job) < MODREF_FAIL)
        outputs_commit_as(job, folder);
}
