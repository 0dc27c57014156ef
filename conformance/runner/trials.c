#include "trials.h"

#include "command.h"
#include "judge.h"

#include <pthread.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

enum { LONGEST_DIAGNOSTICS = 400 };

typedef struct {
    const options *options;
    suite *suite;
    atomic_size_t next;
    atomic_bool stop;
    pthread_mutex_t judging; /* cJSON's parser writes a global */
} queue;

typedef struct {
    queue *queue;
    unsigned job;
    pthread_t thread;
} worker;

static void put_reproduction(const queue *q, trial *t)
{
    text *to = &t->reproduce;
    if (q->options->level == 2) {
        os_put_quoted(to, q->options->program, '\0');
        text_put(to, " --cases ");
        os_put_quoted(to, q->suite->folder, '\0');
        text_put(to, " --case ");
        os_put_quoted(to, t->id, '\0');
        text_printf(to, " --profile %s --print-request > request.json && ", t->profile);
    }
    put_command(to, q->options->implementation, t->request, "request.json");
}

/* The end says most, in a stack trace as in a log. */
static void keep_diagnostics(trial *t, text *all)
{
    while (all->size && strchr(" \r\n", all->data[all->size - 1]))
        all->data[--all->size] = '\0';
    size_t skipped = all->size > LONGEST_DIAGNOSTICS ? all->size - LONGEST_DIAGNOSTICS : 0;
    text_put_printable(&t->diagnostics, text_of(all) + skipped, LONGEST_DIAGNOSTICS);
}

static const char *write_request(unsigned job, const cJSON *request)
{
    const char *path = os_temporary_file(job);
    char *printed = allocated(cJSON_PrintUnformatted(request));
    if (!write_file(path, printed))
        give_up("cannot write %s", path);
    cJSON_free(printed);
    return path;
}

static void run_trial(queue *q, unsigned job, trial *t)
{
    const options *o = q->options;
    if (o->level == 1 && (same(string_member(t->outlook, "verdict"), "unjudged") ||
                          !command_can_ask(o->implementation, t->request))) {
        t->outcome = SKIPPED;
        return;
    }
    verify_files(q->suite, t);
    text command = {0};
    put_command(&command, o->implementation, t->request,
                o->level == 2 ? write_request(job, t->request) : NULL);
    double start = os_seconds();
    process ran = os_run(job, command.data, o->timeout);
    t->seconds = os_seconds() - start;

    pthread_mutex_lock(&q->judging);
    judge(o, t, &ran);
    pthread_mutex_unlock(&q->judging);
    if (t->outcome != PASSED && t->outcome != UNSCORED_AGREES) {
        keep_diagnostics(t, &ran.diagnostics);
        put_reproduction(q, t);
    }
    if (t->outcome == FAILED && o->fail_fast)
        q->stop = true;
    free(command.data);
    free(ran.output.data);
    free(ran.diagnostics.data);
}

static void *work(void *argument)
{
    const worker *self = argument;
    queue *q = self->queue;
    for (size_t i; !q->stop && (i = q->next++) < q->suite->count;)
        run_trial(q, self->job, &q->suite->trials[i]);
    return NULL;
}

void run_trials(const options *o, suite *s)
{
    queue q = {.options = o, .suite = s, .judging = PTHREAD_MUTEX_INITIALIZER};
    worker workers[MAX_JOBS];
    for (unsigned job = 0; job < o->jobs; job++) {
        workers[job] = (worker){.queue = &q, .job = job};
        if (pthread_create(&workers[job].thread, NULL, work, &workers[job]) != 0)
            give_up("cannot start %u jobs", o->jobs);
    }
    for (unsigned job = 0; job < o->jobs; job++)
        pthread_join(workers[job].thread, NULL);
}
