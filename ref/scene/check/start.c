/* Pairing actors, and preparing each once (spec/motion.md 1.2). */
#include "core/text.h"
#include "scene/check/state.h"

/* NONE for no actor, or if the job has failed. */
static uint32_t subject_of(struct check *check, struct names *known, const struct actor *actor)
{
    if (!actor)
        return NONE;
    struct arena *arena = check->scene->arena;
    const char *key =
        format_string(arena, "%p %p", (const void *)actor->model, (const void *)actor->deformer);
    if (!names_add(known, key, (uint32_t)check->subjects.count))
        return names_find(known, key);
    struct subject *subject = LIST_ADD(arena, check->subjects);
    if (!subject)
        return NONE;
    subject->actor = actor;
    if (!check->options.skeleton_only) {
        subject->faces = measure_faces(actor->model);
        subject->faces.flatness = rounded(subject->faces.flatness, 4);
        subject->faces.flipped = rounded(subject->faces.flipped, 4);
        subject->layout = NEW(arena, struct model_layout, 1);
        if (subject->layout &&
            lay_out_model(subject->layout, arena, actor->model, check->scene->family))
            subject->survey = survey_actor(arena, subject->layout, actor->surfaces);
    }
    return (uint32_t)check->subjects.count - 1;
}

static void pair_actors(struct check *check, struct names *known, struct variant_check *variant)
{
    struct scene *scene = check->scene;
    struct names slots = {.arena = scene->arena};
    for (size_t i = 0; i < variant->figure->actors.count; i++) {
        const struct actor *actor = &variant->figure->actors.items[i];
        const struct actor *baseline = baseline_actor(variant->figure, actor);
        struct pairing *pairing = &variant->pairings[i];
        pairing->key = names_add(&slots, actor->slot, 0)
                           ? actor->slot
                           : format_string(scene->arena, "%s #%zu", actor->slot, i + 1);
        pairing->subject = subject_of(check, known, actor);
        pairing->baseline = subject_of(check, known, baseline);
        pairing->compares_skeleton = baseline && !actor->borrows_skeleton;
        if (pairing->compares_skeleton) {
            compare_skeletons(&pairing->skeleton, scene->arena, &actor->model->skeleton,
                              &baseline->model->skeleton, scene->family);
        }
        variant->has_baseline |= baseline && !actor->is_inherited;
    }
}

static void try_texture(struct scene *scene, const struct scene_texture *texture)
{
    struct job job;
    job_start_child(&job, scene->arena->job, texture->name);
    const char *fault;
    if (!texture->load(texture, NULL, &job.arena, USUAL_TEXTURE_SIDE, &fault) && !job.failed)
        scene_add_missing(scene, MISSING_TEXTURE, texture->name, copy_string(scene->arena, fault));
    job_end_child(&job, texture->name);
}

/* spec/motion.md 1.4: a texture that cannot be decoded is as good as missing. */
static void try_textures(struct scene *scene, struct names *known, const struct figure *figure)
{
    for (size_t i = 0; i < figure->actors.count; i++) {
        const struct actor *actor = &figure->actors.items[i];
        for (uint32_t material = 0; material < actor->model->material_count; material++) {
            const struct scene_texture *texture = actor->surfaces[material].diffuse;
            if (texture &&
                names_add(known, format_string(scene->arena, "%p", (const void *)texture), 0))
                try_texture(scene, texture);
        }
    }
}

struct check *check_start(struct scene *scene, const struct check_options *options)
{
    struct arena *arena = scene->arena;
    if (options->skeleton_only) {
        scene->motions.count = 0;
        scene_forget_missing(scene, MISSING_MOTION);
        scene_forget_missing(scene, MISSING_TEXTURE);
    }
    struct check *check = NEW(arena, struct check, 1);
    if (!check)
        return NULL;
    *check = (struct check){.scene = scene,
                            .options = *options,
                            .diagnosed = {.arena = arena},
                            .variants = NEW(arena, struct variant_check, scene->variants.count),
                            .runs = NEW(arena, struct motion_run, scene->motions.count)};
    for (size_t i = 0; i < scene->motions.count && !arena->job->failed; i++)
        check->runs[i].job = job_new_child(arena, scene->motions.items[i].path);
    struct names known = {.arena = arena};
    for (uint32_t i = 0; i < scene->variants.count && !arena->job->failed; i++) {
        struct variant_check *variant = &check->variants[i];
        variant->index = i;
        variant->figure = scene->variants.items[i];
        variant->pairings = NEW(arena, struct pairing, variant->figure->actors.count);
        variant->outcomes = NEW(arena, struct outcome, scene->motions.count);
        for (size_t k = 0; variant->outcomes && k < scene->motions.count; k++)
            variant->outcomes[k].driven = NEW(arena, struct driven, variant->figure->actors.count);
        if (variant->pairings)
            pair_actors(check, &known, variant);
        if (!arena->job->failed)
            judge_at_rest(check, variant);
        if (!options->skeleton_only)
            try_textures(scene, &known, variant->figure);
    }
    return arena->job->failed ? NULL : check;
}
