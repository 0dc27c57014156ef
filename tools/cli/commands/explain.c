#include "api/api.h"
#include "cli/console.h"
#include "cli/result_members.h"
#include "cli/show.h"

static void print_rules(const cJSON *result)
{
    const cJSON *rule, *message;
    cJSON_ArrayForEach (rule, json_get(result, "rules")) {
        say_in(CYAN, "%s (%s; %s)", text_in(rule, "rule"), text_in(rule, "severity"),
               text_in(rule, "spec"));
        say("  rule: %s", text_in(rule, "statement"));
        cJSON_ArrayForEach (message, json_get(rule, "game_messages"))
            say("  the game logs: %s", message->valuestring);
        say("  fix: %s", text_in(rule, "advice"));
    }
}

static void run(struct invocation *call)
{
    /* A line pasted without quotes arrives in pieces. */
    struct text line = {.arena = &call->job.arena};
    for (size_t i = 0; i < call->operands.count; i++)
        text_add(&line, "%s%s", i ? " " : "", call->operands.items[i]);
    modref_report *report = modref_explain(text_string(&line), &call->options);
    if (call->json || modref_report_error(report)) {
        show_report(call, report, NULL);
        return;
    }
    show_json(call, &report->job, report->job.result);
    print_rules(report->job.result);
    modref_report_free(report);
}

const struct command explain_command = {
    .name = "explain",
    .operands = "RULE|'LOG LINE'",
    .summary = "Give the cause and the fix for a rule id or a line of the game's log.",
    .fewest_operands = 1,
    .most_operands = ANY_NUMBER,
    .run = run,
};
