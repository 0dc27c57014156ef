/* Mistakes in a mod shaped like the published ones (spec/x4.md 8). */
#include "check/fixtures.h"
#include "mods.h"
#include "support/faults.h"

#include <zlib.h>

#define OWN "extensions/mine/assets/"
#define STOCK_BODY "assets/characters/stock_body"
#define STOCK_FILE (STOCK_BODY ".xac")

static const char *const SOUND[] = {
    "content.xml",
    "<content id='mine'/>",
    POOLS_XML,
    "<diff>\n<add sel=\"/characters/character[@name='pilots']\">\n"
    "<select macro='new_macro'/>\n</add></diff>",
    MACROS_XML,
    "<diff>\n<add sel='/macros'>\n<macro name='new_macro' ref='stock_macro'>\n"
    "<component ref='walker'/><properties><models>\n"
    "<model type='head' ref='" OWN "heads/cube_head'/>\n"
    "<model type='torso' ref='" OWN "bodies/cube_body'/>\n"
    "<model type='props' ref='none'/>\n</models></properties></macro></add></diff>",
    MATERIALS_XML,
    "<diff>\n<add sel='/materiallibrary'><collection name='figure'>\n"
    "<material name='surface' blendmode='NONE'><properties>\n"
    "<property type='BitMap' name='diffuse_map' value='" OWN "skin_diff'/>\n"
    "<property type='BitMap' name='normal_map' value='assets/flat'/>\n"
    "</properties></material></collection></add></diff>",
    NULL};

static void write_texture(const char *path, uint8_t levels)
{
    const uint8_t header[128] = {'D', 'D', 'S', ' ', [12] = 8, [16] = 8, [28] = levels};
    gzFile file = gzopen(write_text(path, ""), "wb");
    cr_assert(gzwrite(file, header, sizeof header) == sizeof header && gzclose(file) == Z_OK);
}

static void write_game(void)
{
    write_pair(
        "game/01",
        FILES(STOCK_FILE, ACTOR, "assets/flat.gz", "", POOLS_XML,
              "<characters><character name='pilots'><select macro='elsewhere_macro'/></character>"
              "</characters>",
              COMPONENTS_XML, "<components><component name='walker'/></components>", MATERIALS_XML,
              "<materiallibrary><collection name='p1'><material name='m' blendmode='NEWER'/>"
              "</collection></materiallibrary>",
              MACROS_XML,
              "<macros>" MACRO("name='stock_macro'", MODEL("torso", STOCK_BODY) MODEL(
                                                         "props", "assets/hair")) "</macros>"));
}

/* Writes the sound mod into `folder`, with `before` replaced by `after` in one file. */
static const char *write_mod(const char *folder, const char *file, const char *before,
                             const char *after)
{
    for (const char *const *pair = SOUND; *pair; pair += 2) {
        const char *text = pair[1], *at = file && equal(*pair, file) ? strstr(text, before) : NULL;
        cr_assert(at || !file || !equal(*pair, file), "no %s", before);
        write_text(text_of("%s/%s", folder, *pair),
                   at ? text_of("%.*s%s%s", (int)(at - text), text, after, at + strlen(before))
                      : text);
    }
    copy_check_fixture("sound/mod/assets/figure_head.xac",
                       text_of("%s/assets/heads/cube_head.xac", folder));
    copy_check_fixture("sound/mod/assets/figure_body.xac",
                       text_of("%s/assets/bodies/cube_body.xac", folder));
    write_texture(text_of("%s/assets/skin_diff.gz", folder), 4);
    return scratch_path(folder);
}

static const char *findings_of(const struct job *job)
{
    return job_json(&test_job()->arena, job);
}

static void expect_only(const struct job *job, enum rule_id rule, const char *words)
{
    const modref_finding *finding = finding_of(job, rule);
    cr_expect(job->findings.count == (rule != NO_RULE) && !job->failed &&
                  (!rule || (finding && strstr(finding->message, words))),
              "%s: %s", words, findings_of(job));
}

Test(x4_chain, a_sound_mod_has_no_finding_and_without_the_game_names_what_is_left)
{
    write_game();
    const char *mod = write_mod("mine", NULL, NULL, NULL);
    expect_only(validated_in(mod, "game"), NO_RULE, "");
    expect_only(validated_in(write_zip("mine.zip", FILES("mine")), "game"), NO_RULE, "");
    /* The parent, the component, the normal map and the pool. */
    expect_only(validated_in(mod, NULL), X4_LINK_UNFOLLOWED, "stock_macro, and 3 more");
}

