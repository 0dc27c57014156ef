/* tools/language/zh.po against the sources, and the script that keeps it so. */
#include "language/translate.h"
#include "support/support.h"

static struct outcome run_script(const char *root, const char *flag)
{
    if (run_program("sh", "-c", "command -v python3").status != 0)
        cr_skip_test("python3 is not on PATH");
    return run_program("python3", project_path("scripts/tools/translations.py"), root, flag);
}

Test(language, the_catalogue_is_complete)
{
    struct outcome run = run_script(project_path("."), "--check");
    cr_assert_eq(run.status, 0, "run scripts/update-translations, and translate:\n%.4000s%s",
                 run.out, run.err);
}

Test(language, each_fault_of_a_catalogue_is_found_and_the_update_keeps_the_rest)
{
    write_text("ref/a.c", "/* \"a comment here\" */ f(\"kept \" \"as %-5zu\", \"a new one\",\n"
                          "\"%s lacks %\" PRIu64, \"give --rig\", \"word\", \"The game says\");");
    write_text("ref/a.def",
               "RULE(A, \"a\", ERROR, 0, \"bem 1\", \"Holds.\", \"mend\", \"no good\")");
    write_text("tools/a.js", "tr(\n\"Save {name}\", { name });");
    const char *path = write_text("tools/language/zh.po",
                                  "msgid \"\"\nmsgstr \"\"\n\n"
                                  "msgid \"\"\n\"kept \"\n\"as %d\"\nmsgstr \"留 %d\"\n\n"
                                  "msgid \"word\"\nmsgstr \"词\"\n\n"
                                  "msgid \"now gone\"\nmsgstr \"无\"\n\n"
                                  "msgid \"%s lacks %d\"\nmsgstr \"%1$s 缺 %1$d\"\n\n"
                                  "msgid \"give --rig\"\nmsgstr \"给 --rag\"\n\n"
                                  "#, fuzzy\nmsgid \"Holds.\"\nmsgstr \"成立。\"\n\n"
                                  "msgctxt \"page\"\nmsgid \"Save {name}\"\nmsgstr \"保存\"\n");
#define PLACE "tools/language/zh.po: "
    const char *left = PLACE
        "missing: \"a new one\"\n" PLACE "other values than the English: \"%s lacks %d\"\n" PLACE
        "other flags than the English: \"give --rig\"\n" PLACE "missing: \"Holds.\"\n" PLACE
        "missing: \"mend\"\n" PLACE "other values than the English: \"Save {name}\"\n";
    struct outcome check = run_script(".", "--check");
    cr_expect_eq(check.status, 1);
    cr_expect_str_eq(check.out, text_of(PLACE "stale: \"now gone\"\n%s", left));

    cr_expect_str_eq(run_script(".", NULL).out, left);
    const char *updated = read_bytes(path, NULL);
    cr_expect(strstr(updated, "msgid \"a new one\"\nmsgstr \"\"\n"), "%s", updated);
    cr_expect(strstr(updated, "留 %d") && strstr(updated, "词") && !strstr(updated, "gone"));
}

/* This goes through the build's reading of the file, which the script does not. */
Test(language, every_rule_has_its_statement_and_advice_in_chinese)
{
    for (int rule = NO_RULE + 1; rule < RULE_COUNT; rule++) {
        const char *texts[] = {RULES[rule].statement, RULES[rule].advice};
        for (size_t i = 0; i < COUNT_OF(texts); i++)
            cr_expect_str_neq(to_chinese(&test_job()->arena, texts[i]), texts[i]);
    }
}
