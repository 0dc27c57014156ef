#include "mods.h"

#include "support/faults.h"
#include "x4/input.h"
#include "x4/mod.h"

#include <stdlib.h>

#define ARENA (&test_job()->arena)
#define ADDS(name) text_of("<diff><add sel='/macros'><macro name='%s'/></add></diff>", name)
#define NEEDS(id, other)                                                                           \
    "<content id='" id "'><dependency version='1'/><dependency id='" other "'/></content>"

static const char COMPONENTS[] =
    "<components><component/><component name='character_argon_female_01'><properties><animations>"
    "<animation name='idle' ref='assets\\Idle'/><animation name='idle' ref='again'/>"
    "<animation name='variable' ref='$v'/><animation name='bare'/><animation name='blank' ref=''/>"
    "<animation ref='nameless'/><animation name='lost' ref='assets/lost'/>"
    "</animations></properties></component><component name='other'/></components>";

static void write_game(void)
{
    write_pair(
        "game/01",
        FILES("a", "01", "b", "01", "c", "01", "assets/idle.xsm", "", "assets/t.xac", "",
              COMPONENTS_XML, COMPONENTS, MACROS_XML,
              "<macros><macro name='stock'><component ref='other'/><properties><models>" MODEL(
                  "head", "assets/h")
                  MODEL("torso", "assets/t") "</models></properties></macro></macros>"));
}

