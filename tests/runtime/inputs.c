/* Faulty profiles, catalogs and scripts, and limits too large to commit as cases. */
#include "api/api.h"
#include "core/json.h"
#include "runtime/load/game.h"
#include "runtime/load/ini.h"
#include "runtime/profile/profile.h"
#include "runtime/scenes.h"
#include "support/faults.h"

#define PROFILE(rest) "{'format':'modref-game-profile','version':1,'id':'a'," rest "}"
#define RESOURCE(rest) PROFILE("'resources':[{'name':'r'," rest "}]")
#define RENDERER(rest) RESOURCE("'renderers':[{'mesh':{'name':'m','submeshes':[3]}," rest "}]")
#define CATALOG(rest)                                                                              \
    "{'kind':'bem-character-catalog','schema':1,'character_id':'a','world_resource':'w'," rest "}"
#define COMPONENT(rest)                                                                            \
    CATALOG("'ui_resource':'u','components':{'0':{'original_index_count':3,'materials':[]," rest   \
            "}}")

static void expect_failure(const struct job *job, const char *words)
{
    cr_expect(job->failed && strstr(job->failure, words), "wanted %s, got %s", words, job->failure);
}

Test(runtime_inputs, a_faulty_profile_is_refused_with_the_place)
{
    const char *const faults[][2] = {
        {"[]", "is neither a game profile"},
        {"{'format':'modref-game-profile','version':2}", "/version must be 1"},
        {PROFILE("'note':1"), "/resources is missing"},
        {PROFILE("'resources':[1]"), "/resources/0 must be an object"},
        {PROFILE("'resources':[{'name':'r','renderers':[]},{'name':'r','renderers':[]}]"),
         "/resources/1/name must be unique"},
        {RESOURCE("'transform':[]"), "/resources/0/transform must be left out"},
        {RESOURCE("'platforms':['ios']"), "/platforms/0 must be windows-x64"},
        {RESOURCE("'complete':1"), "/complete must be true or false"},
        {RESOURCE("'transforms':[{'path':''}]"), "/transforms/0/path must be below the root"},
        {RESOURCE("'transforms':[{'path':'a','position':[1]}]"), "must be three numbers"},
        {RESOURCE("'transforms':[{'path':'a','position':[1,1e39,0]}]"),
         "/position/1 must be an f32"},
        {RESOURCE("'transforms':[{'path':'a','position':['1',0,0]}]"),
         "/position/0 must be an f32"},
        {RENDERER("'path':'/a'"), "/path must be names joined"},
        {RENDERER("'path':'a/'"), "/path must be names joined"},
        {RENDERER("'path':'a//b'"), "/path must be names joined"},
        {RENDERER("'path':'','matrix':0"), "/matrix must be sixteen numbers"},
        {RENDERER("'path':'a','shadow_mesh':{'name':'m','object':-1}"), "/object must be a whole"},
        {text_of(RENDERER("'path':'%01025d'"), 0), "/path must be a string of at most 1024"},
        {CATALOG("'ui_resource':'w'"), "/ui_resource must be other than"},
        {CATALOG("'ui_resource':'u','components':[]"), "/components must be an object"},
        {COMPONENT("'mesh_name':'a/b'"), "/components/0/mesh_name must be the name"},
        {COMPONENT("'mesh_name':'m','bone_names':['a/b']"), "/bone_names/0 must be a name"},
        {COMPONENT("'mesh_name':'m','bone_names':[],'bone_name_aliases':[{'index':0,'name':'n'}]"),
         "/bone_name_aliases/0/index must be a position"},
    };
    for (size_t i = 0; i < COUNT_OF(faults); i++) {
        struct job job;
        struct game_profile profile;
        job_start(&job, NULL, NULL);
        cr_expect_not(profile_load(&profile, &job.arena, write_json("p.json", faults[i][0])));
        expect_failure(&job, faults[i][1]);
        job_end(&job);
    }
}

static void load_folder(struct job *job, const void *path)
{
    struct profile_set set;
    profile_set_load(&set, &job->arena, path);
}

Test(runtime_inputs, a_folder_gives_the_best_profile_and_passes_other_files_over)
{
    write_json("all/a.json", COMPONENT("'mesh_name':'m','bone_names':[]"));
    write_json("all/b.JSON", RENDERER("'path':'','materials':[]"));
    write_json("all/coverage.json", "{'kind':'coverage'}");
    write_json("all/cut.json", "{");
    write_text("all/._b.json", "litter");
    write_text("all/notes.txt", "notes");
    struct profile_set set;
    cr_assert(profile_set_load(&set, &test_job()->arena, scratch_path("all")));
    cr_assert_eq(set.profiles.count, 2);
    const struct game_profile *catalog = &set.profiles.items[0], *own = catalog + 1;
    cr_expect_eq(profile_set_choose(&set, "a", "w", BEM_WINDOWS), catalog);
    cr_expect_eq(profile_set_choose(&set, "other", "r", BEM_WINDOWS), own);
    cr_expect_eq(profile_set_choose(&set, "a", "other", BEM_WINDOWS), own);
    cr_expect_null(profile_set_choose(&set, "other", "other", BEM_WINDOWS));
    cr_expect(strstr(set.passed_over, "cut.json is not valid JSON"));
    cr_expect_eq(replay_faults(NULL, load_folder, scratch_path("all")), MODREF_OK);
}

