/* Only `validate` reads a bundle whole. The other commands take one package, so the studio takes
 * the members out for them. */
#include "bem/container.h"
#include "core/files.h"
#include "studio/studio.h"

enum { PIECE_SIZE = 4 << 20 };

static void extract_member(struct job *job, const struct archive_entry *entry, uint8_t *piece)
{
    for (uint64_t at = 0; at < entry->size; at += PIECE_SIZE) {
        size_t size = (size_t)MIN(entry->size - at, PIECE_SIZE);
        if (!source_read(&entry->source, at, piece, size)) {
            job_fail(job, "%s cannot be read", entry->name);
            return;
        }
        studio_append(entry->name, piece, size);
    }
}

int studio_extract(const char *bundle)
{
    struct job job;
    struct source source;
    struct archive archive = {0};
    job_start(&job, NULL, bundle);
    uint8_t *piece = NEW(&job.arena, uint8_t, PIECE_SIZE);
    if (source_open_file(&source, &job.arena, bundle) &&
        !archive_open(&archive, &job.arena, &source))
        job_fail(&job, "the archive is damaged");
    for (uint32_t i = 0; i < archive.count && !job.failed; i++) {
        /* `validate` reports the members that are left in. */
        const struct archive_entry *entry = &archive.entries[i];
        if (entry->is_plain && bem_is_bundle_member(entry) && path_stays_inside(entry->name))
            extract_member(&job, entry, piece);
    }
    return studio_finish(&job);
}
