/* spec/runtime.md 9.2: what a prepared delivery binds, as JSON. */
#include "core/json_write.h"
#include "runtime/load/preparation.h"

static void set_keywords(cJSON *keywords, const struct bem_name_table *names, bool on)
{
    for (uint32_t i = 0; i < names->count; i++) {
        json_remove(keywords, names->names[i]);
        json_add_bool(keywords, names->names[i], on);
    }
}

/* runtime.md 5.3: a property that the shader lacks is left out, and a keyword in both lists ends up
 * on. */
static void add_overrides(cJSON *json, const struct material_copy *copy)
{
    const struct game_material *material = copy->original;
    for (size_t kind = 0; kind < BEM_PROPERTY_KINDS; kind++) {
        const struct bem_property_list *list = &copy->overrides->properties[kind];
        cJSON *values = json_add_object(json, BEM_PROPERTY_KEYS[kind]);
        for (uint32_t i = 0; i < list->count; i++) {
            const struct bem_property *property = &list->items[i];
            if (material->has_properties && !game_names_hold(&material->properties, property->name))
                continue;
            if (kind == BEM_FLOATS)
                json_add_f32(values, property->name, property->value[0]);
            else
                json_add_f32s(values, property->name, property->value, 4);
        }
    }
    cJSON *keywords = json_add_object(json, "keywords");
    set_keywords(keywords, &copy->overrides->disable_keywords, false);
    set_keywords(keywords, &copy->overrides->enable_keywords, true);
}

static void add_material(cJSON *json, const struct bem_package *package,
                         const struct material_copy *copy)
{
    json_add_string(json, "name", copy->original->name);
    cJSON *textures = json_add_array(json, "textures");
    for (size_t i = 0; i < copy->swaps.count; i++) {
        const struct texture_swap *swap = &copy->swaps.items[i];
        cJSON *item = json_add_object(textures, NULL);
        json_add_string(item, "property", swap->property);
        json_add_string(item, "original_name", package->textures[swap->texture].original_name);
        json_add_count(item, "texture", swap->texture);
    }
    if (copy->overrides)
        add_overrides(json_add_object(json, "overrides"), copy);
}

static void add_first_person(cJSON *json, const struct first_person *view)
{
    static const char *const states[] = {NULL,      "visible",  "shadow-only", "disabled",
                                         "clipped", "fallback", "aborted"};
    json_add_string(json, "until_release", "3.5");
    json_add_string(json, "state", states[view->state]);
    if (view->counted)
        json_add_count(json, "clipped_triangles", view->clipped_triangles);
}

static void add_part(cJSON *json, const struct preparation *work, const struct part *part)
{
    enum bem_operation operation = part->candidate->operation;
    json_add_string(json, "receiver", part->receiver->path);
    json_add_string(json, "operation", BEM_OPERATION_NAMES[operation]);
    json_add_count(json, "component", part->id);
    json_add_string(json, "mesh_name", part->receiver->mesh.asset.name);
    json_add_bool(json, "enabled", part->receiver->enabled && operation != BEM_HIDE);
    json_add_bool(json, "casts_shadows", part->casts_shadows);
    if (part->mesh) {
        json_add_count(json, "mesh", part->candidate->mesh);
        json_add_strings(json, "bones", part->bones.list.items, part->bones.list.count);
    }
    cJSON *materials = json_add_array(json, "materials");
    for (size_t i = 0; i < part->materials.count; i++)
        add_material(json_add_object(materials, NULL), work->package, &part->materials.items[i]);
    if (part->first_person.state != VIEW_NONE)
        add_first_person(json_add_object(json, "first_person"), &part->first_person);
}

static cJSON *add_binding(cJSON *bindings, const struct preparation *work)
{
    cJSON *json = json_add_object(bindings, NULL);
    json_add_string(json, "resource", work->name);
    json_add_string(json, "package_id", work->package->package_id);
    return json;
}

/* runtime.md 9.2: the bindings are each component in order, and then the disabled proxies. */
cJSON *describe_bindings(const struct preparation *work, struct arena *arena)
{
    cJSON *bindings = json_new_array(arena);
    for (size_t i = 0; i < work->parts.count; i++)
        add_part(add_binding(bindings, work), work, &work->parts.items[i]);
    for (size_t i = 0; i < work->disabled_proxies.count; i++) {
        cJSON *json = add_binding(bindings, work);
        json_add_string(json, "receiver", work->disabled_proxies.items[i]->path);
        json_add_string(json, "operation", "disable-proxy");
        json_add_bool(json, "enabled", false);
    }
    return bindings;
}

/* runtime.md 5.5: the position is the original one plus the translation, so it cannot
 * accumulate. */
cJSON *describe_root_offset(const struct preparation *work, struct arena *arena)
{
    const struct bem_root_offset *offset = &work->package->root_offset;
    cJSON *json = json_new_object(arena);
    json_add_string(json, "path", offset->path);
    json_add_f32s(json, "translation", offset->translation, 3);
    if (work->offset_root && work->offset_root->has_position) {
        cJSON *position = json_add_array(json, "position");
        for (size_t axis = 0; axis < 3; axis++)
            json_add_f32(position, NULL,
                         work->offset_root->position[axis] + offset->translation[axis]);
    }
    return json;
}
