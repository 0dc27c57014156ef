#include "runtime/upload/budget.h"

#include "core/json_write.h"
#include "core/text.h"
#include "runtime/drivers/reach.h"
#include "runtime/upload/device.h"

struct costed_view {
    const char *unavailable; /* why the platform cannot load the package, or NULL */
    struct view view;
    struct upload chosen;
    struct worst_upload worst;
};

struct budget {
    struct job *job;
    struct arena arena;
    struct source source;
    struct bem_package package;
    struct bem_selection selection; /* on every platform at once */
    const struct texture_plan *plans[BEM_PLATFORM_COUNT];
    bool phone_converts;
    int platform; /* the one asked for, or -1 */
    struct costed_view platforms[BEM_PLATFORM_COUNT], as_stored;
    const struct costed_view *views[VIEW_COUNT];
};

/* A legacy target serves both platforms, so naming one selects nothing in it. */
static bool open_and_select(struct bem_selection *selection, struct bem_package *package,
                            struct arena *arena, struct source *source, const modref_input *input,
                            const struct budget_request *request)
{
    const struct package_opener *opener = request->opener;
    if (!source_open(source, arena, input) ||
        !(opener ? opener->open(opener->user, package, arena, source, &request->conversion)
                 : bem_open(package, arena, source)))
        return false;
    const char *wanted[MODREF_SELECT_PLATFORM + 1];
    memcpy(wanted, arena->job->options.selection, sizeof wanted);
    if (package->target.is_explicit && wanted[MODREF_SELECT_PLATFORM] &&
        !bem_select(selection, arena, package, wanted))
        return false;
    wanted[MODREF_SELECT_PLATFORM] = NULL;
    return bem_select(selection, arena, package, wanted);
}

/* A `platform` of -1 takes every resource. */
static bool cost_view(struct budget *budget, struct costed_view *costed, int platform)
{
    const struct bem_package *package = &budget->package;
    bool served;
    const bool *components = components_on(&budget->arena, &budget->selection, platform, &served);
    if (!components)
        return false;
    costed->view = (struct view){components, budget->plans[platform < 0 ? BEM_WINDOWS : platform]};
    uint32_t refused = first_refused_texture(package, costed->view.textures);
    if (!served) {
        costed->unavailable = "no selected resource lists this platform";
    } else if (refused != NONE) {
        costed->unavailable =
            format_string(&budget->arena, "texture %" PRIu32 " (%s) cannot be converted [%s]",
                          refused, package->textures[refused].original_name,
                          RULES[costed->view.textures[refused].fault].id);
    }
    return find_upload(&costed->chosen, &budget->arena, &budget->selection, &costed->view) &&
           find_worst_upload(&costed->worst, &budget->arena, &budget->selection, &costed->view);
}

static bool cost_views(struct budget *budget, const struct budget_request *request)
{
    const struct bem_package *package = &budget->package;
    struct device phone = {request->phone_has_bc, request->conversion.phone_has_astc};
    budget->phone_converts = device_converts(phone, package);
    budget->plans[BEM_WINDOWS] = plan_textures(&budget->arena, package, NULL);
    budget->plans[BEM_ANDROID] = plan_textures(
        &budget->arena, package, budget->phone_converts ? &request->conversion : NULL);
    if (budget->job->failed ||
        (budget->platform == BEM_ANDROID && !check_plans(package, budget->plans[BEM_ANDROID])))
        return false;
    for (int i = 0; i < BEM_PLATFORM_COUNT; i++) {
        budget->views[i] = &budget->platforms[i];
        if (!cost_view(budget, &budget->platforms[i], i))
            return false;
    }
    bool as_stored = budget->platform < 0 && package->target.is_explicit;
    budget->views[ASKED_VIEW] =
        as_stored ? &budget->as_stored : &budget->platforms[MAX(budget->platform, BEM_WINDOWS)];
    return !as_stored || cost_view(budget, &budget->as_stored, -1);
}