static const char *repeated(const char *before, const char *after, unsigned count)
{
    struct text text = {.arena = &test_job()->arena};
    for (unsigned i = 0; i < count; i++)
        text_add(&text, "%s%u%s", before, i, after);
    return text_string(&text);
}

Test(runtime_inputs, a_script_is_read_as_editors_save_it)
{
    const char *text = "\xef\xbb\xbf"
                       "Deliver World original\r# note\rRESTART \r\n\nunload a";
    struct game_script script;
    cr_assert(game_script_parse(&script, &test_job()->arena, text, strlen(text), "script"));
    const struct game_event *events = script.events.items;
    cr_assert_eq(script.events.count, 3);
    cr_expect(events[0].kind == EVENT_DELIVER && events[0].qualified);
    cr_expect_str_eq(events[0].argument, "World");
    cr_expect_str_eq(events[0].text, "Deliver World original");
    cr_expect(events[1].kind == EVENT_RESTART && events[1].line == 3 && events[2].line == 5);
}

Test(runtime_inputs, a_faulty_script_is_refused_with_its_line)
{
    const char *const faults[][2] = {
        {"# nothing\n", "has no events"},
        {"\nload a", "line 2: \"load a\": a line starts with"},
        {"restart now", "restart takes nothing"},
        {"deliver", "the name of a resource must follow"},
        {"configure \r\n", "the path of a runtime.ini must follow"},
        {"unload a original", "only \"meshes\" may follow"},
        {repeated("clone a", "\n", GAME_SCRIPT_MAX_EVENTS + 1), "more than 8,192 events"},
    };
    for (size_t i = 0; i < COUNT_OF(faults); i++) {
        struct job job;
        struct game_script script;
        job_start(&job, NULL, NULL);
        game_script_parse(&script, &job.arena, faults[i][0], strlen(faults[i][0]), "script");
        expect_failure(&job, faults[i][1]);
        job_end(&job);
    }
    struct game_script script;
    const char *text = "\xef\xbb\xbf  configure  my mods\\b.ini \r\nconfigure C:\\a.ini";
    cr_assert(game_script_parse(&script, &test_job()->arena, text, strlen(text), "in/script"));
    cr_expect_str_eq(script.events.items[0].argument, "in/my mods/b.ini");
    cr_expect_str_eq(script.events.items[1].argument, "C:/a.ini");
    cr_expect_not(game_script_parse(&script, &test_job()->arena, "r\0e\0", 4, "script"));
}

Test(runtime_inputs, a_nul_does_not_end_a_line_of_runtime_ini)
{
    static const char text[] = "[Mod.a]\nenabled=true\0\n";
    struct runtime_ini ini;
    cr_assert_not(ini_read(&ini, &test_job()->arena, write_bytes("a.ini", text, sizeof text - 1)));
    cr_expect_str_eq(ini.rejection, "Invalid enabled flag");
    cr_expect_eq(finding_of(test_job(), RUNTIME_INI_ENABLED)->line, 2);
}

/* Plays a case with more items at the start of the first list of that name in its profile. */
static modref_verdict verdict_with_more(const char *name, const char *list, const char *items)
{
    const char *profile = read_bytes(scene_file(name, "profile.json"), NULL);
    const char *rest = strchr(strstr(profile, list), '[') + 1;
    const char *longer = text_of("%.*s%s%s", (int)(rest - profile), profile, items, rest);
    modref_report *report =
        play_scene((struct load_scene){.file = scene_file(name, "package.bem"),
                                       .profile = write_json("more.json", longer)},
                   DEFAULT_OPTIONS);
    modref_verdict verdict = modref_report_verdict(report);
    modref_report_free(report);
    return verdict;
}

Test(runtime_limits, renderers_children_and_transforms)
{
    const char *renderer = "','mesh':{'name':'m','submeshes':[]},'materials':[]},";
    for (unsigned over = 0; over <= 1; over++) {
        /* The figure has two renderers, and its root two children. */
        modref_verdict expected = over ? MODREF_FAIL : MODREF_OK;
        cr_expect_eq(verdict_with_more("donors/offset", "\"renderers\"",
                                       repeated("{'path':'r", renderer, 4094 + over)),
                     expected);
        cr_expect_eq(verdict_with_more("donors/offset", "\"transforms\"",
                                       repeated("{'path':'t", "'},", 8190 + over)),
                     expected);
    }
    cr_expect_eq(verdict_with_more("donors/offset", "\"transforms\"",
                                   repeated("{'path':'t", "/a/a/a/a/a/a/a'},", 2048)),
                 MODREF_UNJUDGED);
}

Test(runtime_limits, clone_records)
{
    const char *name = "switching/lineage";
    const char *script =
        text_of("deliver figure_postmodel\n%s", repeated("clone figure_postmodel#", "\n", 4097));
    modref_report *report =
        play_scene((struct load_scene){.file = scene_file(name, "runtime.ini"),
                                       .profile = scene_file(name, "profile.json"),
                                       .script = write_text("script.txt", script)},
                   DEFAULT_OPTIONS);
    cr_expect_str_eq(string_at(modref_report_part(report, 4096)->job.result, "outcome"),
                     "inherited");
    cr_expect_str_eq(string_at(modref_report_part(report, 4097)->job.result, "outcome"), "refused");
    modref_report_free(report);
}
