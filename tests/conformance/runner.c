/* The runner with a process for each case. */
#include "conformance/suite_fixture.h"

TestSuite(conformance_runner, .init = write_suite);

Test(conformance_runner, a_right_implementation_conforms_however_it_quotes)
{
    static const char *const commands[] = {"sh {}", "sh \"{}\"", "sh '{}'", ": \\' && sh {}"};
    for (size_t i = 0; i < sizeof commands / sizeof *commands; i++) {
        struct outcome ran = conform("--impl", commands[i]);
        cr_expect_eq(ran.status, 0, "%s", commands[i]);
        PRINTS(ran, "validator: 2 passed, 1 not scored and agreeing, 1 skipped");
    }
}

Test(conformance_runner, constant_answers_fail_on_the_real_suite)
{
    static const char *const commands[] = {"true {}", "false {}", "exit 2 # {}",
                                           "kill -KILL $$ # {}", "true {case}"};
    for (size_t i = 0; i < sizeof commands / sizeof *commands; i++)
        cr_expect_eq(run_program(built_path("modref-conform"), "--cases", project_path("corpora"),
                                 "--fail-fast", "--impl", commands[i])
                         .status,
                     2, "%s", commands[i]);
}

Test(conformance_runner, a_failure_shows_its_rule_and_a_command_that_reproduces_it)
{
    struct outcome ran = conform("--impl", "sh {}; echo status $? >&2", "--json", "report.json");
    cr_expect_eq(ran.status, 2);
    PRINTS(ran, "FAIL bad (validator, reject)\n  rule:      r.a\n  expected:  reject (exit 2)\n"
                "  got:       accept (exit 0)\n  stderr:    status 2\n  reproduce: sh ");
    const cJSON *report = parse_json(read_bytes(scratch_path("report.json"), NULL));
    cr_expect(fits_schema(read_schema("conformance-report"), report));
    cr_expect_eq(number_at(report, "counts/fail"), 1);
    cr_expect_str_eq(run_program("sh", "-c", string_at(report, "results/1/reproduce")).err,
                     "status 2\n");
}

Test(conformance_runner, a_crash_or_a_time_out_is_no_rejection)
{
    struct outcome ran = conform("--impl", "sh -c 'kill -KILL $$' {}; exit $?", "--case", "bad",
                                 "--profile", "validator", "--reject-exit", "2,137");
    cr_expect_eq(ran.status, 2);
    PRINTS(ran, "a crash");
    ran = conform("--impl", "sleep 60; sh {}", "--timeout", "0.1");
    cr_expect_eq(ran.status, 2);
    PRINTS(ran, "a time-out");
    PRINTS(ran, "differs odd");
    cr_expect_eq(
        conform("--impl", "case {} in *odd) sleep 60;; esac; sh {}", "--timeout", "2").status, 0);
    PRINTS(conform("--impl", "kill -KILL $$ # {}", "--case", "odd"), "FAIL odd");
}

Test(conformance_runner, a_child_left_behind_is_not_waited_for)
{
    cr_expect_eq(conform("--impl", "sleep 600 & sh {}", "--timeout", "500").status, 0);
}

Test(conformance_runner, exit_lists_and_strictness_decide_the_score)
{
    struct outcome ran = conform("--impl", "sh {}", "--reject-exit", "1,2");
    cr_expect_eq(ran.status, 0);
    PRINTS(ran, "differs odd");
    cr_expect_eq(conform("--impl", "sh {}", "--reject-exit", "1,2", "--strict").status, 2);
    cr_expect_eq(conform("--impl", "sh {}", "--strict").status, 0);
    PRINTS(conform("--impl", "sh {}", "--reject-exit=7"), "exit 2, which neither");
    cr_expect_eq(conform("--impl", "sh {}", "--case", "odd").status, 3);
}

Test(conformance_runner, placeholders_carry_a_selection)
{
    cr_expect_eq(conform("--impl", "test {options}/{resource} = 'a:b&c:d/' # {}").status, 0);
    cr_expect_eq(
        conform("--impl", "set -- {selection}; test \"$1 $2\" = '--options a:b&c:d' # {}").status,
        0);
    cr_expect_eq(conform("--impl", "{skip_validation} || sh {}").status, 0);
    PRINTS(conform("--impl", "sh {}", "--profile", "loader"), "1 skipped");
}

