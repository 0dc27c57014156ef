/* The variant of a package, and its baseline (spec/bem-motion.md 6). */
#include "scene/package/scene.h"

#include "bem/validate.h"
#include "core/text.h"
#include "scene/package/outfit.h"
#include "scene/quiet.h"

static const struct bem_selection *open_selection(struct arena *arena, const char *path,
                                                  const char *const wanted[])
{
    struct {
        struct source source;
        struct bem_package package;
        struct bem_selection selection;
    } *opened = arena_alloc(arena, 1, sizeof *opened);
    bool is_sound = opened && source_open_file(&opened->source, arena, path) &&
                    bem_open(&opened->package, arena, &opened->source) &&
                    bem_select(&opened->selection, arena, &opened->package, wanted) &&
                    bem_check_payloads(&opened->package, &opened->selection);
    return is_sound ? &opened->selection : NULL;
}

static const bool *playing_drivers(struct arena *arena, const struct bem_package *package,
                                   const struct path_list *ids)
{
    bool *playing = NEW(arena, bool, package->driver_count);
    for (uint32_t i = 0; playing && i < package->driver_count; i++)
        playing[i] = package->drivers[i].default_playing;
    for (size_t k = 0; playing && k < ids->paths.count; k++) {
        uint32_t i = 0;
        while (i < package->driver_count && !equal(package->drivers[i].id, ids->paths.items[k]))
            i++;
        if (i == package->driver_count) {
            job_fail(arena->job, "there is no driver %s; `modref inspect` lists them",
                     ids->paths.items[k]);
            return NULL;
        }
        playing[i] = true;
    }
    return playing;
}

/* `scene` may be NULL, as for outfit_assemble. */
static const struct outfit *put_on(struct arena *arena, const struct package_request *request,
                                   const char *const wanted[], struct scene *scene)
{
    static const struct rig no_rig = {0};
    struct fitting fitting = {.path = request->path,
                              .selection = open_selection(arena, request->path, wanted),
                              .rig = request->rig ? request->rig : &no_rig};
    if (!fitting.selection)
        return NULL;
    fitting.playing = playing_drivers(arena, fitting.selection->package, &request->play);
    struct outfit *outfit = fitting.playing ? outfit_assemble(arena, &fitting, false, scene) : NULL;
    if (!outfit || !outfit_deform(outfit))
        return NULL;
    outfit->wardrobe.actor.foreign_share = outfit_foreign_share(outfit);
    return outfit;
}

static struct figure *wear(struct scene *scene, struct figure *figure, const struct outfit *outfit)
{
    struct actor *actor = figure ? LIST_ADD(scene->arena, figure->actors) : NULL;
    if (!actor)
        return NULL;
    *actor = outfit->wardrobe.actor;
    return figure;
}

static const struct figure *package_baseline(struct scene *scene,
                                             const struct package_request *request)
{
    const char *path = request->baseline;
    if (file_facts(path).kind == FILE_ABSENT) {
        scene_add_missing(scene, MISSING_BASELINE, path, "there is no such file");
        return NULL;
    }
    struct job *quiet = start_quiet_job(scene->arena);
    if (!quiet)
        return NULL;
    struct package_request other = {.path = path, .rig = request->rig};
    const struct outfit *outfit = put_on(&quiet->arena, &other, NULL, NULL);
    take_over_failure(scene->arena->job, quiet, "the baseline");
    if (outfit)
        return wear(scene, scene_new_figure(scene, outfit->wardrobe.actor.name), outfit);
    scene_add_missing(scene, MISSING_BASELINE, path, job_first_fault(quiet));
    return NULL;
}

/* Marks the rig's meshes that the components name. False if that is not the whole of what the
 * package stands in for. */
static bool mark_originals(const struct fitting *fitting, bool *marks)
{
    const struct bem_selection *selection = fitting->selection;
    const struct bem_target *target = &selection->package->target;
    bool any = false;
    for (uint32_t component = 0; component < target->component_count; component++) {
        if (!component_is_shown(selection, component))
            continue;
        uint32_t mesh = rig_find_mesh(fitting->rig, target->components[component].mesh_name);
        if (mesh != NONE)
            any = marks[mesh] = true;
        else if (selection->candidates[component]->operation == BEM_REPLACE)
            return false;
    }
    return any;
}

static const struct figure *rig_baseline(struct scene *scene, const struct fitting *fitting)
{
    const struct model *whole = &fitting->rig->model;
    struct model *model = NEW(scene->arena, struct model, 1);
    struct mesh *meshes = NEW(scene->arena, struct mesh, whole->mesh_count);
    bool *marks = NEW(scene->arena, bool, whole->mesh_count);
    struct figure *figure = scene_new_figure(scene, "original");
    if (scene->arena->job->failed)
        return NULL;
    *model = (struct model){.skeleton = whole->skeleton,
                            .meshes = meshes,
                            .materials = whole->materials,
                            .material_count = whole->material_count};
    bool only_marked = mark_originals(fitting, marks);
    for (uint32_t mesh = 0; mesh < whole->mesh_count; mesh++) {
        if (only_marked ? marks[mesh] : mesh_is_visible(&whole->meshes[mesh]))
            meshes[model->mesh_count++] = whole->meshes[mesh];
    }
    if (!model->mesh_count) {
        scene_add_missing(scene, MISSING_BASELINE, fitting->rig->path, "the rig has no mesh");
        return NULL;
    }
    figure_add_actor(scene, figure, RIG_SLOT, path_name(fitting->rig->path), model);
    return figure;
}

bool package_fill_scene(struct scene *scene, const struct package_request *request)
{
    struct job *job = scene->arena->job;
    /* bem-motion.md 2.1: the ranges and indices that skip_validation waives are used unchecked. */
    job->options.skip_validation = false;
    const struct outfit *outfit = put_on(scene->arena, request, job->options.selection, scene);
    if (!outfit)
        return false;
    scene->path = request->path;
    scene->name = outfit->fitting.selection->package->name;
    struct figure *variant = wear(scene, scene_add_variant(scene, scene->name), outfit);
    const char **listed = LIST_ADD(scene->arena, scene->variant_names);
    if (!variant || !listed)
        return false;
    *listed = variant->name;
    if (request->baseline)
        variant->baseline = package_baseline(scene, request);
    else if (request->rig)
        variant->baseline = rig_baseline(scene, &outfit->fitting);
    scene->family = family_of(&outfit->fitting.rig->model.skeleton);
    if (!scene->family)
        scene->family = &ENDFIELD_FAMILY;
    return !job->failed;
}

const struct wardrobe_mesh *package_mesh_origin(const struct scene *scene, uint32_t mesh)
{
    return &outfit_of(scene->variants.items[0]->actors.items)->wardrobe.meshes[mesh];
}
