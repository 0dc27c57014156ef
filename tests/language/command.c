/* --lang, and the system's language. */
#include "support/support.h"

#define run_with(...) run_program("env", "-u", "LC_ALL", "-u", "LC_MESSAGES", __VA_ARGS__)

static const char *broken_package(void)
{
    size_t size;
    const char *bytes = read_bytes(project_path("corpora/examples/figure.bem"), &size);
    write_bytes("the root and error.bem", bytes, 20);
    return "the root and error.bem";
}

Test(language, the_first_variable_that_is_set_decides_and_the_flag_overrides_it)
{
    static const struct {
        const char *first, *second, *flag;
        bool is_chinese;
    } rows[] = {
        {"LANG=zh_CN.UTF-8", "LC_ALL=", NULL, true},
        {"LANG=zh_SG.utf8", "LC_ALL=", NULL, true},
        {"LANG=en_US.UTF-8", "LC_MESSAGES=zh_CN", NULL, true},
        {"LC_MESSAGES=zh_CN", "LC_ALL=C", NULL, false},
        {"LANG=zh_CN.GBK", "LC_ALL=", NULL, false},
        {"LANG=zha", "LC_ALL=", NULL, false},
        {"LANG=", "LC_ALL=", NULL, false},
        {"LANG=zh_CN.UTF-8", "LC_ALL=", "--lang=en", false},
        {"LANG=C", "LC_ALL=C", "--lang=zh-CN", true},
    };
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        struct outcome run =
            run_with(rows[i].first, rows[i].second, built_path("modref"), "--help", rows[i].flag);
        cr_expect(starts_with(run.out, rows[i].is_chinese ? "用法：" : "Usage: "), "row %zu", i);
    }
}

Test(language, the_flag_stands_anywhere_before_two_dashes_and_a_wrong_one_is_refused)
{
    cr_expect(strstr(run_modref("--lang", "zh", "help", "check").out, "用法：modref check"));
    cr_expect(strstr(run_modref("check", "-h", "--lang", "zh").out, "显示此帮助"));
    cr_expect(strstr(run_modref("validate", "--", "--lang=zh").err, "cannot open --lang=zh"));
    struct outcome runs[] = {run_modref("validate", "a", "--lang", "fr"),
                             run_modref("--lang", "fr", "validate", "a"), run_modref("--lang")};
    for (size_t i = 0; i < COUNT_OF(runs); i++)
        cr_expect(runs[i].status == 3 && strstr(runs[i].err, "--lang is en or zh"), "%zu", i);
}

Test(language, text_is_chinese_but_for_names_rule_ids_and_the_games_message)
{
    const char *path = broken_package();
    const char *json = run_modref("validate", path, "--json").out;
    cr_expect_str_eq(run_modref("validate", path, "--json", "--lang", "zh").out, json);
    struct outcome run = run_modref("validate", path, "--lang", "zh");
    cr_expect_eq(run.status, 2);
    cr_expect_str_eq(run.out,
                     text_of("%s: 错误: 文件只有 20 字节，连文件头都不完整 [%s]\n"
                             "  位置：第 20 字节\n"
                             "  游戏日志：%s\n"
                             "  修复：文件不完整：请重新下载或导出\n"
                             "%s: 不通过，1 个错误\n",
                             path, string_at(parse_json(json), "findings/0/rule"),
                             string_at(parse_json(json), "findings/0/game_message"), path));
}

Test(language, a_translated_line_still_escapes_control_characters)
{
    struct outcome run = run_modref("validate", "a\033[2J\n.bem", "--lang", "zh");
    cr_expect(strstr(run.err, "无法判断：无法打开 a\\x1b[2J\\x0a.bem"), "%s", run.err);
}

Test(language, a_page_holds_both_languages_and_only_the_flag_changes_it)
{
    const char *path = broken_package();
    run_modref("view", path, "-o", "english.html");
    run_with("LANG=zh_CN.UTF-8", built_path("modref"), "view", path, "-o", "system.html");
    run_modref("view", path, "-o", "asked.html", "--lang", "zh");
    const char *page = read_bytes(scratch_path("english.html"), NULL);
    cr_expect(strstr(page, "连文件头都不完整") && strstr(page, "[\"Findings\", \"问题\"]"));
    cr_expect(equal(page, read_bytes(scratch_path("system.html"), NULL)));
    cr_expect(strstr(read_bytes(scratch_path("asked.html"), NULL),
                     "<meta name=\"language\" content=\"zh\">"));
}
