#include "bench.h"
#include "results.h"
#include "system.h"

#include "core/files.h"
#include "core/json_write.h"
#include "core/output.h"
#include "core/source.h"

static const struct {
    const char *name;
    void (*run)(struct bench *bench);
} CASES[] = {
#define ENTRY(name) {#name, bench_##name},
#include "bench_cases.inc"
#undef ENTRY
    {0}};

static const char USAGE[] =
    "usage: bench/run [CASE...] [PACKAGE] [FLAG...]\n"
    "  PACKAGE             measure this package instead of generated inputs\n"
    "  --json              print JSON instead of a table\n"
    "  --out FILE          also write the JSON to a file\n"
    "  --compare OLD.json  flag the figures that are over 20% worse than in that run\n"
    "  --plot FILE         draw the ratios as SVG\n"
    "  --docs              put these cases into the table and the plot of docs/benchmarks.md\n"
    "  --quick             tiny inputs: only shows that every case runs\n"
    "Exit status: 1 for a missed target, 2 for a regression, 3 if it could not measure.\n"
    "Cases:";

static const char DOCS[] = BENCH_PROJECT "/docs/benchmarks.md";
static const char DOCS_PLOT[] = BENCH_PROJECT "/docs/benchmarks.svg";
static const char DOCS_RESULTS[] = BENCH_PROJECT "/docs/benchmarks.json";
static const char DOCS_START[] = "<!-- bench/run --docs writes from here -->\n";
static const char DOCS_END[] = "<!-- to here -->";

struct request {
    bool chosen[COUNT_OF(CASES)], any_chosen;
    bool help, json, docs, quick;
    const char *package, *out, *compare, *plot;
};

static void read_operand(struct job *job, struct request *request, const char *word)
{
    for (size_t i = 0; CASES[i].name; i++) {
        if (equal(CASES[i].name, word)) {
            request->chosen[i] = request->any_chosen = true;
            return;
        }
    }
    if (file_facts(word).kind != FILE_REGULAR)
        job_fail(job, "\"%s\" is no flag, case or file; see --help", word);
    else if (request->package)
        job_fail(job, "give one package at a time");
    request->package = word;
}

static struct request read_request(struct job *job, char **words)
{
    static const char *const SWITCHES[] = {"--help", "--json", "--docs", "--quick", NULL};
    static const char *const PATHS[] = {"--out", "--compare", "--plot", NULL};
    struct request request = {0};
    bool *switches[] = {&request.help, &request.json, &request.docs, &request.quick};
    const char **paths[] = {&request.out, &request.compare, &request.plot};
    for (; *words; words++) {
        int as_switch = word_index(*words, SWITCHES), as_path = word_index(*words, PATHS);
        if (as_switch >= 0)
            *switches[as_switch] = true;
        else if (as_path < 0)
            read_operand(job, &request, *words);
        else if (words[1])
            *paths[as_path] = *++words;
        else
            job_fail(job, "%s needs a file", *words);
    }
    if (request.docs && (request.package || request.quick || request.compare))
        job_fail(job, "--docs needs a plain run");
    return request;
}

static const cJSON *load_earlier_run(struct job *job, const struct request *request)
{
    const cJSON *run = json_load(&job->arena, request->compare, 16 * MIB);
    if (number_of(run, "version") != RESULTS_VERSION)
        job_fail(job, "%s holds no results of version %d", request->compare, RESULTS_VERSION);
    else if (cJSON_IsTrue(json_get(run, "quick")) != request->quick)
        job_fail(job, "only one of the two runs is --quick");
    return run;
}

static cJSON *measure(struct job *job, const struct request *request, const char *program)
{
    struct arena *arena = &job->arena;
    cJSON *run = json_new_object(arena);
    json_add_count(run, "version", RESULTS_VERSION);
    json_add_string(run, "machine", describe_machine(arena));
    json_add_bool(run, "quick", request->quick);
    json_add_string(run, "package", request->package);
    struct bench bench = {.job = job,
                          .arena = {.job = job},
                          .quick = request->quick,
                          .package = request->package,
                          .folder = path_join(arena, path_folder(arena, program), "bench-inputs"),
                          .program = program,
                          .results = json_add_array(run, "results")};
    for (size_t i = 0; CASES[i].name && !job->failed; i++) {
        if (request->any_chosen && !request->chosen[i])
            continue;
        fprintf(stderr, "measuring %s\n", CASES[i].name);
        bench.case_name = CASES[i].name;
        CASES[i].run(&bench);
        arena_clear(&bench.arena);
    }
    if (!cJSON_GetArraySize(bench.results))
        job_fail(job, "there was nothing to measure");
    return run;
}

