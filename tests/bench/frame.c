/* The benchmarks run and report. Nothing here asserts on a time. */
#include "support/support.h"

#include "core/files.h"
#include "core/json_write.h"

#define run_bench(...) run_program(bench_program(), "--quick", __VA_ARGS__)

static const char *bench_program(void)
{
    const char *path = built_path("modref-bench");
    if (file_facts(path).kind == FILE_ABSENT)
        cr_skip_test("this build has no benchmarks");
    return path;
}

Test(bench_frame, every_case_runs_and_is_plotted)
{
    struct outcome run = run_bench("--out", "run.json", "--plot", "run.svg");
    cr_assert_eq(run.status, 0, "%s", run.err);
    const char *plot = read_bytes(scratch_path("run.svg"), NULL);
    const cJSON *json = parse_json(read_bytes(scratch_path("run.json"), NULL)), *result;
    cr_assert(json_at(json, "results/0") && strstr(run.out, "| growth"));
    cJSON_ArrayForEach (result, json_at(json, "results")) {
        const char *name = string_at(result, "name");
        cr_expect(strstr(run.out, name), "%s", name);
        cr_expect_eq(!!strstr(plot, text_of(": %s<", name)), !!json_at(result, "baseline"), "%s",
                     name);
        if (json_at(result, "ours"))
            cr_expect_leq(number_at(result, "ours/median_seconds"),
                          number_at(result, "ours/p99_seconds"));
    }
}

Test(bench_frame, compare_flags_only_what_got_worse)
{
    const char *package =
        project_path("corpora/cases/drivers/morphs/moves-and-returns/package.bem");
    for (int was_better = 0; was_better < 2; was_better++) {
        write_text("old.json",
                   text_of("{\"version\":1,\"quick\":true,\"results\":[{\"case\":\"drivers\","
                           "\"name\":\"package.bem\",\"value\":%s}]}",
                           was_better ? "1e30" : "1e-30"));
        struct outcome run = run_bench("drivers", package, "--compare", "old.json");
        cr_expect_eq(run.status, was_better ? 2 : 0, "%s", run.err);
        cr_expect_eq(!!strstr(run.out, "REGRESSED"), was_better);
    }
}

Test(bench_frame, bad_requests_are_refused)
{
    write_text("other.json", "{\"version\":2}");
    cr_expect_eq(run_bench("--compare", "other.json").status, 3);
    cr_expect_eq(run_bench("validation", "other.json").status, 3);
    cr_expect_eq(run_bench("no-such-case").status, 3);
    cr_expect_eq(run_bench("--docs").status, 3);
    cr_expect_eq(run_bench("--out").status, 3);
}
