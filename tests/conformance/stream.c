/* Level 2 without a process for each case: --stream and --answers. */
#include "conformance/suite_fixture.h"

#define VALIDATORS "--profile", "validator", "--formats", "bem", "--jobs", "1"

TestSuite(conformance_stream, .init = write_suite);

/* An adapter that is right about every validator's case, but does `action` for "bad". */
static const char *adapter(const char *action)
{
    write_text("adapter",
               text_of("echo started >>starts\n"
                       "while read -r line; do case $line in\n"
                       "*'\"bad\"'*) %s ;;\n*) echo '{\"verdict\":\"ok\"}' ;;\nesac; done\n",
                       action));
    write_text("starts", "");
    return "sh adapter";
}

static const char *starts(void)
{
    return read_bytes(scratch_path("starts"), NULL);
}

Test(conformance_stream, each_job_starts_the_command_once)
{
    const char *right = adapter("printf '{\"id\":\"bad\",\"verdict\":\"fail\"}\\r\\n'");
    struct outcome ran = conform("--impl", right, "--stream", VALIDATORS);
    cr_expect_eq(ran.status, 0, "%s", ran.out);
    cr_expect_str_eq(starts(), "started\n");
}

Test(conformance_stream, a_broken_answer_is_charged_to_its_case_and_the_command_restarts)
{
    static const char *const rows[][2] = {
        {"kill -SEGV $$", "a crash (signal or exception 11), after 1 answers"},
        {"exit 1", "exit 1 and no JSON answer"},
        {"sleep 60", "a time-out"},
        {"echo checking; echo '{\"verdict\":\"fail\"}'", "not one JSON answer on one line"},
        {"echo '{\"id\":\"good\",\"verdict\":\"fail\"}'", "the answer to another request"},
    };
    for (size_t i = 0; i < sizeof rows / sizeof *rows; i++) {
        struct outcome ran =
            conform("--impl", adapter(rows[i][0]), "--stream", VALIDATORS, "--timeout", "2");
        cr_expect_eq(ran.status, 2, "%s", rows[i][0]);
        PRINTS(ran, "FAIL bad");
        PRINTS(ran, rows[i][1]);
        PRINTS(ran, "2 passed, 1 failed, 1 not scored and agreeing");
        cr_expect_str_eq(starts(), "started\nstarted\n", "%s", rows[i][0]);
    }
}

Test(conformance_stream, a_failure_keeps_its_standard_error_and_can_be_reproduced)
{
    const char *failing = adapter("printf 'Traceback:\\n  模组\\nKeyError\\n' >&2; exit 1");
    struct outcome ran = conform("--impl", failing, "--stream", VALIDATORS, "--json", "report");
    PRINTS(ran, "  stderr:    Traceback:\n               模组\n             KeyError\n");
    const cJSON *report = parse_json(read_bytes(scratch_path("report"), NULL));
    cr_expect(
        strstr(run_program("sh", "-c", string_at(report, "results/1/reproduce")).err, "KeyError"));
}

Test(conformance_stream, a_missing_flush_is_named_at_once)
{
    struct outcome ran = conform("--impl", "cat >/dev/null; echo '{\"verdict\":\"ok\"}'",
                                 "--stream", VALIDATORS, "--timeout", "0.3");
    cr_expect_eq(ran.status, 2);
    PRINTS(ran, "flush the output");
    PRINTS(ran, "3 not run, 1 failed");
}

Test(conformance_stream, placeholders_are_refused)
{
    cr_expect_eq(conform("--impl", "cat {case}", "--stream").status, 3);
    cr_expect_eq(conform("--answers", "a", "--stream").status, 3);
}

static struct outcome score(const char *answers)
{
    write_text("answers", with_double_quotes(answers));
    return conform("--answers", "answers", VALIDATORS);
}

Test(conformance_stream, answers_are_taken_by_id_or_in_order)
{
    cr_expect_eq(
        score("{'verdict':'ok'}\n{'verdict':'fail'}\n{'verdict':'warn'}\n{'verdict':'ok'}").status,
        0);
    cr_expect_eq(score("\xEF\xBB\xBF{'id':'waived','verdict':'ok'}\r\n\r\n"
                       "{'id':'bad','profile':'loader','verdict':'ok'}\r\n"
                       "{'id':'bad','profile':'validator','verdict':'fail'}\r\n"
                       "{'id':'odd','verdict':'fail'}\r\n{'id':'good','verdict':'ok'}\r\n")
                     .status,
                 0);
    struct outcome ran = score("{'id':'good','verdict':'ok'}\n{'id':'bad','verdict':'maybe'}\n");
    cr_expect_eq(ran.status, 2);
    PRINTS(ran, "no verdict on line 2");
    PRINTS(ran, "1 passed, 3 failed");
}

Test(conformance_stream, a_file_of_answers_that_cannot_be_matched_judges_nothing)
{
    static const char *const rows[][2] = {
        {"{'verdict':'ok'}\n", "1 answers without ids for 4 requests"},
        {"{'id':'good','verdict':'ok'}\n{'verdict':'ok'}\n", "line 2: either every answer"},
        {"{'id':'good','verdict':'ok'}\n{'id':'good','verdict':'ok'}\n", "line 2 answers good"},
        {"{'id':'gone','verdict':'ok'}\n", "line 1 answers no case"},
        {"{'id':'good','verdict':'ok'}\nok\n", "line 2 is not a JSON object"},
    };
    for (size_t i = 0; i < sizeof rows / sizeof *rows; i++) {
        struct outcome ran = score(rows[i][0]);
        cr_expect_eq(ran.status, 3);
        cr_expect(strstr(ran.err, rows[i][1]), "%s", ran.err);
    }
}

Test(conformance_stream, fields_that_are_declared_lacking_are_left_out_and_claimed_so)
{
    write_text("answers",
               with_double_quotes("{'verdict':'ok','result':{'list':[1,{}]}}\n{'verdict':'ok'}\n"));
    struct outcome ran = conform("--answers", "answers", "--profile", "loader");
    cr_expect_eq(ran.status, 2);
    PRINTS(ran, "no result.list.a in 1 trial");
    PRINTS(ran, "--lacks FIELD");
    ran = conform("--answers", "answers", "--profile", "loader", "--lacks", "list.a");
    PRINTS(ran, "conforms, without the result fields list.a (loader; ");
    cr_expect_eq(conform("--answers", "answers", "--profile", "loader", "--lacks", "a").status, 0);
    cr_expect_eq(conform("--answers", "answers", "--profile", "loader", "--lacks", "none").status,
                 2);
    cr_expect_eq(conform("--answers", "answers", "--profile", "loader", "--lacks", "ist.a").status,
                 3);
}
