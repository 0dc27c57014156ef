#include "mods.h"

#define A "//macro[@name='a']"
#define A_MODELS A "/properties/models"
#define UNCHANGED "a: head=h1|h2 torso=t; b:"

static const char BASE[] = "<macros><!-- <macro name='hidden'/> -->" MACRO(
    "name='a'", "<model type='head' selection='random'><select index='1' ref='h1'/>"
                "<select index='2' weight='2.5' ref='h2'/></model>" MODEL(
                    "torso", "t")) "<macro name='b'/><macro/></macros>";

struct patch_case {
    const char *operations, *macros;
    enum rule_id rule;
};

static void check_patches(const struct patch_case *cases, size_t count, bool with_game)
{
    const char *folder = write_folder("game", FILES(MACROS_XML, BASE));
    const struct x4_game *game = with_game ? x4_open_game(&test_job()->arena, folder) : NULL;
    for (size_t i = 0; i < count; i++) {
        const char *operations = cases[i].operations;
        const char *path = write_text(MACROS_XML, text_of("<diff>\n%s</diff>", operations));
        struct job job;
        job_start(&job, NULL, path);
        const struct x4_mod *mod = x4_open_mod(&job.arena, path, game);
        cr_assert(mod, "%s: %s", operations, job.failure);
        cr_expect_str_eq(macros_of(mod), cases[i].macros, "%s gave %s", operations, macros_of(mod));
        cr_expect_eq(job.findings.count, cases[i].rule != NO_RULE, "%s", operations);
        const modref_finding *finding = finding_of(&job, cases[i].rule);
        cr_expect(!cases[i].rule || (finding && finding->line == 2), "%s", operations);
        job_end(&job);
    }
}

Test(x4_patches, operations_apply_in_order)
{
    static const struct patch_case cases[] = {
        {"<add sel='/macros'><macro name='c'/><macro name='d'/></add>", UNCHANGED "; c:; d:", 0},
        {"<add sel='//macros' pos='prepend'><macro name='c'/><macro name='d'/></add>",
         "c:; d:; " UNCHANGED, 0},
        {"<add sel=\"" A "\" pos='before'><macro name='c'/></add>", "c:; " UNCHANGED, 0},
        {"<add sel=\"" A "\" pos='after'><macro name='c'/><macro name='d'/></add>",
         "a: head=h1|h2 torso=t; c:; d:; b:", 0},
        {"<add sel='/macros/macro[@name=\"b\"]' type='@ref'>a</add>",
         UNCHANGED " head=h1|h2 torso=t", 0},
        {"<replace sel=\"" A_MODELS
         "/model[@type='head']/select[@index='1']\"><select ref='n'/></replace>",
         "a: head=n|h2 torso=t; b:", 0},
        {"<replace sel=\"" A "//model[@type='torso']/@ref\">x&amp;y</replace>",
         "a: head=h1|h2 torso=x&y; b:", 0},
        {"<replace sel=\"" A "//model[@type='torso']/@ref\"/>", "a: head=h1|h2 torso=empty; b:", 0},
        {"<replace sel='/macros'><macros><macro name='c'/></macros></replace>", "c:", 0},
        {"<remove sel='//select[last()]'/>", "a: head=h1 torso=t; b:", 0},
        {"<remove sel=\"//model[@ref='t']/@type\"/>", "a: head=h1|h2 other=t; b:", 0},
        {"<remove sel='/macros/comment()'/>", UNCHANGED, 0},
        {"<!-- <remove sel='//macro[1]'/> -->", UNCHANGED, 0},
        {"<replace sel=\"" A "/@name\">c</replace><remove sel=\"//macro[@name='c']\"/>", "b:", 0},
        {"<replace sel=\"" A "/@name\">a</replace><remove sel=\"" A "\"/>", "b:", 0},
        {"<remove if='//macro[2]' sel=\"" A "\"/><remove if='//none' sel='//macro[1]'/>", "b:", 0},
        {"<remove sel='//none' silent='true'/>", UNCHANGED, 0},
        {"<remove sel=\"" A "\"/><remove sel=\"" A_MODELS "\"/>", "b:", X4_PATCH_NO_MATCH},
        {"<replace sel=\"" A "/@name\">c</replace><remove sel=\"" A "\" silent='no'/>",
         "c: head=h1|h2 torso=t; b:", X4_PATCH_NO_MATCH},
        {"<remove sel=\"//macro[@name='hidden']\"/>", UNCHANGED, X4_PATCH_NO_MATCH},
        {"<remove sel=\"" A "//select\"/>", UNCHANGED, X4_PATCH_NO_MATCH},
    };
    check_patches(cases, COUNT_OF(cases), true);
}

