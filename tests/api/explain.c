#include "bem/packages.h"

static bool names_rule(const char *text, const char *id)
{
    modref_report *report = modref_explain(text, NULL);
    const char *quoted = text_of("\"rule\":\"%s\"", id);
    bool named = strstr(modref_report_json(report), quoted);
    modref_report_free(report);
    return named;
}

Test(api_explain, every_rule_is_found_by_its_id_and_by_each_of_its_messages_in_a_log_line)
{
    for (enum rule_id rule = NO_RULE + 1; rule < RULE_COUNT; rule++) {
        if (!names_rule(RULES[rule].id, RULES[rule].id))
            cr_assert_fail("%s", RULES[rule].id);
        char *messages =
            (char *)text_of("%s", RULES[rule].game_messages ? RULES[rule].game_messages : "");
        for (char *rest, *message = strtok_r(messages, "\n", &rest); message;
             message = strtok_r(NULL, "\n", &rest)) {
            for (char *wild; (wild = strchr(message, '%'));)
                *wild = '7';
            if (!names_rule(text_of("[12:00:01] [CustomModel] %s\r\n", message), RULES[rule].id))
                cr_assert_fail("%s: %s", RULES[rule].id, message);
        }
    }
}

Test(api_explain, the_reason_comes_first_and_a_shorter_message_inside_it_does_not_count)
{
    const char *line = "Package refused: Mod.coat: Invalid vertex attribute offset";
    cr_assert_str_eq(string_at(json_of(modref_explain(line, NULL)), "rules/0/rule"),
                     "bem.attribute.offset");
    cr_assert(!names_rule(line, "bem.attribute.range"));
    cr_assert(
        names_rule("Package refused for chr_1: Texture exceeds 64 MiB", "bem.texture.size-limit"));
}

Test(api_explain, the_command_prints_the_fix_or_says_that_it_knows_none)
{
    struct outcome known = run_modref("explain", "Invalid", "skin", "weight", "sum");
    cr_assert(known.status == 0 && strstr(known.out, "bem.skin.weight-sum") &&
              strstr(known.out, "fix: "));
    cr_assert_eq(run_modref("explain", "all is well").status, 3);
}

Test(api_explain, the_rule_list_is_current_and_each_rule_is_cited_in_its_document)
{
    cr_assert(equal(run_program(built_path("modref-rule-list")).out,
                    read_bytes(project_path("spec/rules.md"), NULL)),
              "spec/rules.md is stale: run scripts/update-rules");
    const char *document = "", *name = "";
    for (enum rule_id rule = NO_RULE + 1; rule < RULE_COUNT; rule++) {
        const char *wanted =
            text_of("spec/%.*s.md", (int)strcspn(RULES[rule].section, " "), RULES[rule].section);
        if (!equal(wanted, name))
            document = read_bytes(project_path(name = wanted), NULL);
        /* A document may leave out the prefix that all its rules share. */
        cr_expect(strstr(document, text_of("`%s`", RULES[rule].id)) ||
                      strstr(document, text_of("`%s`", strchr(RULES[rule].id, '.') + 1)),
                  "%s does not cite %s", name, RULES[rule].id);
        cr_expect_eq(rule_named(RULES[rule].id), rule, "%s is defined twice", RULES[rule].id);
    }
}
