/* What a benchmark is given. Each file of cases/ defines one bench_NAME, which makes its inputs
 * and then measures:
 *
 *   void bench_skinning(struct bench *bench)
 *   {
 *       if (bench->package)
 *           return;
 *       struct rig *rig = make_rig(&bench->arena, bench->quick ? 100 : 120000);
 *       bench_race(bench, &(struct race){.name = "120,000 vertices",
 *                                        .ours = {skin, rig},
 *                                        .baseline = {skin_plainly, rig},
 *                                        .baseline_name = "a scalar loop",
 *                                        .target = 2});
 *   }
 *
 * A case checks that its contenders agree, and calls job_fail on bench->job if they do not. Once
 * the job has failed, the functions below do nothing. */
#ifndef MODREF_BENCH_H
#define MODREF_BENCH_H

#include "core/job.h"
#include "core/text.h"

struct bench {
    struct job *job;
    struct arena arena;  /* cleared after each case */
    bool quick;          /* use tiny inputs: the run only shows that the case works */
    const char *package; /* or NULL; if set, measure this package instead, or nothing */
    const char *folder;  /* keeps generated inputs from run to run */

    const char *program, *case_name;
    cJSON *results;
};

#define ENTRY(name) void bench_##name(struct bench *bench);
#include "bench_cases.inc"
#undef ENTRY

/* One call is one timed sample, so it should take 10 microseconds or more. */
struct contender {
    void (*run)(void *state);
    void *state;
};

struct race {
    const char *name;
    struct contender ours, baseline; /* without a baseline, only times are reported */
    const char *baseline_name;
    /* SPEED_UP is baseline / ours, at least `target`; COST is ours / baseline, at most. */
    enum { SPEED_UP, COST } ratio;
    double target; /* 0 for none */
    /* Each sample follows an untimed call of its own side, as in a loop of frames. Otherwise it
     * finds the caches as the other side left them. */
    bool warm;
    bool on_wall_clock; /* for a contender with threads; it needs idle cores */
};

/* Runs the two in turn, on this thread's CPU clock, for about half a second. */
void bench_race(struct bench *bench, const struct race *race);

/* Races a kernel against moving as many bytes as it reads and writes, which is the machine's limit.
 * `written` is at most `read`. */
void bench_against_copying(struct bench *bench, const char *name, struct contender kernel,
                           size_t read, size_t written);

/* A measurement that is no time. `at_most` is its target, or 0 for none. */
void bench_figure(struct bench *bench, const char *name, double value, const char *unit,
                  double at_most);

/* The same for one that should be high. */
void bench_least_figure(struct bench *bench, const char *name, double value, const char *unit,
                        double at_least);

/* A COST race that the case has timed itself, once. */
void bench_cost(struct bench *bench, const char *name, double seconds, const char *baseline_name,
                double baseline_seconds, double at_most);

/* The peak resident bytes of `modref ARGUMENTS...`, a NULL-ended list. Exit status 2 or more fails
 * the job. */
uint64_t bench_peak_memory(struct bench *bench, const char *const *arguments);

/* The same with its seconds, those of all its threads in `cpu`. */
struct spent {
    double wall, cpu;
    uint64_t peak_bytes;
};
struct spent bench_command(struct bench *bench, const char *const *arguments);

/* A path for a package that a command writes, and that the case removes. */
const char *bench_output_path(struct bench *bench);

#endif
