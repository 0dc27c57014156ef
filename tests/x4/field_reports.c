/* Failures that X4 authors and their tools have really met, each as the user would run it. Those
 * of geometry are in check/causes.c, that of another stock body in check/game.c, and that of a
 * stance on purpose in check/accepted.c. */
#include "check/fixtures.h"

static const char *corpus(const char *relative)
{
    return project_path(text_of("corpora/cases/%s", relative));
}

#define GAME corpus("x4/chain/loose-at-a-stock-path.game")

static void expect_says(struct outcome outcome, int status, const char *words)
{
    cr_expect(outcome.status == status && strstr(outcome.out, words),
              "exit %d, not %d with %s: %s%s", outcome.status, status, words, outcome.out,
              outcome.err);
}

/* Tracks in chunks of their own, with quaternions of either width. */
Test(x4_field_reports, only_the_chunk_version_decides_how_a_motion_is_read)
{
    enum { LAST_OF_HEADER = 7 };
    for (int version = 1; version <= 3; version++) {
        size_t size;
        char *bytes = read_bytes(corpus(text_of("xsm/chunk/track-v%d.xsm", version)), &size);
        write_bytes("a.xsm", bytes, size);
        struct outcome plain = run_modref("inspect", "--json", "a.xsm");
        cr_assert(plain.status == 0 && number_at(parse_json(plain.out), "tracks") > 0, "%s",
                  plain.out);
        for (int padding = 0; padding < 3; padding++) {
            bytes[LAST_OF_HEADER] = (char)(padding * 63);
            write_bytes("a.xsm", bytes, size);
            struct outcome padded = run_modref("inspect", "--json", "a.xsm");
            cr_expect(padded.status == 0 && ends_with(padded.out, strstr(plain.out, "\"chunks\"")),
                      "%s", padded.out);
        }
    }
}

Test(x4_field_reports, a_material_chunk_that_leaves_out_its_layers_is_walked_past)
{
    expect_says(run_modref("inspect", corpus("xac/chunk/material-v2-short-length.xac")), 0,
                "\nmeshes: 1\n");
}

Test(x4_field_reports, patches_selects_and_a_shader_in_any_spelling_are_read)
{
    write_text("m/content.xml", "<content id='m'/>");
    copy_check_fixture("sound/mod/assets/figure_head.xac", "m/a.xac");
    copy_check_fixture("sound/mod/assets/figure_head.xac", "m/b.xac");
    write_text("m/libraries/character_macros.xml",
               "<diff><add sel='/macros'><macro name='n'><properties><models><model "
               "type='head'><select ref='extensions/m/a'/><select "
               "ref='extensions/m/b'/></model></models></properties></macro></add></diff>");
    write_text("m/libraries/material_library.xml",
               "<diff><add sel='/materiallibrary'><collection name='figure'><material "
               "name='surface' shader='P1_hair.fx'/></collection></add></diff>");
    const cJSON *report = parse_json(run_modref("inspect", "--json", "m").out);
    cr_expect_eq(cJSON_GetArraySize(json_at(report, "variants")), 2);
    cr_expect(cJSON_IsTrue(json_at(report, "materials/0/two_sided")));
}

Test(x4_field_reports, an_empty_file_may_have_a_hash_of_zeros)
{
    expect_says(run_modref("validate", corpus("x4/catalog/empty-file-with-zeros/ext_01.cat")), 0,
                ": ok");
}

Test(x4_field_reports, nothing_checked_is_not_ok)
{
    expect_says(run_modref("check", check_fixture("sound/mod"), SOUND_BASELINE), 1,
                "missing motion");
    expect_says(run_modref("check", check_fixture("sound/mod"), ONE_WALK), 1, "no baseline");
}

Test(x4_field_reports, a_broken_link_is_named)
{
    expect_says(run_modref("validate", corpus("x4/chain/wrong-folder.mod.zip")), 2, "bodies/cube?");
    expect_says(
        run_modref("validate", corpus("x4/chain/pool-not-in-the-game.mod.zip"), "--game-dir", GAME),
        1, "x4.patch.no-match");
    expect_says(run_modref("validate", corpus("x4/chain/placeholder.mod.zip")), 1, "PUT_PATH_HERE");
    expect_says(run_modref("validate", check_fixture("sound/mod")), 0, "has no mips");
}

Test(x4_field_reports, stock_hair_is_worn_and_noted)
{
    struct outcome outcome = run_modref(
        "check", "--json", corpus("x4/chain/inherits-the-props.mod.zip"), "--game-dir", GAME);
    const cJSON *report = parse_json(outcome.out);
    cr_expect_str_eq(string_at(finding_in(report, "x4.macro.stock-props"), "severity"), "note");
    cr_expect_str_eq(string_at(report, "mod_assets/props"), "hair.xac");
}
