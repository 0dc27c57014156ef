#include "core/arena.h"

#include "core/job.h"

/* Each allocation is a block of its own, so that sanitizers see every overrun. */
struct arena_block {
    struct arena_block *older, *newer;
    size_t size;
    void (*release)(void *object);
    _Alignas(16) unsigned char memory[];
};

static struct arena_block *block_of(void *memory)
{
    return (struct arena_block *)((unsigned char *)memory - offsetof(struct arena_block, memory));
}

static void *fail_over_limit(struct job *job)
{
    job_over_limit(job, "the job needs more than %" PRIu64 " bytes of memory (--max-memory)",
                   job->options.limits[MODREF_LIMIT_MEMORY]);
    return NULL;
}

void *arena_resize(struct arena *arena, void *memory, uint64_t count, size_t size)
{
    struct job *job = arena->job;
    struct arena_block *old = memory ? block_of(memory) : NULL;
    size_t old_size = old ? old->size : 0;
    uint64_t limit = MIN(job->options.limits[MODREF_LIMIT_MEMORY], SIZE_MAX / 2);
    uint64_t room = limit - (job->memory_used - old_size);
    if (room < sizeof *old || count > (room - sizeof *old) / size)
        return fail_over_limit(job);

    size_t new_size = sizeof *old + (size_t)count * size;
    struct arena_block *block = job->options.resize(job->options.resize_user, old, new_size);
    if (!block) {
        job_out_of_memory(job);
        return NULL;
    }
    if (new_size > old_size)
        memset((unsigned char *)block + old_size, 0, new_size - old_size);
    block->size = new_size;
    job->memory_used += new_size - old_size;
    job->memory_peak = MAX(job->memory_peak, job->memory_used);

    if (!memory)
        block->older = arena->newest;
    if (block->older)
        block->older->newer = block;
    *(block->newer ? &block->newer->older : &arena->newest) = block;
    return block->memory;
}

void *arena_alloc(struct arena *arena, uint64_t count, size_t size)
{
    return arena_resize(arena, NULL, count, size);
}

void arena_release(struct arena *arena, void *memory)
{
    if (!memory)
        return;
    struct job *job = arena->job;
    struct arena_block *block = block_of(memory);
    if (block->older)
        block->older->newer = block->newer;
    *(block->newer ? &block->newer->older : &arena->newest) = block->older;
    if (block->release)
        block->release(*(void **)memory);
    job->memory_used -= block->size;
    job->options.resize(job->options.resize_user, block, 0);
}

bool arena_adopt(struct arena *arena, void *object, void (*release)(void *object))
{
    if (!object)
        return job_out_of_memory(arena->job);
    void **holder = NEW(arena, void *, 1);
    if (!holder) {
        release(object);
        return false;
    }
    *holder = object;
    block_of(holder)->release = release;
    return true;
}

void arena_clear(struct arena *arena)
{
    while (arena->newest)
        arena_release(arena, arena->newest->memory);
}

void *arena_append(struct arena *arena, void *items, size_t *count, size_t *capacity, size_t size)
{
    unsigned char *array;
    memcpy(&array, items, sizeof array);
    if (*count == *capacity) {
        size_t larger = *capacity * 2 + 4;
        array = arena_resize(arena, array, larger, size);
        if (!array)
            return NULL;
        memcpy(items, &array, sizeof array);
        *capacity = larger;
    }
    return memset(array + (*count)++ * size, 0, size);
}
