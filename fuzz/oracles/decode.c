/* Whatever validates decodes, in any legal selection. */
#include "oracles/oracles.h"

#include "api/api.h"
#include "core/text.h"
#include "oracles/buffers.h"

enum { SELECTIONS = 3, ATTEMPTS = 12 };

/* spec/bem.md 6.10. A legacy target has no resources, and passes NULL. */
static bool is_chosen(const cJSON *resource, const char *const request[])
{
    const char *id = request[MODREF_SELECT_RESOURCE], *platform = request[MODREF_SELECT_PLATFORM];
    bool offered =
        !*platform ||
        (!resource && (equal(platform, "windows-x64") || equal(platform, "android-arm64")));
    EACH (name, resource, "platforms")
        offered |= equal(loose_string(name), platform);
    return offered && (!*id || loose_is(resource, "id", id));
}

static bool is_valid(struct combination *combination, uint32_t *ticks, const char *const request[])
{
    const cJSON *manifest = combination->draft->manifest,
                *target = loose_member(manifest, "target");
    bool any_chosen = !loose_member(target, "resources") && is_chosen(NULL, request);
    EACH (resource, target, "resources")
        any_chosen |= is_chosen(resource, request);
    bool has_options = combination->draft->minor > 0;
    return any_chosen &&
           !*request[has_options ? MODREF_SELECT_APPEARANCE : MODREF_SELECT_OPTIONS] &&
           parse_combination(
               combination,
               request[has_options ? MODREF_SELECT_OPTIONS : MODREF_SELECT_APPEARANCE]) &&
           parse_ticks(ticks, manifest, request[MODREF_SELECT_PARAMETERS]) &&
           assess(combination).legal;
}

static void require_components(const modref_report *report, const struct combination *combination,
                               const uint32_t *ticks, const char *const request[])
{
    const cJSON *target = loose_member(combination->draft->manifest, "target");
    const cJSON *resources = loose_member(target, "resources");
    uint32_t number = 0, chosen = 0;
    EACH (component, target, "components") {
        uint32_t resource =
            loose_find(resources, loose_string(loose_member(component, "resource")));
        if (is_chosen(loose_item(resources, resource), request)) {
            require_buffers(report, combination, ticks, number);
            chosen++;
        }
        number++;
    }
    FUZZ_REQUIRE(loose_count(loose_member(report->job.result, "components")) == chosen);

    struct bytes canonical = print_combination(combination);
    FUZZ_REQUIRE(loose_is(loose_member(report->job.result, "selection"),
                          combination->draft->minor ? "options" : "appearance",
                          (const char *)canonical.data));
    bytes_free(&canonical);
}

void require_request_is_served(const struct trial *trial, const char *const request[])
{
    modref_options options = *fuzz_options();
    for (int part = 0; part <= MODREF_SELECT_PLATFORM; part++)
        modref_select(&options, (modref_selector)part, request[part]);
    modref_report *report = modref_decode(&trial->input, NULL, &options);
    if (trial->sound && trial->drafted && !report->job.over_limit) {
        struct combination combination = default_combination(&trial->draft);
        uint32_t ticks[MAX_PARAMETERS];
        bool valid = is_valid(&combination, ticks, request);
        FUZZ_REQUIRE(valid == (modref_report_verdict(report) <= MODREF_WARN));
        if (valid)
            require_components(report, &combination, ticks, request);
    }
    modref_report_free(report);
}

/* Every slider at its maximum, at its minimum, or somewhere between. */
static struct bytes print_ticks(const cJSON *manifest, uint32_t round, struct dice *dice)
{
    struct bytes text = {0};
    bytes_resize(&text, 0);
    EACH (parameter, manifest, "parameters") {
        uint32_t min = loose_number(parameter, "min"), step = loose_number(parameter, "step");
        uint32_t steps = (loose_number(parameter, "max") - min) / step;
        uint32_t taken = round == 0 ? steps : round == 1 ? 0 : roll(dice, steps + 1);
        bytes_print(&text, "%s%s:%" PRIu32, text.size ? "&" : "",
                    loose_string(loose_member(parameter, "id")), min + taken * step);
    }
    return text;
}

void require_selections_decode(const struct trial *trial)
{
    if (!trial->sound || !trial->drafted)
        return;
    struct dice dice = {trial->input.size};
    struct combination combination = default_combination(&trial->draft);
    for (uint32_t attempt = 0, served = 0; attempt < ATTEMPTS && served < SELECTIONS; attempt++) {
        if (assess(&combination).legal) {
            struct bytes choices = print_combination(&combination);
            struct bytes ticks = print_ticks(trial->draft.manifest, served++, &dice);
            const char *request[] = {"", "", (const char *)ticks.data, "", ""};
            request[trial->draft.minor ? MODREF_SELECT_OPTIONS : MODREF_SELECT_APPEARANCE] =
                (const char *)choices.data;
            require_request_is_served(trial, request);
            bytes_free(&choices);
            bytes_free(&ticks);
        }
        for (uint32_t i = 0; i < combination.group_count; i++)
            combination.saved[i] = roll(&dice, choice_count(&combination, i));
    }
}