static void describe_view(cJSON *object, const struct costed_view *costed)
{
    if (costed->unavailable) {
        json_add_string(object, "unavailable", costed->unavailable);
        return;
    }
    describe_upload(object, &costed->chosen);
    describe_worst(object, &costed->worst);
}

static void describe_budget(const struct budget *budget, const struct conversion *conversion)
{
    cJSON *result = budget->job->result;
    json_add_string(result, "package_id", budget->package.package_id);
    json_add_string(result, "platform",
                    budget->platform < 0 ? NULL : BEM_PLATFORM_NAMES[budget->platform]);
    json_add_string(result, "android_format", conversion->phone_has_astc ? "ASTC" : "RGBA32");
    json_add_count(result, "pool_bytes", POOL_BYTES);
    json_add_bool(result, "android_converts", budget->phone_converts);
    describe_view(result, budget->views[ASKED_VIEW]);
    cJSON *platforms = json_add_object(result, "platforms");
    for (int i = 0; i < BEM_PLATFORM_COUNT; i++)
        describe_view(json_add_object(platforms, BEM_PLATFORM_NAMES[i]), budget->views[i]);
}

static void note_pool_share(const struct budget *budget)
{
    const struct costed_view *phone = budget->views[BEM_ANDROID];
    uint64_t bytes = phone->worst.bytes;
    if (budget->platform != BEM_WINDOWS && !phone->unavailable && bytes > POOL_BYTES / TEAM_SIZE) {
        report(budget->job, BUDGET_POOL_SHARE, AT_ROOT,
               "on a phone it uploads up to %s, %" PRIu64
               "%% of the %s pool that the scene also uses",
               size_text(bytes), bytes * 100 / POOL_BYTES, size_text(POOL_BYTES));
    }
}

static bool measure(const struct budget *budget)
{
    struct staging staging;
    if (!stage_upload(&staging, &budget->views[ASKED_VIEW]->chosen))
        return false;
    cJSON *measured = json_add_object(budget->job->result, "measured");
    json_add_count(measured, "payloads", staging.payloads);
    json_add_count(measured, "staged_bytes", staging.bytes);
    json_add_count(measured, "peak_staging_bytes", staging.peak_bytes);
    return true;
}

/* Only this needs payloads. It has a job of its own, so that damage there costs no other figure. */
static void describe_drivers(struct job *job, const modref_input *input)
{
    struct job trial;
    struct source source;
    struct bem_package package;
    struct bem_selection selection;
    job_start_child(&trial, job, job->label);
    if (open_and_select(&selection, &package, &trial.arena, &source, input,
                        &(struct budget_request){0}))
        add_driver_costs(trial.result, &selection);
    if (!trial.failed)
        json_add_copy(job->result, "drivers", json_get(trial.result, "drivers"));
    job_end_child(&trial, NULL);
}

bool read_platform(int *platform, struct job *job)
{
    const char *name = job->options.selection[MODREF_SELECT_PLATFORM];
    *platform = name ? word_index(name, BEM_PLATFORM_NAMES) : -1;
    return !name || !*name || *platform >= 0 ||
           job_fail(job, "the platform \"%s\" is neither windows-x64 nor android-arm64", name);
}

bool budget_package(struct job *job, const modref_input *input,
                    const struct budget_request *request, struct team *team)
{
    struct budget budget = {.job = job, .arena = {.job = job}};
    if (!read_platform(&budget.platform, job))
        return false;

    bool sound = open_and_select(&budget.selection, &budget.package, &budget.arena, &budget.source,
                                 input, request) &&
                 cost_views(&budget, request);
    if (sound) {
        describe_budget(&budget, &request->conversion);
        note_pool_share(&budget);
        if (budget.package.driver_count)
            describe_drivers(job, input);
        sound = (!request->measure || measure(&budget)) && !job->failed;
    }
    for (int i = 0; sound && i < VIEW_COUNT; i++) {
        if (!budget.views[i]->unavailable)
            team_add(&team->totals[i], &budget.views[i]->chosen, &budget.views[i]->worst);
    }
    arena_clear(&budget.arena);
    return sound;
}
