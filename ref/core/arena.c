#include "core/arena.h"

#include "core/job.h"

enum { POOL_SIZE = 4096, LARGEST_PIECE = 256 };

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

/* Threads share the count, so it is checked and raised in one step. */
static bool take_memory(struct job *job, uint64_t size)
{
    uint64_t limit = MIN(job->options.limits[MODREF_LIMIT_MEMORY], SIZE_MAX / 2);
    size_t used = atomic_load(job->operation_memory);
    do {
        if (size > limit || used > limit - size) {
            job->lacks_memory = true;
            return job_over_limit(
                job, "the job needs more than %" PRIu64 " bytes of memory (--max-memory)",
                job->options.limits[MODREF_LIMIT_MEMORY]);
        }
    } while (!atomic_compare_exchange_weak(job->operation_memory, &used, used + (size_t)size));
    job->memory_used += size;
    job->memory_peak = MAX(job->memory_peak, job->memory_used);
    return true;
}

static void return_memory(struct job *job, size_t size)
{
    atomic_fetch_sub(job->operation_memory, size);
    job->memory_used -= size;
}

void *arena_resize(struct arena *arena, void *memory, uint64_t count, size_t size)
{
    struct job *job = arena->job;
    struct arena_block *old = memory ? block_of(memory) : NULL;
    size_t old_size = old ? old->size : 0;
    uint64_t wanted = count > UINT64_MAX / 2 / size ? UINT64_MAX : sizeof *old + count * size;
    uint64_t growth = wanted - MIN(wanted, old_size);
    if (!take_memory(job, growth))
        return NULL;

    size_t new_size = (size_t)wanted;
    struct arena_block *block = job->options.resize(job->options.resize_user, old, new_size);
    if (!block) {
        return_memory(job, (size_t)growth);
        job_out_of_memory(job);
        return NULL;
    }
    if (growth)
        memset((unsigned char *)block + old_size, 0, (size_t)growth);
    else
        return_memory(job, old_size - new_size);
    block->size = new_size;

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
    size_t size = block->size;
    ASAN_UNPOISON_MEMORY_REGION(block, size); /* it may have been a pool */
    job->options.resize(job->options.resize_user, block, 0);
    return_memory(job, size);
}

void *arena_cut_anew(struct arena *arena, struct pool *pool, size_t size)
{
    if (size > LARGEST_PIECE)
        return arena_alloc(arena, size, 1);
    void *block = arena_alloc(arena, POOL_SIZE, 1);
    if (!block)
        return NULL;
    *pool = pool_of(block, POOL_SIZE);
    return pool_take(pool, size);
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
