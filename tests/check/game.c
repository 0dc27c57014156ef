/* The stock actors and the component's motions, from a game of our own making. */
#include "x4/game.h"

#include "api/api.h"
#include "check/fixtures.h"
#include "scene/scene.h"

#include <md5.h>

#define ANIMATION(name, ref) "<animation name='" name "' ref='anims/" ref "'/>"

struct catalog {
    struct text index, data;
};

static void pack(struct catalog *catalog, const char *path, const char *bytes, size_t size)
{
    text_add(&catalog->index, "%s %zu 0 %032d\n", path, size, 0);
    text_add_bytes(&catalog->data, bytes, size);
}

static void pack_fixture(struct catalog *catalog, const char *path, const char *fixture)
{
    size_t size;
    const char *bytes = read_bytes(check_fixture(fixture), &size);
    pack(catalog, path, bytes, size);
}

static void make_game(bool has_head)
{
    static const char components[] =
        "<components><component name='" X4_DEFAULT_COMPONENT
        "'><properties><animations>" ANIMATION("anim_walk", "walk")
            ANIMATION("tran_stand_sit_01", "sit") ANIMATION(
                "anim_stand_idle_01",
                "idle") "</animations></properties></component><component "
                        "name='other'><properties><animations>" ANIMATION("stroll", "walk")
                            ANIMATION("swim",
                                      "swim") "</animations></properties></component></components>";
    struct catalog catalog = {.index.arena = &test_job()->arena, .data.arena = &test_job()->arena};
    pack(&catalog, "libraries/character_components.xml", components, strlen(components));
    if (has_head)
        pack_fixture(&catalog, X4_STOCK_HEAD, "sound/baseline/figure_head.xac");
    pack_fixture(&catalog, X4_STOCK_TORSO, "sound/baseline/figure_body.xac");
    pack_fixture(&catalog, "assets/narrow.xac", "cat-walk/mod/assets/figure_body.xac");
    pack_fixture(&catalog, "anims/idle.xsm", "sound/motions/idle.xsm");
    pack_fixture(&catalog, "anims/walk.xsm", "sound/motions/walk.xsm");
    pack_fixture(&catalog, "anims/sit.xsm", "sound/motions/sit.xsm");
    write_text("game/01.cat", text_string(&catalog.index));
    write_bytes("game/01.dat", catalog.data.bytes, catalog.data.length);
}

#define GAME "--game-dir", "game"

Test(check_game, it_gives_the_baseline_and_the_motions)
{
    make_game(true);
    const char *mod = check_fixture("sound/mod");
    cJSON *report = checked(0, "--mod", mod, GAME);
    cr_expect_str_eq(string_at(report, "baseline"), "vanilla");
    cr_expect_eq(cJSON_GetArraySize(json_at(report, "animations")), 3);
    cr_expect_str_eq(string_at(report, "animations/0/asset"), "anims/walk");

    report = checked(0, mod, GAME, "--anims", "2");
    cr_expect_eq(cJSON_GetArraySize(json_at(report, "animations")), 2);
    cr_expect_str_eq(string_at(report, "animations/0/name"), "anim_stand_idle_01");
    cr_expect_str_eq(string_at(report, "animations/1/name"), "tran_stand_sit_01");

    cr_expect_str_eq(string_at(checked(1, mod, GAME, "--component", "other"), "missing/0/name"),
                     "swim");
    checked(0, mod, GAME, "--component", "other", "--anim", "walk");
    cr_expect_str_eq(string_at(checked(1, mod, GAME, "--component", "none"), "missing/0/name"),
                     "none");
}

Test(check_game, single_actors_replace_a_slot_on_either_side)
{
    make_game(true);
    checked(0, "--vanilla", GAME);
    cJSON *report = checked(1, "--body", "assets/narrow", "--head",
                            check_fixture("sound/mod/assets/figure_head.xac"), GAME);
    cr_expect_str_eq(string_at(report, "findings/0/rule"), "motion.feet-gap");
    checked(0, check_fixture("cat-walk/mod"), "--vanilla-body", "assets/narrow.xac", GAME);
    checked(0, check_fixture("cat-walk/mod"), "--body",
            check_fixture("sound/mod/assets/figure_body.xac"), GAME);
}

Test(check_game, a_missing_stock_actor_is_named)
{
    make_game(false);
    cr_expect_str_eq(string_at(checked(1, check_fixture("sound/mod"), GAME), "missing/0/name"),
                     X4_STOCK_HEAD);
}

#define SLOT(type, ref) "<model type='" type "' ref='" ref "'/>"
#define STOCK_MACRO(name, component, slots)                                                        \
    "<macro name='" name "'><component ref='" component "'/><properties><models>" slots            \
    "</models></properties></macro>"

