#include "core/arena.h"

#include "core/job.h"

enum { CUT_POOL_SIZE = 4096, LARGEST_PIECE = 512 };

struct arena_block {
    struct arena_block *older, *newer;
    size_t size;
    void (*release)(void *object);
#ifdef HAS_ADDRESS_SANITIZER
    unsigned char red_zone[RED_ZONE]; /* so that a read before the memory is seen */
#endif
    _Alignas(16) unsigned char memory[];
};

static struct arena_block *block_of(void *memory)
{
    return (struct arena_block *)((unsigned char *)memory - offsetof(struct arena_block, memory));
}

/* Where no other thread can run, a plain store does, at a fraction of the cost. */
static bool replace_count(struct job *job, size_t *expected, size_t count)
{
    if (job->parent || job->options.threads > 1)
        return atomic_compare_exchange_weak(job->operation_memory, expected, count);
    atomic_store_explicit(job->operation_memory, count, memory_order_relaxed);
    return true;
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
    } while (!replace_count(job, &used, used + (size_t)size));
    job->memory_used += size;
    job->memory_peak = MAX(job->memory_peak, job->memory_used);
    return true;
}

static void return_memory(struct job *job, size_t size)
{
    atomic_fetch_sub(job->operation_memory, size);
    job->memory_used -= size;
}

static bool is_pooled(const struct job *job, const struct arena_block *block)
{
    return job->pool_start && (uintptr_t)block - (uintptr_t)job->pool_start < JOB_POOL_SIZE;
}

static void free_block(struct job *job, struct arena_block *block)
{
    if (is_pooled(job, block)) {
        ASAN_POISON_MEMORY_REGION(block, block->size);
    } else {
        ASAN_UNPOISON_MEMORY_REGION(block, block->size); /* pieces may have been cut from it */
        job->options.resize(job->options.resize_user, block, 0);
    }
}

/* As realloc. Small blocks come from the job's pool while that lasts. */
static struct arena_block *resize_block(struct job *job, struct arena_block *old, size_t size)
{
    if (old)
        ASAN_UNPOISON_MEMORY_REGION(old, old->size);
    if (old && !is_pooled(job, old))
        return job->options.resize(job->options.resize_user, old, size);
    struct arena_block *block = size <= LARGEST_PIECE ? pool_take(&job->pool, size) : NULL;
    if (!block)
        block = job->options.resize(job->options.resize_user, NULL, size);
    if (block && old) {
        memcpy(block, old, MIN(old->size, size));
        free_block(job, old);
    }
    return block;
}

void *arena_resize(struct arena *arena, void *memory, uint64_t count, size_t size)
{
    struct job *job = arena->job;
    struct arena_block *old = memory ? block_of(memory) : NULL;
    size_t old_size = old ? old->size : 0;
    uint64_t wanted;
    if (__builtin_mul_overflow(count, size, &wanted) ||
        __builtin_add_overflow(wanted, sizeof *old, &wanted))
        wanted = UINT64_MAX;
    uint64_t growth = wanted - MIN(wanted, old_size);
    if (!take_memory(job, growth))
        return NULL;

    size_t new_size = (size_t)wanted;
    struct arena_block *block = resize_block(job, old, new_size);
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
    ASAN_POISON_MEMORY_REGION(block->memory - RED_ZONE, RED_ZONE);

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

/* Gives the bytes to return to the count. */
static size_t drop(struct arena *arena, struct arena_block *block)
{
    if (block->older)
        block->older->newer = block->newer;
    *(block->newer ? &block->newer->older : &arena->newest) = block->older;
    if (block->release)
        block->release(*(void **)block->memory);
    size_t size = block->size;
    free_block(arena->job, block);
    return size;
}

void arena_release(struct arena *arena, void *memory)
{
    if (memory)
        return_memory(arena->job, drop(arena, block_of(memory)));
}

void *arena_cut_anew(struct arena *arena, struct pool *pool, size_t size)
{
    if (size > LARGEST_PIECE)
        return arena_alloc(arena, size, 1);
    void *block = arena_alloc(arena, CUT_POOL_SIZE, 1);
    if (!block)
        return NULL;
    *pool = pool_of(block, CUT_POOL_SIZE);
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
    size_t size = 0;
    while (arena->newest)
        size += drop(arena, arena->newest);
    if (size)
        return_memory(arena->job, size);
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
        fence_after(array, *count * size, larger * size);
    }
    unsigned char *item = array + (*count)++ * size;
    ASAN_UNPOISON_MEMORY_REGION(item, size);
    return memset(item, 0, size);
}
