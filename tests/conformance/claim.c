/* What a run claims, how failures are told, and the reports that are made of reports. */
#include "conformance/suite_fixture.h"

#include <sha2.h>

/* Right about every validator's case of BEM. */
#define RIGHT "--impl", "{skip_validation} || sh {}"

TestSuite(conformance_claim, .init = write_suite);

static const cJSON *report_in(const char *name)
{
    const cJSON *report = parse_json(read_bytes(scratch_path(name), NULL));
    cr_expect(fits_schema(read_schema("conformance-report"), report));
    return report;
}

static bool is_complete(const cJSON *report)
{
    return cJSON_IsTrue(cJSON_GetObjectItem(report, "complete"));
}

Test(conformance_claim, a_whole_run_states_its_scope_digest_and_score)
{
    PRINTS(conform(RIGHT, "--json", "report"),
           "score:    3 of 3\nlevel 1: conforms (validator; bem in binary, zip; BEM 1.0, 1.5)\n");
    const cJSON *report = report_in("report");
    char digest[SHA256_DIGEST_STRING_LENGTH];
    cr_expect_str_eq(string_at(report, "digest"),
                     SHA256File(scratch_path(CASES "/index.jsonl"), digest));
    cr_expect(is_complete(report));
    cr_expect_eq(number_at(report, "scope/trials"), 4);
    cr_expect_eq(number_at(report, "scope/trials_in_suite"), 7);
}

Test(conformance_claim, whatever_leaves_a_case_out_is_named_and_makes_the_run_incomplete)
{
    static const char *const rows[][4] = {
        {"--filter", "bad", "left out: 3, since you gave --filter bad", ": incomplete; 1 trial"},
        {"--case", "good", "left out: 4, since you gave --case good", ": incomplete; 1 trial"},
        {"--shard", "1/2", "left out: 2, since they are in other shards", ": incomplete; 1 trial"},
        {"--max-version", "1.2", "left out: 2, since you gave --max-version 1.2",
         ": conforms in part, with 2 of 4 trials left out"},
        {"--without", "skip_validation", "left out: 1, since you gave --without",
         ": conforms in part, with 1 of 4"},
    };
    for (size_t i = 0; i < sizeof rows / sizeof *rows; i++) {
        struct outcome ran = conform(RIGHT, rows[i][0], rows[i][1], "--json", "report");
        cr_expect_eq(ran.status, 0);
        PRINTS(ran, rows[i][2]);
        PRINTS(ran, rows[i][3]);
        cr_expect_not(is_complete(report_in("report")), "%s", rows[i][0]);
    }
    PRINTS(conform("--impl", "sh {}", "--json", "report"), "add {skip_validation} to the command");
    cr_expect_not(is_complete(report_in("report")));
}

Test(conformance_claim, merged_shards_give_the_report_of_the_whole)
{
    const char *whole = conform(RIGHT).out;
    for (int shard = 1; shard <= 3; shard++)
        conform(RIGHT, "--shard", text_of("%d/3", shard), "--json", text_of("%d", shard));
    cr_expect_str_eq(conform("--merge", "3", "1", "2", "--json", "report").out, whole);
    cr_expect(is_complete(report_in("report")));
    cr_expect_str_eq(string_at(report_in("report"), "results/3/id"), "waived");
    PRINTS(conform("--merge", "1", "3"), "left out: 1, since they are in other shards");

    conform(RIGHT, "--shard", "2/3", "--strict", "--json", "strict");
    conform("--impl", "{skip_validation}; true {}", "--shard", "2/3", "--json", "other");
    static const char *const rows[][2] = {{"1", "overlaps"},
                                          {"strict", "\"strict\""},
                                          {"other", "another implementation"},
                                          {CASES "/good", "is not JSON"}};
    for (size_t i = 0; i < sizeof rows / sizeof *rows; i++) {
        struct outcome ran = conform("--merge", "1", rows[i][0]);
        cr_expect_eq(ran.status, 3);
        cr_expect(strstr(ran.err, rows[i][1]), "%s", ran.err);
    }
}

