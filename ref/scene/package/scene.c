/* The variants of a package, and their baselines (spec/bem-motion.md 6 and 8). */
#include "scene/package/scene.h"

#include "bem/decode.h"
#include "bem/game/game.h"
#include "bem/validate.h"
#include "core/text.h"
#include "scene/package/cover.h"
#include "scene/package/rigged_package.h"
#include "scene/rig_preview.h"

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

static const struct rig NO_RIG = {0};

static bool take_stance(struct rigging_request *rigging, struct arena *arena,
                        const struct package_request *request, const struct rig *rig)
{
    return find_stance(&rigging->stance, arena,
                       &(struct stance_request){&rigging->input, shown_resource(rigging->selection),
                                                rig ? rig : &NO_RIG, request->up,
                                                request->keeps_axes});
}

static const char *shown_resource_name(const struct bem_selection *selection)
{
    const struct bem_target *target = &selection->package->target;
    uint32_t resource = shown_resource(selection);
    return resource == NONE ? target->world_resource : target->resources[resource].name;
}

/* NULL if there is none for the shown resource. */
static const struct rig *rig_for(struct arena *arena, const struct package_request *request,
                                 const struct bem_selection *selection)
{
    return request->preview ? rig_from_preview(arena, request->preview,
                                               shown_resource_name(selection), request->is_moved)
                            : request->rig;
}

static bool open_package(struct rigging_request *rigging, struct arena *arena,
                         const struct package_request *request, const char *const wanted[])
{
    *rigging = (struct rigging_request){
        .input = request->input ? *request->input : (modref_input){.path = request->path},
        .for_export = request->for_export,
        .judges_tangents = request->covers};
    /* bem-motion.md 2.1: a scene uses the ranges and indices that skip_validation waives,
     * unchecked. */
    rigging->selection = bem_open_selection(arena, &rigging->input, wanted, BEM_STRICT);
    if (!rigging->selection)
        return false;
    rigging->playing = playing_drivers(arena, rigging->selection->package, &request->play);
    if (!rigging->playing)
        return false;
    const struct rig *rig = rig_for(arena, request, rigging->selection);
    if (request->preview && !rig) {
        return job_fail(arena->job, "the preview pack %s has no model %s, which the package is for",
                        request->preview, shown_resource_name(rigging->selection));
    }
    return take_stance(rigging, arena, request, rig);
}

