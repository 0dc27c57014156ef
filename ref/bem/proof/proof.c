/* spec/bem.md 6.9: the claims that hold in every legal combination, proved on decision diagrams. */
#include "bem/proof/proof.h"

#include "bem/selection.h"
#include "core/json_write.h"
#include "core/text.h"

void show_combination(const struct proof *proof, modref_finding *finding, const uint32_t *choices)
{
    if (finding != &proof->job->discarded.shown && proof->package->group_count)
        finding->selection = bem_options_text(&proof->job->arena, proof->package, choices);
}

/* A member of a set that is not NEVER, as near to the defaults as is easily found; or NULL. */
static const uint32_t *example_of(struct proof *proof, node_id set)
{
    uint32_t count = proof->package->group_count;
    uint32_t *choices = set == NEVER ? NULL : NEW(proof->space.diagram.arena, uint32_t, count);
    if (choices) {
        memcpy(choices, proof->space.defaults, count * sizeof *choices);
        diagram_example(&proof->space.diagram, set, choices);
    }
    return choices;
}

/* bem.md 6.9 and 6.10: the default combination meets every constraint, and so does the one that a
 * loader is given. */
static void prove_default_is_legal(struct proof *proof)
{
    struct bem_space *space = &proof->space;
    const struct bem_condition *constraints = &proof->package->constraints;
    for (uint32_t i = 0; i < constraints->operand_count; i++) {
        if (diagram_holds(&space->diagram, bem_when(space, &constraints->operands[i]),
                          space->defaults))
            continue;
        struct place place = at_pointer("/selection_constraints/%u", i);
        modref_finding *finding =
            space->pinned
                ? report(proof->job, BEM_SELECTION_ILLEGAL, place,
                         "the options break constraint %u", i)
                : report(proof->job, BEM_DEFAULT_ILLEGAL, place,
                         "the default options break constraint %u%s", i,
                         space->legal == NEVER ? ", and no combination meets all constraints" : "");
        show_combination(proof, finding, space->defaults);
        return;
    }
}

struct claim {
    const struct bem_rule *rule;
    struct place place;
    const char *kind, *name, *lack;
    enum rule_id if_none, if_many;
};

static uint32_t first_true(struct bem_space *space, const struct bem_rule *rule,
                           const uint32_t *choices)
{
    uint32_t i = 0;
    while (i + 1 < rule->candidate_count &&
           !diagram_holds(&space->diagram, bem_when(space, &rule->candidates[i].when), choices))
        i++;
    return i;
}

/* bem.md 6.9: in every legal combination, a component's rule or a slot has exactly one true
 * candidate. */
static void prove_exactly_one(struct proof *proof, uint32_t index, const struct claim *claim)
{
    struct bem_space *space = &proof->space;
    struct diagram *diagram = &space->diagram;
    node_id covered = NEVER;
    const uint32_t *overlap = NULL;
    for (uint32_t i = 0; i < claim->rule->candidate_count; i++) {
        node_id when = bem_when(space, &claim->rule->candidates[i].when);
        if (!overlap &&
            (overlap = example_of(
                 proof, diagram_and(diagram, diagram_and(diagram, covered, when), space->legal)))) {
            show_combination(proof,
                             report(proof->job, claim->if_many, claim->place,
                                    "%s %u (%s) has two true candidates, %u and %u", claim->kind,
                                    index, claim->name, first_true(space, claim->rule, overlap), i),
                             overlap);
        }
        covered = diagram_or(diagram, covered, when);
    }
    const uint32_t *hole = example_of(proof, diagram_and_not(diagram, space->legal, covered));
    if (hole) {
        show_combination(proof,
                         report(proof->job, claim->if_none, claim->place, "%s %u (%s) has no %s",
                                claim->kind, index, claim->name, claim->lack),
                         hole);
    }
}

static void prove_rules(struct proof *proof)
{
    const struct bem_package *package = proof->package;
    for (uint32_t c = 0; c < package->target.component_count; c++) {
        const char *name = package->target.components[c].mesh_name;
        prove_exactly_one(proof, c,
                          &(struct claim){&package->rules[c], at_pointer("/component_rules/%u", c),
                                          "component", name ? name : "unnamed", "operation",
                                          BEM_NO_CANDIDATE, BEM_MANY_CANDIDATES});
    }
    for (uint32_t s = 0; s < package->slot_count; s++) {
        prove_exactly_one(proof, s,
                          &(struct claim){&package->slots[s].rule,
                                          at_pointer("/texture_slots/%u", s), "texture slot",
                                          package->slots[s].id, "true candidate",
                                          BEM_SLOT_NO_CANDIDATE, BEM_SLOT_MANY_CANDIDATES});
    }
}

/* bem.md 6.9: in every legal combination, each replacing mesh has a true draw. */
static void prove_meshes_draw(struct proof *proof)
{
    struct bem_space *space = &proof->space;
    for (uint32_t m = 0; m < proof->package->mesh_count; m++) {
        const struct bem_mesh *mesh = &proof->package->meshes[m];
        node_id undrawn = proof->reach.meshes[m];
        for (uint32_t d = 0; d < mesh->draw_count; d++)
            undrawn =
                diagram_and_not(&space->diagram, undrawn, bem_when(space, &mesh->draws[d].when));
        const uint32_t *choices =
            example_of(proof, diagram_and(&space->diagram, undrawn, space->legal));
        if (choices) {
            show_combination(proof,
                             report(proof->job, BEM_NO_DRAW, at_pointer("/meshes/%u/draws", m),
                                    "mesh %u replaces a component, but none of its draws is true",
                                    m),
                             choices);
        }
    }
}

/* bem.md 12: a validator counts the legal combinations, and those of them in which every
 * unavailable group has its default. */
static void add_counts(struct proof *proof, cJSON *figures)
{
    struct bem_space *space = &proof->space;
    struct diagram *diagram = &space->diagram;
    node_id distinct = space->legal;
    for (uint32_t g = proof->package->group_count; g-- > 0;) {
        node_id at_default = diagram_choice(diagram, g, space->defaults[g]);
        distinct =
            diagram_and(diagram, distinct, diagram_or(diagram, space->available[g], at_default));
    }
    json_add_string(figures, "legal_combinations", diagram_count(diagram, space->legal));
    json_add_string(figures, "distinct_combinations", diagram_count(diagram, distinct));
}

bool bem_prove(struct proof *proof, struct arena *arena, const struct bem_package *package,
               const uint32_t *pinned, const bool *components, cJSON *result)
{
    struct job *job = arena->job;
    *proof = (struct proof){.job = job, .package = package, .components = components};
    if (!bem_space_start(&proof->space, arena, package, pinned))
        return false;
    prove_default_is_legal(proof);
    uint64_t errors = job->errors;
    prove_rules(proof);
    if (!bem_find_reach(&proof->reach, &proof->space, components))
        return false;
    prove_meshes_draw(proof);

    /* bem.md 1.4: budgets wait for a sound manifest, and for a proof that found at most an illegal
     * default. */
    if (package->sound && job->errors == errors && proof->space.legal != NEVER) {
        cJSON *figures = json_add_object(result, "proof");
        if (figures)
            add_counts(proof, figures);
        check_budgets(proof, json_add_object(figures, "worst"));
    }
    return !job->failed;
}