static const struct mistake {
    const char *file, *before, *after;
    enum rule_id rule;
    int line;
    const char *words;
    bool needs_game;
} MISTAKES[] = {
    {"content.xml", "/>", " enabled='false'/>", X4_MANIFEST_FAULT, 1, "off", false},
    {POOLS_XML, "</add>", "", X4_XML_SYNTAX, 4, "malformed", false},
    {POOLS_XML, "pilots", "pilot", X4_PATCH_NO_MATCH, 2, "mean pilots?", true},
    {POOLS_XML, "/characters/", "/character/", X4_PATCH_NO_MATCH, 2, "mean characters?", false},
    {POOLS_XML, "new_macro", "nwe_macro", X4_POOL_MACRO, 3, "mean new_macro?", false},
    {POOLS_XML, "</add>", "<select macro='stok_macro'/></add>", X4_POOL_MACRO, 4,
     "mean stock_macro?", true},
    {MACROS_XML, "</diff>", "<remove sel='//macro/propertys'/></diff>", X4_PATCH_NO_MATCH, 8,
     "mean properties?", true},
    {MACROS_XML, "</add>", "<macro name='idle_macro'/></add>", X4_MACRO_UNPOOLED, 8, "idle_macro",
     false},
    {MACROS_XML, "stock_macro", "stock_macor", X4_MACRO_PARENT, 3, "mean stock_macro?", true},
    {MACROS_XML, "walker", "wakler", X4_MACRO_COMPONENT, 4, "mean walker?", true},
    {MACROS_XML, "<model type='props' ref='none'/>", "", X4_MACRO_PROPS, 5, "stock hair", true},
    {MACROS_XML, "'torso'", "'troso'", X4_MACRO_SLOT, 6, "mean torso?", false},
    {MACROS_XML, "cube_body", "cube_a_body", X4_REF_ACTOR, 6, "mean " OWN "bodies/cube_body?",
     false},
    {MACROS_XML, "heads/", "bodies/", X4_REF_ACTOR, 5, "mean " OWN "heads/cube_head?", false},
    {MACROS_XML, "extensions/mine/", "", X4_REF_ACTOR, 5, "mean " OWN "heads/cube_head?", false},
    {MACROS_XML, "/mine/", "/theirs/", X4_REF_ACTOR, 5, "mean " OWN "heads/cube_head?", false},
    {MACROS_XML, "cube_head", "cube_head.XAC", X4_REF_ACTOR, 5, "ending; did you mean " OWN, false},
    {MACROS_XML, "'none'", "'" OWN "a_hat'", X4_REF_ACTOR, 7, "leads to no file", false},
    {MACROS_XML, "'none'", "'" STOCK_BODY ".xac'", X4_REF_ACTOR, 7, "mean " STOCK_BODY "?", true},
    {MACROS_XML, "'none'", "'" STOCK_BODY "y'", X4_REF_ACTOR, 7, "mean " STOCK_BODY "?", true},
    {MACROS_XML, "'none'", "'extensions/theirs/hat'", X4_REF_ACTOR, 7, "no file", true},
    {MATERIALS_XML, "'figure'", "'figrue'", X4_MATERIAL_UNDEFINED, 3, "mean figrue.surface?",
     false},
    {MATERIALS_XML, "'figure'", "'another'", X4_MATERIAL_UNDEFINED, 3, "mean another.surface?",
     true},
    {MATERIALS_XML, "'surface'", "'surfaces'", X4_MATERIAL_UNDEFINED, 3, "figure.surfaces?", false},
    {MATERIALS_XML, "NONE", "TWOSIDE", X4_MATERIAL_BLEND_MODE, 3, "mean TWOSIDED?", false},
    {MATERIALS_XML, "skin_diff", "skin_dif", X4_REF_TEXTURE, 4, "mean " OWN "skin_diff?", false},
    {MATERIALS_XML, "assets/flat", "YOUR_PATH_HERE\\flat", X4_REF_TEXTURE, 5, "normal_map", false},
    {MATERIALS_XML, "assets/flat", "assets/flta", X4_REF_TEXTURE, 5, "mean assets/flat?", true},
};

Test(x4_chain, each_mistake_is_one_finding_with_its_file_its_line_and_what_was_meant)
{
    write_game();
    for (size_t i = 0; i < COUNT_OF(MISTAKES); i++) {
        const struct mistake *mistake = &MISTAKES[i];
        const char *mod = write_mod("mine", mistake->file, mistake->before, mistake->after);
        struct job *job = validated_in(mod, "game");
        expect_only(job, mistake->rule, mistake->words);
        const modref_finding *finding = finding_of(job, mistake->rule);
        cr_expect(finding && equal(finding->member, mistake->file) &&
                      finding->line == mistake->line,
                  "%s", findings_of(job));
        job = validated_in(mod, NULL);
        cr_expect(mistake->needs_game ? job_verdict(job) == MODREF_OK
                                      : !!finding_of(job, mistake->rule),
                  "%s: %s", mistake->after, findings_of(job));
    }
}