/* `scene` may be NULL, as for rigged_assemble. */
static const struct rigged_package *
assemble(struct arena *arena, const struct rigging_request *rigging, struct scene *scene)
{
    struct rigged_package *rigged = rigged_assemble(arena, rigging, false, scene);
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

/* `resource` is an id, or NULL for the first. */
static const struct figure *
package_baseline(struct scene *scene, const struct package_request *request, const char *resource)
{
    const char *path = request->baseline;
    if (file_facts(path).kind == FILE_ABSENT) {
        scene_add_missing(scene, MISSING_BASELINE, path, "there is no such file");
        return NULL;
    }
    struct job *child = job_new_child(scene->arena, "");
    if (!child)
        return NULL;
    struct package_request other = {.path = path,
                                    .rig = request->rig,
                                    .preview = request->preview,
                                    .is_moved = request->is_moved,
                                    .up = request->up};
    const char *wanted[MODREF_SELECT_PLATFORM + 1] = {[MODREF_SELECT_RESOURCE] = resource};
    struct rigging_request rigging;
    const struct rigged_package *rigged = open_package(&rigging, &child->arena, &other, wanted)
                                              ? assemble(&child->arena, &rigging, NULL)
                                              : NULL;
    job_hand_over(child, "the baseline");
    if (rigged)
        return add_actor(scene, scene_new_figure(scene, rigged->alternatives.actor.name), rigged);
    scene_add_missing(scene, MISSING_BASELINE, path, job_first_fault(child));
    return NULL;
}

/* The variants of one resource. */
struct series {
    struct scene *scene;
    const struct package_request *request;
    struct rigging_request rigging;
    const struct figure *other_package, *originals[2];
};

/* What sets a selection apart from the default one, as the flags would have it. */
static const char *name_of(struct arena *arena, const struct bem_selection *selection,
                           const char *resource)
{
    const struct bem_package *package = selection->package;
    struct text name = {.arena = arena};
    for (uint32_t g = 0; g < package->group_count; g++) {
        const struct bem_group *group = &package->groups[g];
        const char *choice = group->choices[selection->saved[g]].id;
        if (selection->saved[g] != group->default_choice && package->container.minor == 0)
            text_add(&name, "%s", choice);
        else if (selection->saved[g] != group->default_choice)
            text_add(&name, "%s%s:%s", name.length ? "&" : "", group->id, choice);
    }
    const char *joint = name.length ? ", sliders " : "sliders ";
    for (uint32_t p = 0; p < package->parameter_count; p++) {
        if (selection->saved_ticks[p] == package->parameters[p].default_tick)
            continue;
        text_add(&name, "%s%s:%" PRIu32, joint, package->parameters[p].id,
                 selection->saved_ticks[p]);
        joint = "&";
    }
    if (resource)
        text_add(&name, "%sresource %s", name.length ? ", " : "", resource);
    return text_string(&name);
}

static bool add_variant(struct series *series)
{
    struct scene *scene = series->scene;
    struct arena *arena = scene->arena;
    const struct bem_selection *selection = series->rigging.selection;
    const struct bem_package *package = selection->package;
    uint32_t resource = shown_resource(selection);
    const char *id = resource == NONE ? NULL : package->target.resources[resource].id;
    const char *later_id = resource == 0 ? NULL : id;
    const char *name = scene->variants.count ? name_of(arena, selection, later_id) : package->name;

    const struct rigged_package *rigged = assemble(arena, &series->rigging, scene);
    struct figure *variant =
        rigged ? add_actor(scene, scene_add_variant(scene, name), rigged) : NULL;
    const char **listed = variant ? LIST_ADD(arena, scene->variant_names) : NULL;
    if (!listed)
        return false;
    *listed = name;
    variant->options = bem_options_text(arena, package, selection->saved);
    variant->parameters = bem_parameters_text(arena, selection);
    variant->resource = id;
    if (series->request->baseline && !series->rigging.earlier)
        series->other_package = package_baseline(scene, series->request, later_id);
    if (series->request->baseline)
        variant->baseline = series->other_package;
    else if (series->rigging.stance.rig->path)
        variant->baseline = original_figure(scene, &series->rigging, series->originals);
    const char *doubt = series->request->baseline ? NULL : why_rig_is_copy(rigged);
    if (doubt)
        scene_add_missing(scene, MISSING_BASELINE, series->rigging.stance.rig->path, doubt);
    series->rigging.earlier = rigged;
    return !arena->job->failed;
}

/* `chosen` is NULL for the defaults. NULL if the job has failed. */
static const struct bem_selection *select_in(struct arena *arena, struct bem_package *package,
                                             uint32_t resource,
                                             const struct covering_selection *chosen)
{
    const char *wanted[MODREF_SELECT_PLATFORM + 1] = {0};
    if (resource != NONE)
        wanted[MODREF_SELECT_RESOURCE] = package->target.resources[resource].id;
    if (chosen) {
        wanted[package->container.minor ? MODREF_SELECT_OPTIONS : MODREF_SELECT_APPEARANCE] =
            bem_options_text(arena, package, chosen->choices);
        wanted[MODREF_SELECT_PARAMETERS] = bem_parameters_text(
            arena, &(struct bem_selection){.package = package, .saved_ticks = chosen->ticks});
    }
    struct bem_selection *selection = NEW(arena, struct bem_selection, 1);
    return selection && bem_select(selection, arena, package, wanted) ? selection : NULL;
}

/* The series has its default selection already. */
static bool add_covering_variants(struct series *series)
{
    struct arena *arena = series->scene->arena;
    struct bem_package *package = series->rigging.selection->package;
    uint32_t resource = shown_resource(series->rigging.selection);
    struct cover cover;
    bool is_added = cover_package(&cover, arena, package, resource);
    for (size_t i = 1; is_added && i < cover.selections.count; i++) {
        series->rigging.selection = select_in(arena, package, resource, &cover.selections.items[i]);
        is_added = series->rigging.selection && add_variant(series);
    }
    return is_added;
}

/* Whether the resource is among those asked for, and has a mesh of its own. */
static bool has_meshes(const struct bem_selection *asked, uint32_t resource)
{
    const struct bem_package *package = asked->package;
    for (uint32_t c = 0; c < package->target.component_count; c++) {
        if (!asked->candidates[c] || package->target.components[c].resource != resource)
            continue;
        for (uint32_t i = 0; i < package->rules[c].candidate_count; i++) {
            if (package->rules[c].candidates[i].mesh != NONE)
                return true;
        }
    }
    return false;
}

/* bem-motion.md 8.3: a further resource that the rig knows nothing of, such as a weapon, is judged
 * without it. */
static bool add_resource(struct scene *scene, const struct package_request *request,
                         const struct rigging_request *first, uint32_t resource)
{
    struct arena *arena = scene->arena;
    struct bem_package *package = first->selection->package;
    struct series series = {.scene = scene, .request = request, .rigging = *first};
    series.rigging.selection = select_in(arena, package, resource, NULL);
    if (!series.rigging.selection ||
        !take_stance(&series.rigging, arena, request,
                     rig_for(arena, request, series.rigging.selection)))
        return false;
    if ((request->rig || request->preview) && !series.rigging.stance.rig_knows_meshes) {
        scene_add_missing(
            scene, MISSING_BASELINE,
            format_string(arena, "for resource %s", package->target.resources[resource].id),
            "the rig has none of its meshes or bones; check it with --resource and "
            "a rig of its own");
        take_stance(&series.rigging, arena, request, NULL);
    }
    return add_variant(&series) && add_covering_variants(&series);
}

/* bem-motion.md 8: a package with an error in any selection is shown in its default one alone. */
static bool cover_everything(struct series *series, const struct rigging_request *first)
{
    struct bem_package *package = first->selection->package;
    struct job *job = package->job;
    if (!bem_check_package(package, NULL)) {
        bem_add_game_claims(package, package->first_finding);
        return !job->failed;
    }
    bool is_added = add_variant(series) && add_covering_variants(series);
    for (uint32_t i = 0; is_added && i < package->target.resource_count; i++) {
        if (i != shown_resource(first->selection) && has_meshes(first->selection, i))
            is_added = add_resource(series->scene, series->request, first, i);
    }
    return is_added;
}

static bool is_stated(const char *const wanted[])
{
    return wanted[MODREF_SELECT_APPEARANCE] || wanted[MODREF_SELECT_OPTIONS] ||
           wanted[MODREF_SELECT_PARAMETERS];
}

bool package_fill_scene(struct scene *scene, const struct package_request *request)
{
    struct job *job = scene->arena->job;
    struct rigging_request first;
    if (!open_package(&first, scene->arena, request, job->options.selection))
        return false;
    scene->path = first.input.path;
    scene->name = first.selection->package->name;
    scene->family = family_of(&first.stance.rig->model.skeleton);
    if (!scene->family)
        scene->family = &ENDFIELD_FAMILY;
    struct series series = {.scene = scene, .request = request, .rigging = first};
    if (request->covers && !is_stated(job->options.selection) && !cover_everything(&series, &first))
        return false;
    return scene->variants.count || add_variant(&series);
}

/* The index of the package's mesh; NONE for a kept one, or for a fault of no single mesh. */
static uint32_t mesh_at(const struct scene *scene, const struct fault_location *location)
{
    const struct actor *actor = scene->variants.items[location->variant]->actors.items;
    return location->mesh == NONE
               ? NONE
               : actor->package->alternatives.meshes[location->mesh].candidate->mesh;
}

bool is_same_package_fault(const struct scene *scene, const struct fault_location *a,
                           const struct fault_location *b)
{
    return scene->variants.items[0]->actors.items->package && a->rule == b->rule &&
           equal(a->message, b->message) && mesh_at(scene, a) == mesh_at(scene, b);
}

const struct alternative_mesh *package_mesh_origin(const struct scene *scene, uint32_t mesh)
{
    return &scene->variants.items[0]->actors.items->package->alternatives.meshes[mesh];
}
