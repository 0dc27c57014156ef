#include "bench.h"
#include "system.h"

#include "core/files.h"
#include "core/json_write.h"

#include <stdlib.h>

enum { QUICK_REPEATS = 3, FEWEST_REPEATS = 5, MOST_REPEATS = 2000, MOST_ARGUMENTS = 16 };
static const double RACE_SECONDS = 0.5;

static double time_once(struct contender contender, bool warm, double (*now)(void))
{
    if (!contender.run)
        return 0;
    if (warm)
        contender.run(contender.state);
    double start = now();
    contender.run(contender.state);
    return MAX(now() - start, 1e-9);
}

static int compare_times(const void *a, const void *b)
{
    double left = *(const double *)a, right = *(const double *)b;
    return (left > right) - (left < right);
}

/* Both are nearest-rank percentiles. Returns the median. */
static double add_times(cJSON *json, double *seconds, size_t count)
{
    qsort(seconds, count, sizeof *seconds, compare_times);
    double median = seconds[(count - 1) / 2];
    json_add_f32(json, "median_seconds", (float)median);
    json_add_f32(json, "p99_seconds", (float)seconds[(count * 99 + 99) / 100 - 1]);
    return median;
}

static cJSON *add_result(struct bench *bench, const char *name)
{
    cJSON *result = json_add_object(bench->results, NULL);
    json_add_string(result, "case", bench->case_name);
    json_add_string(result, "name", name);
    return result;
}

/* Targets are stated for the full inputs, so a quick run has none. */
static void add_value(const struct bench *bench, cJSON *result, double value, const char *unit,
                      bool higher_is_better, double target)
{
    json_add_f32(result, "value", (float)value);
    json_add_string(result, "unit", unit);
    json_add_string(result, "better", higher_is_better ? "higher" : "lower");
    if (target > 0 && !bench->quick) {
        json_add_number(result, "target", target);
        json_add_bool(result, "met", higher_is_better ? value >= target : value <= target);
    }
}

void bench_race(struct bench *bench, const struct race *race)
{
    double ours[MOST_REPEATS], baseline[MOST_REPEATS];
    if (bench->job->failed)
        return;
    double (*now)(void) = race->on_wall_clock ? wall_seconds : thread_seconds;
    double warm_up = time_once(race->baseline, false, now) + time_once(race->ours, false, now);
    warm_up *= race->warm ? 2 : 1;
    size_t repeats = (size_t)MAX(FEWEST_REPEATS, MIN(MOST_REPEATS, RACE_SECONDS / warm_up));
    repeats = bench->quick ? QUICK_REPEATS : repeats;
    for (size_t i = 0; i < repeats; i++) {
        baseline[i] = time_once(race->baseline, race->warm, now);
        ours[i] = time_once(race->ours, race->warm, now);
    }

    cJSON *result = add_result(bench, race->name);
    json_add_count(result, "repeats", repeats);
    double our_median = add_times(json_add_object(result, "ours"), ours, repeats);
    if (!race->baseline.run)
        return;
    cJSON *rival = json_add_object(result, "baseline");
    json_add_string(rival, "name", race->baseline_name);
    double cost = our_median / add_times(rival, baseline, repeats);
    bool speed_up = race->ratio == SPEED_UP;
    add_value(bench, result, speed_up ? 1 / cost : cost, "x", speed_up, race->target);
}

struct copying {
    uint8_t *input, *output;
    size_t read, written;
};

/* What is read but not written goes to a buffer that stays in the nearest cache. */
static void copy_bytes(void *state)
{
    enum { STEP = 16384 };
    const struct copying *work = state;
    memcpy(work->output, work->input, work->written);
    for (size_t at = work->written; at < work->read; at += STEP)
        memcpy(work->output, work->input + at, MIN(MIN(STEP, work->written), work->read - at));
}

void bench_against_copying(struct bench *bench, const char *name, struct contender kernel,
                           size_t read, size_t written)
{
    struct copying work = {NEW(&bench->arena, uint8_t, read), NEW(&bench->arena, uint8_t, written),
                           read, written};
    bench_race(bench,
               &(struct race){.name = format_string(&bench->arena, "%s, beside a copy", name),
                              .ours = kernel,
                              .baseline = {copy_bytes, &work},
                              .baseline_name = "copying input and output",
                              .ratio = COST,
                              .warm = true});
}

void bench_figure(struct bench *bench, const char *name, double value, const char *unit,
                  double at_most)
{
    if (!bench->job->failed)
        add_value(bench, add_result(bench, name), value, unit, false, at_most);
}

void bench_least_figure(struct bench *bench, const char *name, double value, const char *unit,
                        double at_least)
{
    if (!bench->job->failed)
        add_value(bench, add_result(bench, name), value, unit, true, at_least);
}

void bench_cost(struct bench *bench, const char *name, double seconds, const char *baseline_name,
                double baseline_seconds, double at_most)
{
    if (bench->job->failed)
        return;
    cJSON *result = add_result(bench, name);
    json_add_count(result, "repeats", 1);
    add_times(json_add_object(result, "ours"), &seconds, 1);
    cJSON *rival = json_add_object(result, "baseline");
    json_add_string(rival, "name", baseline_name);
    add_times(rival, &baseline_seconds, 1);
    add_value(bench, result, seconds / baseline_seconds, "x", false, at_most);
}

uint64_t bench_peak_memory(struct bench *bench, const char *const *arguments)
{
    struct arena *arena = &bench->arena;
    const char *modref = path_join(arena, path_folder(arena, bench->program), "modref");
    const char *command[MOST_ARGUMENTS + 1] = {bench->program, PEAK_MEMORY_FLAG, modref};
    for (size_t i = 3; *arguments && i < MOST_ARGUMENTS; i++)
        command[i] = *arguments++;
    uint64_t bytes = 0;
    int status = bench->job->failed ? 0 : read_peak_memory(command, &bytes);
    if (status > MODREF_WARN)
        job_fail(bench->job, "%s %s ended with status %d", modref, command[3], status);
    return bytes;
}

struct spent bench_command(struct bench *bench, const char *const *arguments)
{
    double wall = wall_seconds(), cpu = process_seconds();
    uint64_t peak_bytes = bench_peak_memory(bench, arguments);
    return (struct spent){wall_seconds() - wall, process_seconds() - cpu, peak_bytes};
}

const char *bench_output_path(struct bench *bench)
{
    return format_string(&bench->arena, "%s/output-%ld.bem", bench->folder, process_number());
}
