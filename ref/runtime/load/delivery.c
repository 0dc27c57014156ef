/* spec/runtime.md 3: delivering one resource to the package that claims it. */
#include "runtime/load/registry.h"

#include "bem/validate.h"
#include "core/json_write.h"
#include "runtime/load/preparation.h"

enum { MODELS_NAMED = 4 };

const char *base_name(struct arena *arena, const char *name)
{
    size_t length = strlen(name), digits = length;
    while (digits && is_digit(name[digits - 1]))
        digits--;
    if (digits && digits < length && name[digits - 1] == '#')
        length = digits - 1;
    const char *base = copy_text(arena, name, length);
    return ends_with(base, "(Clone)") ? copy_text(arena, name, length - strlen("(Clone)")) : base;
}

/* runtime.md 3.3, step 2: the selection is decoded, for this resource alone. */
static void decode_selection(struct preparation *work)
{
    struct reading *reading = &work->delivery->reading;
    const struct claim *claim = work->delivery->request.claim;
    const struct ini_mod *setting = &claim->package->setting;
    const char *wanted[MODREF_SELECT_PLATFORM + 1] = {setting->appearance, setting->options,
                                                      setting->parameters, claim->resource_id};
    if (work->options)
        wanted[work->package->container.minor ? MODREF_SELECT_OPTIONS : MODREF_SELECT_APPEARANCE] =
            work->options;
    struct bem_selection *selection = NEW(&work->decoding, struct bem_selection, 1);
    reading_drop(reading);
    work->selection = selection;
    work->decoded =
        selection && bem_select(selection, &work->decoding, &reading->package, wanted) &&
        (claim->package->has_sound_payloads || bem_check_payloads(&reading->package, selection)) &&
        !reading->job.failed;
    if (work->is_probe) {
        work->has_news = !work->decoded || reading->job.findings.count;
        return;
    }
    const struct finding *cause = reading_fault(reading, NO_RULE);
    reading_pass_on(reading, work->delivery->out, work->options);
    if (cause) {
        tell_logged(work,
                    tell(work, RUNTIME_PACKAGE_REFUSED, NOWHERE,
                         "so the game cannot read the package with these options"),
                    log_line(work, "%s%s: %s", game_words(work, RUNTIME_PACKAGE_REFUSED, 1),
                             claim->package->target_id, fault_reason(cause)));
        work->refused = true;
    } else if (!work->decoded) {
        leave_open(work, OPEN_PACKAGE);
        work->stalled = true;
    }
}

/* runtime.md 6.1: Windows changes LOD0 only, so an explicit resource there has lod 0. */
static bool lod_is_usable(struct preparation *work)
{
    const struct bem_target *target = &work->package->target;
    uint32_t resource = work->parts.items[0].component->resource;
    if (!target->is_explicit || work->setup->platform != BEM_WINDOWS ||
        target->resources[resource].lod == 0)
        return true;
    fault(work, RUNTIME_LOD_WINDOWS, at_pointer("/target/resources/%u/lod", resource),
          game_words(work, RUNTIME_LOD_WINDOWS, 0),
          "the package asks for LOD %u of %s, which Windows never shows",
          target->resources[resource].lod, work->name);
    json_add_string(
        work->log, NULL,
        log_line(work, "%s%s: ", game_words(work, RUNTIME_PACKAGE_REFUSED, 1), target->id));
    return false;
}

static bool list_parts(struct preparation *work)
{
    const struct bem_target *target = &work->package->target;
    for (uint32_t id = 0; id < target->component_count; id++) {
        const struct bem_candidate *candidate = work->selection->candidates[id];
        struct part *part = candidate ? LIST_ADD(work->scratch, work->parts) : NULL;
        if (!part)
            continue;
        *part = (struct part){.id = id, .component = &target->components[id]};
        part->number = (uint32_t)work->parts.count - 1;
        part->candidate = candidate;
        if (candidate->operation == BEM_REPLACE)
            part->mesh = &work->package->meshes[candidate->mesh];
    }
    work->part_of = NEW(work->scratch, struct part *, target->component_count);
    for (size_t i = 0; work->part_of && i < work->parts.count; i++)
        work->part_of[work->parts.items[i].id] = &work->parts.items[i];
    return !work->job->failed;
}

