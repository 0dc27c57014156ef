/* The rig's own meshes as a package's baseline (spec/bem-motion.md 6). */
#include "core/files.h"
#include "scene/package/rigged_package.h"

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
        uint32_t mesh = rig_find_mesh(request->stance.rig, target->components[component].mesh_name);
        if (mesh != NONE)
            any = marks[mesh] = true;
        else if (selection->candidates[component]->operation == BEM_REPLACE)
            return false;
    }
    return any;
}

const struct figure *original_figure(struct scene *scene, const struct rigging_request *request,
                                     const struct figure *known[2])
{
    const struct model *whole = &request->stance.rig->model;
    if (request->stance.rig->lacks_shapes) {
        scene_add_missing(scene, MISSING_BASELINE, request->stance.rig->path,
                          "a preview pack has no weights, so its parts are left out of motions");
        return NULL;
    }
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
    if (known[only_marked])
        return known[only_marked];
    for (uint32_t mesh = 0; mesh < whole->mesh_count; mesh++) {
        if (only_marked ? marks[mesh] : mesh_is_visible(&whole->meshes[mesh]))
            meshes[model->mesh_count++] = whole->meshes[mesh];
    }
    if (!model->mesh_count) {
        scene_add_missing(scene, MISSING_BASELINE, request->stance.rig->path,
                          "the rig has no mesh");
        return NULL;
    }
    struct actor *actor =
        figure_add_actor(scene, figure, RIG_SLOT, path_name(request->stance.rig->path), model);
    if (actor && request->stance.rig->surfaces)
        actor->surfaces = request->stance.rig->surfaces;
    known[only_marked] = figure;
    return figure;
}
