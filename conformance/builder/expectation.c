/* The steps that say what is asked of an implementation, and what it must answer. */
#include "draft.h"
#include "tree.h"
#include "words.h"

#include <string.h>

void case_request(draft *c, const char *pointer, cJSON *value)
{
    tree_set(c->request, pointer, value);
}

void case_expect(draft *c, const char *pointer, cJSON *value)
{
    tree_set(c->result, pointer, value);
}

static void step_request(draft *c, const char *arguments)
{
    const char *pointer = *arguments == '{' ? "/" : need_word(&arguments);
    case_request(c, pointer, tree_parse(arguments));
}

static void step_expect(draft *c, const char *arguments)
{
    const char *pointer = *arguments == '{' ? "/" : need_word(&arguments);
    case_expect(c, pointer, tree_parse(arguments));
}

static void step_profiles(draft *c, const char *arguments)
{
    c->profiles = arguments;
}

static void step_class(draft *c, const char *arguments)
{
    if (!listed(arguments, "accept reject either"))
        die("'%s' is not a class", arguments);
    c->class_name = arguments;
}

static void step_notes(draft *c, const char *arguments)
{
    c->notes = text_format("%s %s", c->notes, *arguments ? arguments : c->rules);
}

static void step_no_notes(draft *c, const char *arguments)
{
    c->absent_notes = text_format("%s %s", c->absent_notes, *arguments ? arguments : c->rules);
}

static void step_tolerance(draft *c, const char *arguments)
{
    if (real_number(arguments) < 0)
        die("a tolerance cannot be negative");
    c->tolerance = arguments;
}

static void step_format(draft *c, const char *arguments)
{
    c->format = need_word(&arguments);
    c->container = need_word(&arguments);
    c->version = next_word(&arguments);
}

static void step_large(draft *c, const char *arguments)
{
    (void)arguments;
    c->large = true;
}

static void step_outside(draft *c, const char *arguments)
{
    (void)arguments;
    c->outside = true;
    c->loader_verdict = "ok";
}

static void step_loader(draft *c, const char *arguments)
{
    c->loader_verdict = arguments;
}

static void step_bare(draft *c, const char *arguments)
{
    (void)arguments;
    c->bare = true;
}

const step expectation_steps[] = {
    {"request", step_request},
    {"expect", step_expect},
    {"profiles", step_profiles},
    {"class", step_class},
    {"notes", step_notes},
    {"no-notes", step_no_notes},
    {"tolerance", step_tolerance},
    {"format", step_format},
    {"large", step_large},
    {"outside", step_outside},
    {"loader", step_loader},
    {"bare", step_bare},
    {NULL, NULL},
};
