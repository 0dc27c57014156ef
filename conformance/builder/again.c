#include "again.h"

#include "disk.h"
#include "store.h"
#include "words.h"

#include <stdio.h>
#include <string.h>

struct seed {
    struct seed *next;
    const char *id, *verdict, *rules, *use, *steps, *source;
    struct base *bases;
    bool usable;
    char last_edit[160];
};

typedef struct plan {
    struct plan *next;
    const char *group, *name, *verdict, *how_many, *patterns, *steps, *source;
    struct base *bases;
} plan;

static seed *seeds, **seeds_end = &seeds;
static plan *plans, **plans_end = &plans;

seed *remember_seed(const char *id, const char *verdict, const char *rules, const char *use,
                    const char *steps)
{
    seed *s = *seeds_end = scratch(sizeof *s);
    *s = (seed){.id = id,
                .verdict = verdict,
                .rules = rules,
                .use = use,
                .steps = steps,
                .source = text_format("%s", blamed_place()),
                .bases = bases};
    seeds_end = &s->next;
    return s;
}

void describe_seed(seed *s, const draft *c)
{
    s->usable = !c->large && !c->class_name;
    snprintf(s->last_edit, sizeof s->last_edit, "%s", c->last_edit ? c->last_edit : "");
}

void plan_again(const char *group, const char *name, const char *words, const char *steps)
{
    plan *p = *plans_end = scratch(sizeof *p);
    *p = (plan){.group = group,
                .name = name,
                .steps = steps,
                .source = text_format("%s", blamed_place()),
                .bases = bases};
    p->verdict = need_word(&words);
    p->how_many = need_word(&words);
    p->patterns = words;
    if (!listed(p->how_many, "all per-edit per-rule"))
        die("'%s' is not all, per-edit or per-rule", p->how_many);
    plans_end = &p->next;
}

/* The last pattern that matches decides. One with no slash and no leading * is for the rules. */
static bool matches(const char *patterns, const char *name, const char *rules)
{
    bool chosen = false;
    for (const char *word; (word = next_word(&patterns));) {
        const char *pattern = word + (*word == '!');
        if (name_matches(pattern, strchr(pattern, '/') || *pattern == '*' ? name : rules))
            chosen = *word != '!';
    }
    return chosen;
}

/* Gives false if the plan's steps leave the document as it was. */
static bool derive(const plan *p, const seed *s)
{
    blame(s->source);
    draft *c = case_begin(text_format("%s.%s", s->id, p->name), s->verdict, s->rules);
    bases = s->bases;
    run_stated_steps(c, s->use);
    run_stated_steps(c, s->steps);
    const cJSON *document = current_input(c)->json;
    const char *before = document ? cJSON_PrintUnformatted(document) : NULL;
    blame(text_format("%s, for %s", p->source, s->id));
    bases = p->bases;
    c->written = cJSON_CreateArray();
    cJSON_AddItemToArray(c->written, cJSON_CreateString(text_format("(the steps of %s)", s->id)));
    c->expanded = cJSON_Duplicate(c->written, true);
    run_stated_steps(c, p->steps);
    if (c->place && before && same(before, cJSON_PrintUnformatted(document)))
        return false;
    /* What a loader makes of a fault outside its selection is not scored, and takes much room. */
    if (c->outside)
        c->profiles = "validator";
    case_end(c);
    return true;
}

static void run_plan(const plan *p)
{
    bytes taken = {0};
    const char *prefix = text_format("%s/", p->group);
    for (const seed *s = seeds; s; s = s->next) {
        if (!s->usable || !same(s->verdict, p->verdict) || !starts_with(s->id, prefix))
            continue;
        if (!matches(p->patterns, s->id + strlen(prefix), s->rules))
            continue;
        const char *kind = same(p->how_many, "all")        ? s->id
                           : same(p->how_many, "per-edit") ? s->last_edit
                                                           : "";
        const char *key = text_format("\n%s\t%s\n", s->rules, kind);
        if (strstr(bytes_text(&taken), key))
            continue;
        void *mark = scratch_mark();
        bool derived = derive(p, s);
        scratch_release(mark);
        if (derived)
            put_text(&taken, key);
    }
    blame(p->source);
    if (taken.size == 0)
        die("`again` gives no case");
}

void run_again(void)
{
    struct base *shared_bases = bases;
    for (const plan *p = plans; p && !store_wants_large(); p = p->next) {
        void *mark = scratch_mark();
        run_plan(p);
        scratch_release(mark);
    }
    bases = shared_bases;
}
