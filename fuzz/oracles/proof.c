/* The proof against brute force. */
#include "oracles/oracles.h"

#include "core/text.h"
#include "oracles/combination.h"

#include <stdlib.h>

/* A larger space is only sampled: that can show the proof wrong, but never right. */
enum { MAX_TRIED = 300, SAMPLES = 20 };

static const char *const CLAIM_RULES[CLAIM_COUNT + 1] = {"bem.options.no-candidate",
                                                         "bem.options.many-candidates",
                                                         "bem.options.slot-no-candidate",
                                                         "bem.options.slot-many-candidates",
                                                         "bem.options.no-draw",
                                                         "bem.budget.bindings",
                                                         "bem.budget.draws"};
static const char *const FIGURE_KEYS[FIGURE_COUNT] = {"bindings", "decoded_bytes", "resident_bytes",
                                                      "draws", "indices"};

struct survey {
    bool complete;
    uint64_t legal, distinct;
    bool broken[CLAIM_COUNT];
    uint64_t worst[FIGURE_COUNT];
};

static void add_to_survey(struct survey *survey, struct combination *combination)
{
    struct assessment one = assess(combination);
    survey->legal += one.legal;
    survey->distinct += one.legal && one.distinct;
    for (int claim = 0; claim < CLAIM_COUNT; claim++)
        survey->broken[claim] |= one.broken[claim];
    for (int figure = 0; figure < FIGURE_COUNT; figure++)
        survey->worst[figure] = MAX(survey->worst[figure], one.figures[figure]);
}

static struct survey take_survey(const struct draft *draft)
{
    struct combination combination = default_combination(draft);
    uint64_t total = 1;
    for (uint32_t i = 0; i < combination.group_count; i++) {
        total = MIN(total * choice_count(&combination, i), MAX_TRIED + 1);
        combination.saved[i] = 0;
    }
    struct survey survey = {.complete = total <= MAX_TRIED};
    struct dice dice = {0};
    for (uint64_t left = survey.complete ? total : SAMPLES; left > 0; left--) {
        for (uint32_t i = 0; !survey.complete && i < combination.group_count; i++)
            combination.saved[i] = roll(&dice, choice_count(&combination, i));
        add_to_survey(&survey, &combination);
        next_combination(&combination);
    }
    return survey;
}

static struct assessment assess_text(const struct draft *draft, const char *text)
{
    struct combination combination = default_combination(draft);
    FUZZ_REQUIRE(text && parse_combination(&combination, text));
    return assess(&combination);
}

static void require_counterexample_fails(const struct trial *trial, const char *selection,
                                         int claim)
{
    FUZZ_REQUIRE(assess_text(&trial->draft, selection).broken[claim]);
    modref_options options = *fuzz_options();
    modref_select(&options, trial->draft.minor ? MODREF_SELECT_OPTIONS : MODREF_SELECT_APPEARANCE,
                  selection);
    modref_report *report = modref_decode(&trial->input, NULL, &options);
    FUZZ_REQUIRE(modref_report_verdict(report) == MODREF_FAIL);
    modref_report_free(report);
}

static void compare_claims(const struct trial *trial, const struct survey *survey)
{
    bool reported[CLAIM_COUNT] = {0}, default_reported = false, proven = true;
    bool has_groups = default_combination(&trial->draft).group_count > 0;
    const modref_finding *finding;
    for (size_t i = 0; (finding = modref_report_finding(trial->report, i)); i++) {
        int claim = word_index(finding->rule, CLAIM_RULES);
        default_reported |= equal(finding->rule, "bem.options.default-illegal");
        /* With no groups there is only the empty combination, which goes without saying. */
        if (claim >= 0 && !reported[claim])
            require_counterexample_fails(trial, has_groups ? finding->selection : "", claim);
        if (claim >= 0)
            reported[claim] = true;
    }
    FUZZ_REQUIRE(default_reported == !assess_text(&trial->draft, "").legal);
    for (int claim = 0; claim < CLAIM_COUNT; claim++) {
        /* spec/bem.md 1.4: budgets wait for the proof. */
        if (claim < CLAIM_BINDING_BUDGET)
            proven &= !reported[claim];
        else if (!proven)
            break;
        FUZZ_REQUIRE(reported[claim] || !survey->broken[claim]);
    }
}

static uint64_t count_in(const cJSON *proof, const char *key)
{
    return strtoull(loose_string(loose_member(proof, key)), NULL, 10);
}

static void compare_figures(const struct trial *trial, const struct survey *survey)
{
    cJSON *report = cJSON_Parse(modref_report_json(trial->report));
    const cJSON *proof = loose_member(report, "proof");
    if (survey->complete) {
        FUZZ_REQUIRE(count_in(proof, "legal_combinations") == survey->legal);
        FUZZ_REQUIRE(count_in(proof, "distinct_combinations") == survey->distinct);
    }
    for (int figure = 0; figure < FIGURE_COUNT; figure++) {
        const cJSON *worst = loose_member(loose_member(proof, "worst"), FIGURE_KEYS[figure]);
        uint64_t value = loose_number(worst, "value");
        FUZZ_REQUIRE(worst && value >= survey->worst[figure]);
        if (cJSON_IsFalse(loose_member(worst, "exact")))
            continue;
        /* No combination exceeds it, and this one reaches it. */
        const char *key = trial->draft.minor ? "options" : "appearance";
        struct assessment named =
            assess_text(&trial->draft, cJSON_GetStringValue(loose_member(worst, key)));
        FUZZ_REQUIRE(named.legal && named.figures[figure] == value);
    }
    cJSON_Delete(report);
}

static bool only_the_proof_objects(const modref_report *report)
{
    const modref_finding *finding;
    for (size_t i = 0; (finding = modref_report_finding(report, i)); i++) {
        if (finding->severity == MODREF_ERROR && !starts_with(finding->rule, "bem.options.") &&
            !starts_with(finding->rule, "bem.budget."))
            return false;
    }
    return !modref_report_error(report);
}

bool require_proof_is_exact(const struct trial *trial)
{
    if (!trial->drafted || !only_the_proof_objects(trial->report))
        return false;
    struct survey survey = take_survey(&trial->draft);
    compare_claims(trial, &survey);
    if (trial->sound)
        compare_figures(trial, &survey);
    return survey.complete;
}
