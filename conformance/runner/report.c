#include "report.h"

#include <stdlib.h>

enum { REPORT_VERSION = 1 };

static const struct {
    const char *key, *label, *counted;
} outcomes[OUTCOME_COUNT] = {
    [NOT_RUN] = {"not_run", "not run", "not run"},
    [PASSED] = {"pass", "pass", "passed"},
    [FAILED] = {"fail", "FAIL", "failed"},
    [UNSCORED_AGREES] = {"unscored_agrees", "agrees", "not scored and agreeing"},
    [UNSCORED_DIFFERS] = {"unscored_differs", "differs", "not scored and differing"},
    [KNOWN_FAILURE] = {"known_failure", "known failure", "failed as known"},
    [UNEXPECTED_PASS] = {"unexpected_pass", "UNEXPECTED PASS", "passed unexpectedly"},
    [SKIPPED] = {"skipped", "skipped", "skipped (level 1 cannot ask them)"},
};

static const char *const profiles[] = {"validator", "loader", "runtime", "animation", NULL};

/* A NULL profile counts them all. */
static size_t tally(const suite *s, const char *profile, outcome wanted)
{
    size_t count = 0;
    for (const trial *t = s->trials; t < s->trials + s->count; t++)
        count += t->outcome == wanted && (!profile || same(t->profile, profile));
    return count;
}

int exit_status(const suite *s)
{
    if (tally(s, NULL, FAILED))
        return EXIT_FAILS;
    if (tally(s, NULL, UNEXPECTED_PASS))
        return EXIT_UNEXPECTED_PASS;
    return tally(s, NULL, PASSED) + tally(s, NULL, KNOWN_FAILURE) ? EXIT_CONFORMS
                                                                  : EXIT_CANNOT_JUDGE;
}

static void put_details(text *to, const trial *t)
{
    if (*t->rule)
        text_printf(to, "  rule:      %s\n", t->rule);
    text_printf(to, "  expected:  %s\n  got:       %s\n", text_of(&t->expected), text_of(&t->got));
    if (t->diagnostics.size)
        text_printf(to, "  stderr:    %s\n", t->diagnostics.data);
    text_printf(to, "  reproduce: %s\n", text_of(&t->reproduce));
}

static void put_tallies(text *to, const suite *s, const char *profile)
{
    bool first = true;
    for (outcome kind = 0; kind < OUTCOME_COUNT; kind++) {
        size_t count = tally(s, profile, kind);
        if (count == 0)
            continue;
        text_printf(to, "%s%s %zu %s", first ? profile : "", first ? ":" : ",", count,
                    outcomes[kind].counted);
        first = false;
    }
    text_put(to, first ? "" : "\n");
}

void put_text_report(text *to, const options *o, const suite *s)
{
    for (const trial *t = s->trials; t < s->trials + s->count; t++) {
        bool notable =
            t->outcome == FAILED || t->outcome == UNEXPECTED_PASS || t->outcome == UNSCORED_DIFFERS;
        if (notable || o->verbose)
            text_printf(to, "%s %s (%s, %s)\n", outcomes[t->outcome].label, t->id, t->profile,
                        t->class_name);
        if (t->outcome == FAILED || (o->verbose && t->reproduce.size))
            put_details(to, t);
    }
    for (const char *const *profile = profiles; *profile; profile++)
        put_tallies(to, s, *profile);
    static const char *const endings[] = {
        [EXIT_CONFORMS] = "conforms",
        [EXIT_UNEXPECTED_PASS] = "the list of known failures is out of date",
        [EXIT_FAILS] = "does not conform",
        [EXIT_CANNOT_JUDGE] = "no case was scored",
    };
    int status = exit_status(s);
    bool excused = status == EXIT_CONFORMS && tally(s, NULL, KNOWN_FAILURE);
    text_printf(to, "level %d%s: %s%s\n", o->level, o->strict ? ", strict" : "", endings[status],
                excused ? ", but for its known failures" : "");
}

