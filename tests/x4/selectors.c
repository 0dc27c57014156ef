/* The evaluator of selectors, against libxml2's and against its limits (spec/x4.md 4.3 and 9). */
#include "mods.h"

#include "x4/document.h"

#include <libxml/xpath.h>
#include <math.h>

#define ARENA (&test_job()->arena)
#define PICK(seed, list) ((list)[random_below(seed, COUNT_OF(list))])

static const char LIBRARY[] =
    "<macros k='0'><!--c--><macro name='a'><x k='1'>one<y k='2'/>2</x><macro name='a' k='1'><x/>"
    "<x k='-1.5' j='a'/></macro></macro><?p q?><macro name='b' xmlns='n'/><n:x xmlns:n='n' "
    "n:k='1'/>"
    "<collection name='a'><macro name='b'><y k=' 2 '> é  b </y></macro></collection></macros>";

static void start(struct x4_document *document, struct arena *arena, const char *library)
{
    const char *path = write_text(MACROS_XML, library);
    cr_assert(x4_document_start(document, arena, X4_MACROS, x4_disk_file(arena, path, MACROS_XML)));
}

static const char *any_expression(uint64_t *seed, int depth);

static const char *any_path(uint64_t *seed, int depth)
{
    static const char *const joints[] = {"/", "/", "//"};
    static const char *const steps[] = {"macros",
                                        "macro",
                                        "macro",
                                        "x",
                                        "y",
                                        "*",
                                        "*",
                                        "node()",
                                        "text()",
                                        "comment()",
                                        "@k",
                                        "@*",
                                        "self::x",
                                        "parent::*",
                                        "ancestor::*",
                                        "ancestor-or-self::macro",
                                        "descendant::*",
                                        "descendant-or-self::*",
                                        "following-sibling::*",
                                        "preceding-sibling::node()",
                                        "self::*/following::*",
                                        "self::*/preceding::*",
                                        "processing-instruction('p')"};
    static const char *const predicates[] = {"@name='a'",
                                             "'1'=@k",
                                             "x/@k='1'",
                                             "x[@j='a']",
                                             "1",
                                             "2",
                                             "last()",
                                             "@k='1' and @name",
                                             "position()>1",
                                             "@k='2' or @name='b'",
                                             "@j='a' or x/@k='1'",
                                             "contains(@k, '1')",
                                             "starts-with(@name, 'b')"};
    const char *path = depth > 0 && random_below(seed, 3) ? "/" : "";
    for (uint32_t i = 0, count = 1 + random_below(seed, 3); i < count; i++) {
        const char *joint = i ? PICK(seed, joints) : *path ? "/" : "";
        path = text_of("%s%s%s", path, joint, PICK(seed, steps));
        while (random_below(seed, 3) == 0) {
            path = text_of("%s[%s]", path,
                           depth > 0 && random_below(seed, 2) ? any_expression(seed, depth - 1)
                                                              : PICK(seed, predicates));
        }
    }
    return path;
}

/* In a pattern, E stands for any expression and P for a path. */
static const char *any_expression(uint64_t *seed, int depth)
{
    static const char *const constants[] = {"1",  "2",       ".5",     "0",       "'a'",
                                            "''", "\" 2 \"", "'é'",    "true()",  "false()",
                                            "@k", ".",       "name()", "string()"};
    static const char *const patterns[] = {"P",
                                           "P",
                                           "P",
                                           "P",
                                           "P | P",
                                           "(P | P)[2]",
                                           "(P)[last()]/..",
                                           "(P)[@k]//x",
                                           "(E) or (E)",
                                           "(E) and (E)",
                                           "(E) = (E)",
                                           "(E) != (E)",
                                           "(E) < (E)",
                                           "(E) <= (E)",
                                           "(E) > (E)",
                                           "(E) >= (E)",
                                           "(E) + (E) * 2",
                                           "1 - -(E)",
                                           "(E) div 4",
                                           "(E) mod 2",
                                           "count(P)",
                                           "sum(P)",
                                           "name(P)",
                                           "local-name(P)",
                                           "namespace-uri(P)",
                                           "string(E)",
                                           "concat(E, E, 'b')",
                                           "starts-with(E, E)",
                                           "contains(E, E)",
                                           "substring-before(E, E)",
                                           "substring-after(E, E)",
                                           "substring(E, E)",
                                           "substring(E, E, E)",
                                           "string-length(E)",
                                           "normalize-space(E)",
                                           "translate(E, 'aéo', E)",
                                           "boolean(E)",
                                           "not(E)",
                                           "number(E)",
                                           "floor(E)",
                                           "ceiling(E)",
                                           "round(E)",
                                           "id('a')"};
    if (depth <= 0 || random_below(seed, 6) == 0)
        return random_below(seed, 2) ? PICK(seed, constants) : any_path(seed, 0);
    const char *text = "";
    for (const char *c = PICK(seed, patterns); *c; c++) {
        text = *c == 'E'   ? text_of("%s%s", text, any_expression(seed, depth - 1))
               : *c == 'P' ? text_of("%s%s", text, any_path(seed, depth))
                           : text_of("%s%c", text, *c);
    }
    return text;
}

