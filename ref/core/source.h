/* Input: bytes read at an offset, whether from a file, memory, a caller or an archive entry. */
#ifndef MODREF_CORE_SOURCE_H
#define MODREF_CORE_SOURCE_H

#include "core/job.h"

struct source {
    struct job *job;
    uint64_t size;
    bool (*read)(const struct source *source, uint64_t offset, void *buffer, size_t size);
    const void *origin;
    uint64_t start;
};

struct source source_from_memory(struct job *job, const void *bytes, uint64_t size);
/* The range must lie inside `whole`, which must outlive the slice. */
struct source source_slice(const struct source *whole, uint64_t offset, uint64_t size);
/* The arena keeps the file open. These fail the job if they cannot open it. */
bool source_open_file(struct source *source, struct arena *arena, const char *path);
bool source_open(struct source *source, struct arena *arena, const modref_input *input);
/* The same bytes for a job on another thread. False for a source that keeps a state from read to
 * read, as an archive's entry does. */
bool source_share(struct source *shared, const struct source *source, struct job *job);

/* The range must lie inside the source. False means that the job has failed or, if it has not,
 * that the source is a damaged archive entry. */
bool source_read(const struct source *source, uint64_t offset, void *buffer, size_t size);

/* The same into new memory, with a NUL after the bytes; NULL on failure. */
uint8_t *source_load(const struct source *source, struct arena *arena, uint64_t offset,
                     uint64_t size);

/* A whole file, with a NUL after it. Past `limit` bytes the job is over a limit. */
char *load_file(struct arena *arena, const char *path, uint64_t limit, size_t *size);

/* These two add no NUL, which would hide from a sanitizer a read of one byte too many. */
uint8_t *source_load_binary(const struct source *source, struct arena *arena, uint64_t offset,
                            uint64_t size);
uint8_t *load_binary_file(struct arena *arena, const char *path, uint64_t limit, size_t *size);

#endif
