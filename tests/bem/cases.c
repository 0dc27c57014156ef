/* The conformance cases, in this process and under the sanitizers. The runner compares results;
 * this checks what only the reference promises: places, messages and clean failure. */
#include "api/api.h"
#include "bem/packages.h"
#include "core/json.h"

static modref_options options_of(const cJSON *profile)
{
    static const char *const parts[] = {"appearance", "options", "parameters", "resource",
                                        "platform"};
    modref_options options = DEFAULT_OPTIONS;
    options.skip_validation = cJSON_IsTrue(json_at(profile, "request/skip_validation"));
    for (size_t part = 0; part < COUNT_OF(parts); part++)
        options.selection[part] =
            cJSON_GetStringValue(json_get(json_at(profile, "request/selection"), parts[part]));
    return options;
}

/* The game may log a fault under the message of another rule. */
static bool is_known_message(const char *message)
{
    enum rule_id rule = NO_RULE + 1;
    while (rule < RULE_COUNT && !match_messages(RULES[rule].game_messages, message).length)
        rule++;
    return rule < RULE_COUNT;
}

static void check_findings(const struct job *job, const char *id)
{
    bool is_refused = false, is_quoted = false;
    for (size_t i = 0; i < job->findings.count; i++) {
        const modref_finding *shown = &job->findings.items[i].shown;
        if (!*shown->message || (!shown->pointer && shown->offset < 0) ||
            (shown->game_message && !is_known_message(shown->game_message)))
            cr_assert_fail("%s: %s lacks a place or a known message", id, shown->rule);
        is_refused |= shown->game_refuses;
        is_quoted |= shown->game_refuses && shown->game_message;
    }
    if (is_refused != is_quoted)
        cr_assert_fail("%s is refused without a message", id);
}

static void check_case(const cJSON *row, const cJSON *profile)
{
    const char *id = json_at(row, "id")->valuestring;
    modref_options options = options_of(profile);
    modref_input input = {
        .path = project_path(text_of("corpora/%s", json_at(row, "file")->valuestring))};
    bool is_loader = equal(profile->string, "loader");
    modref_report *report =
        is_loader ? modref_decode(&input, NULL, &options) : modref_validate(&input, &options);
    const cJSON *verdict = json_get(json_get(profile, "verdict") ? profile : row, "verdict");
    if (!equal(verdict_name(modref_report_verdict(report)), verdict->valuestring))
        cr_assert_fail("%s (%s): %s", id, profile->string, modref_report_json(report));
    check_findings(&report->job, id);
    modref_report_free(report);
}

/* Megabytes of manifest or of decoded bytes take long under the sanitizers, twice as long again
 * through the loader, and find nothing that the validator does not. */
static bool is_heavy(const cJSON *row)
{
    const char *rule = cJSON_GetStringValue(json_at(row, "rule"));
    return rule && (strstr(rule, "limit") || strstr(rule, "budget") || strstr(rule, "total-size"));
}

static void check_cases(const char *profile_name)
{
    size_t count = 0;
    char *text = read_bytes(project_path("corpora/index.jsonl"), NULL), *rest;
    for (char *line = strtok_r(text, "\n", &rest); line; line = strtok_r(NULL, "\n", &rest)) {
        cJSON *row = starts_with(line, "{\"id\":\"bem/") ? cJSON_Parse(line) : NULL;
        const cJSON *profile = json_get(json_get(row, "profiles"), profile_name);
        if (profile && !(equal(profile_name, "loader") && is_heavy(row))) {
            check_case(row, profile);
            count++;
        }
        cJSON_Delete(row);
    }
    cr_assert_gt(count, 700);
}

Test(bem_cases, the_validator_places_and_explains_every_finding)
{
    check_cases("validator");
}

Test(bem_cases, the_loader_places_and_explains_every_finding)
{
    check_cases("loader");
}
