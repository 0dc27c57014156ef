/* Retargeting one package, from top to bottom. */
#include "repair/retarget/state.h"

#include "bem/writer.h"
#include "core/output.h"

static bool start(struct retargeting *work)
{
    const struct bem_target *target = &work->package->target;
    work->maps.arena = work->asked.arena = work->arena;
    work->manifest = json_new_copy(work->arena, work->package->container.manifest);
    work->parts = NEW(work->arena, struct target_part, target->component_count);
    work->used_maps = NEW(work->arena, bool, work->request->map_count);
    work->changes = json_add_array(work->job->result, "changes");
    work->questions = json_add_array(work->job->result, "questions");
    for (size_t i = 0; i < work->request->map_count; i++) {
        const char *name = work->request->maps[i].old_name;
        if (!names_add(&work->maps, name, (uint32_t)i))
            return job_fail(work->job, "%s is mapped twice", name);
    }
    if (work->job->failed)
        return false;
    cJSON *json = json_get(json_get(work->manifest, "target"), "components")->child;
    for (uint32_t i = 0; i < target->component_count; i++, json = json->next)
        work->parts[i] =
            (struct target_part){.component = &target->components[i], .json = json, .old_id = i};
    return true;
}

static const char *baseline_text(struct arena *arena, struct game_baseline baseline)
{
    if (!baseline.versions[BEM_WINDOWS])
        return "unknown";
    return format_string(arena, "%s (Android %s, hotfix %" PRIu64 ")",
                         baseline.versions[BEM_WINDOWS], baseline.versions[BEM_ANDROID],
                         baseline.hotfix);
}

/* These labels say that the whole target is that of a build, so a part left out keeps them old. */
static void update_labels(struct retargeting *work)
{
    const struct game_profile *profile = work->profile;
    const char *revision = work->package->target.revision;
    if (work->is_partial)
        return;
    if (profile->revision && !equal(profile->revision, revision)) {
        note_change(work, "revision", NULL, "revision: %s -> %s", revision, profile->revision);
        json_set_string(json_get(work->manifest, "target"), "revision", profile->revision);
    }
    const char *before =
        baseline_text(work->arena, baseline_of_package(work->profiles, work->package));
    const char *after = baseline_text(work->arena, profile->baseline);
    if (!profile->baseline.versions[BEM_WINDOWS] || equal(before, after))
        return;
    note_change(work, "baseline", NULL, "game_baseline: %s -> %s", before, after);
    json_remove(work->manifest, "game_baseline");
    cJSON *json = json_add_object(work->manifest, "game_baseline");
    for (size_t platform = 0; platform < BEM_PLATFORM_COUNT; platform++)
        json_add_string(json, BEM_PLATFORM_NAMES[platform], profile->baseline.versions[platform]);
    json_add_count(json, "hotfix", profile->baseline.hotfix);
}

static void list_unused_maps(const struct retargeting *work)
{
    cJSON *unused = json_add_array(work->job->result, "unused_maps");
    for (size_t i = 0; i < work->request->map_count; i++) {
        if (!work->used_maps[i])
            json_add_string(unused, NULL, work->request->maps[i].old_name);
    }
}

static void finish(struct retargeting *work)
{
    struct job *job = work->job;
    const struct bem_container *container = &work->package->container;
    const char *output = work->request->output;
    if (output) {
        bem_write_package(job, work->manifest, container->payloads, container->payload_count,
                          output, bem_container_named(output));
        json_remove(job->result, "output");
    } else {
        bem_judge_draft(job, work->manifest, container->payloads, container->payload_count);
    }
    if (!job->errors && !job->failed && loads_in_game(work) && output)
        outputs_commit_as(job, output);
}

static bool retarget(struct retargeting *work)
{
    static void (*const steps[])(struct retargeting *) = {update_tables,  update_palettes,
                                                          update_aliases, update_materials,
                                                          update_drivers, update_labels};
    /* The writer judges what it writes, and so repeats those of the findings that still hold. */
    forget_findings(work->job);
    if (!start(work))
        return true;
    if (!find_receivers(work))
        return false;
    for (size_t i = 0; i < COUNT_OF(steps) && !work->job->failed; i++)
        steps[i](work);
    list_unused_maps(work);
    if (!work->job->failed && !work->job->errors && !work->questions->child)
        finish(work);
    return true;
}

bool retarget_package(struct job *job, const modref_input *input,
                      const struct profile_set *profiles, const struct retarget_request *request)
{
    struct arena scratch = {.job = job};
    struct source source;
    struct bem_package package;
    bool is_described = true;
    if (accept_package(job, input) && source_open(&source, &scratch, input) &&
        bem_open(&package, &scratch, &source)) {
        json_add_string(job->result, "target", package.target.id);
        is_described = retarget(&(struct retargeting){.job = job,
                                                      .arena = &scratch,
                                                      .package = &package,
                                                      .profiles = profiles,
                                                      .request = request});
    }
    arena_clear(&scratch);
    outputs_discard(job);
    return is_described;
}
