/* What users rely on may only grow. */
#include "support/support.h"

#include "core/names.h"

static void expect_lines_in(const char *lines, const char *others, const char *complaint)
{
    struct arena *arena = &test_job()->arena;
    struct names known = {arena, NULL};
    for (const char *end; (end = strchr(others, '\n')); others = end + 1)
        names_add(&known, copy_text(arena, others, (size_t)(end - others)), 0);
    for (const char *end; (end = strchr(lines, '\n')); lines = end + 1) {
        const char *line = copy_text(arena, lines, (size_t)(end - lines));
        cr_expect_not(names_add(&known, line, 0), "\"%s\" %s", line, complaint);
    }
}

static const char *expect_kept(const char *kind)
{
    const char *recorded = read_bytes(project_path(text_of("tests/promises/%s.txt", kind)), NULL);
    struct outcome now = run_program(project_path("tests/promises/surface"), kind, built_path("."));
    cr_assert(*recorded && !*now.err, "%s", now.err);
    expect_lines_in(recorded, now.out, "was promised and is gone");
    expect_lines_in(now.out, recorded, "is new: if it is to stay, run scripts/update-promises");
    return now.out;
}

Test(promises_lists, exported_symbols)
{
    for (const char *line = expect_kept("symbols"); *line; line = strchr(line, '\n') + 1)
        cr_assert(starts_with(line, "modref_"), "%s", line);
}

Test(promises_lists, commands_and_flags)
{
    expect_kept("flags");
}

Test(promises_lists, rule_ids)
{
    expect_kept("rules");
}

Test(promises_lists, json_fields)
{
    expect_kept("fields");
}

Test(promises_lists, versions_of_stored_formats)
{
    expect_kept("versions");
}
