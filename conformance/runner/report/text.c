/* The report for a terminal or a log. */
#include "report/report.h"

#include <stdint.h>
#include <stdlib.h>

enum { GROUPS_IN_DETAIL = 12, EXAMPLES = 3, DIGEST_SHOWN = 16 };

static void put_member(text *to, const cJSON *object, const char *key)
{
    text_put_printable(to, string_member(object, key), SIZE_MAX);
}

void put_details(text *to, const cJSON *result)
{
    static const char *const keys[] = {"rule", "expected", "got", "stderr", "reproduce", "source"};
    for (size_t i = 0; i < sizeof keys / sizeof *keys; i++) {
        if (!*string_member(result, keys[i]))
            continue;
        size_t start = to->size;
        text_printf(to, "  %s:", keys[i]);
        text_printf(to, "%*s", (int)(13 - (to->size - start)), "");
        text_put_lines(to, string_member(result, keys[i]), "\n             ");
        text_put(to, "\n");
    }
}

static void put_result(text *to, const cJSON *result)
{
    text_printf(to, "%s ", outcome_words[outcome_of(result)].label);
    put_member(to, result, "id");
    text_put(to, " (");
    put_member(to, result, "profile");
    text_put(to, ", ");
    put_member(to, result, "class");
    text_put(to, ")\n");
}

static void put_failures(text *to, const cJSON *report)
{
    failure_groups found = group_failures(report, FAILED);
    size_t unnamed = count_of(report, FAILED);
    for (size_t i = 0; i < found.count; i++) {
        const failure_group *group = &found.groups[i];
        put_cause(to, group);
        text_put(to, "\n");
        for (size_t shown = 0; i < GROUPS_IN_DETAIL && shown < group->count && shown < EXAMPLES;
             shown++, unnamed--) {
            put_result(to, group->results[shown]);
            if (shown == 0)
                put_details(to, group->results[shown]);
        }
        text_put(to, i < GROUPS_IN_DETAIL || i + 1 == found.count ? "\n" : "");
    }
    if (unnamed)
        text_printf(to, "--verbose shows the other %zu failures, and --filter RULE one group.\n\n",
                    unnamed);
    free_groups(&found);
}

static void put_notable_results(text *to, const cJSON *report)
{
    put_failures(to, report);
    size_t differing = 0;
    const cJSON *result;
    cJSON_ArrayForEach (result, member(report, "results")) {
        outcome kind = outcome_of(result);
        if (kind == UNEXPECTED_PASS || (kind == UNSCORED_DIFFERS && differing++ < EXAMPLES))
            put_result(to, result);
    }
    if (differing > EXAMPLES)
        text_printf(to, "and %zu more differ that are not scored\n", differing - EXAMPLES);
}

static void put_every_result(text *to, const cJSON *report)
{
    const cJSON *result;
    cJSON_ArrayForEach (result, member(report, "results")) {
        put_result(to, result);
        if (member(result, "symptom"))
            put_details(to, result);
    }
}

static void put_tallies(text *to, const cJSON *report, const char *profile)
{
    size_t counts[OUTCOME_COUNT] = {0};
    const cJSON *result;
    cJSON_ArrayForEach (result, member(report, "results"))
        counts[outcome_of(result)] += same(string_member(result, "profile"), profile);
    bool first = true;
    for (outcome kind = 0; kind < OUTCOME_COUNT; kind++) {
        if (counts[kind] == 0)
            continue;
        text_printf(to, "%s%s %zu %s", first ? profile : "", first ? ":" : ",", counts[kind],
                    outcome_words[kind].counted);
        first = false;
    }
    text_put(to, first ? "" : "\n");
}

void put_terms(text *to, const cJSON *report)
{
    text_put(to, "suite:    modref ");
    put_member(to, report, "suite");
    text_put(to, member(report, "digest") ? ", cases " : "");
    text_put_printable(to, string_member(report, "digest"), DIGEST_SHOWN);
    text_put(to, cJSON_IsTrue(member(member(report, "scope"), "large"))
                     ? "; only the large cases\nscope:    "
                     : "; the large cases are a separate run (--large)\nscope:    ");
    put_scope(to, report);
    const cJSON *omitted, *score = member(report, "score");
    cJSON_ArrayForEach (omitted, member(report, "left_out")) {
        text_printf(to, "\nleft out: %zu, since %s", count_member(omitted, "trials"),
                    *string_member(omitted, "reason") == '-' ? "you gave " : "");
        put_member(to, omitted, "reason");
        text_put(to, "; ");
        put_member(to, omitted, "recovery");
    }
    text_printf(to, "\nscore:    %zu of %zu\n", count_member(score, "passed"),
                count_member(score, "scored"));
}

text text_report(const cJSON *report, bool verbose)
{
    text out = {0};
    (verbose ? put_every_result : put_notable_results)(&out, report);
    text profile = {0};
    for (const char *all = "validator,loader,runtime,animation";
         next_in_comma_list(&all, &profile);)
        put_tallies(&out, report, profile.data);
    free(profile.data);
    put_terms(&out, report);
    put_member(&out, report, "advice");
    text_put(&out, member(report, "advice") ? "\n" : "");
    put_member(&out, report, "claim");
    text_put(&out, "\n");
    return out;
}
