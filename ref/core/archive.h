/* ZIP archives, through libzip. Nothing is extracted to disk. */
#ifndef MODREF_CORE_ARCHIVE_H
#define MODREF_CORE_ARCHIVE_H

#include "core/source.h"

struct archive_entry {
    const char *path; /* with / for \; not checked in any way */
    uint64_t size;
    bool is_link;
    bool is_plain; /* stored or deflated, and not encrypted; no other entry can be read */
    /* Reading it forwards is cheap. Going back in a deflated entry, or to another entry and
     * returning, inflates it again, which counts against the limit on decoded bytes. */
    struct source source;
};

struct archive {
    struct archive_entry *entries; /* without folders and the __MACOSX litter of macOS */
    uint32_t count;
    const char *damage; /* why the archive, or the last read of an entry, failed */
};

bool has_zip_signature(const uint8_t first_bytes[4]);

/* `source` and `archive` must stay where they are until the arena is cleared. False means that the
 * job has failed or, if it has not, that the archive is damaged. */
bool archive_open(struct archive *archive, struct arena *arena, const struct source *source);

/* Writes an archive as one of the job's outputs, the same bytes at any time and place. Each
 * entry's source is read once, from start to end. */
struct output *archive_write(struct job *job, const char *path, const struct archive_entry *entries,
                             uint32_t count, bool deflate);

#endif
