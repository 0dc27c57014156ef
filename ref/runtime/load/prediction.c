#include "runtime/load/registry.h"

#include "core/json_write.h"
#include "core/text.h"

const char *outcome_name(enum load_outcome outcome)
{
    static const char *const names[] = {"original",  "unchanged", "deferred",  "unloaded",
                                        "restarted", "restored",  "inherited", "loaded",
                                        "undecided", "refused"};
    return names[outcome];
}

void prediction_start(struct prediction *out, struct job *job, cJSON *result)
{
    *out = (struct prediction){.job = job, .result = result};
    out->log = json_add_array(result, "log");
    out->resources = json_add_array(result, "resources");
    out->bindings = json_add_array(result, "bindings");
    out->undecided = json_add_array(result, "undecided");
}

/* runtime.md 1.2: checks that were left undecided give a warning. */
void prediction_finish(struct prediction *out)
{
    int undecided = cJSON_GetArraySize(out->undecided);
    if (undecided) {
        report(out->job, RUNTIME_UNDECIDED, NOWHERE, "%d %s undecided", undecided,
               undecided == 1 ? "check is" : "checks are");
    }
    json_add_string(out->result, "outcome",
                    outcome_name(out->job->failed ? OUTCOME_UNDECIDED : out->outcome));
}

/* runtime.md 9.1: the outcome of the whole is the last in the list that applies to anything in
 * it. */
void predict_outcome(struct prediction *out, enum load_outcome outcome)
{
    out->outcome = MAX(out->outcome, outcome);
}

void predict_log(struct prediction *out, const char *line)
{
    json_add_string(out->log, NULL, line);
}

void predict_logged(struct prediction *out, modref_finding *finding, const char *line)
{
    finding->game_message = line;
    predict_log(out, line);
}

void predict_refusal(struct prediction *out, modref_finding *finding, const char *line)
{
    predict_logged(out, finding, line);
    predict_outcome(out, OUTCOME_REFUSED);
}

void predict_undecided(struct prediction *out, const char *check, const char *resource,
                       const char *reason)
{
    cJSON *json = json_add_object(out->undecided, NULL);
    json_add_string(json, "check", check);
    json_add_string(json, "resource", resource);
    json_add_string(json, "message", reason);
}

const char *game_text(struct job *job, enum rule_id rule, unsigned number)
{
    const char *message = RULES[rule].game_messages;
    while (number--)
        message = strchr(message, '\n') + 1;
    return copy_text(&job->arena, message, strcspn(message, "\n"));
}
