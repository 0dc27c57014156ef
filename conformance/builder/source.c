#include "source.h"

#include "again.h"
#include "draft.h"
#include "near.h"
#include "store.h"
#include "words.h"

#include <string.h>

/* An unindented line with the indented lines that follow it. */
typedef struct statement {
    struct statement *next;
    const char *place, *text;
} statement;

typedef struct template
{
    struct template *next;
    const char *name, *parameters;
    const statement *body;
}
template;

/* What `group`, `use` and `rule` have set. */
typedef struct {
    const char *group, *steps, *rule;
} context;

static template *templates;

static statement *split_statements(const char *path, const char *text)
{
    statement *first = NULL, *last = NULL;
    for (int number = 1; *text; number++) {
        const char *line = text_copy(text, strcspn(text, "\n"));
        text += strlen(line) + (text[strlen(line)] == '\n');
        char opening = line[strspn(line, " ")];
        if (opening == '\0' || opening == '#')
            continue;
        if (line[0] == ' ' && last) {
            last->text = text_format("%s\n%s", last->text, line);
            continue;
        }
        statement *fresh = scratch(sizeof *fresh);
        *fresh = (statement){NULL, text_format("%s:%d", path, number), line};
        *(last ? &last->next : &first) = fresh;
        last = fresh;
    }
    return first;
}

/* The `end` that closes a `for` or a `define`. */
static const statement *block_end(const statement *opening)
{
    int depth = 0;
    for (const statement *at = opening; at; at = at->next) {
        depth += starts_with(at->text, "for ") || starts_with(at->text, "define ");
        depth -= same(at->text, "end");
        if (depth == 0)
            return at;
    }
    die("`end` is missing");
}

static void run_statements(context *in, const statement *at);

/* A template's cases are blamed on the `caller`, where there is one. */
static void run_block(context *in, const statement *opening, const char *names,
                      const char *arguments, const char *caller)
{
    statement *first = NULL, **link = &first;
    for (const statement *at = opening->next, *end = block_end(opening); at && at != end;
         at = at->next) {
        *link = scratch(sizeof **link);
        **link = (statement){NULL, caller ? caller : at->place, bind(at->text, names, arguments)};
        link = &(*link)->next;
    }
    run_statements(in, first);
}

/* for A B in (1 x) (2 y) */
static void run_loop(context *in, const statement *opening, const char *rest)
{
    const char *split = strstr(rest, " in");
    if (!split)
        die("`for` needs `in`");
    const char *names = text_copy(rest, (size_t)(split - rest)), *rows = expand(split + 3);
    if (starts_with(rows, " near "))
        rows = near_misses(rows + strlen(" near "));
    for (const char *row; (row = next_word(&rows));)
        run_block(in, opening, names, *row == '(' ? text_copy(row + 1, strlen(row) - 2) : row,
                  NULL);
}

/* Splits "NAME WORDS: STEPS". */
static const char *heading(const char *text, const char **words, const char **steps)
{
    const char *colon = strchr(text, ':');
    if (!colon)
        die("a colon is missing");
    *words = expand(text_copy(text, (size_t)(colon - text)));
    *steps = colon + 1;
    return need_word(words);
}

static void run_case(const context *in, const char *verdict, const char *text)
{
    const char *rules, *steps, *name = heading(text, &rules, &steps);
    const char *id = text_format("%s/%s", in->group, name);
    rules = *rules ? rules : in->rule;
    seed *kept = remember_seed(id, verdict, rules, in->steps, steps);
    void *mark = scratch_mark();
    draft *c = case_begin(id, verdict, rules);
    c->large = starts_with(steps, " large;");
    if (c->large == store_wants_large()) {
        run_stated_steps(c, in->steps);
        run_stated_steps(c, steps);
        if (c->final_step)
            run_steps(c, c->final_step);
    }
    describe_seed(kept, c);
    case_end(c);
    scratch_release(mark);
}

static void run_template(context *in, const char *name, const char *arguments)
{
    for (const template *known = templates; known; known = known->next)
        if (same(known->name, name)) {
            run_block(in, known->body, known->parameters, arguments,
                      text_format("%s", blamed_place()));
            return;
        }
    die("'%s' is neither a statement nor a template", name);
}

static void run_statements(context *in, const statement *at)
{
    for (; at; at = at->next) {
        blame(at->place);
        const char *rest = at->text + strcspn(at->text, BLANKS);
        const char *keyword = text_copy(at->text, (size_t)(rest - at->text));
        rest += strspn(rest, BLANKS);
        if (listed(keyword, "ok warn fail unjudged")) {
            run_case(in, keyword, rest);
        } else if (same(keyword, "group")) {
            in->group = rest;
        } else if (same(keyword, "use")) {
            in->steps = rest;
        } else if (same(keyword, "rule")) {
            in->rule = rest;
        } else if (same(keyword, "base")) {
            const char *parameters, *steps, *name = heading(rest, &parameters, &steps);
            define_base(name, parameters, steps);
        } else if (same(keyword, "again")) {
            const char *words, *steps, *name = heading(rest, &words, &steps);
            plan_again(in->group, name, words, steps);
        } else if (same(keyword, "for")) {
            run_loop(in, at, rest);
            at = block_end(at);
        } else if (same(keyword, "define")) {
            template *fresh = scratch(sizeof *fresh);
            const char *name = need_word(&rest);
            *fresh = (template){templates, name, rest, at};
            templates = fresh;
            at = block_end(at);
        } else {
            run_template(in, keyword, rest);
        }
    }
}

void read_source(const char *path, const char *text)
{
    context in = {"ungrouped", "", ""};
    struct base *shared_bases = bases;
    template *shared_templates = templates;
    run_statements(&in, split_statements(path, text));
    if (ends_with(path, ".cases")) {
        bases = shared_bases;
        templates = shared_templates;
    }
}
