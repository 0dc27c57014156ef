/* Splits a case's text into steps, and runs each as a base or from the tables. */
#include "draft.h"
#include "words.h"

#include <string.h>

typedef struct base {
    struct base *next;
    const char *name, *parameters, *steps;
    bool shared;
} base;

base *bases;

static const base *find_base(const char *name)
{
    const base *found = bases;
    while (found && !same(found->name, name))
        found = found->next;
    return found;
}

static const step *find_step(const char *name)
{
    static const step *const tables[] = {file_steps, expectation_steps, place_steps,
                                         zip_steps,  catalog_steps,     package_steps};
    for (size_t t = 0; t < COUNT_OF(tables); t++)
        for (const step *entry = tables[t]; entry->name; entry++)
            if (same(entry->name, name))
                return entry;
    return NULL;
}

void define_base(const char *name, const char *parameters, const char *steps)
{
    if (find_step(name))
        die("'%s' is already a step", name);
    base *fresh = scratch(sizeof *fresh);
    *fresh = (base){bases, name, parameters, steps, strstr(blamed_place(), ".bases:") != NULL};
    bases = fresh;
}

static void record(const draft *c, const char *text)
{
    if (!c->in_shared_base)
        cJSON_AddItemToArray(c->expanded, cJSON_CreateStringReference(text));
}

static void run_base(draft *c, const base *named, const char *arguments)
{
    bool before = c->in_shared_base;
    c->in_shared_base |= named->shared;
    run_steps(c, bind(named->steps, named->parameters, arguments));
    c->in_shared_base = before;
}

static void run_step(draft *c, const char *text)
{
    const char *own = c->sharing == LIES_FLAT ? text_format(".%s", strrchr(c->id, '/') + 1) : "";
    if (strstr(text, "$own"))
        text = substitute(text, "own", own);
    const char *arguments = text;
    const char *name = need_word(&arguments);
    const step *built_in = find_step(name);
    const base *named = find_base(name);
    if (!named || named->shared)
        record(c, text);
    if (listed(name, "set del add merge copy"))
        c->last_edit = text_copy(arguments, strcspn(arguments, same(name, "merge") ? ":" : BLANKS));
    if (built_in)
        built_in->run(c, arguments);
    else if (named)
        run_base(c, named, arguments);
    else if (listed(name, "poke cut append prepend replace"))
        add_patch(&current_input(c)->patches, text);
    else
        die("'%s' is neither a step nor a base", name);
}

void run_steps(draft *c, const char *text)
{
    const char *at = expand(text);
    while (*(at += strspn(at, BLANKS ";"))) {
        const char *end = *at == '|' ? at + strcspn(at, "\n") : find_outside(at, ";\n");
        if (*at == '|') {
            const char *line = at + (at[1] == ' ' ? 2 : 1);
            record(c, text_copy(at, (size_t)(end - at)));
            put(&current_input(c)->content, line, (size_t)(end - line));
            put_text(&current_input(c)->content, "\n");
        } else {
            size_t length = (size_t)(end - at);
            while (at[length - 1] == ' ')
                length--;
            run_step(c, text_copy(at, length));
        }
        at = end;
    }
}

void run_stated_steps(draft *c, const char *text)
{
    for (const char *at = text; *(at += strspn(at, BLANKS)); at += strcspn(at, "\n"))
        cJSON_AddItemToArray(c->written, cJSON_CreateString(text_copy(at, strcspn(at, "\n"))));
    run_steps(c, text);
}

void case_steps(draft *c, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    run_stated_steps(c, text_vformat(format, arguments));
    va_end(arguments);
}
