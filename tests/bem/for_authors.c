/* What people who are not programmers are told of a package. */
#include "packages.h"

static void copy_example(void)
{
    cr_assert_eq(run_program("cp", "-R", project_path("corpora/examples/figure"), ".").status, 0);
}

Test(bem_for_authors, inspect_shows_the_names_that_players_see_and_formats_by_name)
{
    copy_example();
    run_program("sed", "-i", "s/\"Tint\"/\"颜色\"/; s/\"Blue\"/\"蓝\"/", "figure/project.json");
    cr_assert_eq(run_modref("pack", "figure", "-o", "a.bem").status, 0);
    const char *text = run_modref("inspect", "a.bem").out;
    static const char *const wanted[] = {"颜色 (tint): Red (a, default), 蓝 (b)",
                                         "Height (size): 0 to 1000", "T_panel_D: RGBA32, 8x8"};
    for (size_t i = 0; i < COUNT_OF(wanted); i++)
        cr_expect(strstr(text, wanted[i]), "%s", text);
    const cJSON *json = parse_json(run_modref("inspect", "--json", "a.bem").out);
    cr_expect_str_eq(string_at(json, "option_groups/2/choice_names/1"), "蓝");
    cr_expect_str_eq(string_at(json, "textures/0/format_name"), "RGBA32");
    const char *project = run_modref("inspect", "figure/project.json").out;
    cr_expect(strstr(project, "Figure (example.figure)") && strstr(project, "with 8 payloads"),
              "%s", project);
}

Test(bem_for_authors, a_picture_file_given_as_a_payload_is_called_that)
{
    static const char *const rows[][2] = {{"\x89PNG\r\n\x1A\n", "it is a PNG file"},
                                          {"DDS |...", "it is a DDS file"},
                                          {"\xFF\xD8\xFF\xE0....", "it is a JPEG file"},
                                          {"PNG", "needs 256 ["}};
    copy_example();
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        write_text("figure/payloads/red.bin", rows[i][0]);
        struct outcome run = run_modref("pack", "figure", "-o", "a.bem");
        cr_expect(run.status == 2 && strstr(run.out, rows[i][1]), "%s", run.out);
    }
}
