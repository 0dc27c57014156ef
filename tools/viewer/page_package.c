/* What the page needs to make a package's selections by itself. */
#include "scene/package/rigged_package.h"
#include "viewer/page_data.h"

bool is_further_selection(const struct figure *variant)
{
    const struct rigged_package *rigged = variant->actors.items->package;
    return rigged && rigged->request.earlier;
}

static void add_counts(cJSON *parent, const char *key, const uint32_t *counts, uint32_t length)
{
    cJSON *list = json_add_array(parent, key);
    for (uint32_t i = 0; i < length; i++)
        json_add_count(list, NULL, counts[i]);
}

void add_selection(cJSON *selections, const struct figure *variant)
{
    const struct rigged_package *rigged = variant->actors.items->package;
    if (!rigged) {
        json_add_null(selections, NULL);
        return;
    }
    const struct bem_selection *selection = rigged->request.selection;
    cJSON *entry = json_add_object(selections, NULL);
    add_counts(entry, "choices", selection->saved, selection->package->group_count);
    add_counts(entry, "ticks", selection->saved_ticks, selection->package->parameter_count);
}

static void add_condition(cJSON *parent, const char *key, const struct bem_condition *condition)
{
    if (condition->kind == WHEN_TRUE || condition->kind == WHEN_FALSE) {
        json_add_bool(parent, key, condition->kind == WHEN_TRUE);
        return;
    }
    cJSON *node = json_add_object(parent, key);
    if (condition->kind == WHEN_EQ) {
        cJSON *pair = json_add_array(node, "eq");
        json_add_count(pair, NULL, condition->group);
        json_add_count(pair, NULL, condition->choice);
    } else if (condition->kind == WHEN_NOT) {
        add_condition(node, "not", condition->operands);
    } else {
        cJSON *operands = json_add_array(node, condition->kind == WHEN_ALL ? "all" : "any");
        for (uint32_t i = 0; i < condition->operand_count; i++)
            add_condition(operands, NULL, &condition->operands[i]);
    }
}

static void add_groups(cJSON *groups, const struct bem_selection *selection)
{
    for (uint32_t i = 0; i < selection->package->group_count; i++) {
        const struct bem_group *group = &selection->package->groups[i];
        cJSON *entry = json_add_object(groups, NULL);
        json_add_string(entry, "id", group->id);
        json_add_string(entry, "name", group->name);
        json_add_count(entry, "start", selection->saved[i]);
        add_condition(entry, "when", &group->available_when);
        cJSON *choices = json_add_array(entry, "choices");
        for (uint32_t choice = 0; choice < group->choice_count; choice++) {
            cJSON *item = json_add_object(choices, NULL);
            json_add_string(item, "id", group->choices[choice].id);
            json_add_string(item, "name", group->choices[choice].name);
        }
    }
}

static void add_parameters(cJSON *parameters, const struct bem_selection *selection)
{
    for (uint32_t i = 0; i < selection->package->parameter_count; i++) {
        const struct bem_parameter *parameter = &selection->package->parameters[i];
        cJSON *entry = json_add_object(parameters, NULL);
        json_add_string(entry, "id", parameter->id);
        json_add_string(entry, "name", parameter->name);
        json_add_count(entry, "min", parameter->min);
        json_add_count(entry, "max", parameter->max);
        json_add_count(entry, "step", parameter->step);
        json_add_count(entry, "neutral", parameter->neutral);
        json_add_count(entry, "start", selection->saved_ticks[i]);
        add_condition(entry, "when", &parameter->available_when);
    }
}

static void add_binding(cJSON *bindings, const struct bem_binding *binding)
{
    static const char *const kinds[] = {[BIND_MORPH] = "morph",
                                        [BIND_FLOAT] = "float",
                                        [BIND_COLOR] = "color",
                                        [BIND_KEYWORD] = "keyword"};
    size_t width = binding->kind == BIND_COLOR ? 4 : 1;
    cJSON *entry = json_add_object(bindings, NULL);
    json_add_string(entry, "kind", kinds[binding->kind]);
    json_add_f32s(entry, "from", binding->from, width);
    json_add_f32s(entry, "to", binding->to, width);
    if (binding->kind == BIND_MORPH) {
        json_add_count(entry, "parameter", binding->parameter);
        return;
    }
    json_add_string(entry, "name", binding->name);
    json_add_count(entry, "component", binding->component);
    json_add_count(entry, "slot", binding->material_slot);
    json_add_f32(entry, "threshold", binding->threshold);
}

static void add_driver(cJSON *drivers, const struct bem_driver *driver, bool is_playing)
{
    cJSON *entry = json_add_object(drivers, NULL);
    json_add_string(entry, "id", driver->id);
    json_add_string(entry, "name", driver->name);
    json_add_string(entry, "waveform", BEM_WAVEFORM_NAMES[driver->waveform]);
    json_add_bool(entry, "once", driver->once);
    json_add_bool(entry, "playing", is_playing);
    json_add_number(entry, "frequency", driver->base_frequency);
    json_add_number(entry, "speed", driver->speed_multiplier);
    cJSON *bindings = json_add_array(entry, "bindings");
    for (uint32_t i = 0; i < driver->binding_count; i++)
        add_binding(bindings, &driver->bindings[i]);
}

