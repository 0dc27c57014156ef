/* The stock actors and the component's motions, from a game of our own making. */
#include "x4/game.h"

#include "check/fixtures.h"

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