static void add_if_any(cJSON *object, const char *key, const char *value)
{
    if (*value)
        cJSON_AddStringToObject(object, key, value);
}

static cJSON *trial_json(const trial *t)
{
    cJSON *item = allocated(cJSON_CreateObject());
    cJSON_AddStringToObject(item, "id", t->id);
    cJSON_AddStringToObject(item, "profile", t->profile);
    cJSON_AddStringToObject(item, "class", t->class_name);
    add_if_any(item, "rule", t->rule);
    cJSON_AddStringToObject(item, "outcome", outcomes[t->outcome].key);
    add_if_any(item, "expected", text_of(&t->expected));
    add_if_any(item, "got", text_of(&t->got));
    add_if_any(item, "stderr", text_of(&t->diagnostics));
    add_if_any(item, "reproduce", text_of(&t->reproduce));
    cJSON_AddNumberToObject(item, "milliseconds", (double)(long)(t->seconds * 1000));
    return item;
}

void put_json_report(text *to, const options *o, const suite *s)
{
    cJSON *report = allocated(cJSON_CreateObject());
    cJSON_AddNumberToObject(report, "report", REPORT_VERSION);
    cJSON_AddStringToObject(report, "suite", SUITE_VERSION);
    cJSON_AddStringToObject(report, "implementation", o->implementation);
    cJSON_AddNumberToObject(report, "level", o->level);
    cJSON_AddBoolToObject(report, "strict", o->strict);
    cJSON_AddBoolToObject(report, "conforms", exit_status(s) == EXIT_CONFORMS);
    cJSON *counts = cJSON_AddObjectToObject(report, "counts");
    for (outcome kind = 0; kind < OUTCOME_COUNT; kind++)
        cJSON_AddNumberToObject(counts, outcomes[kind].key, (double)tally(s, NULL, kind));
    cJSON *results = cJSON_AddArrayToObject(report, "results");
    for (const trial *t = s->trials; t < s->trials + s->count; t++)
        cJSON_AddItemToArray(results, trial_json(t));
    char *printed = allocated(cJSON_PrintUnformatted(report));
    text_printf(to, "%s\n", printed);
    cJSON_free(printed);
    cJSON_Delete(report);
}

static void put_xml(text *to, const char *string)
{
    for (; *string; string++) {
        unsigned char byte = (unsigned char)*string;
        if (byte == '&' || byte == '<' || byte == '>' || byte == '"')
            text_printf(to, "&#%d;", byte);
        else
            text_printf(to, byte >= ' ' || byte == '\n' ? "%c" : "\\x%02x", byte);
    }
}

static void put_testcase(text *to, const trial *t)
{
    text_put(to, "  <testcase classname=\"");
    put_xml(to, t->profile);
    text_put(to, "\" name=\"");
    put_xml(to, t->id);
    text_printf(to, "\" time=\"%.3f\">", t->seconds);
    if (t->outcome == FAILED || t->outcome == UNEXPECTED_PASS) {
        text details = {0};
        put_details(&details, t);
        text_put(to, "<failure message=\"");
        put_xml(to, t->outcome == FAILED ? text_of(&t->got) : "a known failure passed");
        text_put(to, "\">");
        put_xml(to, details.data);
        text_put(to, "</failure>");
        free(details.data);
    } else if (t->outcome != PASSED) {
        text_printf(to, "<skipped message=\"%s\"/>", outcomes[t->outcome].counted);
    }
    text_put(to, "</testcase>\n");
}

void put_junit_report(text *to, const suite *s)
{
    size_t failures = tally(s, NULL, FAILED) + tally(s, NULL, UNEXPECTED_PASS);
    text_printf(to,
                "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites>\n<testsuite "
                "name=\"modref-conform\" tests=\"%zu\" failures=\"%zu\" errors=\"0\" "
                "skipped=\"%zu\">\n",
                s->count, failures, s->count - failures - tally(s, NULL, PASSED));
    for (const trial *t = s->trials; t < s->trials + s->count; t++)
        put_testcase(to, t);
    text_put(to, "</testsuite>\n</testsuites>\n");
}
