/* The committed cases: against their sources, their schema and the table of rules. */
#include "support/schema.h"

#include <stdio.h>
#include <string.h>

static const cJSON *read_index(void)
{
    size_t size;
    char *lines = read_bytes(project_path("corpora/index.jsonl"), &size);
    lines[size - 1] = '\0';
    for (char *end = lines; (end = strchr(end, '\n'));)
        *end = ',';
    return parse_json(text_of("[%s]", lines));
}

Test(conformance_corpus, sources_and_built_cases_agree)
{
    struct outcome checked = run_program(built_path("modref-cases"), "--check",
                                         project_path("conformance"), project_path("corpora"));
    cr_assert_eq(checked.status, 0, "run conformance/rebuild:\n%.2000s%s", checked.out,
                 checked.err);
}

/* The generators are linked in, and some use shared bases. */
static void copy_bases(void)
{
    cr_assert_eq(
        run_program("sh", "-c", "cp \"$0\"/*/*.bases sources", project_path("conformance")).status,
        0);
}

Test(conformance_corpus, the_check_notices_every_kind_of_difference)
{
    const char *builder = built_path("modref-cases");
    write_text("sources/a.cases", "group t\nok a: file a.txt; format x4 text\n    | one\n");
    copy_bases();
    cr_assert_eq(run_program(builder, "sources", "built").status, 0);
    cr_assert_str_eq(read_bytes(scratch_path("built/cases/t/a.txt"), NULL), "one\n");
    write_text("built/cases/t/a.txt", "two\n");
    write_text("built/cases/t/stale.txt", "");
    write_text("built/index.jsonl", "{\"index\":1}\n");
    struct outcome checked = run_program(builder, "--check", "sources", "built");
    cr_assert_eq(checked.status, 2);
    cr_assert(strstr(checked.out, "t/a.txt is not what"));
    cr_assert(strstr(checked.out, "stale.txt has no source"));
    cr_assert(strstr(checked.out, "index.jsonl is not what"));
}

Test(conformance_corpus, a_faulty_source_is_refused_with_its_line)
{
    write_text("sources/a.cases", "group t\n\nok a: json {a:1}; del /b\n");
    struct outcome built = run_program(built_path("modref-cases"), "sources", "built");
    cr_assert_eq(built.status, 3);
    cr_assert_str_eq(built.err, "a.cases:3: there is nothing at /b\n");
}

Test(conformance_corpus, the_index_follows_its_schema)
{
    const cJSON *line, *schema = read_schema("conformance-index"), *index = read_index();
    cJSON_ArrayForEach (line, index)
        if (!fits_schema(schema, line))
            cr_expect_fail("%s", string_at(line, "id"));
    cr_assert_gt(cJSON_GetArraySize(index), 700);
    cr_assert_not(fits_schema(
        schema, parse_json("{\"id\":\"a\",\"class\":\"ok\",\"verdict\":\"ok\",\"profiles\":{}}")));
}

static bool lists(const cJSON *line, const char *key, const char *rule)
{
    const cJSON *id;
    cJSON_ArrayForEach (id, cJSON_GetObjectItemCaseSensitive(line, key))
        if (strcmp(id->valuestring, rule) == 0)
            return true;
    return false;
}

static bool has_case(const cJSON *index, const char *rule)
{
    const cJSON *line;
    cJSON_ArrayForEach (line, index) {
        /* The line of a large case lists no notes. */
        bool is_large = json_at(line, "large") && json_at(line, "rule");
        if (lists(line, "rules", rule) || lists(line, "notes", rule) ||
            (is_large && strcmp(string_at(line, "rule"), rule) == 0))
            return true;
    }
    return false;
}

Test(conformance_corpus, every_rule_has_a_case)
{
    const cJSON *index = read_index();
    size_t rules = 0;
    /* A rule's row, or its heading, begins with its id. */
    char *table = read_bytes(project_path("spec/rules.md"), NULL), rule[128];
    for (char *line = strtok(table, "\n"); line; line = strtok(NULL, "\n")) {
        if (sscanf(line, "%*[|#] `%127[a-z0-9._-]", rule) != 1 || !strchr(rule, '.'))
            continue;
        cr_expect(has_case(index, rule), "%s has no case", rule);
        rules++;
    }
    cr_assert_gt(rules, 150);
}

Test(conformance_corpus, every_ruling_has_a_case)
{
    const char *index = read_bytes(project_path("corpora/index.jsonl"), NULL);
    const char *rulings = read_bytes(project_path("spec/bem-rulings.md"), NULL);
    char *list = read_bytes(project_path("conformance/bem/rulings.txt"), NULL);
    int row = 1;
    for (; strstr(rulings, text_of("\n| D%d |", row)); row++)
        cr_expect(strstr(list, text_of("\nD%d bem/", row)), "D%d has no case", row);
    cr_assert_gt(row, 51);
    for (char *word = strtok(strchr(list, '\n'), " \n"); word; word = strtok(NULL, " \n"))
        if (*word != 'D')
            cr_expect(strstr(index, text_of("{\"id\":\"%s\",", word)), "%s is no case", word);
}

static struct outcome check_faults(const char *corpora, const char *exceptions)
{
    struct outcome checked = run_program(
        "python3", "-B", project_path("tests/conformance/one_fault/check.py"), corpora, exceptions);
    if (checked.status == 127)
        cr_skip_test("python3 is not installed");
    return checked;
}

Test(conformance_corpus, reject_cases_have_one_fault_in_every_place, .timeout = 300)
{
    struct outcome checked = check_faults(
        project_path("corpora"), project_path("tests/conformance/one_fault/exceptions.txt"));
    cr_assert_eq(checked.status, 0, "%.4000s%s", checked.out, checked.err);
}

Test(conformance_corpus, a_hidden_fault_and_a_missing_place_are_noticed)
{
    write_text("sources/a.cases",
               "group bem/t\nuse plain\n"
               "fail hidden bem.attribute.range: set /meshes/0/attributes/1/2 5\n"
               "fail absent bem.draw.empty:\n"
               "ok faulty: set /meshes/0/bones/0/name Other\n"
               "fail last bem.palette.name: set /meshes/0/bones/1/name Other\n");
    copy_bases();
    cr_assert_eq(run_program(built_path("modref-cases"), "sources", "built").status, 0);
    write_text("exceptions", "bem/t/unknown *\n");
    struct outcome checked = check_faults("built", "exceptions");
    cr_assert_eq(checked.status, 2, "%s", checked.err);
    cr_expect(strstr(checked.out, "t/hidden breaks bem.attribute.range bem.attribute.stride"));
    cr_expect(strstr(checked.out, "t/absent states ['bem.draw.empty'] but breaks []"));
    cr_expect(strstr(checked.out, "t/faulty states [] but breaks ['bem.palette.name']"));
    cr_expect(strstr(checked.out, "bem.palette.name is never first in meshes > bones"));
    cr_expect_null(strstr(checked.out, "bem.palette.name is never last"));
    cr_expect(strstr(checked.out, "needless exception: bem/t/unknown *"));
}