static void write_text(struct job *job, const char *path, const char *text)
{
    if (path && !job->failed)
        output_file(job, path, text, strlen(text));
}

/* The run, with the published results of the cases that it left out. */
static cJSON *with_published(struct job *job, struct job *reading, const struct request *request,
                             const cJSON *run)
{
    bool has_others = request->any_chosen && file_facts(DOCS_RESULTS).kind == FILE_REGULAR;
    const cJSON *published = has_others ? json_load(&reading->arena, DOCS_RESULTS, MIB) : run;
    if (!cJSON_Compare(json_get(published, "machine"), json_get(run, "machine"), true))
        job_fail(job, "%s is not of this machine: run every case, or remove it", DOCS_RESULTS);
    cJSON *whole = json_add_copy(json_new_object(&job->arena), "run", run);
    json_remove(whole, "results");
    cJSON *results = json_add_array(whole, "results");
    for (size_t i = 0; CASES[i].name; i++) {
        const cJSON *result;
        cJSON_ArrayForEach (result, json_get(request->chosen[i] ? run : published, "results")) {
            const char *name = cJSON_GetStringValue(json_get(result, "case"));
            if (name && equal(name, CASES[i].name))
                json_add_copy(results, NULL, result);
        }
    }
    return whole;
}

static void rewrite_docs(struct job *job, const struct request *request, const cJSON *measured)
{
    /* A job never writes over its own input, and this one is meant to. */
    struct job reading;
    job_start(&reading, NULL, DOCS);
    const cJSON *run = with_published(job, &reading, request, measured);
    size_t size;
    const char *page = load_file(&reading.arena, DOCS, MIB, &size);
    const char *start = page ? strstr(page, DOCS_START) : NULL;
    const char *end = start ? strstr(start, DOCS_END) : NULL;
    if (end)
        write_text(job, DOCS,
                   format_string(&job->arena, "%.*s%s\n%s\n%s", (int)(start - page), page,
                                 DOCS_START, results_table(&job->arena, run), end));
    else
        job_fail(job, "%s has no marked place for the results", DOCS);
    write_text(job, DOCS_PLOT, results_plot(&job->arena, run));
    write_text(job, DOCS_RESULTS, json_print(&job->arena, run));
    job_end(&reading);
}

static modref_verdict verdict_of(const cJSON *run)
{
    modref_verdict verdict = MODREF_OK;
    const cJSON *result;
    cJSON_ArrayForEach (result, json_get(run, "results")) {
        if (cJSON_IsTrue(json_get(result, "regressed")))
            return MODREF_FAIL;
        if (cJSON_IsFalse(json_get(result, "met")))
            verdict = MODREF_WARN;
    }
    return verdict;
}

static modref_verdict run_request(struct job *job, const struct request *request,
                                  const char *program)
{
    struct arena *arena = &job->arena;
    const cJSON *earlier = request->compare ? load_earlier_run(job, request) : NULL;
    cJSON *run = measure(job, request, program);
    if (earlier)
        compare_runs(job, run, earlier);
    const char *json = json_print(arena, run);
    if (job->failed)
        return MODREF_UNJUDGED;
    json = format_string(arena, "%s\n", json);
    fputs(request->json ? json : results_table(arena, run), stdout);
    write_text(job, request->out, json);
    write_text(job, request->plot, results_plot(arena, run));
    if (request->docs)
        rewrite_docs(job, request, run);
    return outputs_commit(job) ? verdict_of(run) : MODREF_UNJUDGED;
}

int main(int count, char **arguments)
{
    if (count > 2 && equal(arguments[1], PEAK_MEMORY_FLAG))
        return report_peak_memory(arguments + 2);
    struct job job;
    job_start(&job, NULL, NULL);
    struct request request = read_request(&job, arguments + 1);
    modref_verdict verdict = MODREF_OK;
    if (request.help) {
        fputs(USAGE, stdout);
        for (size_t i = 0; CASES[i].name; i++)
            printf(" %s", CASES[i].name);
        putchar('\n');
    } else {
        verdict = run_request(&job, &request, arguments[0]);
    }
    if (job.failed)
        fprintf(stderr, "bench: %s\n", job.failure);
    job_end(&job);
    return (int)verdict;
}