/* The narrow body fails against the default one, so a verdict shows which was taken. */
static void make_game_with_macros(void)
{
    static const char macros[] = "<macros>" STOCK_MACRO(
        "slim", "other", SLOT("head", "assets/face") SLOT("torso", "assets/narrow"))
        STOCK_MACRO("mixed", X4_DEFAULT_COMPONENT,
                    "<model type='torso'><select ref='assets/wide'/>"
                    "<select index='2' ref='assets/narrow'/></model>") "</macros>";
    struct catalog catalog = {.index.arena = &test_job()->arena, .data.arena = &test_job()->arena};
    make_game(true);
    pack(&catalog, "libraries/character_macros.xml", macros, strlen(macros));
    pack_fixture(&catalog, "assets/face.xac", "sound/baseline/figure_head.xac");
    pack_fixture(&catalog, "assets/wide.xac", "sound/baseline/figure_body.xac");
    pack_fixture(&catalog, "anims/swim.xsm", "sound/motions/idle.xsm");
    write_text("game/02.cat", text_string(&catalog.index));
    write_bytes("game/02.dat", catalog.data.bytes, catalog.data.length);
    write_text("m/content.xml", "<content id='m'/>");
}

static const struct scene *scene_of_patch(const char *operations)
{
    struct scene *scene = NEW(&test_job()->arena, struct scene, 1);
    write_text("m/libraries/character_macros.xml", text_of("<diff>%s</diff>", operations));
    cr_assert(open_scene(scene, test_job(), &(modref_input){.path = scratch_path("m")},
                         &(modref_scene){.game.folder = scratch_path("game")},
                         (struct scene_choice){.all_variants = true}));
    return scene;
}

#define OWN_TORSO "<properties><models>" SLOT("torso", "extensions/m/body") "</models></properties>"

Test(check_game, the_baseline_is_what_the_mod_replaces_and_the_motions_are_its_components)
{
    static const struct {
        const char *operations, *torso, *why, *first_motion;
        size_t actors;
    } cases[] = {
        {"<add sel='/macros'><macro name='a' ref='b'>" OWN_TORSO
         "</macro><macro name='b' ref='slim'/></add>",
         "narrow.xac", "from the parent macro slim", "stroll", 2},
        {"<replace sel='//select[@index=2]/@ref'>extensions/m/body</replace>", "narrow.xac",
         "before the mod", "anim_walk", 1},
        {"<add sel='/macros'><macro name='a'><component ref='other'/>" OWN_TORSO "</macro></add>",
         "narrow.xac", "the same component", "stroll", 1},
        {"<add sel='/macros'><macro name='a'>" OWN_TORSO "</macro></add>",
         "char_arg_f_jacket_leggings_civ_01.xac", "the default", "anim_walk", 1},
    };
    make_game_with_macros();
    copy_check_fixture("cat-walk/mod/assets/figure_body.xac", "m/body.xac");
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const struct scene *scene = scene_of_patch(cases[i].operations);
        const struct figure *variant = scene->variants.items[0];
        cr_expect_str_eq(baseline_actor(variant, variant->actors.items)->name, cases[i].torso);
        cr_expect(strstr(variant->baseline_reason, cases[i].why), "%s", variant->baseline_reason);
        cr_expect_str_eq(scene->motions.items[0].name, cases[i].first_motion);
        cr_expect(strstr(scene->motions_reason, variant->component));
        cr_assert_eq(variant->actors.count, cases[i].actors);
        const struct actor *last = &variant->actors.items[cases[i].actors - 1];
        cr_expect_eq(last->is_inherited, cases[i].actors == 2);
        cr_expect_eq(last->model == baseline_actor(variant, last)->model, last->is_inherited);
    }
}

/* The game's head is broken here, and the mod brings only a torso. */
Test(check_game, an_inherited_actor_is_worn_and_its_faults_are_not_the_mods)
{
    make_game_with_macros();
    struct catalog catalog = {.index.arena = &test_job()->arena, .data.arena = &test_job()->arena};
    pack_fixture(&catalog, "assets/face.xac", "flipped-winding/mod/assets/figure_head.xac");
    write_text("game/03.cat", text_string(&catalog.index));
    write_bytes("game/03.dat", catalog.data.bytes, catalog.data.length);
    copy_check_fixture("cat-walk/mod/assets/figure_body.xac", "m/body.xac");
    scene_of_patch("<add sel='/macros'><macro name='a' ref='slim'>" OWN_TORSO "</macro></add>");
    const cJSON *report = checked(0, "m", GAME, "--ignore", "x4.material.undefined");
    cr_expect_str_eq(string_at(report, "mod_assets/head"), "face.xac");
    cr_expect_gt(number_at(report, "static/winding/head/mod"), 0.5);
    const char *text = run_modref("check", "m", GAME).out;
    cr_expect(
        strstr(text, "why this baseline: the torso is narrow.xac, from the parent macro slim"),
        "%s", text);
    cr_expect(strstr(text, "why these motions: they are those of other"), "%s", text);
}

