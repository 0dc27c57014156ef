#include "scene/check/check.h"

#include "api/api.h"
#include "core/findings.h"

static const struct checked *check_input(struct job *job, const modref_input *input,
                                         const modref_check_request *request)
{
    struct checked *checked = NEW(&job->arena, struct checked, 1);
    if (!checked || !open_scene(&checked->scene, job, input, &request->scene,
                                (struct scene_choice){.all_variants = true}))
        return NULL;
    struct scene *scene = &checked->scene;
    const uint32_t *order = request->limits_motions ? motions_by_priority(scene) : NULL;
    if (order)
        scene_keep_motions(scene, order, MIN(request->most_motions, scene->motions.count));
    struct check *check =
        check_start(scene, &(struct check_options){request->samples, request->skeleton_only});
    if (!check)
        return NULL;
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

const struct fault_locations *locate_faults(struct scene *scene)
{
    struct check *check = check_start(scene, &(struct check_options){0});
    if (!check)
        return NULL;
    check_play(check);
    return check_finish(check);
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