Test(conformance_runner, answers_are_judged_part_by_part)
{
    static const struct {
        const char *id, *profile, *answer;
        int status, strict_status;
    } rows[] = {
        {"bad", "validator", "{'verdict':'fail','rules':['r.b','r.a','r.a']}", 0, 0},
        {"bad", "validator", "{'verdict':'fail','rules':['r.a']}", 0, 2},
        {"bad", "validator", "{'verdict':'fail','rules':['r.a','r.b','r.c']}", 0, 2},
        {"bad", "validator", "{'verdict':'unjudged'}", 2, 2},
        {"bad", "validator", "{'verdict':'fail'} and more", 2, 2},
        {"bad", "loader", "{'verdict':'ok'}", 3, 0},
        {"bad", "loader", "{'verdict':'fail'}", 3, 2},
        {"good", "validator", "{'verdict':'ok','notes':['n.c','n.a'],'result':{'count':1}}", 0, 0},
        {"good", "validator", "{'verdict':'warn','notes':['n.a'],'result':{'count':1}}", 0, 2},
        {"good", "validator", "{'verdict':'ok','result':{'count':1}}", 0, 2},
        {"good", "validator", "{'verdict':'ok','notes':['n.a','n.b'],'result':{'count':1}}", 0, 2},
        {"good", "validator", "{'verdict':'ok','notes':['n.a']}", 0, 2},
    };
    for (size_t i = 0; i < sizeof rows / sizeof *rows; i++) {
        write_text("answer", with_double_quotes(rows[i].answer));
        for (int strict = 0; strict < 2; strict++)
            cr_expect_eq(conform("--impl", "cat answer # {case}", "--case", rows[i].id, "--profile",
                                 rows[i].profile, strict ? "--strict" : "--verbose")
                             .status,
                         strict ? rows[i].strict_status : rows[i].status, "%s", rows[i].answer);
    }
}

Test(conformance_runner, results_match_as_subsets_within_the_tolerance)
{
    static const struct {
        const char *result, *printed;
    } rows[] = {
        {"{'list':[1.005,{'a':'x','b':0}],'more':1}", "1 passed"},
        {"{'list':[1.02,{'a':'x'}]}", "/result/list/0 = 1 +- 0.01"},
        {"{'list':[0.98,{'a':'x'}]}", "/result/list/0 = 0.98"},
        {"{'list':['1',{'a':'x'}]}", "/result/list/0 = \"1\""},
        {"{'list':[1,{'a':'y'}]}", "/result/list/1/a = \"y\""},
        {"{'list':[1,{'A':'x'}]}", "/result/list/1/a = nothing"},
        {"{'list':[1,{'a':'x'},2]}", "/result/list = [1,{\"a\":\"x\"},2]"},
        {"{'list':[1,{'a':'x'}],'none':0}", "/result/none = 0"},
    };
    for (size_t i = 0; i < sizeof rows / sizeof *rows; i++) {
        write_text("answer",
                   with_double_quotes(text_of("{'verdict':'ok','result':%s}", rows[i].result)));
        struct outcome ran =
            conform("--impl", "cat answer # {case}", "--case", "good", "--profile", "loader");
        cr_expect_eq(ran.status, i == 0 ? 0 : 2);
        PRINTS(ran, rows[i].printed);
    }
}

Test(conformance_runner, the_request_is_as_specified_and_can_be_reproduced)
{
    const cJSON *report = parse_json(
        conform("--impl", "cp {case} seen", "--case", "good", "--profile", "loader", "--json", "-")
            .out);
    const cJSON *request = parse_json(read_bytes(scratch_path("seen"), NULL));
    cr_expect(fits_schema(read_schema("conformance-request"), request));
    cr_expect_str_eq(string_at(request, "selection/options"), "a:b&c:d");
    cr_expect_eq(*string_at(request, "file"), '/');
    cr_expect_str_eq(read_bytes(string_at(request, "file"), NULL), "exit 0");
    write_text("seen", "");
    cr_expect_eq(run_program("sh", "-c", string_at(report, "results/0/reproduce")).status, 0);
    cr_expect(cJSON_Compare(request, parse_json(read_bytes(scratch_path("seen"), NULL)), true));
}

