/* job_run_parallel of core/job.h: the only place where the library starts a thread. */
#include "core/job.h"

#include <pthread.h>

struct crew {
    pthread_mutex_t lock;
    size_t count, started, finished;
    bool *done;
    const struct parallel_work *work;
};

static void *work_through(void *argument)
{
    struct crew *crew = argument;
    const struct parallel_work *work = crew->work;
    pthread_mutex_lock(&crew->lock);
    while (crew->started < crew->count) {
        size_t index = crew->started++;
        pthread_mutex_unlock(&crew->lock);
        work->run(work->user, index);
        pthread_mutex_lock(&crew->lock);
        if (!work->finish)
            continue;
        crew->done[index] = true;
        while (crew->finished < crew->count && crew->done[crew->finished])
            work->finish(work->user, crew->finished++);
    }
    pthread_mutex_unlock(&crew->lock);
    return NULL;
}

void job_run_parallel(struct job *job, size_t count, const struct parallel_work *work)
{
    struct crew crew = {.lock = PTHREAD_MUTEX_INITIALIZER, .count = count, .work = work};
    if (work->finish && !(crew.done = NEW(&job->arena, bool, count)))
        return;
    pthread_t threads[MOST_THREADS];
    size_t extra = 0;
    while (extra + 1 < MIN(job->options.threads, count) &&
           pthread_create(&threads[extra], NULL, work_through, &crew) == 0)
        extra++;
    work_through(&crew);
    while (extra)
        pthread_join(threads[--extra], NULL);
    pthread_mutex_destroy(&crew.lock);
    arena_release(&job->arena, crew.done);
}
