/* Fitting one package, and predicting what that gives. */
#include "core/json_write.h"
#include "core/output.h"
#include "repair/fit/steps.h"

/* A texture or a selection that is over the format's own limits is what fitting mends, so those
 * are waived for the input. What is written is judged as the user asked. */
static bool open_and_plan(struct fit_plan *plan, struct bem_package *package, struct arena *arena,
                          const struct source *source, struct conversion *conversion,
                          const modref_conversion *request, struct fit_limits limits)
{
    struct job *job = arena->job;
    bool is_open = bem_open(package, arena, source), was_lenient = job->options.skip_validation;
    bool is_too_large = job->listed[BEM_TEXTURE_LIMIT] > 0;
    for (size_t i = 0; i < job->findings.count; i++) {
        const struct finding *finding = &job->findings.items[i];
        is_too_large &=
            finding->shown.severity != MODREF_ERROR || finding->rule == BEM_TEXTURE_LIMIT;
    }
    if (!is_open && !is_too_large)
        return false;
    job->options.skip_validation = true;
    forget_findings(job);
    uint64_t proof_work = job->proof_work;
    bool is_planned = (is_open || bem_open(package, arena, source)) &&
                      apply_conversion(conversion, package, request) &&
                      plan_fit(plan, package, conversion, limits);
    job->options.skip_validation = was_lenient;
    job->proof_work = proof_work;
    if (is_planned)
        forget_findings(job);
    return is_planned;
}

/* spec/upload.md 3.3. A texture that keeps its format needs a label only if it is filtered. */
static void find_filtered_normals(const struct bem_package *package, struct texture_plan *plans,
                                  const struct conversion *conversion)
{
    for (uint32_t i = 0; i < package->texture_count; i++) {
        const struct bem_texture *texture = &package->textures[i];
        struct texture_plan *plan = &plans[i];
        bool has_one_channel = texture->format == TEXTURE_R8 || texture->format == TEXTURE_BC4;
        if (!plan->only_shrinks || !needs_filter(texture, plan) || has_one_channel)
            continue;
        plan->fault = find_normal(&plan->normal, package, texture, conversion);
        if (!plan->fault && plan->normal == NOT_A_NORMAL_MAP &&
            may_be_normal_map(package, texture, conversion))
            plan->fault = CONVERT_NORMAL_UNLABELLED;
    }
}

static void describe_fit(cJSON *result, const struct fit_plan *plan)
{
    cJSON *json = json_add_object(result, "fit");
    json_add_string(json, "platform",
                    plan->platform < 0 ? NULL : BEM_PLATFORM_NAMES[plan->platform]);
    json_add_count(json, "bytes_before", plan->bytes_before);
    json_add_count(json, "upload_bytes", plan->bytes_after);
    json_add_bool(json, "exact", plan->is_exact);
}

void fit_package(struct job *job, const modref_input *input, const char *output,
                 const modref_conversion *request, struct fit_limits limits)
{
    struct arena arena = {.job = job};
    struct conversion conversion;
    struct source source;
    struct bem_package package;
    struct fit_plan plan;
    if (read_conversion(&conversion, job, request) && accept_package(job, input) &&
        source_open(&source, &arena, input) &&
        open_and_plan(&plan, &package, &arena, &source, &conversion, request, limits)) {
        find_filtered_normals(&package, plan.textures, &conversion);
        describe_fit(job->result, &plan);
        if (plan.platform == BEM_ANDROID ? approve_plans(&package, plan.textures, &conversion)
                                         : check_plans(&package, plan.textures)) {
            convert_package(
                &(struct converter){.package = &package, .convert_levels = shrink_levels},
                plan.textures, output);
        }
    }
    arena_clear(&arena);
    outputs_discard(job);
}

/* Gives the package the textures that the plans describe, with payloads that have only a size.
 * Textures that shared a payload share the new one, as far as they are still alike. */
static bool pretend_converted(struct bem_package *package, const struct texture_plan *plans)
{
    struct bem_container *container = &package->container;
    const uint32_t *firsts = find_repeats(package, plans);
    struct bem_payload *payloads = NEW(package->arena, struct bem_payload,
                                       (uint64_t)container->payload_count + package->texture_count);
    if (!firsts || !payloads)
        return false;
    for (uint32_t id = 0; id < container->payload_count; id++)
        payloads[id] = container->payloads[id];
    for (uint32_t i = 0; i < package->texture_count; i++) {
        struct bem_texture *texture = &package->textures[i];
        if (!plans[i].converts)
            continue;
        texture->format = plans[i].format;
        texture->width = plans[i].width;
        texture->height = plans[i].height;
        texture->mips = plans[i].mips;
        texture->payload = container->payload_count + firsts[i];
        payloads[texture->payload].size = plans[i].bytes;
    }
    container->payloads = payloads;
    container->payload_count += package->texture_count;
    return true;
}

static bool open_as_fitted(const void *limits, struct bem_package *package, struct arena *arena,
                           const struct source *source, const struct conversion *conversion)
{
    struct fit_plan plan;
    struct conversion own = *conversion;
    return open_and_plan(&plan, package, arena, source, &own, &(modref_conversion){0},
                         *(const struct fit_limits *)limits) &&
           pretend_converted(package, plan.textures);
}

modref_report *budget_fitted(const modref_input *inputs, size_t count,
                             const modref_budget_request *request, struct fit_limits limits,
                             const modref_options *options)
{
    return budget_inputs(inputs, count, request, &(struct package_opener){open_as_fitted, &limits},
                         options);
}
