/* ZIP archives, as spec/bem.md 2.5 defines them. Nothing is extracted to disk. */
#ifndef MODREF_CORE_ARCHIVE_H
#define MODREF_CORE_ARCHIVE_H

#include "core/source.h"

enum { ZIP_STORED = 0, ZIP_DEFLATED = 8, ZIP_ENCRYPTED = 0x1, ZIP_LOCAL_HEADER_SIZE = 30 };

struct archive_entry {
    const char *path; /* with / for \; not checked in any way */
    const char *name; /* the same as people see it: decoded from GBK if it is not UTF-8 */
    uint64_t size;
    bool is_link;
    bool is_plain; /* stored or deflated, and not encrypted; no other entry can be read */
    /* Reading it forwards is cheap. Going back in a deflated entry, or to another entry and
     * returning, inflates it again, which counts against the limit on decoded bytes. */
    struct source source;

    /* As the central directory states them. */
    bool has_folder_attribute;
    uint16_t method;
    uint32_t crc;
    uint64_t header_offset, stored_size;
};

struct archive {
    /* The first `count` are the files. Folders and the __MACOSX litter of macOS follow them. */
    struct archive_entry *entries;
    uint32_t count, ignored_count;
    const char *damage; /* why the archive, or the last read of an entry, failed */
    /* Every entry was listed and can be read. That may be so even in a damaged archive. */
    bool is_listed;
};

bool has_zip_signature(const uint8_t first_bytes[4]);

/* `source` and `archive` must stay where they are until the arena is cleared. False means that the
 * job has failed or, if it has not, that the archive is damaged. */
bool archive_open(struct archive *archive, struct arena *arena, const struct source *source);

/* The last step of that: gives each entry its source. In archive_extract.c. */
bool archive_attach_sources(struct archive *archive, struct arena *arena,
                            const struct source *source);

/* Writes an archive as one of the job's outputs, the same bytes at any time and place. Each
 * entry's source is read once, from start to end. In archive_write.c. */
struct output *archive_write(struct job *job, const char *path, const struct archive_entry *entries,
                             uint32_t count, bool deflate);

#endif
