/* What the page needs to make a package's selections by itself. */
#include "viewer/page_data.h"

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
        json_add_string(entry, "name", group->name);
        json_add_count(entry, "start", selection->saved[i]);
        add_condition(entry, "when", &group->available_when);
        cJSON *choices = json_add_array(entry, "choices");
        for (uint32_t choice = 0; choice < group->choice_count; choice++)
            json_add_string(choices, NULL, group->choices[choice].name);
    }
}

static void add_parameters(cJSON *parameters, const struct bem_selection *selection)
{
    for (uint32_t i = 0; i < selection->package->parameter_count; i++) {
        const struct bem_parameter *parameter = &selection->package->parameters[i];
        cJSON *entry = json_add_object(parameters, NULL);
        json_add_string(entry, "name", parameter->name);
        json_add_count(entry, "min", parameter->min);
        json_add_count(entry, "max", parameter->max);
        json_add_count(entry, "step", parameter->step);
        json_add_count(entry, "neutral", parameter->neutral);
        json_add_count(entry, "start", selection->saved_ticks[i]);
        add_condition(entry, "when", &parameter->available_when);
    }
}

static void add_driver(cJSON *drivers, const struct bem_driver *driver, bool is_playing)
{
    cJSON *entry = json_add_object(drivers, NULL);
    json_add_string(entry, "name", driver->name);
    json_add_string(entry, "waveform", BEM_WAVEFORM_NAMES[driver->waveform]);
    json_add_bool(entry, "once", driver->once);
    json_add_bool(entry, "playing", is_playing);
    json_add_number(entry, "frequency", driver->base_frequency);
    json_add_number(entry, "speed", driver->speed_multiplier);
    cJSON *morphs = json_add_array(entry, "morphs");
    for (uint32_t i = 0; i < driver->binding_count; i++) {
        const struct bem_binding *binding = &driver->bindings[i];
        if (binding->kind != BIND_MORPH)
            continue;
        cJSON *morph = json_add_object(morphs, NULL);
        json_add_count(morph, "parameter", binding->parameter);
        json_add_f32(morph, "from", binding->from[0]);
        json_add_f32(morph, "to", binding->to[0]);
    }
}

void add_package(cJSON *figure, const struct package_alternatives *alternatives)
{
    const struct bem_package *package = alternatives->selection->package;
    cJSON *entry = json_add_object(figure, "package");
    add_groups(json_add_array(entry, "groups"), alternatives->selection);
    add_condition(entry, "constraints", &package->constraints);
    add_parameters(json_add_array(entry, "parameters"), alternatives->selection);
    cJSON *drivers = json_add_array(entry, "drivers");
    for (uint32_t i = 0; i < package->driver_count; i++)
        add_driver(drivers, &package->drivers[i], alternatives->playing[i]);
}

void add_mesh_choices(struct page *page, cJSON *entry, const struct alternative_mesh *mesh)
{
    _Static_assert(sizeof(struct bem_delta) == 4 * sizeof(float), "a delta is stored as it lies");
    add_condition(entry, "when", &mesh->candidate->when);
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
