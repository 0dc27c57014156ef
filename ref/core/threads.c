/* job_run_parallel of core/job.h: the only place where the library starts a thread. */
#include "core/job.h"

#include <pthread.h>

struct pool {
    pthread_mutex_t lock;
    size_t count, started, finished;
    bool *done;
    const struct parallel_work *work;
};

static void *work_through(void *argument)
{
    struct pool *pool = argument;
    const struct parallel_work *work = pool->work;
    pthread_mutex_lock(&pool->lock);
    while (pool->started < pool->count) {
        size_t index = pool->started++;
        pthread_mutex_unlock(&pool->lock);
        work->run(work->user, index);
        pthread_mutex_lock(&pool->lock);
        if (!work->finish)
            continue;
        pool->done[index] = true;
        while (pool->finished < pool->count && pool->done[pool->finished])
            work->finish(work->user, pool->finished++);
    }
    pthread_mutex_unlock(&pool->lock);
    return NULL;
}

void job_run_parallel(struct job *job, size_t count, const struct parallel_work *work)
{
    struct pool pool = {.lock = PTHREAD_MUTEX_INITIALIZER, .count = count, .work = work};
    if (work->finish && !(pool.done = NEW(&job->arena, bool, count)))
        return;
    pthread_t threads[MOST_THREADS];
    size_t extra = 0;
    while (extra + 1 < MIN(job->options.threads, count) &&
           pthread_create(&threads[extra], NULL, work_through, &pool) == 0)
        extra++;
    work_through(&pool);
    while (extra)
        pthread_join(threads[--extra], NULL);
    pthread_mutex_destroy(&pool.lock);
    arena_release(&job->arena, pool.done);
}