Test(conformance_claim, a_page_shows_runs_side_by_side_and_their_text_stays_text)
{
    conform(RIGHT, "--name", "<b>one", "--json", "one", "--badge", "one.svg");
    conform("--impl", "true {}", "--json", "two", "--badge", "two.svg");
    /* As release 0.1 wrote it. */
    write_text("old", with_double_quotes(
                          "{'report':1,'suite':'0.1.0','implementation':'old {}','level':1,"
                          "'strict':false,'conforms':true,'counts':{'pass':1},'results':[{'id':"
                          "'bem/skin/a','profile':'validator','class':'reject','rule':"
                          "'bem.skin.weight-sum','outcome':'pass','milliseconds':1}]}"));
    cr_expect_eq(conform("--html", "page", "one", "two", "old").status, 0);
    const char *page = read_bytes(scratch_path("page"), NULL);
    static const char *const parts[] = {
        "<th>&#60;b&#62;one</th><th>true {}</th><th>old {}</th>",
        "bad <small></small></th><td class=\"pass\">1 of 1</td><td class=\"fail\">0 of 1</td>",
        "bem.md 7.6 <small>",
        "r.a: accepted in 1 trial",
        "had different cases",
        "level 1: incomplete; 1 trial passed"};
    for (size_t i = 0; i < sizeof parts / sizeof *parts; i++)
        cr_expect(strstr(page, parts[i]), "%s", parts[i]);
    cr_expect_null(strstr(page, "<b>"));
    cr_expect(strstr(read_bytes(scratch_path("one.svg"), NULL), "3 of 3</text>"));
    cr_expect(strstr(read_bytes(scratch_path("two.svg"), NULL), "1 of 2, in part</text>"));
}

Test(conformance_claim, a_report_replaces_neither_an_input_nor_a_file_of_another_kind)
{
    static const char *const flags[] = {"--json", "--junit", "--html", "--badge"};
    for (size_t i = 0; i < sizeof flags / sizeof *flags; i++) {
        write_text("mine", "my notes");
        cr_expect_eq(conform(RIGHT, flags[i], "mine").status, 3);
        cr_expect_str_eq(read_bytes(scratch_path("mine"), NULL), "my notes");
        cr_expect_eq(conform(RIGHT, flags[i], "mine", "--force").status, 0);
        cr_expect_eq(conform(RIGHT, flags[i], "mine").status, 0, "%s", flags[i]);
    }
    conform(RIGHT, "--json", "report");
    cr_expect_eq(conform("--merge", "report", "--json", "./report").status, 3);
}

Test(conformance_claim, a_traceback_is_no_acceptance_and_status_1_gets_advice)
{
    const char *raises = "sh {} || { echo 'Traceback (most recent call last):' >&2; exit 1; }";
    struct outcome ran = conform("--impl", raises);
    PRINTS(ran, "a crash (exit 1 after a traceback)");
    PRINTS(ran, "add --accept-exit 0 --reject-exit 1");
    PRINTS(conform("--impl", "sh {} || exit 1"), "add --accept-exit 0 --reject-exit 1");
    cr_expect_eq(conform("--impl", raises, "--accept-exit", "0", "--reject-exit", "1").status, 0);
    cr_expect_null(strstr(conform("--impl", "true {}").out, "--accept-exit"));
}

Test(conformance_claim, steps_and_a_named_case_need_no_more_options)
{
    cr_expect_str_eq(conform("--steps", "--case", "bad").out,
                     "bad, from bem/a.cases:7\n  v1.2\n  set /a 1\n");
    cr_expect_null(strstr(conform("--impl", "sh {}", "--case", "bad").out, "loader"));
}

static size_t count_lines(const char *text)
{
    size_t count = 0;
    for (; (text = strchr(text, '\n')); text++)
        count++;
    return count;
}

#define on_the_real_suite(...)                                                                     \
    run_program(built_path("modref-conform"), "--cases", project_path("corpora"), __VA_ARGS__)

Test(conformance_claim, a_broken_command_stops_the_run_and_one_mistake_stays_short)
{
    struct outcome ran = on_the_real_suite("--impl", "./missing {}", "--json", "report");
    cr_expect_eq(ran.status, 2);
    PRINTS(ran, "so the run stopped");
    cr_expect_lt(number_at(report_in("report"), "counts/fail"), 300);

    ran = on_the_real_suite("--impl", "while read -r _; do echo '{\"verdict\":\"ok\"}'; done",
                            "--stream", "--profile", "validator", "--filter", "bem/skin/");
    PRINTS(ran, "bem.skin.weight-sum (bem.md 7.6): accepted in ");
    cr_expect_lt(count_lines(ran.out), 130, "%s", ran.out);
}