static bool going_on(const struct preparation *work)
{
    return !work->refused && !work->stalled && !work->job->failed;
}

/* The game never delivers a misspelt name, so the profile's own names are worth showing. */
static const char *undescribed_model(struct preparation *work, const char *name)
{
    const struct game_profile *profile = work->profile;
    struct text text = {.arena = work->scratch};
    text_add(&text, "%s for %s", name, BEM_PLATFORM_NAMES[work->setup->platform]);
    bool is_unknown = profile && !profile_resource_named(profile, name);
    for (size_t i = 0; is_unknown && i < MIN(profile->resources.count, MODELS_NAMED); i++)
        text_add(&text, "%s %s", i ? "," : "; check its name against",
                 profile->resources.items[i].name);
    return text_string(&text);
}

/* Makes a description current. Android's UI model may borrow the one for Windows. */
static bool turn_to(struct preparation *work, const char *name, bool may_borrow)
{
    const struct game_profile *profile = work->profile;
    const struct game_resource *own = NULL, *borrowed = NULL;
    if (profile) {
        own = profile_resource(profile, name, work->setup->platform);
        borrowed = !own && may_borrow ? profile_resource(profile, name, BEM_WINDOWS) : NULL;
    }
    if (!own && !borrowed) {
        leave_open_with(work, OPEN_RESOURCE, undescribed_model(work, name));
        work->stalled = true;
        return false;
    }
    work->resource = own ? own : borrowed;
    if (borrowed)
        leave_open(work, OPEN_PLATFORM);
    if (profile->disputed_mesh)
        leave_open_with(work, OPEN_DISPUTE, profile->disputed_mesh);
    return true;
}

/* runtime.md 3.3, steps 3 and 4: every component finds its receiver, and then each is prepared. */
static void prepare_parts(struct preparation *work)
{
    match_receivers(work);
    if (!going_on(work))
        return;
    for (size_t i = 0; i < work->parts.count; i++) {
        struct part *part = &work->parts.items[i];
        part->casts_shadows = part->receiver->casts_shadows;
        work->step.part = part->number;
        turn_to_part(work, part);
        if (part->mesh)
            prepare_geometry(work, part);
        else
            part->bones = part->receiver->bones;
        prepare_materials(work, part);
    }
    work->step.kind = STEP_NONE;
    work->use = (struct use){0};
}

/* runtime.md 6.2: Android prepares the UI model first, and then moves the result to the world
 * model's LOD1. The root offset is not moved with it. */
static void prepare_android_world(struct preparation *work, const char *name)
{
    if (work->package->root_offset.path) {
        tell(work, RUNTIME_OFFSET_WORLD, at_pointer("/root_offset"),
             "on Android the root offset moves only the UI model, and not %s", work->name);
    }
    if (!turn_to(work, work->package->target.ui_resource, true))
        return;
    prepare_parts(work);
    if (going_on(work))
        prepare_root_offset(work, NULL);
    if (work->refused) {
        const char *line = world_refusal_line(work, RUNTIME_WORLD_REFUSED, 1);
        json_add_string(work->log, NULL, line);
        if (!work->options) {
            report(work->job, RUNTIME_WORLD_REFUSED, NOWHERE, "%s fails because its UI model does",
                   name)
                ->game_message = copy_string(&work->job->arena, line);
        }
    }
    if (!going_on(work) || work->assumes_receiver)
        return;
    const struct game_resource *world = profile_resource(work->profile, name, BEM_ANDROID);
    if (!world || !world->complete || !world->has_hierarchy || !work->resource->has_hierarchy) {
        leave_open(work, OPEN_WORLD_MAPPING);
        work->stalled = true;
        return;
    }
    map_to_world(work, unwrap_resource(work->scratch, world));
    if (going_on(work))
        take_over_world_shadows(work);
}