static bool same_nodes(const struct xpath_nodes *ours, const xmlNodeSet *theirs)
{
    size_t shared = 0, count = theirs ? (size_t)theirs->nodeNr : 0;
    for (size_t i = 0; i < ours->list.count; i++) {
        for (size_t k = 0; k < count; k++)
            shared += ours->list.items[i] == theirs->nodeTab[k];
    }
    return shared == count && count == ours->list.count;
}

static bool agrees(const struct xpath_context *context, const struct xpath *expression,
                   const xmlXPathObject *theirs)
{
    if (expression->type == XPATH_IS_NODES) {
        struct xpath_nodes ours = xpath_nodes(context, expression);
        return theirs->type == XPATH_NODESET && same_nodes(&ours, theirs->nodesetval);
    }
    if (expression->type == XPATH_IS_BOOLEAN)
        return theirs->type == XPATH_BOOLEAN &&
               xpath_boolean(context, expression) == theirs->boolval;
    if (expression->type == XPATH_IS_STRING)
        return equal(xpath_string(context, expression), (const char *)theirs->stringval);
    double ours = xpath_number(context, expression);
    return ours == theirs->floatval || (isnan(ours) && isnan(theirs->floatval));
}

Test(x4_selectors, any_expression_gives_what_libxml2_gives)
{
    struct x4_document document;
    start(&document, ARENA, LIBRARY);
    xmlXPathContext *oracle = xmlXPathNewContext(document.xml);
    uint64_t seed = 1;
    unsigned found = 0;
    for (int round = 0; round < 8000; round++) {
        const char *text = round % 2 ? any_expression(&seed, 3) : any_path(&seed, 2);
        struct arena scratch = {.job = test_job()};
        const struct xpath *expression = xpath_parse(&scratch, text);
        struct xpath_context context = xpath_begin(&document.xpath, &scratch);
        xmlXPathObject *theirs = xmlXPathNodeEval(context.node, XML_TEXT(text), oracle);
        if (!expression || !theirs || !agrees(&context, expression, theirs))
            cr_expect_fail("%s", text);
        found += xmlXPathCastToBoolean(theirs) != 0;
        xmlXPathFreeObject(theirs);
        arena_clear(&scratch);
    }
    xmlXPathFreeContext(oracle);
    cr_assert(found > 1500 && !test_job()->failed, "%u", found);
}

/* libxml2 departs from XPath 1.0 on these two axes, so the values are from its section 2.2. */
Test(x4_selectors, an_attribute_comes_after_its_element_and_before_the_children)
{
    struct x4_document document;
    start(&document, ARENA, "<macros><a/><b k='1'><c/></b><d/></macros>");
    bool is_valid;
    cr_expect(x4_holds(&document, "count(//@k/following::*) = 2", &is_valid));
    cr_expect(x4_holds(&document, "count(//@k/preceding::*) = 1", &is_valid));
}

Test(x4_selectors, faults_of_syntax_and_of_type_are_refused)
{
    static const char *const texts[] = {
        "",      "a b",         "a/",      "//",      "a[",           "a[1",     "(a",
        "'a",    "a |",         "a | 1",   "1/a",     "'a'[1]",       "$v",      "n:a",
        "up::a", "@",           "text(1)", "other()", "count(1)",     "count()", "not(a, b)",
        "not(a", "concat('a')", "-",       "1 +",     "contains(a b)"};
    for (size_t i = 0; i < COUNT_OF(texts); i++)
        cr_expect_null(xpath_parse(ARENA, texts[i]), "%s", texts[i]);
    cr_assert_not(test_job()->failed);
}