Test(x4_chain, what_the_game_has_or_suffers_too_is_no_mistake)
{
    static const char *const edits[][3] = {
        {POOLS_XML, "</add>", "<select macro='elsewhere_macro'/></add>"},
        {MACROS_XML, "'none'", "'assets/hair'"},
        {MACROS_XML, OWN "heads/", "EXTENSIONS\\Mine\\Assets\\heads\\"},
        {MATERIALS_XML, "NONE", "newer"},
        {MATERIALS_XML, "skin_diff", "skin_diff.tga"},
    };
    write_game();
    for (size_t i = 0; i < COUNT_OF(edits); i++) {
        const char *mod = write_mod("mine", edits[i][0], edits[i][1], edits[i][2]);
        expect_only(validated_in(mod, "game"), NO_RULE, edits[i][2]);
    }
}

Test(x4_chain, links_into_an_absent_dependency_are_left_open)
{
    write_game();
    const char *mod = write_mod("mine", MACROS_XML, "stock_macro", "their_macro");
    write_text("mine/content.xml", "<content id='mine'><dependency id='Theirs'/></content>");
    write_text("mine/extensions/theirs/" MACROS_XML, "<diff><remove sel='/macros/x'/></diff>");
    expect_only(validated_in(mod, "game"), X4_LINK_UNFOLLOWED, "lacks the extension theirs");
    write_text("game/extensions/theirs/content.xml", "<content id='theirs'/>");
    struct job *job = validated_in(mod, "game");
    cr_expect(finding_of(job, X4_MACRO_PARENT) && finding_of(job, X4_PATCH_NO_MATCH));
}

Test(x4_chain, taking_away_a_macro_breaks_the_games_links_to_it)
{
    write_folder(
        "game",
        FILES(MACROS_XML, "<macros><macro name='a'/><macro name='b' ref='a'/></macros>", POOLS_XML,
              "<characters><character name='p'><select macro='a'/></character></characters>"));
    struct job *job =
        validated_in(write_text(MACROS_XML, "<diff><remove sel='//macro[1]'/></diff>"), "game");
    cr_expect(job->findings.count == 2 && finding_of(job, X4_POOL_MACRO) &&
              finding_of(job, X4_MACRO_PARENT));
}

Test(x4_chain, files_in_the_wrong_place_are_named)
{
    write_game();
    const char *mod = write_mod("1/mine", NULL, NULL, NULL);
    cr_assert_eq(remove(scratch_path("1/mine/content.xml")), 0);
    expect_only(validated_in(mod, "game"), X4_MANIFEST_FAULT, "no content.xml");

    mod = write_mod("2/mine", NULL, NULL, NULL);
    write_text("2/mine/_default/" MACROS_XML, "<macros><macro name='x' ref='y'/>");
    expect_only(validated_in(mod, "game"), X4_LIBRARY_COPY, MACROS_XML);

    mod = write_mod("3/mine", NULL, NULL, NULL);
    write_texture("3/mine/assets/skin_diff.gz", 1);
    expect_only(validated_in(mod, "game"), X4_TEXTURE_MIPS, "skin_diff.gz");

    expect_only(validated_in(write_mod("mine-main", NULL, NULL, NULL), "game"), X4_FOLDER_NAME,
                "as extensions/mine");
    cr_expect(finding_of(validated_in(write_mod("extensions/v2", NULL, NULL, NULL), "game"),
                         X4_REF_ACTOR));

    mod = write_folder("loose", FILES("content.xml", "<content id='l'/>", STOCK_FILE, ACTOR));
    expect_only(validated_in(mod, "game"), X4_STOCK_PATH, "subst_");
    expect_only(validated_in(mod, NULL), X4_NO_EFFECT, "shows none");
    write_pair("loose/subst_01", FILES(STOCK_FILE, ACTOR));
    expect_only(validated_in(mod, "game"), NO_RULE, "a substitute");
    expect_only(validated_in(mod, NULL), X4_LINK_UNFOLLOWED, "the substitute");
    write_pair("loose/subst_02", FILES(STOCK_BODY "_2.xac", ACTOR));
    expect_only(validated_in(mod, "game"), X4_ACTOR_UNUSED, "replaces none");
}

