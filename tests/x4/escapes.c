/* No link leads out of a mod's folder (spec/x4.md 2.3). */
#include "mods.h"

#include <unistd.h>

static void link_to(const char *target, const char *link)
{
    cr_assert_eq(symlink(target, scratch_path(link)), 0);
}

Test(x4_escapes, a_link_to_a_file_or_folder_outside_is_named_and_left_out)
{
    write_folder("m-private", FILES("secret.dds", "secret", "deep/secret.xac", "secret"));
    write_folder("m", FILES("real/a.dds", "own", "b.xac", ACTOR));
    link_to(scratch_path("m-private/secret.dds"), "m/absolute.dds");
    link_to("../m-private/secret.dds", "m/relative.dds");
    link_to("relative.dds", "m/second-hand.dds");
    link_to("../m-private/deep", "m/folder");
    link_to("..", "m/up");
    link_to("real/a.dds", "m/inside.dds");
    link_to("nowhere", "m/dangling.dds");
    link_to("m", "alias");
    const struct x4_mod *mod = open_mod(scratch_path("alias"), NULL);
    cr_assert_eq(test_job()->findings.count, 5);
    cr_assert_eq(test_job()->listed[X4_PATH], 5);
    cr_assert_eq(mod->files.files.count, 3);
    for (size_t i = 0; i < mod->files.files.count; i++)
        cr_expect_str_neq(text_in(mod->files.files.items[i]), "secret");
}

Test(x4_escapes, a_lone_file_brings_no_neighbour_from_outside)
{
    write_pair("private/ext_01", FILES("a", "secret"));
    write_folder("m", FILES("ext_01.cat", read_bytes(scratch_path("private/ext_01.cat"), NULL),
                            "b.xac", ACTOR));
    link_to("../private/ext_01.dat", "m/ext_01.dat");
    link_to("../private/ext_01.dat", "m/b.dds");
    cr_expect_eq(open_mod(scratch_path("m/ext_01.cat"), NULL)->files.files.count, 0);
    cr_expect_eq(open_mod(scratch_path("m/b.xac"), NULL)->files.files.count, 1);
    cr_expect_eq(test_job()->listed[X4_PATH], 2);
}

Test(x4_escapes, an_installed_extension_is_held_to_its_folder_too)
{
    write_pair("game/01", FILES("a", ""));
    write_text("private.dds", "secret");
    write_text("game/extensions/e/content.xml", "<content id='e'/>");
    link_to("../../../private.dds", "game/extensions/e/a.dds");
    const struct x4_mod *mod = open_mod(NULL, "game");
    cr_expect_null(x4_find_file(&test_job()->arena, mod, "extensions/e/a.dds"));
    cr_expect(strstr(string_at(test_job()->result, "game_faults/0/message"), "link"));
}

Test(x4_escapes, a_link_in_a_zip_is_named_and_left_out)
{
    write_folder("m", FILES("a.xac", ACTOR));
    link_to("a.xac", "m/link.xac");
    cr_expect_eq(open_mod(write_zip("m.zip", FILES("m")), NULL)->actors.files.count, 1);
    cr_expect_str_eq(finding_of(test_job(), X4_PATH)->member, "m/link.xac");
}