Test(conformance_runner, known_failures_are_tolerated_until_they_pass)
{
    cr_expect_eq(conform("--impl", "true {}", "--write-known-failures", "known").status, 2);
    cr_expect(fits_schema(read_schema("known-failures"),
                          parse_json(read_bytes(scratch_path("known"), NULL))));
    cr_expect_eq(conform("--impl", "true {}", "--known-failures", "known").status, 0);
    cr_expect_eq(conform("--impl", "exit 9 # {}", "--known-failures", "known").status, 2);
    struct outcome ran = conform("--impl", "sh {}", "--known-failures", "known");
    cr_expect_eq(ran.status, 1);
    PRINTS(ran, "UNEXPECTED PASS bad");

    write_text("known", "\xEF\xBB\xBF"
                        "bad # not yet\r\n\r\ngone\r\ngood loader\r\n");
    ran = conform("--impl", "true {}", "--known-failures", "known");
    cr_expect_eq(ran.status, 0);
    cr_expect(strstr(ran.err, "'gone' is not a case"));
    write_text("known", "{\"known_failures\":2,\"cases\":[]}");
    cr_expect_eq(conform("--impl", "true {}", "--known-failures", "known").status, 3);
}

Test(conformance_runner, options_choose_cases)
{
    static const char *const rows[][3] = {
        {"--shard", "1/3", "good validator\nbad loader\nactor validator\n"},
        {"--shard", "2/3", "good loader\nodd validator\n"},
        {"--shard", "3/3", "bad validator\nwaived validator\n"},
        {"--max-version", "1.1", "good validator\ngood loader\nactor validator\n"},
        {"--containers", "zip,xac", "bad validator\nbad loader\nactor validator\n"},
        {"--formats", "x4", "actor validator\n"},
        {"--profile", "loader", "good loader\nbad loader\n"},
        {"--filter", "a*v", "waived validator\n"},
        {"--filter", "r.a", "bad validator\nbad loader\n"},
    };
    for (size_t i = 0; i < sizeof rows / sizeof *rows; i++)
        cr_expect_str_eq(conform("--list", rows[i][0], rows[i][1]).out, rows[i][2]);
    cr_expect_null(strstr(conform("--list", "--without", "skip_validation").out, "waived"));
    PRINTS(conform("--impl", "exit 2 # {}", "--fail-fast", "--jobs", "1"), "2 not run, 1 failed");
}

Test(conformance_runner, bad_options_and_damaged_cases_judge_nothing)
{
    static const char *const rows[][2] = {
        {"--shard", "0/2"},      {"--shard", "3/2"},      {"--jobs", "0"},
        {"--timeout", "soon"},   {"--max-version", "1"},  {"--profile", "validator,lodaer"},
        {"--filter", "nothing"}, {"--accept-exit", "0,"}, {"--accept-exit", "0,2"},
        {"--colour", "yes"},     {"--json", "absent/a"},  {"--known-failures", "absent"},
    };
    for (size_t i = 0; i < sizeof rows / sizeof *rows; i++) {
        struct outcome ran = conform("--impl", "sh {}", rows[i][0], rows[i][1]);
        cr_expect_eq(ran.status, 3, "%s %s", rows[i][0], rows[i][1]);
        cr_expect(strstr(ran.err, "modref-conform: ") == ran.err);
    }
    cr_expect_eq(conform("--impl", "sh").status, 3);
    write_text(CASES "/bad", "exit 2\r\n");
    cr_expect_eq(conform("--impl", "sh {}").status, 3);
}

Test(conformance_runner, what_an_implementation_prints_stays_text)
{
    struct outcome ran =
        conform("--impl", "printf '</failure>&\"\\033[2J\\377' >&2 # {}", "--junit", "-");
    PRINTS(ran, "tests=\"4\" failures=\"1\" errors=\"0\" skipped=\"2\"");
    PRINTS(ran, "stderr:    &#60;/failure&#62;&#38;&#34;\\x1b[2J\\xff\n");
    cr_expect(strstr(ran.err, "stderr:    </failure>&\"\\x1b[2J\\xff\n"));
}