static bool is_legacy_world(const struct preparation *work)
{
    const struct bem_target *target = &work->package->target;
    return !target->is_explicit && equal(work->name, target->world_resource);
}

static bool is_android_world(const struct preparation *work)
{
    return is_legacy_world(work) && work->setup->platform == BEM_ANDROID;
}

/* runtime.md 3.3, steps 3 to 5: the parts, then shadows and the root offset. */
static void prepare(struct preparation *work)
{
    struct delivery_request request = work->delivery->request;
    bool is_explicit = work->package->target.is_explicit;
    bool on_android = work->setup->platform == BEM_ANDROID;
    bool has_variant = request.variant && work->profile &&
                       profile_resource(work->profile, request.variant, work->setup->platform);
    const char *name = has_variant ? request.variant : work->name;

    if (is_android_world(work)) {
        prepare_android_world(work, name);
    } else if (turn_to(work, name, !is_explicit && !is_legacy_world(work))) {
        if (is_legacy_world(work))
            work->resource = unwrap_resource(work->scratch, work->resource);
        prepare_parts(work);
        if (going_on(work) && on_android && is_explicit)
            take_over_explicit_shadows(work);
        if (going_on(work) && !on_android)
            take_over_desktop_shadows(work);
        if (going_on(work))
            prepare_root_offset(work, request.previous);
    }
}

/* runtime.md 3.3: after a fault of steps 3 to 5, the game logs that preparation failed. */
static void log_failure(struct preparation *work)
{
    const char *name = work->delivery->request.name;
    const char *line = log_line(work, "%s: %s", game_words(work, RUNTIME_DELIVERY_FAILED, 0), name);
    json_add_string(work->log, NULL, line);
    if (!work->options) {
        report(work->job, RUNTIME_DELIVERY_FAILED, NOWHERE, "%s stays as it was", name)
            ->game_message = copy_string(&work->job->arena, line);
    }
}

enum load_outcome prepare_selection(struct preparation *work)
{
    struct delivery *delivery = work->delivery;
    work->job = delivery->out->job;
    work->setup = delivery->setup;
    work->package = &delivery->reading.package;
    work->profile = delivery->profile;
    work->name = delivery->request.claim->name;
    work->decoding.job = &delivery->reading.job;
    decode_selection(work);
    if (work->decoded && list_parts(work) && lod_is_usable(work)) {
        prepare(work);
        if (work->refused)
            log_failure(work);
    }
    if (work->refused)
        return OUTCOME_REFUSED;
    return going_on(work) && !work->assumes_receiver ? OUTCOME_LOADED : OUTCOME_UNDECIDED;
}

void preparation_end(struct preparation *work)
{
    arena_clear(&work->decoding);
}

/* A script may deliver the same thing thousands of times, and should not keep each. */
static const struct bound *keep(struct arena *arena, const struct bound *made,
                                const struct bound *latest)
{
    if (latest && latest->claim == made->claim &&
        cJSON_Compare(latest->bindings, made->bindings, true) &&
        (latest->root_offset == made->root_offset ||
         cJSON_Compare(latest->root_offset, made->root_offset, true)))
        return latest;
    struct bound *kept = NEW(arena, struct bound, 1);
    if (!kept)
        return NULL;
    cJSON *holder = json_new_object(arena);
    *kept = *made;
    kept->bindings = json_add_copy(holder, "bindings", made->bindings);
    if (made->root_offset) {
        kept->root_offset = json_add_copy(holder, "root_offset", made->root_offset);
        kept->root_path = copy_string(arena, made->root_path);
    }
    return kept;
}

/* runtime.md 3.3, step 6: everything is bound, and the game logs how many renderers that are. First
 * person (7) concerns only a legacy world model or an explicit character. */
