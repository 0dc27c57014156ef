#include "runtime/upload/budget.h"

#include "bem/proof/space.h"

static void add_mesh_terms(struct bem_space *space, struct term_list *sum,
                           const struct bem_candidate *candidate)
{
    struct diagram *diagram = &space->diagram;
    const struct bem_mesh *mesh = &space->package->meshes[candidate->mesh];
    node_id replaces = bem_when(space, &candidate->when);
    /* A 1.0 mesh has its indices as a whole; a later one has them draw by draw. */
    add_term(diagram, sum, replaces,
             vertex_bytes(mesh) + (uint64_t)mesh->index_count * mesh->index_size);
    for (uint32_t i = 0; mesh->indices == NONE && i < mesh->draw_count; i++) {
        const struct bem_draw *draw = &mesh->draws[i];
        add_term(diagram, sum, diagram_and(diagram, replaces, bem_when(space, &draw->when)),
                 (uint64_t)draw->count * mesh->index_size);
    }
}

static bool add_terms(struct bem_space *space, struct term_list *sum, const struct view *view)
{
    const struct bem_package *package = space->package;
    struct bem_reach reach;
    if (!bem_find_reach(&reach, space, view->components))
        return false;
    for (uint32_t i = 0; i < package->texture_count; i++)
        add_term(&space->diagram, sum, reach.textures[i], view->textures[i].bytes);
    for (uint32_t i = 0; i < package->target.component_count; i++) {
        const struct bem_rule *rule = &package->rules[i];
        for (uint32_t k = 0; view->components[i] && k < rule->candidate_count; k++) {
            if (rule->candidates[k].operation == BEM_REPLACE)
                add_mesh_terms(space, sum, &rule->candidates[k]);
        }
    }
    return !package->job->failed;
}

/* Returns the options of the worst selection, or NULL if there is only a bound. */
static const char *search(struct worst_upload *worst, struct arena *arena,
                          const struct bem_selection *chosen, const struct view *view)
{
    struct arena scratch = {.job = arena->job};
    struct bem_space space;
    struct term_list sum = {0};
    const char *options = NULL;
    if (bem_space_open(&space, &scratch, chosen->package, NULL) && add_terms(&space, &sum, view)) {
        space.diagram.effort.is_optional = true;
        struct maximum maximum = bem_legal_maximum(&space, &sum, chosen->saved, 0);
        worst->bytes = maximum.value;
        worst->steps =
            arena->job->options.limits[MODREF_LIMIT_PROOF_WORK] - space.diagram.effort.left;
        if (maximum.exact)
            options = bem_options_text(arena, chosen->package, maximum.choices);
    }
    arena_clear(&scratch);
    return options;
}

bool find_worst_upload(struct worst_upload *worst, struct arena *arena,
                       const struct bem_selection *chosen, const struct view *view)
{
    struct bem_package *package = chosen->package;
    *worst = (struct worst_upload){0};
    const char *options = search(worst, arena, chosen, view);
    if (arena->job->failed)
        return false;
    worst->exact = options != NULL;
    const char *wanted[MODREF_SELECT_PLATFORM + 1] = {0};
    wanted[package->container.minor ? MODREF_SELECT_OPTIONS : MODREF_SELECT_APPEARANCE] = options;
    return !worst->exact || (bem_select(&worst->selection, arena, package, wanted) &&
                             find_upload(&worst->upload, arena, &worst->selection, view));
}
