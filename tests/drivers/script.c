#include "runtime/drivers/session.h"

#include "support/support.h"

Test(drivers_script, reads_text_as_editors_save_it)
{
    static const char TEXT[] =
        "\xEF\xBB\xBF# note\r\n\r\n  Toggle\ta \r\nspeed a -5\nspeed a 99999999999\n"
        "tick 1e-2\nconfigure my  file.ini \r";
    struct drive_script script;
    cr_assert(drive_script_parse(&script, &test_job()->arena, "s", TEXT, sizeof TEXT - 1));
    const struct drive_step *steps = script.steps.items;
    cr_assert_eq(script.steps.count, 5);
    cr_expect(steps[0].control == MODREF_TOGGLE && steps[0].line == 3 && equal(steps[0].name, "a"));
    cr_expect(steps[1].per_mille == 0 && steps[2].per_mille == UINT32_MAX);
    cr_expect_eq(steps[3].seconds, 0.01f);
    cr_expect_str_eq(steps[4].name, "my  file.ini");
}

Test(drivers_script, a_line_ends_with_lf_crlf_or_cr)
{
    static const char TEXT[] = "play a\r# note\rPAUSE a\r\n\rstop a\n\rtick 1";
    struct drive_script script;
    cr_assert(drive_script_parse(&script, &test_job()->arena, "s", TEXT, sizeof TEXT - 1));
    cr_assert_eq(script.steps.count, 4);
    for (uint32_t i = 0; i < 4; i++)
        cr_expect_eq(script.steps.items[i].line, 2 * i + 1);
}

Test(drivers_script, a_bad_line_is_named)
{
    static const char *const LINES[] = {"jump a",      "play",      "play a b",    "tick",
                                        "tick soon",   "tick 0,5",  "tick 1 2",    "speed a",
                                        "speed a 1.5", "speed a -", "speed a 1 2", "configure"};
    for (size_t i = 0; i < COUNT_OF(LINES); i++) {
        struct job job;
        job_start(&job, NULL, NULL);
        const char *text = text_of("tick 0\n%s\n", LINES[i]);
        struct drive_script script;
        cr_expect_not(drive_script_parse(&script, &job.arena, "s", text, strlen(text)), "%s",
                      LINES[i]);
        cr_expect(starts_with(job.failure, "s, line 2: "), "%s", job.failure);
        job_end(&job);
    }
}

Test(drivers_script, utf16_is_refused)
{
    struct drive_script script;
    cr_expect_not(drive_script_parse(&script, &test_job()->arena, "s", "\xFF\xFEt\0i\0", 6));
    cr_expect(strstr(test_job()->failure, "UTF-8"));
}