Test(x4_game, files_come_in_override_order)
{
    write_game();
    write_pair("game/02", FILES("B", "02"));
    write_pair("game/02_sig", FILES("a", "signature"));
    write_pair("game/04", FILES("a", "after a gap"));
    write_pair("game/extensions/One/subst_01", FILES("c", "one", "extensions/two/e", "one"));
    write_pair("game/extensions/two/subst_01", FILES("c", "two"));
    write_pair("game/extensions/two/ext_01", FILES("a", "added", "d", "any version", "e", "two"));
    write_pair("game/extensions/two/ext_v700", FILES("d", "700"));
    write_pair("game/extensions/two/ext_v710", FILES("d", "710"));
    write_folder("game",
                 FILES("version.dat", "700\r\n", "extensions/stray.txt", "", "assets/x", "loose"));
    const struct x4_mod *mod = open_mod(NULL, "game");
    static const char *const cases[][2] = {{"a", "01"},
                                           {"b", "02"},
                                           {"c", "two"},
                                           {"extensions/TWO/a", "added"},
                                           {"d", "absent"},
                                           {"extensions/two/d", "700"},
                                           {"extensions/two/e", "one"},
                                           {"extensions/twofold/a", "absent"},
                                           {"extensions/two", "absent"},
                                           {"assets/x", "absent"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        cr_expect_str_eq(text_in(x4_find_file(ARENA, mod, cases[i][0])), cases[i][1], "%s",
                         cases[i][0]);
    cr_assert_str_eq(text_in(x4_stock_file(ARENA, mod->game, "C")), "01");
    write_text("game/version.dat", "unknown");
    cr_assert_str_eq(text_in(x4_find_file(ARENA, open_mod(NULL, "game"), "extensions/two/d")),
                     "710");
}

Test(x4_game, extensions_patch_after_their_dependencies_and_the_mod_last)
{
    write_game();
    write_folder("game/extensions/a",
                 FILES(MACROS_XML, ADDS("a"), "content.xml", NEEDS("A", "id_c")));
    write_folder("game/extensions/B",
                 FILES(MACROS_XML, ADDS("b"), "content.xml", NEEDS("b", "absent")));
    write_folder("game/extensions/c",
                 FILES(MACROS_XML, ADDS("c"), "content.xml", NEEDS("ID_C", "a")));
    write_folder("game/extensions/d",
                 FILES(MACROS_XML, ADDS("d"), "content.xml", "<content enabled='0'/>"));
    write_folder("game/extensions/e",
                 FILES(MACROS_XML, ADDS("old"), "content.xml", "<content id='m' enabled='1'/>"));
    write_folder("game/extensions/f", FILES(MACROS_XML, ADDS("f")));
    write_pair("game/extensions/f/subst_01",
               FILES(MACROS_XML, "<macros><macro name='new'/></macros>"));
    write_folder("m", FILES(MACROS_XML, ADDS("m"), "content.xml", "<content id='M' name='Mine'/>",
                            "extensions/a/libraries/character_macros.xml", ADDS("late")));
    const struct x4_mod *mod = open_mod(scratch_path("m"), "game");
    cr_assert_str_eq(macros_of(mod), "new:; c:; a:; b:; f:; m:; late:");
    cr_assert(equal(mod->name, "Mine") && !mod->macros.items[4].is_own &&
              mod->macros.items[5].is_own);
    cr_assert_str_eq(macros_of(open_mod(scratch_path("game/extensions/f"), "game")),
                     "new:; c:; a:; b:; old:; f:");
}

Test(x4_game, faults_of_the_installation_are_listed_but_are_not_the_mods)
{
    write_game();
    write_pair("game/extensions/a/ext_01",
               FILES(MACROS_XML, "<diff><remove sel='//none'/><x/></diff>"));
    const char *path = write_text(MACROS_XML, ADDS("m"));
    open_mod(path, "game");
    cr_assert_eq(cJSON_GetArraySize(json_at(test_job()->result, "game_faults")), 1);
    cr_assert_str_eq(string_at(test_job()->result, "game_faults/0/member"), MACROS_XML);
    for (int i = 0; i < 30; i++)
        write_text(text_of("game/extensions/b/%d.dat", i), "");
    open_mod(path, "game");
    cr_assert_eq(cJSON_GetArraySize(json_at(test_job()->result, "game_faults")), 20);
    cr_assert_eq(test_job()->findings.count, 0);
}

Test(x4_game, the_variable_comes_before_the_usual_folders)
{
    write_game();
    write_text("home/.local/share/Steam/steamapps/common/X4 Foundations/01.cat", "");
    setenv("X4_GAME_DIR", "", 1);
    setenv("HOME", scratch_path("game"), 1);
    cr_assert_null(x4_locate_game(ARENA, NULL));
    setenv("HOME", scratch_path("home"), 1);
    cr_assert(ends_with(x4_locate_game(ARENA, NULL), "common/X4 Foundations"));
    setenv("X4_GAME_DIR", scratch_path("game"), 1);
    cr_assert_str_eq(x4_locate_game(ARENA, NULL), scratch_path("game"));
    cr_assert_str_eq(x4_locate_game(ARENA, "given"), "given");
    cr_assert_null(x4_open_game(ARENA, scratch_path("home")));
    cr_assert(strstr(test_job()->failure, "01.cat"));
}

static cJSON *description(const char *path, const char *component)
{
    struct job job;
    job_start(&job, NULL, path);
    const struct x4_game *game = x4_open_game(&job.arena, scratch_path("game"));
    x4_describe(&job, x4_open_mod(&job.arena, path, game), component);
    cJSON *json = parse_json(job_json(&test_job()->arena, &job));
    job_end(&job);
    return json;
}

Test(x4_game, a_description_has_variants_slots_and_animations)
{
    write_game();
    const char *path = write_pair("m/subst_01", FILES("assets/h.xac", ACTOR));
    cJSON *json = description(path, NULL);
    cr_assert_str_eq(string_at(json, "variants/0/macro"), "stock");
    cr_assert_str_eq(string_at(json, "variants/0/slots/0/actor"), "assets/h.xac");
    cr_assert_str_eq(string_at(json, "component"), "other");
    cr_assert(!json_at(json, "macros/0") && number_at(json, "catalogs/0/dat_bytes") == 192);

    json = description(
        write_folder("m", FILES(MACROS_XML, "<macros><macro name='c' ref='stock'/></macros>")),
        "Character_Argon_Female_01");
    cr_assert_str_eq(string_at(json, "macros/0/slots/1/inherited_from"), "stock");
    cr_assert_str_eq(string_at(json, "macros/0/slots/0/choices/0/found_in"), "mod");
    cr_assert_str_eq(string_at(json, "macros/0/slots/1/choices/0/found_in"), "game");
    cr_assert_eq(cJSON_GetArraySize(json_at(json, "animations")), 2);
    cr_assert(cJSON_IsTrue(json_at(json, "animations/0/found")));
    cr_assert(cJSON_IsFalse(json_at(json, "animations/1/found")));
    cr_assert_eq(number_at(description(NULL, NULL), "components/0/animations"), 2);
    cr_assert_str_neq(string_at(description(path, "absent"), "verdict"), "ok");
}

Test(x4_game, the_command_takes_a_game_and_a_component)
{
    write_game();
    write_pair("m/subst_01", FILES("assets/h.xac", ACTOR));
    setenv("HOME", scratch_path("m"), 1);
    unsetenv("X4_GAME_DIR");
    struct outcome run =
        run_modref("inspect", "m", "--game-dir", "game", "--component", X4_DEFAULT_COMPONENT);
    cr_assert(run.status == 0 && strstr(run.out, "\n  idle: ") && strstr(run.out, "assets/h.xac"));
    run = run_modref("inspect", "m", "--component", "other");
    cr_assert(run.status == 3 && strstr(run.err, "--game-dir"));
    run = run_modref("inspect", "--json", "--game-dir", "game");
    cr_assert_str_eq(string_at(parse_json(run.out), "macros/0/name"), "stock");
    cr_assert_eq(run_modref("inspect", "m", "--game-dir", "m").status, 3);
    cr_assert_eq(run_modref("inspect", "--component", "other").status, 3);
    cr_assert_eq(run_modref("inspect").status, 3);
}

Test(x4_game, the_text_has_a_line_for_each_choice_and_no_empty_section)
{
    write_game();
    const char *macros = "<macros><macro name='c' ref='stock'><properties><models>"
                         "<model type='props'><select ref='absent' weight='3'/>"
                         "<select ref='none' weight='1'/></model>"
                         "</models></properties></macro></macros>";
    write_folder("m", FILES(MACROS_XML, macros));
    write_pair("m/subst_01", FILES("assets/h.xac", ACTOR));
    const char *text = run_modref("inspect", "m", "--game-dir", "game").out;
    static const char *const parts[] = {
        "\n  c, parent stock", " (in the mod), inherited from stock\n",
        "\n    props: absent (not found), weight 3\n", "\n    props: nothing, weight 1\n"};
    for (size_t i = 0; i < COUNT_OF(parts); i++)
        cr_expect(strstr(text, parts[i]), "no %s in\n%s", parts[i], text);
    cr_expect_null(strstr(text, "materials"), "%s", text);
}

static void read_everything(struct job *job, const void *user)
{
    const char *const *paths = user;
    const struct x4_game *game = paths[1] ? x4_open_game(&job->arena, paths[1]) : NULL;
    const struct x4_mod *mod = x4_open_mod(&job->arena, paths[0], game);
    if (!mod)
        return;
    x4_verify(job, mod, X4_JUDGE_ATTRIBUTES);
    x4_describe(job, mod, NULL);
}

static void read_in_another_job(struct job *job, const void *file)
{
    x4_load(&job->arena, file);
}

Test(x4_game, every_failed_allocation_or_read_is_noticed)
{
    write_pair("game/01", FILES(COMPONENTS_XML, COMPONENTS));
    write_folder("game", FILES("extensions/e/content.xml", NEEDS("e", "f"), "version.dat", "1"));
    write_pair("m/ext_01", FILES("h.xac", ACTOR));
    write_folder(
        "m",
        FILES(MACROS_XML,
              "<diff><replace sel=\"//macro[@name='a']/properties\"><properties><models>" MODEL(
                  "head", "h") "</models></properties></replace></diff>"));
    write_folder("n", FILES("x/y/a_head.xac", ACTOR, "a_head.xac", ACTOR, "odd.xac", ACTOR,
                            "m_diff.gz", "t", MATERIALS_XML,
                            "<materiallibrary><material name='m'/></materiallibrary>"));
    static const modref_verdict verdicts[] = {MODREF_FAIL, MODREF_WARN, MODREF_OK};
    const char *inputs[][2] = {{write_zip("m.zip", FILES("m")), NULL},
                               {scratch_path("n"), NULL},
                               {scratch_path("m/ext_01.dat"), scratch_path("game")}};
    for (size_t i = 0; i < COUNT_OF(inputs); i++)
        cr_assert_eq(replay_faults(NULL, read_everything, inputs[i]), verdicts[i]);
    const struct x4_file *actor = open_mod(inputs[0][0], NULL)->actors.files.items[0];
    cr_assert_eq(replay_faults(NULL, read_in_another_job, actor), MODREF_OK);
}