/* Of every resource, so that the page can tell what an option changes that it does not draw. */
static void add_components(cJSON *components, const struct bem_package *package)
{
    for (uint32_t i = 0; i < package->target.component_count; i++) {
        const struct bem_component *component = &package->target.components[i];
        uint32_t resource = component->resource;
        cJSON *entry = json_add_object(components, NULL);
        json_add_string(entry, "name", component->mesh_name);
        json_add_string(entry, "resource",
                        resource == NONE ? NULL : package->target.resources[resource].id);
        cJSON *conditions = json_add_array(entry, "conditions");
        for (uint32_t k = 0; k < package->rules[i].candidate_count; k++)
            add_condition(conditions, NULL, &package->rules[i].candidates[k].when);
    }
}

void add_package(cJSON *figure, const struct package_alternatives *alternatives)
{
    const struct bem_package *package = alternatives->selection->package;
    cJSON *entry = json_add_object(figure, "package");
    add_groups(json_add_array(entry, "groups"), alternatives->selection);
    add_condition(entry, "constraints", &package->constraints);
    add_components(json_add_array(entry, "components"), package);
    add_parameters(json_add_array(entry, "parameters"), alternatives->selection);
    cJSON *drivers = json_add_array(entry, "drivers");
    for (uint32_t i = 0; i < package->driver_count; i++)
        add_driver(drivers, &package->drivers[i], alternatives->playing[i]);
}

static void add_keywords(cJSON *list, const struct bem_name_table *keywords, bool is_on)
{
    for (uint32_t i = 0; i < keywords->count; i++) {
        cJSON *entry = json_add_object(list, NULL);
        json_add_string(entry, "kind", "keyword");
        json_add_string(entry, "name", keywords->names[i]);
        json_add_count(json_add_array(entry, "value"), NULL, is_on);
    }
}

/* In the order in which they are applied. */
static void add_overrides(cJSON *list, const struct bem_overrides *overrides)
{
    static const char *const kinds[] = {
        [BEM_FLOATS] = "float", [BEM_COLORS] = "color", [BEM_VECTORS] = "vector"};
    if (!overrides)
        return;
    for (int kind = 0; kind < BEM_PROPERTY_KINDS; kind++) {
        for (uint32_t i = 0; i < overrides->properties[kind].count; i++) {
            const struct bem_property *property = &overrides->properties[kind].items[i];
            cJSON *entry = json_add_object(list, NULL);
            json_add_string(entry, "kind", kinds[kind]);
            json_add_string(entry, "name", property->name);
            json_add_f32s(entry, "value", property->value, kind == BEM_FLOATS ? 1 : 4);
        }
    }
    add_keywords(list, &overrides->disable_keywords, false);
    add_keywords(list, &overrides->enable_keywords, true);
}

void add_mesh_choices(struct page *page, cJSON *entry,
                      const struct package_alternatives *alternatives, uint32_t index)
{
    _Static_assert(sizeof(struct bem_delta) == 4 * sizeof(float), "a delta is stored as it lies");
    const struct alternative_mesh *mesh = &alternatives->meshes[index];
    const struct bem_package *package = alternatives->selection->package;
    uint32_t source = mesh->candidate->mesh;
    add_condition(entry, "when", &mesh->candidate->when);
    add_index(entry, "component", mesh->component);
    add_index(entry, "source", source);
    cJSON *draws = json_add_array(entry, "overrides");
    for (uint32_t i = 0; source != NONE && i < package->meshes[source].draw_count; i++)
        add_overrides(json_add_array(draws, NULL), package->meshes[source].draws[i].overrides);
    cJSON *channels = json_add_array(entry, "channels");
    for (size_t i = 0; i < mesh->channel_count; i++) {
        const struct bem_channel *channel = mesh->channels[i].channel;
        cJSON *item = json_add_object(channels, NULL), *frames = json_add_array(item, "frames");
        json_add_count(item, "parameter", channel->parameter);
        for (uint32_t k = 0; k < channel->frame_count; k++) {
            cJSON *frame = json_add_object(frames, NULL);
            json_add_count(frame, "tick", channel->frames[k].value);
            add_blob(page, frame, "deltas", mesh->channels[i].deltas[k],
                     4 * (size_t)channel->frames[k].count, sizeof(float));
        }
    }
}

static void add_alternative(struct mod_writer *writer, cJSON *list,
                            const struct package_alternatives *alternatives,
                            const struct bem_candidate *candidate)
{
    cJSON *entry = json_add_object(list, NULL);
    uint32_t texture = candidate->texture;
    add_condition(entry, "when", &candidate->when);
    add_index(entry, "image",
              texture == NONE ? NONE : store_texture(writer, &alternatives->textures[texture]));
}

void add_material_choices(struct mod_writer *writer, cJSON *entry,
                          const struct package_alternatives *alternatives, uint32_t material)
{
    const struct bem_texture_entry *diffuse = alternatives->materials[material].diffuse;
    add_condition(entry, "when", alternatives->materials[material].when);
    if (!diffuse)
        return;
    cJSON *list = json_add_array(entry, "alternatives");
    if (!diffuse->is_slot) {
        add_alternative(writer, list, alternatives,
                        &(struct bem_candidate){.texture = diffuse->index});
        return;
    }
    const struct bem_rule *rule = &alternatives->selection->package->slots[diffuse->index].rule;
    for (uint32_t i = 0; i < rule->candidate_count; i++)
        add_alternative(writer, list, alternatives, &rule->candidates[i]);
}
