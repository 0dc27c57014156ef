/* What a report's results allow an implementer to claim. */
#include "report/report.h"

#include <stdlib.h>

outcome outcome_of(const cJSON *result)
{
    const char *key = string_member(result, "outcome");
    outcome kind = 0;
    while (kind < OUTCOME_COUNT && !same(outcome_words[kind].key, key))
        kind++;
    return kind;
}

size_t count_of(const cJSON *report, outcome kind)
{
    return count_member(member(report, "counts"), outcome_words[kind].key);
}

const char *name_of(const cJSON *report)
{
    return string_member(report, member(report, "name") ? "name" : "implementation");
}

int exit_status(const cJSON *report)
{
    if (count_of(report, FAILED))
        return EXIT_FAILS;
    if (count_of(report, UNEXPECTED_PASS))
        return EXIT_UNEXPECTED_PASS;
    return count_of(report, PASSED) + count_of(report, KNOWN_FAILURE) ? EXIT_CONFORMS
                                                                      : EXIT_CANNOT_JUDGE;
}

void put_scope(text *to, const cJSON *report)
{
    static const char *const leads[SCOPE_LIST_COUNT] = {"", "; ", " in ", "; BEM "};
    const cJSON *scope = member(report, "scope");
    for (scope_list list = 0; list < SCOPE_LIST_COUNT; list++) {
        const cJSON *names = member(scope, scope_list_names[list]);
        text_put(to, cJSON_GetArraySize(names) ? leads[list] : "");
        put_strings(to, names);
    }
    text_put(to, scope ? "" : "not recorded");
}

static void settle_counts(cJSON *report)
{
    size_t counts[OUTCOME_COUNT + 1] = {0};
    const cJSON *result;
    cJSON_ArrayForEach (result, member(report, "results"))
        counts[outcome_of(result)]++;
    cJSON *object = set_member(report, "counts", cJSON_CreateObject());
    for (outcome kind = 0; kind < OUTCOME_COUNT; kind++)
        cJSON_AddNumberToObject(object, outcome_words[kind].key, (double)counts[kind]);
    size_t passed = counts[PASSED] + counts[UNEXPECTED_PASS];
    object = set_member(report, "score", cJSON_CreateObject());
    cJSON_AddNumberToObject(object, "passed", (double)passed);
    cJSON_AddNumberToObject(object, "scored",
                            (double)(passed + counts[FAILED] + counts[KNOWN_FAILURE]));
}

/* What a reader cannot do yet is a part that it lacks. Anything else makes the run a sample. */
typedef struct {
    cJSON *list;
    size_t count;
    bool is_sample;
} omissions;

static void leave_out(omissions *all, size_t count, const char *reason, const char *recovery)
{
    if (count == 0)
        return;
    cJSON *item = append_object(all->list);
    cJSON_AddNumberToObject(item, "trials", (double)count);
    cJSON_AddStringToObject(item, "reason", reason);
    cJSON_AddStringToObject(item, "recovery", recovery);
    all->count += count;
}

static void leave_out_skipped(omissions *all, const cJSON *report)
{
    static const char *const needs[][3] = {
        {"{selection}", "they state a selection", "add {selection} to the command"},
        {"{skip_validation}", "they set skip_validation", "add {skip_validation} to the command"},
        {"level 2", "level 1 cannot ask them", "answer at level 2"},
    };
    for (size_t i = 0; i < sizeof needs / sizeof *needs; i++) {
        size_t count = 0;
        const cJSON *result;
        cJSON_ArrayForEach (result, member(report, "results"))
            count += same(string_member(result, "needs"), needs[i][0]);
        leave_out(all, count, needs[i][1], needs[i][2]);
    }
}

static omissions settle_omissions(cJSON *report)
{
    const cJSON *scope = member(report, "scope"), *option;
    omissions all = {.list = set_member(report, "left_out", cJSON_CreateArray()),
                     .is_sample = !scope || cJSON_IsTrue(member(scope, "large"))};
    cJSON_ArrayForEach (option, member(scope, "narrowed_by")) {
        const char *flag = string_member(option, "option");
        text reason = {0};
        text_printf(&reason, "%s %s", flag, string_member(option, "value"));
        leave_out(&all, count_member(option, "left_out"), reason.data, "run without that option");
        all.is_sample |= in_comma_list(flag, "--case,--filter") && count_member(option, "left_out");
        free(reason.data);
    }
    size_t known = all.count + (size_t)cJSON_GetArraySize(member(report, "results"));
    size_t stated = count_member(scope, "trials"), elsewhere = stated > known ? stated - known : 0;
    leave_out(&all, elsewhere, "they are in other shards", "run those, and --merge the reports");
    leave_out(&all, count_of(report, NOT_RUN), "the run stopped early", "mend what stopped it");
    all.is_sample |= elsewhere || count_of(report, NOT_RUN);
    leave_out_skipped(&all, report);
    return all;
}

static void put_pass(text *to, const cJSON *report, const omissions *omitted)
{
    const cJSON *scope = member(report, "scope");
    size_t stated = count_member(scope, "trials"), passed = count_of(report, PASSED);
    if (omitted->is_sample)
        text_printf(to, "incomplete; %zu %s%s passed", passed,
                    cJSON_IsTrue(member(scope, "large")) ? "large " : "",
                    passed == 1 ? "trial" : "trials");
    else if (omitted->count)
        text_printf(to, "conforms in part, with %zu of %zu trials left out", omitted->count,
                    stated);
    else
        text_put(to, "conforms");
    if (count_of(report, KNOWN_FAILURE))
        text_put(to, ", but for its known failures");
    if (cJSON_GetArraySize(member(scope, "lacks"))) {
        text_put(to, ", without the result fields ");
        put_strings(to, member(scope, "lacks"));
    }
    if (!omitted->is_sample && stated < count_member(scope, "trials_in_suite")) {
        text_put(to, " (");
        put_scope(to, report);
        text_put(to, ")");
    }
}

void settle_claim(cJSON *report)
{
    static const char *const endings[] = {
        [EXIT_UNEXPECTED_PASS] = "the list of known failures is out of date",
        [EXIT_FAILS] = "does not conform",
        [EXIT_CANNOT_JUDGE] = "no case was scored",
    };
    settle_counts(report);
    omissions omitted = settle_omissions(report);
    int status = exit_status(report);
    text claim = {0};
    text_printf(&claim, "level %zu%s: ", count_member(report, "level"),
                cJSON_IsTrue(member(report, "strict")) ? ", strict" : "");
    if (status == EXIT_CONFORMS)
        put_pass(&claim, report, &omitted);
    else
        text_put(&claim, endings[status]);
    set_member(report, "conforms", cJSON_CreateBool(status == EXIT_CONFORMS));
    set_member(report, "complete", cJSON_CreateBool(!omitted.is_sample && omitted.count == 0));
    set_member(report, "claim", cJSON_CreateString(claim.data));
    free(claim.data);
    /* The long list goes last, where it does not hide the rest from a reader. */
    set_member(report, "results", cJSON_DetachItemFromObjectCaseSensitive(report, "results"));
}
