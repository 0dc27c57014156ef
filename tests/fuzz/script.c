/* What fuzz/run does without an engine. */
#include "support/support.h"

Test(fuzz_script, lists_exactly_the_targets_that_are_replayed)
{
    const char *listed = text_of("\n%s", run_program(project_path("fuzz/run"), "--list").out);
    size_t length = 1;
#define ENTRY(name)                                                                                \
    cr_assert(strstr(listed, "\n" #name "\n"), #name);                                             \
    length += sizeof #name;
#include "fuzz_targets.inc"
    cr_assert_eq(strlen(listed), length);
}

Test(fuzz_script, a_mistake_exits_3_and_is_named)
{
    static const char *const mistakes[][3] = {{"no target \"jsn\"", "jsn"},
                                              {"unknown flag --lst", "--lst"},
                                              {"--seconds needs a value", "--seconds"},
                                              {"\"1m\" is not a whole number", "--seconds", "1m"},
                                              {"unknown engine", "--engine", "other"},
                                              {"go together", "--main", "first"},
                                              {"unknown preset", "--preset", "release"},
                                              {"not a number of hours", "--campaign", "8h"},
                                              {"not a number of hours", "--campaign", "0.0"},
                                              {"no file \"absent\"", "--minimise", "absent"}};
    for (size_t i = 0; i < COUNT_OF(mistakes); i++) {
        struct outcome outcome =
            run_program(project_path("fuzz/run"), mistakes[i][1], mistakes[i][2]);
        cr_assert_eq(outcome.status, 3);
        cr_assert(strstr(outcome.err, mistakes[i][0]), "%s", outcome.err);
    }
}
