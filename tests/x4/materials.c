#include "mods.h"

#define ARENA (&test_job()->arena)
#define TEXTURED(name, value)                                                                      \
    "<material name='" name "'><properties><property/><property name='normal_map' value='n'/>"     \
    "<property name='diffuse_map' value='" value "'/></properties></material>"

Test(x4_materials, shader_and_blend_mode_decide_alpha)
{
    static const struct {
        const char *shader, *mode;
        bool cuts_out, is_two_sided;
    } cases[] = {
        {"P1_hair.fx", "NONE", true, true},     {"p1_hair_paint", "", true, true},
        {"p1_character", "NONE", false, false}, {"p1_character.fx", "TWOSIDED", false, true},
        {"other", "HAIR", false, true},         {"other", "ALPHA1", true, false},
        {"other", "PreAlpha8", true, false},    {"p1_hairy", "ADDITIVE", false, false},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const char *xml =
            text_of("<materiallibrary><collection name='C'><material/><material name='M' "
                    "shader='%s' blendmode='%s'/></collection></materiallibrary>",
                    cases[i].shader, cases[i].mode);
        const struct x4_material *material =
            x4_find_material(ARENA, open_mod(write_text(MATERIALS_XML, xml), NULL), "c.m");
        cr_expect(material->cuts_out == cases[i].cuts_out &&
                      material->is_two_sided == cases[i].is_two_sided,
                  "%s", xml);
    }
}

Test(x4_materials, a_diffuse_texture_is_found_as_the_game_finds_it)
{
    write_pair("game/01",
               FILES("tex/stock.gz", "stock", "tex/changed.gz", "stock", MATERIALS_XML,
                     "<materiallibrary><collection name='s'>" TEXTURED("stock", "tex\\stock")
                         TEXTURED("changed", "tex/changed")
                             TEXTURED("twin", "tex/stock") "</collection></materiallibrary>"));
    const char *folder = write_folder(
        "m", FILES(MATERIALS_XML,
                   "<diff><add sel='/materiallibrary' pos='prepend'><collection name='c'>" TEXTURED(
                       "twin", "extensions\\m\\tex\\A.tga")
                       TEXTURED("moved", "old/b") "</collection></add></diff>",
                   "tex/a.dds.gz", "a", "tex/a-small.gz", "small", "tex/stock.gz", "loose",
                   "new/b.gz", "b", "x.gz", "named"));
    write_pair("m/subst_01", FILES("tex/changed.dds", "changed"));
    const struct x4_mod *mod = open_mod(folder, "game");
    static const char *const cases[][2] = {
        {"s.stock", "stock"},     {"s.changed", "changed"}, {"s.twin", "stock"}, {"c.twin", "a"},
        {"other.twin", "absent"}, {"c.moved", "absent"},    {"x", "absent"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        cr_expect_str_eq(text_in(x4_find_diffuse(ARENA, mod, cases[i][0], "b")), cases[i][1], "%s",
                         cases[i][0]);
    }
    cr_assert_not(x4_find_material(ARENA, mod, "unknown")->cuts_out);
}

Test(x4_materials, without_libraries_it_is_found_by_layer_then_name)
{
    write_folder("m", FILES("Layer_Diff.DDS", "layer", "c_named.gz", "named", "c_named_col.gz",
                            "col", "c_atlas_albedo.dds", "atlas"));
    const struct x4_mod *mod = open_mod(write_text("m/cube.xac", "XAC "), NULL);
    static const char *const cases[][3] = {
        {"x", "dir\\LAYER", "layer"}, {"x", "layer_diff.png", "layer"},
        {"C.Named", "lost", "named"}, {"c.atlas_arm", NULL, "atlas"},
        {"x", NULL, "absent"},        {"x_y", NULL, "absent"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        cr_expect_str_eq(text_in(x4_find_diffuse(ARENA, mod, cases[i][0], cases[i][1])),
                         cases[i][2], "%s", cases[i][0]);
    }
}
