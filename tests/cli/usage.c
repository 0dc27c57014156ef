#include "support/support.h"

Test(cli_usage, help_and_version_exit_0)
{
    cr_assert(starts_with(run_modref("--version").out, "modref "));
    struct outcome overview = run_modref("--help");
    cr_assert_eq(overview.status, 0);
    cr_assert(strstr(overview.out, "validate"));
    cr_assert(strstr(run_modref("validate", "--help").out, "--ignore RULE"));
    cr_assert(strstr(run_modref("help", "validate").out, "--jobs N"));
}

Test(cli_usage, a_mistake_exits_3_and_is_named)
{
    static const char *const mistakes[][5] = {
        {"unknown command \"valdate\"", "valdate"},
        {"PATH... is missing", "validate"},
        {"unknown flag --jsn", "validate", "a", "--jsn"},
        {"--json takes no value", "validate", "a", "--json=1"},
        {"--jobs needs a value", "validate", "a", "--jobs"},
        {"--profile takes one PATH, but was given a and b", "load", "--profile=a", "--profile=b"},
        {"--rig takes one FILE", "check", "--rig=a", "--rig=b"},
        {"not \"0\"", "validate", "a", "--jobs=0"},
        {"not \"much\"", "validate", "a", "--max-decoded=much"},
        {"no rule \"bem.nothing\"", "validate", "a", "--ignore=bem.nothing"},
        {"cannot open absent.bem", "validate", "absent.bem"},
        {"holds no mod", "validate", "."},
    };
    for (size_t i = 0; i < COUNT_OF(mistakes); i++) {
        const char *const *row = mistakes[i];
        struct outcome outcome = run_modref(row[1], row[2], row[3]);
        cr_assert_eq(outcome.status, 3, "%s", row[0]);
        cr_assert(strstr(outcome.err, row[0]), "%s", outcome.err);
    }
}

Test(cli_usage, a_report_never_replaces_the_output_whatever_its_flag_is_called)
{
    static const char *const rows[][2] = {
        {"bundle", "--out"},  {"check", "--out"},  {"convert", "--out"},
        {"decode", "--out"},  {"pack", "--out"},   {"profile", "--output"},
        {"render", "--shot"}, {"unpack", "--out"}, {"view", "--out"},
    };
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        struct outcome run = run_modref(rows[i][0], project_path("corpora/examples/figure.bem"),
                                        rows[i][1], "made", "--report", "./made");
        cr_assert_eq(run.status, 3, "%s", rows[i][0]);
        cr_assert(strstr(run.err, "is also an input or the output"), "%s: %s", rows[i][0], run.err);
    }
}