Test(x4_patches, a_faulty_operation_changes_nothing)
{
    static const char *const operations[] = {
        "<move sel='/macros'/>",
        "<add/>",
        "<add sel='/macros' pos='last'/>",
        "<add sel='/macros' type='name'/>",
        "<add sel='/macros' type='@a b'/>",
        "<add sel='/macros' pos='after'/>",
        "<add sel='//@weight' pos='before'/>",
        "<add sel='//@weight'/>",
        "<remove sel='/macros'/>",
        "<remove sel='/'/>",
        "<replace sel='/macros'><other/></replace>",
        "<replace sel='/'/>",
        "<remove sel='1 + 1'/>",
        "<remove sel='/macros/namespace::*'/>",
        "<remove sel=''/>",
        "<remove sel='//macro[@name'/>",
        "<remove sel=\"//macro[@name='a\"/>",
        "<remove sel='//macro[@]'/>",
        "<remove sel='//macro/@'/>",
        "<remove sel='//1'/>",
        "<remove sel=\"document('other.xml')\"/>",
        "<remove if='(' sel='//macro[1]'/>",
    };
    struct patch_case cases[COUNT_OF(operations)];
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        cases[i] = (struct patch_case){operations[i], UNCHANGED, X4_PATCH_OPERATION};
    check_patches(cases, COUNT_OF(cases), true);
}

Test(x4_patches, without_the_game_a_selector_stands_in_for_what_it_names)
{
    static const struct patch_case cases[] = {
        {"<replace sel=\"" A_MODELS "\"><models>" MODEL("head", "n") "</models></replace>",
         "a: head=n", 0},
        {"<replace sel=\"" A_MODELS "/model[@type='head']/@ref\">n</replace>"
         "<replace sel=\"" A_MODELS "/model[@type='torso']/@ref\">m</replace>",
         "a: head=n torso=m", 0},
        {"<remove sel='//macro[3]'/>", "", 0},
        {"<add sel='/macros'><macro name='a'/></add><remove sel=\"" A_MODELS "\"/>",
         "a:", X4_PATCH_NO_MATCH},
        {"<add sel='/macros'><macro name='a'/></add><remove sel=\"" A "/@ref\"/>",
         "a:", X4_PATCH_NO_MATCH},
    };
    check_patches(cases, COUNT_OF(cases), false);
}

Test(x4_patches, bad_xml_is_one_finding_at_its_line_and_libxml2_prints_nothing)
{
    write_text("private.txt", "classified");
    static const struct {
        const char *text, *rule;
        int line;
    } cases[] = {
        {"", "x4.xml.syntax", 1},
        {"<diff a:b='c'>\n<add>\n</diff>", "x4.xml.syntax", 3},
        {"<?xml version='1.1'?><diff>\xff</diff>", "x4.xml.syntax", 1},
        {"<?xml version='1.0' encoding='euc-jp'?><diff>\xff\xff</diff>", "x4.xml.syntax", 1},
        {"\n<!DOCTYPE macros [<!ENTITY e SYSTEM 'private.txt'>]><macros>&e;</macros>",
         "x4.xml.doctype", 2},
        {"<!DOCTYPE macros SYSTEM 'private.txt'><macros/>", "x4.xml.doctype", 1},
        {"<components/>", "x4.xml.root", 1},
        {"<diff>\n<remove sel='nothing()'/></diff>", "x4.patch.operation", 2},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        write_text("character_macros.xml", cases[i].text);
        struct outcome run = run_modref("validate", "--json", "character_macros.xml");
        const cJSON *findings = json_at(parse_json(run.out), "findings");
        cr_assert_eq(cJSON_GetArraySize(findings), 1, "%s", run.out);
        cr_expect_str_eq(string_at(findings, "0/rule"), cases[i].rule);
        cr_expect_eq(number_at(findings, "0/line"), cases[i].line, "%s", run.out);
        cr_expect(!*run.err && !strstr(run.out, "classified"), "%s", run.err);
    }
}
