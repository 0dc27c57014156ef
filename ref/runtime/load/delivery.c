/* spec/runtime.md 3: delivering one resource to the package that claims it. */
#include "runtime/load/registry.h"

#include "bem/validate.h"
#include "runtime/load/preparation.h"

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
static bool decode_selection(struct prediction *out, struct reading *reading,
                             const struct claim *claim)
{
    struct job *job = out->job;
    const struct ini_mod *setting = &claim->package->setting;
    const char *wanted[MODREF_SELECT_PLATFORM + 1] = {setting->appearance, setting->options,
                                                      setting->parameters, claim->resource_id};
    reading_drop(reading);
    bool sound = bem_select(&reading->selection, &reading->job.arena, &reading->package, wanted) &&
                 bem_check_payloads(&reading->package, &reading->selection);
    const struct finding *fault = reading_fault(reading, NO_RULE);
    reading_pass_on(reading);
    if (fault) {
        const char *line =
            format_string(&job->arena, "%s%s: %s", game_text(job, RUNTIME_PACKAGE_REFUSED, 1),
                          claim->package->target_id, fault_reason(fault));
        predict_logged(out,
                       report(job, RUNTIME_PACKAGE_REFUSED, NOWHERE,
                              "the selection for %s cannot be decoded", claim->name),
                       line);
    }
    return sound && !reading->job.failed;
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
        leave_open(work, OPEN_RESOURCE);
        work->stalled = true;
        return false;
    }
    work->resource = own ? own : borrowed;
    if (borrowed)
        leave_open(work, OPEN_PLATFORM);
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
        if (part->mesh)
            prepare_geometry(work, part);
        else
            part->bones = part->receiver->bones;
        prepare_materials(work, part);
    }
    check_texture_formats(work);
}

/* runtime.md 6.2: Android prepares the UI model first, and then moves the result to the world
 * model's LOD1. */
static void prepare_android_world(struct preparation *work, const char *name)
{
    if (!turn_to(work, work->package->target.ui_resource, true))
        return;
    prepare_parts(work);
    if (work->refused) {
        predict_logged(work->out,
                       report(work->job, RUNTIME_WORLD_REFUSED, NOWHERE,
                              "%s fails because its UI model does", name),
                       world_refusal_line(work, RUNTIME_WORLD_REFUSED, 1));
    }
    if (!going_on(work))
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
    if (work->package->root_offset.path)
        leave_open(work, OPEN_WORLD_OFFSET);
}

/* runtime.md 3.3, steps 3 to 5: the parts, then shadows and the root offset. First person (7)
 * concerns only a legacy world model or an explicit character. */
static void prepare(struct preparation *work, struct delivery_request request)
{
    const struct bem_target *target = &work->package->target;
    bool on_android = work->setup->platform == BEM_ANDROID;
    bool is_world = !target->is_explicit && equal(request.claim->name, target->world_resource);
    bool is_ui = !target->is_explicit && !is_world;
    bool has_variant = request.variant && work->profile &&
                       profile_resource(work->profile, request.variant, work->setup->platform);
    const char *name = has_variant ? request.variant : request.claim->name;

    if (is_world && on_android) {
        prepare_android_world(work, name);
    } else if (turn_to(work, name, is_ui)) {
        if (is_world)
            work->resource = unwrap_resource(work->scratch, work->resource);
        prepare_parts(work);
        if (going_on(work) && on_android && target->is_explicit)
            take_over_explicit_shadows(work);
        if (going_on(work) && !on_android)
            note_desktop_shadows(work);
        if (going_on(work))
            prepare_root_offset(work, request.previous);
    }
    for (size_t i = 0; i < work->parts.count && going_on(work); i++) {
        if (!is_ui && !target->is_weapon)
            view_in_first_person(work, &work->parts.items[i]);
    }
}

/* runtime.md 3.3, step 6: everything is bound, and the game logs that. */
static const struct bound *commit(struct preparation *work, struct delivery_request request,
                                  struct arena *arena)
{
    struct bound *bound = NEW(arena, struct bound, 1);
    if (!bound)
        return NULL;
    bound->claim = request.claim;
    bound->bindings = describe_bindings(work, arena);
    const char *root_path = work->package->root_offset.path;
    if (root_path && !work->left_open[OPEN_WORLD_OFFSET]) {
        bound->root_offset = describe_root_offset(work, arena);
        bound->root_path = copy_string(arena, root_path);
    }
    for (size_t i = 0; i < work->parts.count; i++)
        bound->replaces_mesh |= work->parts.items[i].mesh != NULL;
    predict_logged(work->out,
                   report(work->job, RUNTIME_DELIVERY_COMMITTED, NOWHERE, "%s takes the package",
                          request.name),
                   log_line(work, "%s: %s components=%zu",
                            game_text(work->job, RUNTIME_DELIVERY_COMMITTED, 0), request.name,
                            work->parts.count));
    return bound;
}

/* runtime.md 3.3: after a fault the game logs that preparation failed, and every binding stays as
 * it was. */
static enum load_outcome transact(struct preparation *work, struct delivery_request request,
                                  struct arena *arena, const struct bound **bound)
{
    if (list_parts(work))
        prepare(work, request);
    if (work->refused) {
        predict_logged(
            work->out,
            report(work->job, RUNTIME_DELIVERY_FAILED, NOWHERE, "%s stays as it was", request.name),
            log_line(work, "%s: %s", game_text(work->job, RUNTIME_DELIVERY_FAILED, 0),
                     request.name));
        return OUTCOME_REFUSED;
    }
    const struct bound *committed = going_on(work) ? commit(work, request, arena) : NULL;
    if (!committed)
        return OUTCOME_UNDECIDED;
    *bound = committed;
    return OUTCOME_LOADED;
}

enum load_outcome deliver_package(struct prediction *out, const struct game_setup *setup,
                                  struct delivery_request request, struct arena *arena,
                                  const struct bound **bound)
{
    const struct registered *package = request.claim->package;
    struct arena scratch = {.job = out->job};
    struct reading reading;
    struct preparation work = {
        .out = out,
        .job = out->job,
        .scratch = &scratch,
        .setup = setup,
        .package = &reading.package,
        .selection = &reading.selection,
        .profile = profile_set_choose(setup->profiles, package->target_id, request.claim->name,
                                      setup->platform),
        .name = request.claim->name,
    };
    enum load_outcome outcome = OUTCOME_REFUSED;
    findings_are_about(out->job, package);
    if (!reading_open(&reading, out->job, setup, package->setting.path))
        job_fail(&reading.job, "%s changed while it was being read", package->setting.path);
    else if (decode_selection(out, &reading, request.claim))
        outcome = transact(&work, request, arena, bound);
    arena_clear(&scratch);
    reading_close(&reading);
    findings_are_about(out->job, NULL);
    return outcome;
}
