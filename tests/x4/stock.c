/* Judging the game's own actors and motions (spec/x4.md 3.4). */
#include "mods.h"

#include "modref/check.h"

static cJSON *game_report(const char *folder)
{
    modref_report *report =
        modref_validate_with_game(NULL, &(modref_game){.folder = scratch_path(folder)}, NULL);
    cJSON *json = parse_json(modref_report_json(report));
    modref_report_free(report);
    return json;
}

Test(x4_stock, every_shipped_actor_and_motion_is_read_and_no_mod)
{
    write_pair("game/01", FILES("a.xac", "replaced by 02", "b.xac", ACTOR, "c.xml", "text"));
    write_pair("game/02", FILES("a.xac", ACTOR));
    write_pair("game/extensions/someones/ext_01", FILES("d.xac", "no actor"));
    cJSON *json = game_report("game");
    cr_expect_str_eq(string_at(json, "verdict"), "ok");
    cr_expect_eq(number_at(json, "stock_actors"), 2);

    write_pair("game/extensions/ego_dlc_a/ext_01", FILES("e.xsm", "no motion"));
    json = game_report("game");
    cr_expect_str_eq(string_at(json, "findings/0/member"), "extensions/ego_dlc_a/e.xsm");
    cr_expect_eq(number_at(json, "stock_motions"), 1);
}

Test(x4_stock, a_game_that_cannot_be_read_whole_is_not_ok)
{
    write_pair("empty/01", FILES("c.xml", "text"));
    write_pair("cut/01", FILES("a.xac", ACTOR));
    write_pair("cut/02", FILES("b.xac", ACTOR));
    write_text("cut/02.dat", "XAC ");
    static const char *const folders[] = {"empty", "cut", "absent"};
    for (size_t i = 0; i < COUNT_OF(folders); i++)
        cr_expect_str_eq(string_at(game_report(folders[i]), "verdict"), "unjudged");
}
