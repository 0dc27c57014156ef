#include "cli/parallel.h"

#include "core/files.h"

#include <pthread.h>

enum { MOST_THREADS = 256 };

const struct flag JOBS_FLAGS[] = {
    {"--jobs", "N", "threads to use (all cores)", "-j"},
    {0},
};

struct pool {
    pthread_mutex_t lock;
    size_t count, started, finished;
    bool *done;
    void (*work)(void *user, size_t index);
    void (*finish)(void *user, size_t index);
    void *user;
};

static void *work_through(void *argument)
{
    struct pool *pool = argument;
    pthread_mutex_lock(&pool->lock);
    while (pool->started < pool->count) {
        size_t index = pool->started++;
        pthread_mutex_unlock(&pool->lock);
        pool->work(pool->user, index);
        pthread_mutex_lock(&pool->lock);
        pool->done[index] = true;
        while (pool->finished < pool->count && pool->done[pool->finished])
            pool->finish(pool->user, pool->finished++);
    }
    pthread_mutex_unlock(&pool->lock);
    return NULL;
}

void run_in_parallel(struct invocation *call, size_t count, void (*work)(void *user, size_t index),
                     void (*finish)(void *user, size_t index), void *user)
{
    uint64_t wanted = MIN(processor_count(), MOST_THREADS);
    struct pool pool = {.lock = PTHREAD_MUTEX_INITIALIZER,
                        .count = count,
                        .work = work,
                        .finish = finish,
                        .user = user};
    pool.done = NEW(&call->job.arena, bool, count);
    if (!pool.done || !flag_integer(call, "--jobs", 1, MOST_THREADS, &wanted))
        return;
    pthread_t threads[MOST_THREADS];
    size_t extra = 0;
    while (extra + 1 < MIN(wanted, count) &&
           pthread_create(&threads[extra], NULL, work_through, &pool) == 0)
        extra++;
    work_through(&pool);
    while (extra)
        pthread_join(threads[--extra], NULL);
}
