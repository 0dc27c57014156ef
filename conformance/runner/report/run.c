/* Records a run: its scope and each result. */
#include "report/report.h"
#include "report/sections.h"

#include <stdlib.h>
#include <string.h>

const struct outcome_words outcome_words[OUTCOME_COUNT] = {
    [NOT_RUN] = {"not_run", "not run", "not run"},
    [PASSED] = {"pass", "pass", "passed"},
    [FAILED] = {"fail", "FAIL", "failed"},
    [UNSCORED_AGREES] = {"unscored_agrees", "agrees", "not scored and agreeing"},
    [UNSCORED_DIFFERS] = {"unscored_differs", "differs", "not scored and differing"},
    [KNOWN_FAILURE] = {"known_failure", "known failure", "failed as known"},
    [UNEXPECTED_PASS] = {"unexpected_pass", "UNEXPECTED PASS", "passed unexpectedly"},
    [SKIPPED] = {"skipped", "skipped", "skipped (level 1 cannot ask them)"},
};

static void add_result(cJSON *results, const trial *t)
{
    cJSON *item = append_object(results);
    cJSON_AddNumberToObject(item, "number", (double)t->number);
    cJSON_AddStringToObject(item, "id", t->id);
    cJSON_AddStringToObject(item, "profile", t->profile);
    cJSON_AddStringToObject(item, "class", t->class_name);
    add_unless_empty(item, "rule", t->rule);
    add_unless_empty(item, "section", section_of_rule(t->rule));
    cJSON_AddStringToObject(item, "outcome", outcome_words[t->outcome].key);
    add_unless_empty(item, "needs", t->needs);
    add_unless_empty(item, "symptom", t->symptom.data);
    add_unless_empty(item, "expected", t->expected.data);
    add_unless_empty(item, "got", t->got.data);
    add_unless_empty(item, "stderr", t->diagnostics.data);
    add_unless_empty(item, "source", t->symptom.size ? string_member(t->entry, "source") : NULL);
    add_unless_empty(item, "reproduce", t->reproduce.data);
    cJSON_AddNumberToObject(item, "milliseconds", (double)(long)(t->seconds * 1000));
}

static void add_narrowing(cJSON *scope, const char *flag, const char *value, size_t left_out)
{
    if (!value)
        return;
    cJSON *item = append_object(member(scope, "narrowed_by"));
    cJSON_AddStringToObject(item, "option", flag);
    cJSON_AddStringToObject(item, "value", value);
    cJSON_AddNumberToObject(item, "left_out", (double)left_out);
}

static void add_scope(cJSON *report, const options *o, const suite *s)
{
    cJSON *scope = cJSON_AddObjectToObject(report, "scope");
    for (scope_list list = 0; list < SCOPE_LIST_COUNT; list++)
        set_member(scope, scope_list_names[list], cJSON_Duplicate(s->covered[list], true));
    cJSON_AddNumberToObject(scope, "trials", (double)s->in_scope);
    cJSON_AddNumberToObject(scope, "trials_in_suite", (double)s->in_suite);
    cJSON_AddBoolToObject(scope, "large", o->large);
    cJSON *lacks = cJSON_AddArrayToObject(scope, "lacks");
    text field = {0};
    for (const char *list = o->lacks; next_in_comma_list(&list, &field);)
        cJSON_AddItemToArray(lacks, cJSON_CreateString(field.data));
    free(field.data);
    cJSON_AddArrayToObject(scope, "narrowed_by");
    add_narrowing(scope, "--case", o->only_case, s->left_out[BY_CASE]);
    add_narrowing(scope, "--filter", o->filter, s->left_out[BY_FILTER]);
    add_narrowing(scope, "--max-version", o->max_version, s->left_out[BY_VERSION]);
    add_narrowing(scope, "--without", o->without, s->left_out[BY_MEMBER]);
}

static bool rejects_with_status_1(const options *o, const suite *s)
{
    size_t asked = 0, ones = 0;
    for (const trial *t = s->trials; t < s->trials + s->count; t++) {
        if (same(t->class_name, "reject") && t->outcome != SKIPPED && t->outcome != NOT_RUN) {
            asked++;
            ones += t->status == 1 && t->outcome == FAILED;
        }
    }
    return o->protocol.level == 1 && o->protocol.default_statuses && ones * 2 > asked;
}

static bool gives_no_result(const suite *s)
{
    for (const trial *t = s->trials; t < s->trials + s->count; t++)
        if (t->outcome == FAILED && strncmp(text_of(&t->symptom), "no result.", 10) == 0)
            return true;
    return false;
}

static const char *advice_for(const options *o, const suite *s)
{
    if (s->abandoned)
        return "The command decided none of the first cases, sound files among them, so the run "
               "stopped. Try the line after `reproduce:` in a shell.";
    if (rejects_with_status_1(o, s))
        return "The command exits 1 on files that it should reject, and by default 1 means "
               "\"accepted with warnings\". If it rejects with 1, add --accept-exit 0 "
               "--reject-exit 1.";
    return gives_no_result(s) ? "If your reader has no such field of the result, declare that "
                                "with --lacks FIELD."
                              : NULL;
}

cJSON *report_of_run(const options *o, const suite *s)
{
    cJSON *report = allocated(cJSON_CreateObject());
    cJSON_AddNumberToObject(report, "report", REPORT_VERSION);
    cJSON_AddStringToObject(report, "suite", SUITE_VERSION);
    cJSON_AddStringToObject(report, "digest", s->digest);
    add_unless_empty(report, "name", o->name);
    text asked = {0};
    text_printf(&asked, "%s%s", o->answers ? "the answers in " : "",
                o->answers ? o->answers : o->protocol.command);
    cJSON_AddStringToObject(report, "implementation", asked.data);
    free(asked.data);
    cJSON_AddNumberToObject(report, "level", o->protocol.level);
    cJSON_AddBoolToObject(report, "strict", o->strict);
    add_scope(report, o, s);
    add_unless_empty(report, "advice", advice_for(o, s));
    cJSON *results = cJSON_AddArrayToObject(report, "results");
    for (const trial *t = s->trials; t < s->trials + s->count; t++)
        add_result(results, t);
    settle_claim(report);
    return report;
}
