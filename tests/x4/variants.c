#include "mods.h"

#define ARENA (&test_job()->arena)
#define OWN "extensions/m/assets/"

static const struct x4_mod *mod_with(const char *folder, const char *macros,
                                     const char *const *actors)
{
    for (; *actors; actors++)
        write_text(text_of("%s/%s.xac", folder, *actors), "");
    if (macros)
        write_text(text_of("%s/" MACROS_XML, folder), text_of("<macros>%s</macros>", macros));
    return open_mod(scratch_path(folder), NULL);
}

static void expect_variants(const struct x4_mod *mod, const char *expected)
{
    cr_expect_str_eq(variants_of(mod), expected, "got %s", variants_of(mod));
}

Test(x4_variants, file_names_give_slots_and_groups)
{
    expect_variants(
        mod_with("1", NULL, FILES("x/heads/Cube_Head", "x/bodies/cube_b-suit", "odd", "ring")),
        "cube: head=x/heads/Cube_Head.xac torso=x/bodies/cube_b-suit.xac; "
        "others: other=odd.xac other=ring.xac");
    expect_variants(mod_with("2", NULL, FILES("a_hair", "a_head", "a_body")),
                    "a: head=a_head.xac torso=a_body.xac; a #2: head=a_hair.xac");
    expect_variants(
        mod_with("3", NULL, FILES("n1_head", "n1_body", "n10_head", "n10_body", "p_body")),
        "n1: head=n1_head.xac torso=n1_body.xac; "
        "n10: head=n10_head.xac torso=n10_body.xac; p: torso=p_body.xac");
    expect_variants(mod_with("4", NULL, FILES("red/h/a_head", "blue/h/a_head")),
                    "a (blue): head=blue/h/a_head.xac; a (red): head=red/h/a_head.xac");
    expect_variants(mod_with("5", NULL, FILES("x/h/a_head", "y/b/a_body")),
                    "a: head=x/h/a_head.xac torso=y/b/a_body.xac");
    expect_variants(mod_with("plain", NULL, FILES("head", "body")),
                    "plain: head=head.xac torso=body.xac");
    expect_variants(mod_with("6", NULL, FILES("a_head", "x/y/a_head")),
                    "a: head=a_head.xac; a (y): head=x/y/a_head.xac");
    expect_variants(open_mod(scratch_path("1/odd.xac"), NULL), "odd: other=odd.xac");
}

Test(x4_variants, macros_give_one_variant_for_each_choice)
{
    const struct x4_mod *mod =
        mod_with("m",
                 MACRO("name='character_argon_female_cube_macro'",
                       "<model type='head'><select ref='none'/><select ref='stock' weight='x'/>"
                       "<select ref='extensions/m/assets/A' weight='2.5'/><select "
                       "ref='extensions/m/assets/b'/><select/></model>" MODEL("Torso", OWN "t")
                           MODEL("props", "-")) "<macro name='repeat' "
                                                "ref='character_argon_female_cube_macro'/"
                                                ">" MACRO("name='child' ref='repeat'",
                                                          MODEL("head", OWN "c")),
                 FILES("assets/a", "assets/b", "assets/c", "assets/t", "assets/z_head"));
    expect_variants(mod, "cube: head=assets/a.xac torso=assets/t.xac; "
                         "cube #2: head=assets/b.xac torso=assets/t.xac; "
                         "child: head=assets/c.xac torso=assets/t.xac; z: head=assets/z_head.xac");
    const struct x4_choice *choices = mod->macros.items[0].slots.items[0]->choices.items;
    cr_assert(!choices[0].ref && !choices[1].actor && choices[1].weight == 1);
    cr_assert(choices[2].weight == 2.5 && choices[2].is_own);

    static const char *const searches[][2] = {{"CUBE", "cube"},
                                              {"#2", "cube #2"},
                                              {"c", NULL},
                                              {"character_argon_female_cube_macro", "cube"}};
    for (size_t i = 0; i < COUNT_OF(searches); i++) {
        const struct x4_variant *found = x4_find_variant(ARENA, mod, searches[i][0]);
        cr_expect(searches[i][1] ? found && equal(found->name, searches[i][1]) : !found);
    }
    const struct x4_mod *other = mod_with("n", NULL, FILES("aaaa_head", "cube_head", "z_head"));
    static const char *const partners[] = {"cube", "cube", "aaaa", "z"};
    for (size_t i = 0; i < COUNT_OF(partners); i++) {
        cr_expect_str_eq(x4_pair_variant(&mod->variants.items[i], other)->name, partners[i]);
        cr_expect_eq(x4_pair_variant(&mod->variants.items[i], mod), &mod->variants.items[i]);
    }
}

