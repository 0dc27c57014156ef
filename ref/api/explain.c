#include "api/api.h"
#include "core/json_write.h"
#include "core/text.h"

static void describe(struct job *job, cJSON *rules, const struct rule *rule)
{
    size_t document = strcspn(rule->section, " ");
    cJSON *json = json_add_object(rules, NULL);
    json_add_string(json, "rule", rule->id);
    json_add_string(json, "severity", severity_name(rule->severity));
    json_add_string(json, "spec",
                    format_string(&job->arena, "spec/%.*s.md%s", (int)document, rule->section,
                                  rule->section + document));
    json_add_string(json, "statement", rule->statement);
    json_add_string(json, "advice", rule->advice);
    json_add_bool(json, "game_refuses", rule->flags & REFUSED);
    json_add_bool(json, "waived_by_skip_validation", rule->flags & WAIVED);
    cJSON *messages = json_add_array(json, "game_messages");
    for (const char *message = rule->game_messages; message && *message;) {
        size_t length = strcspn(message, "\n");
        json_add_string(messages, NULL, copy_text(&job->arena, message, length));
        message += length + (message[length] == '\n');
    }
}

/* A line such as "Package refused: Mod.x: REASON" matches by its frame and by its reason. The
 * rules whose message it holds in full are given, except where that is only the beginning of a
 * longer message that it also holds. */
static bool explains(enum rule_id rule, const struct log_match matches[RULE_COUNT])
{
    const struct log_match *own = &matches[rule];
    for (enum rule_id other = NO_RULE + 1; own->length && other < RULE_COUNT; other++) {
        const struct log_match *rival = &matches[other];
        if (rival->length > own->length && rival->start <= own->start && own->start < rival->end)
            return false;
    }
    return own->length > 0;
}

static void explain_log_line(struct job *job, cJSON *rules, const char *line)
{
    struct log_match matches[RULE_COUNT];
    for (enum rule_id rule = NO_RULE + 1; rule < RULE_COUNT; rule++)
        matches[rule] = rule_match_log(rule, line);
    /* The reason stands last in the line and matters most, so it comes first. */
    for (size_t start = strlen(line); start-- > 0;) {
        for (enum rule_id rule = NO_RULE + 1; rule < RULE_COUNT; rule++) {
            if (matches[rule].start == start && explains(rule, matches))
                describe(job, rules, &RULES[rule]);
        }
    }
}

modref_report *modref_explain(const char *text, const modref_options *options)
{
    modref_report *report = report_new(options, NULL);
    if (!report)
        return NULL;
    struct job *job = &report->job;
    cJSON *rules = json_add_array(job->result, "rules");
    enum rule_id rule = rule_named(text);
    if (rule != NO_RULE)
        describe(job, rules, &RULES[rule]);
    else
        explain_log_line(job, rules, text);
    if (!cJSON_GetArraySize(rules))
        job_fail(job, "\"%.200s\" is neither a rule id nor a known message of the game", text);
    return report;
}
