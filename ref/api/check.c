#include "scene/check/check.h"

#include "api/api.h"
#include "core/files.h"
#include "core/findings.h"

/* motion.md 1.3: the few that tell the most are taken from each component. */
static void keep_telling_motions(struct scene *scene, uint32_t most)
{
    uint32_t *kept = NEW(scene->arena, uint32_t, scene->motions.count);
    size_t count = 0;
    for (size_t first = 0; kept && first < scene->motions.count;) {
        struct scene group = scene_motion_group(scene, first);
        const uint32_t *order = motions_by_priority(&group);
        for (size_t i = 0; order && i < MIN(most, group.motions.count); i++)
            kept[count++] = (uint32_t)first + order[i];
        first += group.motions.count;
    }
    scene_keep_motions(scene, kept, count);
}

/* spec/motion.md 5.5. NULL if there is none, or if the job has failed. */
static struct accepted *open_accepted(const struct scene *scene, const char *path)
{
    if (!path && scene->path) {
        path = accepted_path(scene->arena, scene->path);
        path = file_facts(path).kind == FILE_ABSENT ? NULL : path;
    }
    struct accepted *accepted = path && *path ? NEW(scene->arena, struct accepted, 1) : NULL;
    return accepted && accepted_load(accepted, scene->arena, path) ? accepted : NULL;
}

static const struct checked *check_input(struct job *job, const modref_input *input,
                                         const modref_check_request *request)
{
    struct checked *checked = NEW(&job->arena, struct checked, 1);
    if (!checked || !open_scene(&checked->scene, job, input, &request->scene,
                                (struct scene_choice){.all_variants = true}))
        return NULL;
    struct scene *scene = &checked->scene;
    if (request->limits_motions)
        keep_telling_motions(scene, request->most_motions);
    /* What is not read from a path has no file beside it. */
    bool is_in_memory = input && (input->read || input->data);
    struct check_options options = {
        request->samples, request->skeleton_only,
        open_accepted(scene, is_in_memory && !request->accepted ? "" : request->accepted)};
    struct check *check = job->failed ? NULL : check_start(scene, &options);
    if (!check)
        return NULL;
    checked->check = check;
    check_play(check);
    checked->faults = check_finish(check);
    if (!checked->faults)
        return NULL;
    checked->worst_variant = check_report(check);
    return job->failed ? NULL : checked;
}

modref_report *modref_check(const modref_input *input, const modref_check_request *request,
                            const modref_options *options)
{
    static const modref_check_request defaults = {0};
    modref_report *report = report_new(options, input ? input->path : "check");
    if (report)
        report->checked = check_input(&report->job, input, request ? request : &defaults);
    return report;
}

const struct fault_locations *locate_faults(struct scene *scene, struct job *told)
{
    struct check_options options = {.accepted = open_accepted(scene, NULL)};
    struct check *check = scene->arena->job->failed ? NULL : check_start(scene, &options);
    if (!check)
        return NULL;
    check_play(check);
    const struct fault_locations *locations = check_finish(check);
    if (locations && told)
        report_findings(check, told);
    return locations;
}

void report_missing_inputs(const struct scene *scene, const modref_scene *request,
                           bool with_textures)
{
    struct job *job = scene->arena->job;
    bool wants_baseline =
        request->baseline || request->stock || request->baseline_head || request->baseline_torso;
    bool wants_motion =
        request->motion_files.count || request->animations.count || request->game.component;
    for (size_t i = 0; i < scene->missing.count; i++) {
        const struct missing *missing = &scene->missing.items[i];
        const char *name = missing->name, *why = missing->why;
        if (missing->kind == MISSING_BASELINE && wants_baseline)
            report(job, MOTION_MISSING_BASELINE, AT_ROOT, "missing baseline %s: %s", name, why);
        if (missing->kind == MISSING_MOTION && wants_motion)
            report(job, MOTION_MISSING_MOTION, AT_ROOT, "missing motion %s: %s", name, why);
        if (missing->kind == MISSING_TEXTURE && with_textures)
            report(job, MOTION_MISSING_TEXTURE, AT_ROOT, "missing texture %s: %s", name, why);
    }
}