Test(x4_variants, names_stay_unique_when_no_folder_tells_them_apart)
{
    expect_variants(mod_with("m",
                             MACRO("name='character_argon_a'", MODEL("head", "extensions/m/x"))
                                 MACRO("name='character_split_a'", MODEL("head", "extensions/m/y"))
                                     MACRO("name='_macro'", MODEL("head", "extensions/m/z"))
                                         MACRO("name='males'", MODEL("head", "extensions/m/w")),
                             FILES("w", "x", "y", "z")),
                    "a: head=x.xac; a (2): head=y.xac; _macro: head=z.xac; males: head=w.xac");
}

Test(x4_variants, a_ref_prefers_the_copy_beside_its_library)
{
    const char *macros = "<macros>" MACRO("name='m'", MODEL("head", OWN "h")) "</macros>";
    write_folder("all/a", FILES(MACROS_XML, macros, "assets/h.xac", ""));
    write_folder("all/longer", FILES(MACROS_XML, macros, "assets/h.xac", ""));
    const struct x4_mod *mod = open_mod(scratch_path("all"), NULL);
    expect_variants(mod, "m (a): head=a/assets/h.xac; m (longer): head=longer/assets/h.xac");
    cr_assert_str_eq(x4_find_file(ARENA, mod, "assets/h.xac")->path, "a/assets/h.xac");
}

Test(x4_variants, macros_may_be_in_any_file_if_the_mod_has_an_index)
{
    const char *folder = write_folder(
        "m", FILES("x.xac", "", "junk.xml", "junk", "ship.xml", "<macro/>", "other.xml",
                   "<other><macro><model /></macro></other>", "1.xml",
                   "<macros>" MACRO("name='a'", MODEL("head", "extensions/m/x")) "</macros>",
                   "content.xml", "<content id='m'/>"));
    expect_variants(open_mod(folder, NULL), "others: other=x.xac");
    write_text("m/index/macros.xml", "<index/>");
    expect_variants(open_mod(folder, NULL), "a: head=x.xac");
    cr_assert_eq(test_job()->findings.count, 0);
}

Test(x4_variants, a_cycle_is_reported_once_and_cut)
{
    write_folder("game",
                 FILES(MACROS_XML, "<macros><macro name='s' ref='s'/>" MACRO(
                                       "name='a' ref='b'", MODEL("head", "h")) "</macros>"));
    const char *path = write_text(
        MACROS_XML, "<macros>" MACRO("name='b' ref='a'", MODEL("torso", "t")) "</macros>");
    cr_assert_str_eq(macros_of(open_mod(path, "game")), "s:; a: head=h torso=t; b: torso=t");
    cr_assert(test_job()->findings.count == 1 && finding_of(test_job(), X4_MACRO_CYCLE));
}

Test(x4_variants, inheritance_cannot_multiply_choices_without_limit)
{
    struct text xml = {.arena = ARENA};
    text_add(&xml, "<macros><macro name='p'><properties><models><model>");
    for (int i = 0; i < 1000; i++)
        text_add(&xml, "<select/>");
    text_add(&xml, "</model></models></properties></macro>");
    for (int i = 0; i < 1000; i++)
        text_add(&xml, "<macro name='c%d' ref='p'/>", i);
    text_add(&xml, "</macros>");
    cr_assert(validated(write_text(MACROS_XML, text_string(&xml)))->over_limit);
}
