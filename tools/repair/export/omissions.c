/* Naming what the file does not carry. */
#include "repair/export/exporter.h"

#include "scene/package/rigged_package.h"

/* gltf.md 7 allows 1,023 bytes, and a byte that is no UTF-8 is printed as three. */
enum { LONGEST_NAME = 341 };

void leave_out(struct exporter *exporter, const char *why, const char *what, ...)
{
    struct text text = {.arena = exporter->arena};
    va_list arguments;
    va_start(arguments, what);
    text_add_list(&text, what, arguments);
    va_end(arguments);
    if (!names_add(&exporter->omissions, text_string(&text), 0))
        return;
    cJSON *json = json_add_object(json_get(exporter->job->result, "left_out"), NULL);
    json_add_string(json, "what", text_string(&text));
    json_add_string(json, "why", why);
}

void name_non_finite(struct exporter *exporter, const char *kind, const char *name)
{
    if (exporter->non_finite > 0)
        leave_out(exporter, "glTF has none; 0 stands in, or 1 in a scale",
                  "the numbers of %s %s that are not finite", kind, name);
    exporter->non_finite = 0;
}

const char *exported_name(struct exporter *exporter, const char *name)
{
    if (strlen(name) <= LONGEST_NAME)
        return name;
    const char *cut = copy_text(exporter->arena, name, LONGEST_NAME);
    leave_out(exporter, "it is too long", "the end of the name %s", cut);
    return cut;
}

static bool is_carried(uint32_t semantic)
{
    return semantic <= BEM_TANGENT || semantic == BEM_UV0 || semantic >= BEM_BLEND_WEIGHTS;
}

static void name_mesh_omissions(struct exporter *exporter, const struct bem_selection *selection,
                                const struct bem_mesh *mesh, const char *name)
{
    for (uint32_t i = 0; i < mesh->attribute_count; i++) {
        uint32_t semantic = mesh->attributes[i].semantic;
        if (!is_carried(semantic))
            leave_out(exporter, "only the first UV set is read",
                      "the colours or further UV sets of %s", name);
    }
    for (uint32_t i = 0; i < mesh->draw_count; i++) {
        if (mesh->draws[i].overrides && bem_has_draw(selection, &mesh->draws[i]))
            leave_out(exporter, "they set the game's own shader", "the overrides of material %s",
                      mesh->draws[i].material_name);
    }
}

static void name_component_omissions(struct exporter *exporter, const struct exported_actor *actor)
{
    const struct bem_selection *selection = actor->package->selection;
    const struct bem_package *package = selection->package;
    uint32_t next = 0; /* meshes come in the order of their components */
    for (uint32_t i = 0; i < package->target.component_count; i++) {
        const struct bem_component *component = &package->target.components[i];
        if (!component_is_shown(selection, i)) {
            leave_out(exporter, "a file holds one resource; give --resource", "resource %s",
                      package->target.resources[component->resource].id);
            continue;
        }
        const struct bem_candidate *candidate = selection->candidates[i];
        bool has_mesh =
            next < actor->model->mesh_count && actor->package->meshes[next].component == i;
        next += has_mesh;
        if (candidate->operation == BEM_REPLACE)
            name_mesh_omissions(exporter, selection, &package->meshes[candidate->mesh],
                                component->mesh_name);
        else if (candidate->operation == BEM_KEEP && !has_mesh)
            leave_out(exporter, "it is the game's own; give a --rig that has it",
                      "the kept mesh %s%s", component->mesh_name,
                      candidate->override_count ? " and its new textures" : "");
    }
}

void name_omissions(struct exporter *exporter, const struct exported_actor *actor)
{
    if (!actor->package) {
        if (actor->model->material_count > 0)
            leave_out(exporter, "only an actor's diffuse textures are read",
                      "the other maps and settings of materials");
        return;
    }
    const struct bem_package *package = actor->package->selection->package;
    name_component_omissions(exporter, actor);
    if (package->group_count > 1 ||
        (package->group_count == 1 && package->groups->choice_count > 1)) {
        leave_out(exporter,
                  package->container.minor ? "a file holds one; give --options"
                                           : "a file holds one; give --appearance",
                  "the other selections");
    }
    for (uint32_t i = 0; i < package->driver_count; i++)
        leave_out(exporter, "shape keys stay where the sliders put them", "driver %s",
                  package->drivers[i].id);
    if (actor->skin != NONE && !actor->actor->package->request.stance.rig->path)
        leave_out(exporter, "a package has none, so its bones lie at the origin; give --rig",
                  "the skeleton");
}