Test(x4_chain, a_texture_is_told_by_its_content)
{
    static const char *const others[] = {"", "\x89PNG\r\n\x1a\n", "version 1\noid sha256:0\n",
                                         "\x1f\x8b cut short"};
    write_game();
    const char *mod = write_mod("mine", NULL, NULL, NULL);
    for (size_t i = 0; i < COUNT_OF(others); i++) {
        write_text("mine/assets/skin_diff.gz", others[i]);
        expect_only(validated_in(mod, "game"), X4_TEXTURE_CONTENT, "skin_diff.gz");
    }
    write_text("mine/assets/skin_diff.gz", "BM, and the rest is not read");
    expect_only(validated_in(mod, "game"), NO_RULE, "a BMP");
    cr_assert_eq(remove(scratch_path("mine/assets/skin_diff.gz")), 0);
    write_pair("mine/ext_01", FILES("assets/skin_diff.dds", others[1]));
    expect_only(validated_in(mod, "game"), X4_TEXTURE_CONTENT, "skin_diff.dds");
    write_pair("mine/ext_01", FILES("assets/skin_diff.png", others[1]));
    expect_only(validated_in(mod, "game"), NO_RULE, "a PNG");
}

Test(x4_chain, a_substitute_is_judged_by_the_path_that_it_has_in_the_game)
{
    write_game();
    write_folder("game/extensions/e", FILES("content.xml", "<content id='e'/>", "a.xac", ACTOR));
    write_pair("m/subst_01", FILES("extensions/e/a.xac", ACTOR, "extensions/e/b.xac", ACTOR));
    const char *mod = write_folder("m", FILES("content.xml", "<content id='m'/>"));
    cr_expect_str_eq(finding_of(validated_in(mod, "game"), X4_ACTOR_UNUSED)->member,
                     "extensions/e/b.xac");
    write_text("m/" MACROS_XML,
               "<diff><add sel='//models'>" MODEL("head", "extensions/m/b") "</add></diff>");
    expect_only(validated_in(mod, "game"), X4_REF_ACTOR, "mean extensions/e/b?");
}

Test(x4_chain, a_substitute_for_a_library_does_not_vouch_for_its_own_links)
{
    write_pair("m/subst_01",
               FILES(MACROS_XML,
                     "<macros>" MACRO("name='a'", MODEL("head", "extensions/m/h")) "</macros>"));
    const char *mod = write_folder("m", FILES("content.xml", "<content id='m'/>"));
    expect_only(validated_in(mod, NULL), X4_REF_ACTOR, "extensions/m/h");
}

Test(x4_chain, a_line_is_right_in_a_long_file_and_for_a_patched_attribute)
{
    write_game();
    struct text blank = {.arena = &test_job()->arena};
    for (int i = 0; i < 70000; i++)
        text_add_bytes(&blank, "\r\n", 2);
    const char *mod = write_mod("mine", MACROS_XML, "</diff>",
                                text_of("%s<replace sel=\"//model[@ref='none']/@ref\">" OWN
                                        "a_hat</replace></diff>",
                                        text_string(&blank)));
    cr_expect_eq(finding_of(validated_in(mod, "game"), X4_REF_ACTOR)->line, 70008);
}

Test(x4_chain, check_render_and_view_start_with_the_same_findings)
{
    write_game();
    write_mod("mine", MACROS_XML, "cube_body", "cube_bdoy");
    write_text("mine/ext_01.dat", "abc");
    write_text("mine/ext_01.cat", "a.txt 3 0 11111111111111111111111111111111\n");
    static const char *const commands[][3] = {{"validate", "--jobs", "1"},
                                              {"check", "--anims", "1"},
                                              {"render", "-o", "a.png"},
                                              {"view", "-o", "a.html"}};
    for (size_t i = 0; i < COUNT_OF(commands); i++) {
        struct outcome run = run_modref(commands[i][0], "mine", "--game-dir", "game", "--json",
                                        commands[i][1], commands[i][2]);
        const cJSON *report = parse_json(run.out);
        cr_expect(run.status == 2 &&
                      equal(string_at(report, "findings/0/rule"), "x4.catalog.md5") &&
                      equal(string_at(report, "findings/1/rule"), "x4.ref.actor"),
                  "%s: %s%s", commands[i][0], run.out, run.err);
    }
    cr_expect_str_eq(
        variants_of(open_mod(scratch_path("mine"), "game")),
        "new: head=assets/heads/cube_head.xac; cube: torso=assets/bodies/cube_body.xac");
}

static void verify(struct job *job, const void *path)
{
    const struct x4_mod *mod = x4_open_mod(&job->arena, path, NULL);
    if (mod)
        x4_verify(job, mod, X4_JUDGE_ATTRIBUTES);
}

Test(x4_chain, every_failed_allocation_or_read_is_noticed)
{
    const char *mod = write_mod("mine", MACROS_XML, "</diff>",
                                "<remove sel=\"(/*/*[concat(@a, 1) = name()] | /a)[1]\"/>"
                                "<remove sel='/macro'/></diff>");
    cr_assert_eq(remove(scratch_path("mine/assets/bodies/cube_body.xac")), 0);
    write_folder("mine", FILES("assets/heads/cube_head.xac", ACTOR));
    cr_assert_eq(replay_faults(NULL, verify, mod), MODREF_FAIL);
}
