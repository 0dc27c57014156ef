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

/* Only a message hangs on this. */
static bool surely_nothing_is_legal(struct bem_space *space)
{
    struct effort before = diagram_begin_optional(&space->diagram);
    bool found = bem_legal_example(space, ALWAYS) != NULL;
    return diagram_end_optional(&space->diagram, before) && !found;
}

/* bem.md 6.9 and 6.10: the default combination meets every constraint, and so does the one that a
 * loader is given. */
static void prove_default_is_legal(struct proof *proof)
{
    struct bem_space *space = &proof->space;
    const struct bem_condition *constraints = &proof->package->constraints;
    for (uint32_t i = 0; i < constraints->operand_count; i++) {
        if (diagram_holds(&space->diagram, bem_when(space, &constraints->operands[i]),
                          space->defaults) ||
            !diagram_is_sound(&space->diagram))
            continue;
        struct place place = at_pointer("/selection_constraints/%u", i);
        modref_finding *finding = space->pinned
                                      ? report(proof->job, BEM_SELECTION_ILLEGAL, place,
                                               "the options break constraint %u", i)
                                      : report(proof->job, BEM_DEFAULT_ILLEGAL, place,
                                               "the default options break constraint %u%s", i,
                                               surely_nothing_is_legal(space)
                                                   ? ", and no combination meets all constraints"
                                                   : "");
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
        if (!overlap && (overlap = bem_legal_example(space, diagram_and(diagram, covered, when)))) {
            show_combination(proof,
                             report(proof->job, claim->if_many, claim->place,
                                    "%s %u (%s) has two true candidates, %u and %u", claim->kind,
                                    index, claim->name, first_true(space, claim->rule, overlap), i),
                             overlap);
        }
        covered = diagram_or(diagram, covered, when);
    }
    const uint32_t *hole = bem_legal_example(space, diagram_and_not(diagram, ALWAYS, covered));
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
    struct place rules = at_key(&AT_ROOT, "component_rules"),
                 slots = at_key(&AT_ROOT, "texture_slots");
    for (uint32_t c = 0; c < package->target.component_count; c++) {
        const char *name = package->target.components[c].mesh_name;
        prove_exactly_one(proof, c,
                          &(struct claim){&package->rules[c], at_index(&rules, c), "component",
                                          name ? name : "unnamed", "operation", BEM_NO_CANDIDATE,
                                          BEM_MANY_CANDIDATES});
    }
    for (uint32_t s = 0; s < package->slot_count; s++) {
        prove_exactly_one(proof, s,
                          &(struct claim){&package->slots[s].rule, at_index(&slots, s),
                                          "texture slot", package->slots[s].id, "true candidate",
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
        for (uint32_t d = 0; d < mesh->draw_count && undrawn != NEVER; d++)
            undrawn =
                diagram_and_not(&space->diagram, undrawn, bem_when(space, &mesh->draws[d].when));
        const uint32_t *choices = bem_legal_example(space, undrawn);
        if (choices) {
            show_combination(proof,
                             report(proof->job, BEM_NO_DRAW, at_pointer("/meshes/%u/draws", m),
                                    "mesh %u replaces a component, but none of its draws is true",
                                    m),
                             choices);
        }
    }
}

/* Counts what is in `*set` and in all the others, or gives an upper bound. True if it is exact. */
static bool add_count(struct bem_space *space, cJSON *figures, const char *key, node_id *set,
                      const node_id *others, size_t count)
{
    struct effort before = diagram_begin_optional(&space->diagram);
    bem_narrow(space, set, others, count);
    bool exact = diagram_end_optional(&space->diagram, before);
    json_add_string(figures, key, diagram_count(&space->diagram, *set));
    return exact;
}

/* bem.md 12: a validator counts the legal combinations, and those of them in which every
 * unavailable group has its default. */
static void add_counts(struct proof *proof, cJSON *figures)
{
    struct bem_space *space = &proof->space;
    struct diagram *diagram = &space->diagram;
    uint32_t groups = proof->package->group_count;
    node_id *settled = NEW(diagram->arena, node_id, groups);
    if (!settled)
        return;
    struct effort before = diagram_begin_optional(diagram);
    for (uint32_t g = 0; g < groups; g++)
        settled[g] = diagram_or(diagram, space->available[g],
                                diagram_choice(diagram, g, space->defaults[g]));
    bool has_settled = diagram_end_optional(diagram, before);

    node_id set = ALWAYS;
    bool legal_exact = add_count(space, figures, "legal_combinations", &set,
                                 space->constraints.items, space->constraints.count);
    bool can_be_exact = legal_exact && has_settled;
    bool distinct_exact = add_count(space, figures, "distinct_combinations", &set, settled,
                                    can_be_exact ? groups : 0);
    json_add_bool(figures, "legal_exact", legal_exact);
    json_add_bool(figures, "distinct_exact", can_be_exact && distinct_exact);
}

static void prove(struct proof *proof, cJSON *result)
{
    struct job *job = proof->job;
    struct bem_space *space = &proof->space;
    bem_space_constrain(space);
    prove_default_is_legal(proof);
    uint64_t errors = job->errors;
    prove_rules(proof);
    if (!bem_find_reach(&proof->reach, space, proof->components))
        return;
    prove_meshes_draw(proof);

    /* bem.md 1.4: budgets wait for a sound manifest, and for a proof that found at most an illegal
     * default. */
    if (proof->package->sound && job->errors == errors && bem_legal_example(space, ALWAYS)) {
        cJSON *figures = json_add_object(result, "proof");
        if (figures)
            add_counts(proof, figures);
        check_budgets(proof, json_add_object(figures, "worst"));
    }
    if (!diagram_is_sound(&space->diagram))
        json_remove(result, "proof");
}

/* bem.md 1.3: the packages of one input share the limit on work. A guessed order gets half of what
 * is left. False if the work ran out. */
static bool prove_in_order(struct proof *proof, struct arena *arena, const uint32_t *order,
                           cJSON *result)
{
    struct job *job = proof->job;
    struct diagram *diagram = &proof->space.diagram;
    if (!bem_space_lay_out(&proof->space, arena, proof->package, order))
        return false;
    uint64_t left = diagram->effort.left - job->proof_work;
    uint64_t allowed = order ? left / 2 : left;
    uint64_t spare = diagram->spare_work - job->spare_proof_work;
    diagram->effort = (struct effort){.left = allowed, .is_optional = order != NULL};
    diagram->spare_work = spare;
    prove(proof, result);
    job->proof_work += allowed - diagram->effort.left;
    job->spare_proof_work += spare - diagram->spare_work;
    diagram->effort.is_optional = false;
    return diagram_is_sound(diagram);
}

static void clear_arena(void *arena)
{
    arena_clear(arena);
}

/* The guess can be worse than the order in which the author wrote the groups, so that is next. */
static void prove_in_any_order(struct proof *proof, struct arena *arena, cJSON *result)
{
    struct arena *sets = NEW(arena, struct arena, 1);
    if (!sets || !arena_adopt(arena, sets, clear_arena))
        return;
    sets->job = proof->job;
    uint64_t errors = proof->job->errors;
    const uint32_t *order = bem_order_groups(arena, proof->package);
    if (prove_in_order(proof, sets, order, result) || proof->job->failed)
        return;
    if (proof->job->errors != errors) {
        diagram_give_up(&proof->space.diagram);
        return;
    }
    arena_clear(sets);
    prove_in_order(proof, sets, NULL, result);
}

bool bem_prove(struct proof *proof, struct arena *arena, const struct bem_package *package,
               const uint32_t *pinned, const bool *components, cJSON *result)
{
    *proof = (struct proof){.job = arena->job, .package = package, .components = components};
    if (!pinned) {
        prove_in_any_order(proof, arena, result);
    } else if (bem_space_lay_out(&proof->space, arena, package, NULL)) {
        proof->space.pinned = pinned;
        prove(proof, result);
    }
    return !arena->job->failed;
}
