#include "bem/packages.h"

static void write_triangle(const char *name, const char *capabilities, const char *extra)
{
    const char *manifest =
        triangle_manifest(capabilities, text_of("%s%s", TRIANGLE_OPTIONS, extra));
    modref_input input = binary_package(1, manifest, TRIANGLE_PAYLOADS, 5);
    write_bytes(name, input.data, (size_t)input.size);
}

Test(cli_output, a_folder_gives_one_line_a_file_in_order_and_the_worst_status)
{
    write_triangle("mods/a.bem", ",\"composable-options\"", "");
    write_triangle("mods/deep/B.BEM", ",\"composable-options\"", ",\"scale\":0.5");
    write_triangle("mods/renamed.bin", ",\"composable-options\"", "");
    write_text("mods/readme.txt", "hello");
    write_text("mods/._a.bem", "resource fork");
    struct outcome serial = run_modref("validate", "mods", "--json", "--jobs", "1");
    cr_assert_eq(serial.status, 1);
    cr_assert_str_eq(run_modref("validate", "mods/", "--json", "-j", "3").out, serial.out);
    const char *line = serial.out;
    for (const char *const *name = (const char *[]){"a.bem", "deep/B.BEM", "renamed.bin", NULL};
         *name; name++) {
        cr_assert_str_eq(string_at(parse_json(line), "file"), text_of("mods/%s", *name));
        line = strchr(line, '\n') + 1;
    }
    cr_assert_str_empty(line);
    cr_assert_eq(run_modref("validate", "mods", "--allow-warnings").status, 0);
    write_text("mods/c.bem", "");
    cr_assert_eq(run_modref("validate", "mods", "--allow-warnings").status, 2);
}

Test(cli_output, text_from_a_file_or_its_name_stays_text)
{
    write_triangle("bad\xFF\033[2J.bem",
                   ",\"composable-options\",\"x\\u001b[31m\\n\\u009b\\u202e\"", "");
    struct outcome text = run_modref("validate", ".");
    cr_assert(!strpbrk(text.out, "\033\x9B\xFF\xAE"), "%s", text.out);
    cr_assert(strstr(text.out, "x\\x1b[31m\\x0a"));
    struct outcome json = run_modref("validate", ".", "--json");
    cr_assert(!strpbrk(json.out, "\033\x9B\xFF"));
    cr_assert(strstr(string_at(parse_json(json.out), "file"), "bad\xEF\xBF\xBD\033"));
}

Test(cli_output, inspect_and_decode_show_what_an_author_needs_for_a_selection)
{
    const char *package = project_path("corpora/examples/figure.bem");
    cr_assert(
        strstr(run_modref("inspect", package).out, "(panel): Shown (on, default), Hidden (off)"));
    struct outcome hidden = run_modref("decode", package, "--options=panel:off", "--json");
    cr_assert_str_eq(string_at(parse_json(hidden.out), "components/0/operation"), "hide");
    struct outcome wrong = run_modref("decode", package, "--parameters", "size:5");
    cr_assert(wrong.status == 2 && strstr(wrong.out, "takes 0 to 1000 in steps of 10"));
}

Test(cli_output, content_of_no_format_gets_the_complaint_that_its_name_calls_for)
{
    static const char *const rows[][2] = {{"a.XAC", "emfx."},
                                          {"a.xsm", "emfx."},
                                          {"a.cat", "x4."},
                                          {"a.bem", "bem."},
                                          {"a.txt", "bem."}};
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        modref_input input = {.path = write_text(rows[i][0], "damaged")};
        cr_assert(starts_with(string_at(json_of(modref_validate(&input, NULL)), "findings/0/rule"),
                              rows[i][1]),
                  "%s", rows[i][0]);
    }
}
