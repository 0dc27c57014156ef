/* The variant of a package, and its baseline (spec/bem-motion.md 6). */
#include "scene/package/scene.h"

#include "bem/decode.h"
#include "core/text.h"
#include "scene/package/rigged_package.h"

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

/* `scene` may be NULL, as for rigged_assemble. */
static const struct rigged_package *assemble(struct arena *arena,
                                             const struct package_request *request,
                                             const char *const wanted[], struct scene *scene)
{
    static const struct rig no_rig = {0};
    struct rigging_request rigging = {
        .input = request->input ? *request->input : (modref_input){.path = request->path},
        .rig = request->rig ? request->rig : &no_rig};
    /* bem-motion.md 2.1: a scene uses the ranges and indices that skip_validation waives,
     * unchecked. */
    rigging.selection = bem_open_selection(arena, &rigging.input, wanted, BEM_STRICT);
    if (!rigging.selection)
        return NULL;
    rigging.playing = playing_drivers(arena, rigging.selection->package, &request->play);
    struct rigged_package *rigged =
        rigging.playing ? rigged_assemble(arena, &rigging, false, scene) : NULL;
    if (!rigged || !rigged_deform(rigged))
        return NULL;
    rigged->alternatives.actor.foreign_share = rigged_foreign_share(rigged);
    return rigged;
}

static struct figure *add_actor(struct scene *scene, struct figure *figure,
                                const struct rigged_package *rigged)
{
    struct actor *actor = figure ? LIST_ADD(scene->arena, figure->actors) : NULL;
    if (!actor)
        return NULL;
    *actor = rigged->alternatives.actor;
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
    struct job *child = job_new_child(scene->arena, "");
    if (!child)
        return NULL;
    struct package_request other = {.path = path, .rig = request->rig};
    const struct rigged_package *rigged = assemble(&child->arena, &other, NULL, NULL);
    job_hand_over(child, "the baseline");
    if (rigged)
        return add_actor(scene, scene_new_figure(scene, rigged->alternatives.actor.name), rigged);
    scene_add_missing(scene, MISSING_BASELINE, path, job_first_fault(child));
    return NULL;
}

/* Marks the rig's meshes that the components name. False if that is not the whole of what the
 * package stands in for. */
static bool mark_originals(const struct rigging_request *request, bool *marks)
{
    const struct bem_selection *selection = request->selection;
    const struct bem_target *target = &selection->package->target;
    bool any = false;
    for (uint32_t component = 0; component < target->component_count; component++) {
        if (!component_is_shown(selection, component))
            continue;
        uint32_t mesh = rig_find_mesh(request->rig, target->components[component].mesh_name);
        if (mesh != NONE)
            any = marks[mesh] = true;
        else if (selection->candidates[component]->operation == BEM_REPLACE)
            return false;
    }
    return any;
}

static const struct figure *rig_baseline(struct scene *scene, const struct rigging_request *request)
{
    const struct model *whole = &request->rig->model;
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
    bool only_marked = mark_originals(request, marks);
    for (uint32_t mesh = 0; mesh < whole->mesh_count; mesh++) {
        if (only_marked ? marks[mesh] : mesh_is_visible(&whole->meshes[mesh]))
            meshes[model->mesh_count++] = whole->meshes[mesh];
    }
    if (!model->mesh_count) {
        scene_add_missing(scene, MISSING_BASELINE, request->rig->path, "the rig has no mesh");
        return NULL;
    }
    figure_add_actor(scene, figure, RIG_SLOT, path_name(request->rig->path), model);
    return figure;
}

bool package_fill_scene(struct scene *scene, const struct package_request *request)
{
    struct job *job = scene->arena->job;
    const struct rigged_package *rigged =
        assemble(scene->arena, request, job->options.selection, scene);
    if (!rigged)
        return false;
    scene->path = rigged->request.input.path;
    scene->name = rigged->request.selection->package->name;
    struct figure *variant = add_actor(scene, scene_add_variant(scene, scene->name), rigged);
    const char **listed = LIST_ADD(scene->arena, scene->variant_names);
    if (!variant || !listed)
        return false;
    *listed = variant->name;
    if (request->baseline)
        variant->baseline = package_baseline(scene, request);
    else if (request->rig)
        variant->baseline = rig_baseline(scene, &rigged->request);
    scene->family = family_of(&rigged->request.rig->model.skeleton);
    if (!scene->family)
        scene->family = &ENDFIELD_FAMILY;
    return !job->failed;
}

const struct alternative_mesh *package_mesh_origin(const struct scene *scene, uint32_t mesh)
{
    return &scene->variants.items[0]->actors.items->package->alternatives.meshes[mesh];
}
