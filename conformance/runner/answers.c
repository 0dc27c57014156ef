#include "answers.h"

#include "files.h"
#include "judge.h"

#include <stdlib.h>
#include <string.h>

typedef struct {
    const options *options;
    suite *suite;
    size_t line, named, unnamed;
} reader;

static void judge_named(const reader *r, const char *id, const char *profile, const reply *given)
{
    const listed_case *listed = find_case(r->suite, id);
    if (!listed || (*profile && !member(member(listed->entry, "profiles"), profile)))
        give_up("%s: line %zu answers no case of this suite", r->options->answers, r->line);
    for (trial *t = listed->first; t < listed->end; t++) {
        if (*profile && !same(t->profile, profile))
            continue;
        if (t->outcome != NOT_RUN)
            give_up("%s: line %zu answers %s (%s) again", r->options->answers, r->line, t->id,
                    t->profile);
        judge(r->options, t, given);
    }
}

static void judge_line(reader *r, const char *line)
{
    cJSON *answer = parse_json(line);
    if (!cJSON_IsObject(answer))
        give_up("%s: line %zu is not a JSON object", r->options->answers, r->line);
    /* The answer stays here: reply_from frees one that has no verdict. */
    reply given = reply_from(cJSON_Duplicate(answer, true));
    if (!has_decided(&given))
        text_printf(&given.got, "no verdict on line %zu", r->line);
    if (member(answer, "id")) {
        r->named++;
        judge_named(r, string_member(answer, "id"), string_member(answer, "profile"), &given);
    } else if (r->unnamed++ < r->suite->count && !r->named) {
        judge(r->options, &r->suite->trials[r->unnamed - 1], &given);
    }
    if (r->named && r->unnamed)
        give_up("%s: line %zu: either every answer has an id, or none", r->options->answers,
                r->line);
    free_reply(&given);
    cJSON_Delete(answer);
}

void judge_answers(const options *o, suite *s)
{
    text content = read_text_file(o->answers);
    reader r = {.options = o, .suite = s};
    for (char *line = content.data, *next; *line; line = next) {
        next = line + strcspn(line, "\n");
        if (*next)
            *next++ = '\0';
        r.line++;
        if (line[strspn(line, " \t\r")])
            judge_line(&r, line);
    }
    free(content.data);
    if (!r.named && r.unnamed != s->count)
        give_up("%s has %zu answers without ids for %zu requests", o->answers, r.unnamed, s->count);

    reply missing = {.kind = NO_ANSWER};
    text_put(&missing.got, "no line with this id and profile");
    for (trial *t = s->trials; t < s->trials + s->count; t++)
        if (t->outcome == NOT_RUN)
            judge(o, t, &missing);
    free_reply(&missing);
}
