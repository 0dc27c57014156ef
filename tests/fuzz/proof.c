/* The option proof against brute force, on seeded random manifests. */
#include "support/support.h"

#include "api/api.h"
#include "oracles/oracles.h"

enum { MANIFESTS = 500 };

Test(fuzz_proof, agrees_with_brute_force_on_random_manifests)
{
    static const char *const rules[] = {"bem.options.default-illegal",
                                        "bem.options.no-candidate",
                                        "bem.options.many-candidates",
                                        "bem.options.slot-no-candidate",
                                        "bem.options.slot-many-candidates",
                                        "bem.options.no-draw",
                                        "bem.budget.bindings"};
    unsigned sound = 0, broken[COUNT_OF(rules)] = {0};
    struct dice dice = {1};
    for (int i = 0; i < MANIFESTS; i++) {
        struct draft draft;
        generate_package(&draft, &dice);
        struct bytes file = draft_write(&draft);
        struct trial trial;
        trial_start(&trial, file.data, file.size);
        cr_assert(require_proof_is_exact(&trial), "manifest %d was not compared: %s", i,
                  modref_report_json(trial.report));
        sound += trial.sound;
        for (size_t rule = 0; rule < COUNT_OF(rules); rule++)
            broken[rule] += finding_of(&trial.report->job, rule_named(rules[rule])) != NULL;
        trial_end(&trial);
        bytes_free(&file);
        draft_free(&draft);
    }
    /* The comparison means little unless every outcome occurs. */
    cr_assert_gt(sound, MANIFESTS / 4);
    for (size_t rule = 0; rule < COUNT_OF(rules); rule++)
        cr_assert_gt(broken[rule], 0, "no manifest broke %s", rules[rule]);
}
