#include "api/api.h"
#include "cli/console.h"
#include "cli/language.h"
#include "cli/log_summary.h"
#include "cli/result_members.h"
#include "cli/show.h"
#include "runtime/log/log.h"

static void print_rules(const cJSON *result)
{
    const cJSON *rule, *message;
    if (text_in(result, "meaning")) {
        say_in(CYAN, "%s", tr(text_in(result, "meaning")));
        say("  fix: %s", text_in(result, "advice"));
    }
    cJSON_ArrayForEach (rule, json_get(result, "rules")) {
        say_in(CYAN, "%s (%s; %s)", text_in(rule, "rule"), tr(text_in(rule, "severity")),
               text_in(rule, "spec"));
        say("  rule: %s", text_in(rule, "statement"));
        cJSON_ArrayForEach (message, json_get(rule, "game_messages"))
            say("  the game logs: %s", message->valuestring);
        say("  fix: %s", text_in(rule, "advice"));
    }
}

static modref_report *explain_standard_input(struct invocation *call)
{
    struct text log = {.arena = &call->job.arena};
    char piece[16 * KIB];
    for (size_t size; log.length <= LARGEST_LOG && !call->job.failed &&
                      (size = fread(piece, 1, sizeof piece, stdin));)
        text_add_bytes(&log, piece, size);
    if (ferror(stdin))
        usage_error(call, "standard input cannot be read");
    modref_input input = {.path = "-", .data = text_string(&log), .size = log.length};
    return call->job.failed ? NULL : modref_explain_log(&input, &call->options);
}

static modref_report *explain_operands(struct invocation *call)
{
    /* A line pasted without quotes arrives in pieces, and so does a path with blanks. */
    struct text joined = {.arena = &call->job.arena};
    for (size_t i = 0; i < call->operands.count; i++)
        text_add(&joined, "%s%s", i ? " " : "", call->operands.items[i]);
    const char *text = text_string(&joined);
    if (equal(text, "-"))
        return explain_standard_input(call);
    if (rule_named(text) == NO_RULE && file_facts(text).kind != FILE_ABSENT)
        return modref_explain_log(&(modref_input){.path = text}, &call->options);
    return modref_explain(text, &call->options);
}

static void run(struct invocation *call)
{
    modref_report *report = explain_operands(call);
    if (call->json || modref_report_error(report)) {
        show_report(call, report, NULL);
        return;
    }
    show_json(call, &report->job, report->job.result);
    count_job(call, &report->job);
    if (json_get(report->job.result, "log"))
        print_log(json_get(report->job.result, "log"));
    else
        print_rules(report->job.result);
    modref_report_free(report);
}

const struct command explain_command = {
    .name = "explain",
    .operands = "LOG|-|'LOG LINE'|RULE",
    .summary = "Give the cause and the fix for the game's log, a line of it, or a rule id.",
    .fewest_operands = 1,
    .most_operands = ANY_NUMBER,
    .run = run,
};
