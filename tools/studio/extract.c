/* Only `validate` reads a bundle whole. The other commands take one package, so the studio takes
 * the members out for them. */
#include "bem/container.h"
#include "core/files.h"
#include "core/json_write.h"
#include "core/output.h"
#include "core/text.h"
#include "studio/studio.h"

static void extract_member(struct job *job, const struct archive_entry *entry, const char *path)
{
    uint8_t piece[64 * KIB];
    struct output *output = output_create(job, path);
    for (uint64_t at = 0; at < entry->size; at += sizeof piece) {
        size_t size = (size_t)MIN(entry->size - at, sizeof piece);
        if (!source_read(&entry->source, at, piece, size)) {
            job_fail(job, "%s cannot be read", entry->name);
            return;
        }
        output_write(output, piece, size);
    }
    if (output_close(output) && outputs_commit(job)) {
        cJSON *line = json_new_object(&job->arena);
        json_add_string(line, "member", entry->name);
        json_add_string(line, "output", path);
        studio_print(line);
    }
}

int studio_extract(const char *bundle, const char *folder)
{
    struct job job;
    struct source source;
    struct archive archive = {0};
    job_start(&job, NULL, bundle);
    if (source_open_file(&source, &job.arena, bundle) &&
        !archive_open(&archive, &job.arena, &source))
        job_fail(&job, "the archive is damaged");
    for (uint32_t i = 0; i < archive.count && !job.failed; i++) {
        if (archive.entries[i].is_plain && bem_is_bundle_member(&archive.entries[i])) {
            extract_member(&job, &archive.entries[i],
                           format_string(&job.arena, "%s/%" PRIu32, folder, i));
        }
    }
    return studio_finish(&job);
}
