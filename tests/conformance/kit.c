/* --explore, --bench and the example adapters, against the reference and readers made from it. */
#include "support/schema.h"

#include <string.h>

#define conform(...)                                                                               \
    run_program(built_path("modref-conform"), "--cases", project_path("corpora"), "--jobs", "1",   \
                __VA_ARGS__)
#define STREAM(command) "--impl", command, "--stream"

static void link_reference(void)
{
    cr_assert_eq(run_program("ln", "-s", built_path("modref"), "modref").status, 0);
}

TestSuite(conformance_kit, .init = link_reference);

static const cJSON *report_of(const char *schema)
{
    const cJSON *report = parse_json(read_bytes(scratch_path("report"), NULL));
    cr_expect(fits_schema(read_schema(schema), report));
    return report;
}

Test(conformance_kit, exploring_the_reference_finds_nothing)
{
    struct outcome ran = conform(STREAM("./modref answer"), "--explore", "1", "--json", "report");
    cr_expect_eq(ran.status, 0, "%s", ran.out);
    cr_expect_gt(number_at(report_of("conformance-explore"), "compared"), 0);
    cr_expect_str_eq(run_program("ls", "findings").out, "");
}

Test(conformance_kit, a_disagreement_is_shrunk_saved_and_reproduced)
{
    write_text("findings/bem.a.accepted.seed-1.bem", "of the last run");
    write_text("findings/bem.a.accepted.seed-2.bem", "of another machine");
    write_text("findings/notes.seed-1.txt", "not ours");
    static const char *const commands[][2] = {
        {"while read -r _; do echo '{\"verdict\":\"ok\"}'; done", "--stream"},
        {"echo '{\"verdict\":\"ok\"}' # {}", "--verbose"}};
    for (size_t i = 0; i < 2; i++) {
        struct outcome ran = conform("--impl", commands[i][0], commands[i][1], "--explore", "60",
                                     "--fail-fast", "--filter", "bem/skin/", "--json", "report");
        cr_assert_eq(ran.status, 2, "%s", ran.err);
        /* Only a stream is tried as a loader, and this one has no result. */
        cr_expect_eq(strstr(ran.err, "Leaving out 'loader'") != NULL, i == 0, "%s", ran.err);
        const cJSON *report = report_of("conformance-explore");
        cr_expect_lt(number_at(report, "findings/0/bytes"), 4096);
        cr_expect(
            strstr(run_program("./modref", "validate", string_at(report, "findings/0/file")).out,
                   string_at(report, "findings/0/rule")));
        cr_expect_str_eq(run_program("sh", "-c", string_at(report, "findings/0/reproduce")).out,
                         "{\"verdict\":\"ok\"}\n");
    }
    const char *kept = run_program("ls", "findings").out;
    cr_expect(!strstr(kept, "bem.a.accepted.seed-1") && strstr(kept, "seed-2") &&
                  strstr(kept, "notes"),
              "%s", kept);
}

Test(conformance_kit, exploring_compares_decoded_results)
{
    const char *wrong = "./modref answer | sed -u 's/\"index_size\":/\"index_size\":1/'";
    struct outcome ran = conform(STREAM(wrong), "--explore", "60", "--fail-fast", "--profile",
                                 "loader", "--containers", "binary");
    cr_expect(strstr(ran.out, "a wrong result.components.index_size"), "%s", ran.out);
    cr_expect_eq(conform(STREAM("./missing"), "--explore", "60").status, 3);
}

Test(conformance_kit, only_a_right_answer_is_timed)
{
    struct outcome ran = conform(STREAM("./modref answer"), "--bench", "--quick", "--profile",
                                 "loader,runtime", "--json", "report");
    cr_expect_eq(ran.status, 0, "%s%s", ran.out, ran.err);
    for (int i = 3; i < 6; i++)
        cr_expect_gt(number_at(report_of("conformance-bench"), text_of("workloads/%d/ratio", i)),
                     0);

    ran = conform("--impl", "true {}", "--bench", "--quick");
    cr_expect_eq(ran.status, 2);
    cr_expect(strstr(ran.out, "on a damaged copy, expected reject but got accept"), "%s", ran.out);
    cr_expect_null(strstr(ran.out, " ms"));
    ran =
        conform(STREAM("./modref answer | sed -u 's/\"positions\":\\[\\[[^,]*/\"positions\":[[9/'"),
                "--bench", "--quick", "--profile", "runtime");
    cr_expect(strstr(ran.out, "/result/frames/0/meshes/0/positions/0/0 = 9"), "%s", ran.out);
}

Test(conformance_kit, the_example_adapters_are_short_and_work)
{
    write_text("my_reader.py", "import subprocess\nopen('starts', 'a').write('started\\n')\n"
                               "def validate(path):\n    print('chatter')\n"
                               "    if subprocess.run(['./modref', 'validate', path],\n"
                               "                      capture_output=True).returncode > 1:\n"
                               "        raise ValueError(path)\n");
    const char *commands[] = {
        text_of("python3 -B '%s' my_reader.validate", project_path("examples/adapters/adapter.py")),
        text_of("'%s'", built_path("modref-example-adapter"))};
    for (size_t i = 0; i < 2; i++) {
        struct outcome ran = conform(STREAM(commands[i]), "--profile", "validator", "--filter",
                                     "bem/skin/packed-", "--without", "skip_validation");
        cr_expect_eq(ran.status, 0, "%s", ran.out);
        const char *source = project_path(text_of("examples/adapters/adapter.%s", i ? "c" : "py"));
        cr_expect_str_eq(run_program("sed", "-n", "40p", source).out, "");
    }
    cr_expect_str_eq(read_bytes(scratch_path("starts"), NULL), "started\n");
}

Test(conformance_kit, every_line_gets_an_answer)
{
    struct outcome ran = run_program("sh", "-c", "printf 'no JSON\\n\\n{}' | ./modref answer");
    size_t count = 0;
    for (const char *at = ran.out; (at = strstr(at, "\"verdict\":\"unjudged\"")); at++)
        count++;
    cr_expect_eq(count, 3, "%s", ran.out);
}
