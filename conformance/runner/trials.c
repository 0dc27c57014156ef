#include "trials.h"

#include "command.h"
#include "jobs.h"
#include "judge.h"

#include <stdlib.h>

/* After SUSPECT replies that decide nothing, sound files from all over the suite go next. If those
 * bring no decision either, the command itself is broken. */
enum { SUSPECT = 3, PROBES = 5 };

typedef struct {
    const options *options;
    suite *suite;
    trial **order;
    size_t count, next, done, failed;
    bool any_decided, stop;
} queue;

static void put_reproduction(const queue *q, trial *t)
{
    const options *o = q->options;
    text *to = &t->reproduce;
    if (o->protocol.level == 2) {
        os_put_quoted(to, o->program, '\0');
        text_put(to, " --cases ");
        os_put_quoted(to, q->suite->folder, '\0');
        text_put(to, " --case ");
        os_put_quoted(to, t->id, '\0');
        text_printf(to, " --profile %s --print-request ", t->profile);
    }
    if (o->protocol.stream) {
        text_printf(to, "| (%s)", o->protocol.command);
        return;
    }
    text_put(to, o->protocol.level == 2 ? "> request.json && " : "");
    put_command(to, o->protocol.command, t->request, "request.json");
}

static void bring_probes_forward(queue *q)
{
    size_t first = q->next, stride = (q->count - first) / PROBES;
    for (size_t probe = 0; stride > 0 && probe < PROBES; probe++) {
        size_t at = first + probe * stride, last = at + stride - 1;
        while (at < last && !same(q->order[at]->class_name, "accept"))
            at++;
        trial *displaced = q->order[first + probe];
        q->order[first + probe] = q->order[at];
        q->order[at] = displaced;
    }
}

static void count_trial(queue *q, const trial *t, const reply *given)
{
    const options *o = q->options;
    q->done++;
    q->failed += t->outcome == FAILED;
    /* A list of known failures is wanted whole, and covers whatever it lists. */
    q->any_decided |= has_decided(given) || t->known_to_fail || o->write_known_failures;
    if (!q->any_decided && q->done == SUSPECT)
        bring_probes_forward(q);
    bool broken = given->kind == UNFLUSHED || q->done >= SUSPECT + PROBES + o->jobs - 1;
    q->suite->abandoned |= !q->any_decided && broken && q->failed && q->next < q->count;
    q->stop |= q->suite->abandoned || (t->outcome == FAILED && o->fail_fast);
    tell_progress("%zu of %zu, %zu failed", q->done, q->count, q->failed);
}

static trial *take_trial(queue *q)
{
    lock_jobs();
    trial *t = !q->stop && q->next < q->count ? q->order[q->next++] : NULL;
    unlock_jobs();
    return t;
}

static void work(void *shared, unsigned job)
{
    queue *q = shared;
    implementation asked = {.protocol = &q->options->protocol, .job = job};
    for (trial *t; (t = take_trial(q));) {
        verify_files(q->suite, t);
        reply given = ask(&asked, t->request);
        judge(q->options, t, &given);
        if (t->symptom.size)
            put_reproduction(q, t);
        lock_jobs();
        count_trial(q, t, &given);
        unlock_jobs();
        free_reply(&given);
    }
    stop_implementation(&asked);
}

static const char *needed_to_ask(const protocol *how, const trial *t)
{
    if (how->level == 2)
        return NULL;
    return same(string_member(t->outlook, "verdict"), "unjudged")
               ? "level 2"
               : command_needs(how->command, t->request);
}

void run_trials(const options *o, suite *s)
{
    queue q = {.options = o, .suite = s, .order = allocated(calloc(s->count, sizeof(trial *)))};
    for (trial *t = s->trials; t < s->trials + s->count; t++) {
        t->needs = needed_to_ask(&o->protocol, t);
        if (t->needs)
            t->outcome = SKIPPED;
        else
            q.order[q.count++] = t;
    }
    run_jobs(o->jobs, work, &q);
    free(q.order);
}