Test(check_game, a_substitute_equal_to_its_original_passes_whatever_the_default_body)
{
    make_game_with_macros();
    size_t size;
    const char *bytes = read_bytes(check_fixture("cat-walk/mod/assets/figure_body.xac"), &size);
    char digits[MD5_DIGEST_STRING_LENGTH];
    write_bytes("m/subst_01.dat", bytes, size);
    write_text("m/subst_01.cat", text_of("assets/narrow.xac %zu 0 %s\n", size,
                                         MD5Data((const uint8_t *)bytes, size, digits)));
    cr_expect_str_eq(string_at(checked(0, "m", GAME), "mod_assets/head"), "face.xac");
    cr_expect_neq(run_modref("check", "m", GAME, "--vanilla-body", "assets/wide").status, 0);
}

Test(check_game, each_variant_plays_the_motions_of_its_own_component)
{
    make_game_with_macros();
    copy_check_fixture("cat-walk/mod/assets/figure_body.xac", "m/body.xac");
    copy_check_fixture("sound/mod/assets/figure_body.xac", "m/wide.xac");
    copy_check_fixture("sound/mod/libraries/material_library.xml",
                       "m/libraries/material_library.xml");
    copy_check_fixture("sound/mod/assets/figure_surface.dds", "m/assets/figure_surface.dds");
    write_text("m/content.xml", "<content id='figure'/>");
    scene_of_patch("<replace sel=\"//model[@ref='assets/narrow']/@ref\">extensions/m/body</replace>"
                   "<replace sel='//select[1]/@ref'>extensions/m/wide</replace>");
    cJSON *report = checked(0, "m", GAME, "--anims", "1");
    static const char *const played[] = {"stroll", "anim_stand_idle_01"};
    for (int i = 0; i < 2; i++) {
        const cJSON *animations = json_at(report, text_of("variants/%d/animations", i));
        cr_expect_eq(cJSON_GetArraySize(animations), 1);
        cr_expect_str_eq(string_at(animations, "0/name"), played[i]);
    }
    cr_expect_str_eq(
        string_at(checked(0, "m", GAME, "--anim", "walk"), "variants/1/animations/0/name"),
        "anim_walk");
    cr_expect(strstr(string_at(checked(1, "m", GAME, "--anim", "swim"), "missing/0/why"),
                     X4_DEFAULT_COMPONENT));
}

Test(check_game, a_given_actor_is_compared_with_the_slot_that_it_takes)
{
    make_game_with_macros();
    const char *body = copy_check_fixture("cat-walk/mod/assets/figure_body.xac", "m/body.xac");
    scene_of_patch("<add sel='/macros'><macro name='a' ref='slim'>" OWN_TORSO "</macro></add>");
    struct scene scene;
    modref_scene request = {.game.folder = scratch_path("game"), .head = body};
    cr_assert(open_scene(&scene, test_job(), &(modref_input){.path = scratch_path("m")}, &request,
                         (struct scene_choice){0}));
    const struct figure *variant = scene.variants.items[0];
    cr_expect(variant->actors.count == 2 &&
              strstr(variant->baseline_reason, "head is face.xac, which the macro has"));
    request.baseline_head = "assets/wide";
    cr_assert(open_scene(&scene, test_job(), &(modref_input){.path = scratch_path("m")}, &request,
                         (struct scene_choice){0}));
    cr_expect_str_eq(
        baseline_actor(scene.variants.items[0], scene.variants.items[0]->actors.items)->name,
        "wide.xac");
}

Test(check_game, an_unreadable_or_absent_baseline_is_named_and_is_not_ok)
{
    make_game(true);
    const char *mod = check_fixture("sound/mod");
    cr_expect_str_eq(string_at(checked(1, mod, GAME, "--vanilla-head", "nobody"), "missing/0/name"),
                     "nobody");
    write_text("game/02.cat", X4_STOCK_HEAD " 4 0 00000000000000000000000000000000\n");
    write_text("game/02.dat", "XAC ");
    cr_expect_str_eq(string_at(checked(1, mod, GAME), "missing/0/name"), X4_STOCK_HEAD);
    write_text("bare/01.cat", "");
    checked(3, "--vanilla", "--game-dir", "bare");
}

Test(check_game, without_a_component_the_mods_own_motions_are_played)
{
    copy_check_fixture("sound/mod/assets/figure_body.xac", "m/body.xac");
    copy_check_fixture("sound/motions/walk.xsm", "m/walk.xsm");
    cr_expect_str_eq(string_at(checked(0, "m", SOUND_BASELINE), "animations/0/name"), "walk");
}

Test(check_game, a_mod_is_not_taken_for_the_game)
{
    struct outcome outcome = run_modref("validate", check_fixture("sound/mod"), "--game-dir",
                                        check_fixture("torn-elbow/mod"));
    cr_expect_eq(outcome.status, 3);
    cr_expect(strstr(outcome.err, "is not the folder of X4"), "%s", outcome.err);
}

Test(check_game, a_release_names_the_files_that_are_not_read)
{
    copy_check_fixture("sound/mod/content.xml", "mod/content.xml");
    write_text("mod/md/script.xml", "<mdscript>");
    write_text("mod/extras.rar", "");
    run_program("zip", "-qr", "mod.zip", "mod");
    cr_expect(strstr(run_modref("validate", "mod.zip").out,
                     "not read: 2: mod/extras.rar, mod/md/script.xml"));
}
