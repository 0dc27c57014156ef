#include "core/text.h"
#include "repair/fit/steps.h"

/* All searches together may take this many times the work of one proof. */
enum { SEARCH_ALLOWANCE = 8 };

struct planner {
    struct job *job;
    struct bem_package *package;
    struct texture_plan *plans;
    struct texture_plan *largest; /* as --max-side leaves them */
    struct bem_selection defaults;
    struct view view;

    uint64_t work, worst_bytes;
    bool is_exact;
    bool *in_worst; /* for each texture; all of them, if there is only a bound */
};

static bool can_halve(const struct texture_plan *plan)
{
    struct texture_plan half = halved_plan(*plan);
    return half.bytes < plan->bytes && (half.width < plan->width || half.height < plan->height);
}

static void halve(struct texture_plan *plan)
{
    *plan = halved_plan(*plan);
    plan->only_shrinks |= !plan->converts;
    plan->converts = true;
}

/* A phone refuses an ASTC or R8 texture that is too large for it, and scales any other down. */
static void apply_side_limit(struct texture_plan *plan, uint32_t side)
{
    if (plan->fault == CONVERT_ASTC_SIZE || plan->fault == CONVERT_R8_SIZE) {
        plan->fault = NO_RULE;
        while (!fits_a_phone(plan))
            halve(plan);
    }
    while (!plan->fault && side && MAX(plan->width, plan->height) > MAX(side, SHORTEST_MAX_SIDE))
        halve(plan);
}

static bool has_work_left(const struct planner *planner)
{
    return planner->work / SEARCH_ALLOWANCE < planner->job->options.limits[MODREF_LIMIT_PROOF_WORK];
}

static bool find_worst(struct planner *planner)
{
    struct arena scratch = {.job = planner->job};
    struct worst_upload worst;
    bool is_found = find_worst_upload(&worst, &scratch, &planner->defaults, &planner->view);
    planner->work += worst.steps + planner->package->container.manifest_size;
    planner->worst_bytes = worst.bytes;
    planner->is_exact &= worst.exact;
    memset(planner->in_worst, !worst.exact, planner->package->texture_count);
    for (size_t i = 0; i < worst.upload.textures.count; i++)
        planner->in_worst[worst.upload.textures.items[i].index] = true;
    arena_clear(&scratch);
    return is_found;
}

/* Of the worst selection's textures, halves the first that saves most. Gives the saving. */
static uint64_t halve_the_largest(struct planner *planner)
{
    struct texture_plan *best = NULL;
    uint64_t most = 0;
    for (uint32_t i = 0; i < planner->package->texture_count; i++) {
        struct texture_plan *plan = &planner->plans[i];
        if (planner->in_worst[i] && plan->bytes > most && can_halve(plan) &&
            plan->bytes - halved_plan(*plan).bytes > most) {
            most = plan->bytes - halved_plan(*plan).bytes;
            best = plan;
        }
    }
    planner->work += planner->package->texture_count;
    if (best)
        halve(best);
    return most;
}

/* Names the least that the package can come to, so that the next try succeeds. */
static bool refuse_limit(struct planner *planner, uint64_t limit)
{
    for (uint32_t i = 0; i < planner->package->texture_count; i++) {
        while (can_halve(&planner->plans[i]))
            halve(&planner->plans[i]);
    }
    if (!find_worst(planner))
        return false;
    if (!planner->is_exact)
        return job_over_limit(planner->job, "the search for the worst selection ran out of work; "
                                            "give --max-side instead of --fit");
    report(planner->job, BUDGET_UPLOAD_LIMIT, AT_ROOT,
           "with every texture as small as it can be, the worst selection still uploads %s (%s "
           "bytes), over the %s of --fit",
           size_text(planner->worst_bytes), grouped(planner->worst_bytes), size_text(limit))
        ->advice = "give a larger --fit, or decimate the meshes that modref budget lists";
    return false;
}

/* Once the worst selection fits, another may be the worst. */
static bool shrink_until_it_fits(struct planner *planner, uint64_t limit)
{
    while (planner->worst_bytes > limit) {
        if (!has_work_left(planner))
            return job_over_limit(planner->job, "too many selections are over the limit to fit "
                                                "them one by one; give --max-side as well");
        for (uint64_t saved = 0, excess = planner->worst_bytes - limit; saved < excess;) {
            uint64_t saving = halve_the_largest(planner);
            if (!saving)
                return refuse_limit(planner, limit);
            saved += saving;
        }
        if (!find_worst(planner))
            return false;
    }
    return true;
}

/* A texture that was halved for one selection may not need it, after what was halved for another.
 */
static bool undo_needless_halvings(struct planner *planner, uint64_t limit)
{
    for (uint32_t i = 0; i < planner->package->texture_count; i++) {
        struct texture_plan *plan = &planner->plans[i];
        while (plan->skip > planner->largest[i].skip && has_work_left(planner)) {
            struct texture_plan small = *plan;
            uint64_t bytes = planner->worst_bytes;
            for (*plan = planner->largest[i]; plan->skip + 1 < small.skip;)
                halve(plan);
            if (!find_worst(planner))
                return false;
            if (planner->worst_bytes > limit) {
                *plan = small;
                planner->worst_bytes = bytes;
                break;
            }
        }
    }
    return true;
}

static bool start(struct planner *planner, int platform)
{
    struct bem_package *package = planner->package;
    planner->largest = NEW(package->arena, struct texture_plan, package->texture_count);
    planner->in_worst = NEW(package->arena, bool, package->texture_count);
    if (planner->job->failed ||
        !bem_select(&planner->defaults, package->arena, package, DEFAULT_OPTIONS.selection))
        return false;
    bool is_served;
    planner->view = (struct view){
        components_on(package->arena, &planner->defaults, platform, &is_served), planner->plans};
    if (!is_served)
        job_fail(planner->job, "no resource of the package lists %s", BEM_PLATFORM_NAMES[platform]);
    return !planner->job->failed && find_worst(planner);
}

bool plan_fit(struct fit_plan *plan, struct bem_package *package,
              const struct conversion *conversion, struct fit_limits limits)
{
    if (!read_platform(&plan->platform, package->job))
        return false;
    plan->textures =
        plan_textures(package->arena, package, plan->platform == BEM_ANDROID ? conversion : NULL);
    struct planner planner = {package->job, package, plan->textures, .is_exact = true};
    if (!plan->textures || !start(&planner, plan->platform))
        return false;
    plan->bytes_before = planner.worst_bytes;
    for (uint32_t i = 0; i < package->texture_count; i++) {
        apply_side_limit(&plan->textures[i], limits.side);
        planner.largest[i] = plan->textures[i];
    }
    uint64_t limit = limits.upload_bytes ? limits.upload_bytes : UINT64_MAX;
    bool fits = check_plans(package, plan->textures) && find_worst(&planner) &&
                shrink_until_it_fits(&planner, limit) && undo_needless_halvings(&planner, limit);
    plan->bytes_after = planner.worst_bytes;
    plan->is_exact = planner.is_exact;
    return fits;
}