static const struct bound *commit(struct preparation *work, struct arena *arena)
{
    struct delivery_request request = work->delivery->request;
    const struct bem_target *target = &work->package->target;
    struct bound bound = {.claim = request.claim};
    for (size_t i = 0; i < work->parts.count; i++) {
        bound.replaces_mesh |= work->parts.items[i].mesh != NULL;
        if (target->is_explicit ? !target->is_weapon : is_legacy_world(work))
            view_in_first_person(work, &work->parts.items[i]);
    }
    bound.bindings = describe_bindings(work, work->scratch);
    if (work->package->root_offset.path && !is_android_world(work)) {
        bound.root_offset = describe_root_offset(work, work->scratch);
        bound.root_path = work->package->root_offset.path;
    }
    tell_logged(work,
                report(work->job, RUNTIME_DELIVERY_COMMITTED, NOWHERE, "%s takes the package",
                       request.name),
                log_line(work, "%s: %s components=%zu",
                         game_words(work, RUNTIME_DELIVERY_COMMITTED, 0), request.name,
                         work->parts.count + work->disabled_proxies.count));
    return keep(arena, &bound, request.latest);
}

/* runtime.md 5.7: a package and its profile should be of one build of the game. */
static void compare_builds(struct delivery *delivery)
{
    enum bem_platform platform = delivery->setup->platform;
    struct game_baseline own =
        baseline_of_package(delivery->setup->profiles, &delivery->reading.package);
    struct game_baseline known = delivery->profile->baseline;
    int order = compare_baselines(own, known, platform);
    if (!order)
        return;
    predict_once(delivery->out, order < 0 ? RUNTIME_BASELINE_OLDER : RUNTIME_BASELINE_NEWER,
                 at_pointer("/game_baseline"), NULL,
                 format_string(&delivery->reading.job.arena,
                               "the package was made for game %s (hotfix %" PRIu64
                               "), which is %s than the profile's %s (hotfix %" PRIu64 ")",
                               own.versions[platform], own.hotfix, order < 0 ? "older" : "newer",
                               known.versions[platform], known.hotfix));
}

/* runtime.md 3.3: after a fault, every binding stays as it was. */
static enum load_outcome transact(struct delivery *delivery, struct arena *arena,
                                  const struct bound **bound)
{
    struct arena scratch = {.job = delivery->out->job};
    struct preparation work = {
        .delivery = delivery, .scratch = &scratch, .log = delivery->out->log};
    delivery->weights = NEW(&scratch, struct weight_counts, delivery->reading.package.mesh_count);
    enum load_outcome outcome = prepare_selection(&work);
    const struct bound *committed = outcome == OUTCOME_LOADED ? commit(&work, arena) : NULL;
    if (committed)
        *bound = committed;
    if (delivery->request.claim->package->setting.any_selection)
        cover_other_selections(&work);
    if (delivery->profile)
        compare_builds(delivery);
    preparation_end(&work);
    arena_clear(&scratch);
    return outcome;
}

enum load_outcome deliver_package(struct prediction *out, const struct game_setup *setup,
                                  struct delivery_request request, struct arena *arena,
                                  const struct bound **bound)
{
    const struct registered *package = request.claim->package;
    struct delivery delivery = {
        .out = out,
        .setup = setup,
        .request = request,
        .profile = profile_set_choose(setup->profiles, package->target_id, request.claim->name,
                                      setup->platform),
    };
    enum load_outcome outcome = OUTCOME_REFUSED;
    findings_are_about(out->job, package);
    if (reading_open(&delivery.reading, out->job, setup, package->setting.path))
        outcome = transact(&delivery, arena, bound);
    else
        job_fail(&delivery.reading.job, "%s changed while it was being read",
                 package->setting.path);
    reading_close(&delivery.reading);
    findings_are_about(out->job, NULL);
    return outcome;
}