static const char *repeated(const char *text, int count)
{
    struct text all = {.arena = ARENA};
    while (count--)
        text_add(&all, "%s", text);
    return text_string(&all);
}

Test(x4_selectors, costly_expressions_of_every_kind_meet_a_limit)
{
    const char *library = text_of("<macros v='%s'>%s</macros>", repeated("v", 40000),
                                  repeated("<a k='1'>text</a>", 1000));
    const char *const cases[][2] = {
        {"//*[contains(string(/), 'zz')]", "steps"},
        {"//*[contains(/*/@v, 'zz')]", "steps"},
        {"//*[translate(/*/@v, /*/@v, '')]", "steps"},
        {"//*[string-length(normalize-space(/*/@v)) = 1]", "steps"},
        {"//*/following::*", "steps"},
        {"//*[//* | //*]", "steps"},
        {"//*[//@k != //@k]", "steps"},
        {"//*[count(preceding::*) = sum(//@k)]", "steps"},
        {text_of("%s/*%s", repeated("(", 300), repeated(")", 300)), "nested"},
        {text_of("a%s", repeated("|a", 300)), "nested"},
        {text_of("a%s", repeated("/a", 40000)), "longer"},
        {text_of("/*[concat(%s'')]", repeated("@v,", 3000)), "memory"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        struct job job;
        struct x4_document document;
        job_start(&job, NULL, "costly");
        start(&document, &job.arena, library);
        if (equal(cases[i][1], "steps"))
            document.xpath.most_steps = 300000;
        cr_expect_eq(x4_select(&document, cases[i][0]).count, 0);
        cr_expect(job.over_limit && strstr(job.failure, cases[i][1]), "%.60s: %s", cases[i][0],
                  job.failure);
        job_end(&job);
    }
    const char *crowded = text_of("<macros %s/>", repeated("a='' ", 1001));
    cr_expect(validated(write_text(MACROS_XML, crowded))->over_limit);
}

Test(x4_selectors, usual_ones_take_work_that_does_not_grow_with_the_library)
{
    static const char *const selectors[] = {
        "//macros",
        "/macros/macro[@name='m7']",
        "//*[@name = \"m7\"]/x/@k",
        "//x[@k='k7']/@k",
        "//macro[@class='npc' and @name='m7']",
        "//macro[@class='npc'][@name='m7'][1]",
        "//macro[x/@k='k7']",
        "//macro[x[@k='k7']]",
        "/macros/macro/x[@k='k7']",
        "//macro[@name='m7']//x",
        "//x[@k='k7']/..",
        "//macro[@name='m7' or @name='other']",
        "//x[contains(@k, 'k777')]",
        "//*[starts-with(@name, 'm777')]",
    };
    struct text library = {.arena = ARENA};
    for (int i = 0; i < 2000; i++)
        text_add(&library, "<macro name='m%d' class='npc'><x k='k%d'/></macro>", i, i);
    struct x4_document document;
    start(&document, ARENA, text_of("<macros>%s</macros>", text_string(&library)));
    for (size_t i = 0; i < COUNT_OF(selectors); i++) {
        document.xpath.steps = 0;
        cr_expect_eq(x4_select(&document, selectors[i]).count, 1, "%s", selectors[i]);
        cr_expect_lt(document.xpath.steps, 2000, "%s", selectors[i]);
    }
}

Test(x4_selectors, the_near_miss_is_for_the_first_step_that_gives_nothing)
{
    static const char *const cases[][2] = {
        {"/macros/macro[@name='aa']/z", "a"},
        {"//macro/x/@kk", "k"},
        {"//macro[9]", NULL},
        {"//y/comment()", NULL},
        {"//x[@name='a']", NULL},
        {"//colection", "collection"},
        {"//z | //z", NULL},
        {"//x[@k='1'][2]", NULL},
    };
    struct x4_document document;
    start(&document, ARENA, LIBRARY);
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const char *meant = x4_selector_near_miss(&document, ARENA, cases[i][0]);
        cr_expect(cases[i][1] ? meant && equal(meant, cases[i][1]) : !meant, "%s", cases[i][0]);
    }
}

Test(x4_selectors, a_common_part_of_a_value_finds_every_node)
{
    struct x4_document document;
    start(&document, ARENA, text_of("<macros>%s<a k='b'/></macros>", repeated("<a k='ab'/>", 100)));
    cr_expect_eq(x4_select(&document, "//a[contains(@k, 'b')]").count, 101);
}
