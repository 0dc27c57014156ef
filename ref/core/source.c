#include "core/source.h"

#include "core/files.h"
#include "core/text.h"

#include <assert.h>

static bool read_memory(const struct source *source, uint64_t offset, void *buffer, size_t size)
{
    memcpy(buffer, (const uint8_t *)source->origin + source->start + offset, size);
    return true;
}

struct source source_from_memory(struct job *job, const void *bytes, uint64_t size)
{
    return (struct source){.job = job, .size = size, .read = read_memory, .origin = bytes};
}

static bool read_slice(const struct source *source, uint64_t offset, void *buffer, size_t size)
{
    return source_read(source->origin, source->start + offset, buffer, size);
}

struct source source_slice(const struct source *whole, uint64_t offset, uint64_t size)
{
    return (struct source){whole->job, size, read_slice, whole, offset};
}

static bool read_file(const struct source *source, uint64_t offset, void *buffer, size_t size)
{
    return file_read(source->job, source->origin, source->start + offset, buffer, size);
}

bool source_open_file(struct source *source, struct arena *arena, const char *path)
{
    *source = (struct source){.job = arena->job, .read = read_file};
    source->origin = file_open(arena, path, &source->size);
    return source->origin != NULL;
}

static bool read_caller(const struct source *source, uint64_t offset, void *buffer, size_t size)
{
    const modref_input *input = source->origin;
    offset += source->start;
    return input->read(input->user, offset, buffer, size) ||
           job_fail(source->job, "cannot read the input at byte %" PRIu64, offset);
}

bool source_open(struct source *source, struct arena *arena, const modref_input *input)
{
    if (input->read)
        *source = (struct source){arena->job, input->size, read_caller, input, 0};
    else if (input->data || !input->path)
        *source = source_from_memory(arena->job, input->data, input->data ? input->size : 0);
    else
        return source_open_file(source, arena, input->path);
    return true;
}

bool source_share(struct source *shared, const struct source *source, struct job *job)
{
    uint64_t start = 0, size = source->size;
    for (; source->read == read_slice; source = source->origin)
        start += source->start;
    *shared = (struct source){job, size, source->read, source->origin, source->start + start};
    return source->read == read_memory || source->read == read_file || source->read == read_caller;
}

bool source_read(const struct source *source, uint64_t offset, void *buffer, size_t size)
{
    if (source->job->failed || size == 0)
        return !source->job->failed;
    bool is_read = source->read(source, offset, buffer, size);
#ifdef HAS_ADDRESS_SANITIZER
    /* The sanitizer cannot see where a slice, an entry or a file ends. */
    assert(offset <= source->size && size <= source->size - offset);
#endif
    return is_read;
}

static uint8_t *load(const struct source *source, struct arena *arena, uint64_t offset,
                     uint64_t size, bool adds_nul)
{
    uint8_t *bytes = NEW(arena, uint8_t, MAX(size, size + adds_nul));
    return bytes && source_read(source, offset, bytes, (size_t)size) ? bytes : NULL;
}

uint8_t *source_load(const struct source *source, struct arena *arena, uint64_t offset,
                     uint64_t size)
{
    return load(source, arena, offset, size, true);
}

uint8_t *source_load_binary(const struct source *source, struct arena *arena, uint64_t offset,
                            uint64_t size)
{
    return load(source, arena, offset, size, false);
}

static uint8_t *load_path(struct arena *arena, const char *path, uint64_t limit, size_t *size,
                          bool adds_nul)
{
    struct arena scratch = {.job = arena->job};
    struct source source;
    uint8_t *bytes = NULL;
    if (source_open_file(&source, &scratch, path)) {
        if (source.size > limit)
            job_over_limit(arena->job, "%s is larger than the limit of %s", path, size_text(limit));
        else
            bytes = load(&source, arena, 0, source.size, adds_nul);
    }
    *size = bytes ? (size_t)source.size : 0;
    arena_clear(&scratch);
    return bytes;
}

char *load_file(struct arena *arena, const char *path, uint64_t limit, size_t *size)
{
    return (char *)load_path(arena, path, limit, size, true);
}

uint8_t *load_binary_file(struct arena *arena, const char *path, uint64_t limit, size_t *size)
{
    return load_path(arena, path, limit, size, false);
}
