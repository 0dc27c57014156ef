#include "explore/explore.h"

#include "explore/explorer.h"
#include "jobs.h"
#include "reference.h"

#include <limits.h>
#include <stdlib.h>

/* Each error but the first makes a package a poorer question: any one of them rejects it. */
enum { COST_OF_ANOTHER_ERROR = 8 };

typedef struct {
    specimen sample;
    reply wanted;
    unsigned cost;
} candidate;

static void free_candidate(candidate *made)
{
    free_specimen(&made->sample);
    free_reply(&made->wanted);
    *made = (candidate){.cost = UINT_MAX};
}

static void make_candidate(explorer *job, candidate *made)
{
    exploration *run = job->run;
    generate_specimen(job, &made->sample);
    made->wanted = ask_reference(job, &made->sample);
    if (made->sample.is_widened && made->sample.role == AS_VALIDATOR &&
        made->wanted.kind == ACCEPTS)
        keep_in_pool(job, &made->sample);
    int errors = cJSON_GetArraySize(member(made->wanted.answer, "rules"));
    lock_jobs();
    run->generated++;
    made->cost = made->wanted.kind == CANNOT_JUDGE ? UINT_MAX
                 : !has_decided(&made->wanted)
                     ? 0
                     : familiarity(run, &made->sample, rule_of(&made->wanted), false) +
                           COST_OF_ANOTHER_ERROR * (unsigned)MAX(errors - 1, 0);
    unlock_jobs();
}

/* Returns how long the implementation took. */
static double compare(explorer *job, candidate *chosen)
{
    exploration *run = job->run;
    lock_jobs();
    familiarity(run, &chosen->sample, rule_of(&chosen->wanted), true);
    run->compared++;
    run->sound += chosen->wanted.kind == ACCEPTS;
    tell_progress("%zu packages compared, %zu kinds of disagreement", run->compared,
                  run->finding_count);
    unlock_jobs();
    disagreement found;
    double start = os_seconds();
    bool differs = disagrees(job, &chosen->sample, &chosen->wanted, &found);
    double seconds = os_seconds() - start;
    if (differs)
        record_finding(job, &chosen->sample, &found);
    return seconds;
}

static bool goes_on(exploration *run)
{
    lock_jobs();
    bool has_time = !run->stop && os_seconds() < run->deadline;
    unlock_jobs();
    return has_time;
}

static explorer *new_explorer(exploration *run, unsigned number)
{
    const options *o = run->options;
    explorer *job = allocated(calloc(1, sizeof *job));
    job->run = run;
    job->reference = (implementation){.protocol = &run->reference, .job = number};
    job->other = (implementation){.protocol = &o->protocol, .job = number};
    job->mutator.target = "";
    job->mutator.dice.state =
        ((uint64_t)o->seed << 32 | (uint64_t)o->shard << 8 | number) * 0x9E3779B97F4A7C15U;
    return job;
}

static void free_explorer(explorer *job)
{
    stop_implementation(&job->reference);
    stop_implementation(&job->other);
    for (size_t i = 0; i < POOL_SIZE; i++)
        bytes_free(&job->pool[i]);
    free(job);
}

/* Choosing gets half as long as the implementation takes, so a fast one is asked everything. */
static void work(void *shared, unsigned number)
{
    explorer *job = new_explorer(shared, number);
    candidate best = {.cost = UINT_MAX}, made;
    double choose_until = 0, usual_seconds = 0;
    while (goes_on(job->run)) {
        make_candidate(job, &made);
        if (made.cost < best.cost) {
            free_candidate(&best);
            best = made;
        } else {
            free_candidate(&made);
        }
        if (best.cost == UINT_MAX || os_seconds() < choose_until)
            continue;
        /* A start-up or a time-out says nothing of the next answer. */
        double seconds = compare(job, &best);
        usual_seconds = MIN(seconds, 2 * usual_seconds + 0.005);
        choose_until = os_seconds() + usual_seconds / 2;
        free_candidate(&best);
    }
    free_candidate(&best);
    free_explorer(job);
}

/* Whether it agrees about a plain sound package. If not, `found` says how. */
static bool can_do(explorer *job, role asked, container inside, disagreement *found)
{
    specimen sample = {.draft = job->run->plain, .role = asked, .container = inside};
    /* Here even a warning counts, as a ZIP with textures has one. */
    reply wanted = ask_reference(job, &sample);
    if (!has_decided(&wanted))
        give_up("the reference gave %s", text_of(&wanted.got));
    wanted.kind = decision_of(string_member(wanted.answer, "verdict"));
    bool agrees = !disagrees(job, &sample, &wanted, found);
    free_reply(&wanted);
    return agrees;
}

/* What the user states is explored. Of the rest, so is what the implementation proves to have. */
static bool is_explored(explorer *job, const char *stated, const char *name, role asked,
                        container inside)
{
    if (stated)
        return in_comma_list(name, stated);
    disagreement found;
    if (can_do(job, asked, inside, &found))
        return true;
    fprintf(stderr, "Leaving out '%s': on a plain package the reference gives %s, and yours %s\n",
            name, text_of(&found.expected), text_of(&found.got));
    free_disagreement(&found);
    return false;
}

static void choose_scope(exploration *run)
{
    const options *o = run->options;
    explorer *job = new_explorer(run, 0);
    for (role asked = 0; asked < ROLE_COUNT; asked++)
        run->roles[asked] = is_explored(job, o->profiles, role_names[asked], asked, IN_BINARY);
    role asked = run->roles[AS_VALIDATOR] ? AS_VALIDATOR : AS_LOADER;
    bool any = false;
    for (container inside = 0; run->roles[asked] && inside < CONTAINER_COUNT; inside++)
        any |= run->containers[inside] =
            is_explored(job, o->containers, container_names[inside], asked, inside);
    free_explorer(job);
    if (!any)
        give_up("nothing is left to explore: it takes a validator or a loader of binary packages, "
                "ZIPs or bundles");
}

int explore(const options *o)
{
    exploration *run = allocated(calloc(1, sizeof *run));
    text command = {0};
    run->options = o;
    run->reference = reference_protocol(o, &command, 2, true, NULL);
    collect_seeds(run);
    choose_scope(run);
    clear_old_findings(o);
    run->deadline = os_seconds() + o->explore_seconds;
    run_jobs(o->jobs, work, run);
    report_exploration(run);
    int status = run->finding_count ? EXIT_FAILS
                 : run->compared    ? EXIT_CONFORMS
                                    : EXIT_CANNOT_JUDGE;

    free_findings(run);
    free_seeds(run);
    free(run);
    free(command.data);
    return status;
}
