/* The reference through each way in that docs/implementers.md shows. conformance/run holds it to
 * the whole suite; these take a few cases. */
#include "support/schema.h"

#include <string.h>

#define conform(...)                                                                               \
    run_program(built_path("modref-conform"), "--cases", project_path("corpora"), "--strict",      \
                __VA_ARGS__)

static void link_reference(void)
{
    cr_assert_eq(run_program("ln", "-s", built_path("modref"), "modref").status, 0);
}

TestSuite(conformance_reference, .init = link_reference);

Test(conformance_reference, passes_at_level_1)
{
    struct outcome ran =
        conform("--impl", "./modref validate {}", "--filter", "bem/json/*byte-order");
    cr_expect_eq(ran.status, 0, "%s", ran.out);
    ran = conform("--impl", "./modref decode {} {selection}", "--filter", "bem/selection/*legal");
    cr_expect_eq(ran.status, 0, "%s", ran.out);
}

Test(conformance_reference, answers_follow_the_schema)
{
    struct outcome ran =
        conform("--impl", "./modref answer {case} | tee answer", "--case", "bem/deform/by-hand");
    cr_expect_eq(ran.status, 0, "%s", ran.out);
    cr_expect(fits_schema(read_schema("conformance-answer"),
                          parse_json(read_bytes(scratch_path("answer"), NULL))));
}

Test(conformance_reference, the_adapter_in_the_guide_works)
{
    const char *start =
        strstr(read_bytes(project_path("docs/implementers.md"), NULL), "#!/usr/bin/env bash");
    cr_assert_not_null(start);
    write_bytes("adapter", start, (size_t)(strstr(start, "```") - start));
    static const char *const filters[] = {"bem/deform/two-channels", "bem/skin/*packed-too-low",
                                          "bem/position/while-hidden"};
    for (size_t i = 0; i < sizeof filters / sizeof *filters; i++) {
        struct outcome ran =
            conform("--impl", "bash adapter ./modref {case}", "--filter", filters[i]);
        cr_expect_eq(ran.status, 0, "%s", ran.out);
    }
}
