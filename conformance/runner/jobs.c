#include "jobs.h"

#include "os.h"

#include <pthread.h>
#include <stdarg.h>
#include <stdio.h>

enum { PROGRESS_SECONDS = 5 };

typedef struct {
    void (*work)(void *shared, unsigned job);
    void *shared;
    unsigned job;
    pthread_t thread;
} worker;

static pthread_mutex_t sharing = PTHREAD_MUTEX_INITIALIZER;
static double started, last_told;

static void *start_work(void *argument)
{
    const worker *self = argument;
    self->work(self->shared, self->job);
    return NULL;
}

void run_jobs(unsigned count, void (*work)(void *shared, unsigned job), void *shared)
{
    started = last_told = os_seconds();
    worker workers[MAX_JOBS];
    for (unsigned job = 0; job < count; job++) {
        workers[job] = (worker){.work = work, .shared = shared, .job = job};
        if (pthread_create(&workers[job].thread, NULL, start_work, &workers[job]) != 0)
            give_up("cannot start %u jobs", count);
    }
    for (unsigned job = 0; job < count; job++)
        pthread_join(workers[job].thread, NULL);
}

void lock_jobs(void)
{
    pthread_mutex_lock(&sharing);
}

void unlock_jobs(void)
{
    pthread_mutex_unlock(&sharing);
}

void tell_progress(const char *format, ...)
{
    double now = os_seconds();
    if (now - last_told < PROGRESS_SECONDS)
        return;
    last_told = now;
    fprintf(stderr, "after %.0f s: ", now - started);
    va_list arguments;
    va_start(arguments, format);
    vfprintf(stderr, format, arguments);
    va_end(arguments);
    fputc('\n', stderr);
    fflush(stderr);
}
