/* spec/bem.md 12: what a loader reports. */
#include "bem/decode.h"
#include "bem/payload.h"
#include "bem/validate.h"
#include "core/json_write.h"

static cJSON *add_texture(cJSON *list, const struct bem_package *package, uint32_t index)
{
    cJSON *json = json_add_object(list, NULL);
    json_add_count(json, "index", index);
    json_add_string(json, "original_name", package->textures[index].original_name);
    return json;
}

static void add_bound_textures(cJSON *owner, const struct bem_selection *selection,
                               const struct bem_texture_list *list)
{
    cJSON *textures = json_add_array(owner, "textures");
    for (uint32_t i = 0; i < list->count; i++) {
        uint32_t texture = bem_bound_texture(selection, list->entries[i]);
        if (texture != NONE)
            add_texture(textures, selection->package, texture);
    }
}

static void add_names(cJSON *owner, const char *key, const struct bem_name_table *table)
{
    json_add_strings(owner, key, table->names, table->count);
}

static void add_overrides(cJSON *json, const struct bem_overrides *overrides)
{
    for (int kind = 0; kind < BEM_PROPERTY_KINDS; kind++) {
        cJSON *properties = json_add_object(json, BEM_PROPERTY_KEYS[kind]);
        for (uint32_t i = 0; i < overrides->properties[kind].count; i++) {
            const struct bem_property *property = &overrides->properties[kind].items[i];
            if (kind == BEM_FLOATS)
                json_add_f32(properties, property->name, property->value[0]);
            else
                json_add_f32s(properties, property->name, property->value, 4);
        }
    }
    add_names(json, "disable_keywords", &overrides->disable_keywords);
    add_names(json, "enable_keywords", &overrides->enable_keywords);
}

static void add_draws(cJSON *draws, const struct bem_selection *selection,
                      const struct bem_mesh *mesh)
{
    uint64_t start = 0;
    for (const struct bem_draw *draw = mesh->draws; draw < mesh->draws + mesh->draw_count; draw++) {
        if (!bem_holds(selection, &draw->when))
            continue;
        cJSON *json = json_add_object(draws, NULL);
        json_add_count(json, "start", mesh->indices != NONE ? draw->start : start);
        json_add_count(json, "count", draw->count);
        json_add_count(json, "material_component", draw->material_component);
        json_add_count(json, "material_slot", draw->material_slot);
        json_add_string(json, "material_name", draw->material_name);
        add_bound_textures(json, selection, &draw->textures);
        if (draw->overrides)
            add_overrides(json_add_object(json, "material_overrides"), draw->overrides);
        start += draw->count;
    }
}

static void add_replacement(cJSON *json, const struct bem_decoded *decoded, uint32_t index)
{
    const struct bem_mesh *mesh = &decoded->package->meshes[index];
    const struct bem_decoded_mesh *buffers = &decoded->meshes[index];
    json_add_count(json, "mesh", index);
    json_add_count(json, "vertex_count", mesh->vertex_count);
    json_add_count(json, "index_size", mesh->index_size);
    json_add_count(json, "index_count", buffers->indices.size / mesh->index_size);
    json_add_sha256(json, "indices_sha256", buffers->indices.bytes, buffers->indices.size);
    cJSON *streams = json_add_array(json, "streams");
    for (uint32_t k = 0; k < mesh->stream_count; k++) {
        cJSON *stream = json_add_object(streams, NULL);
        json_add_count(stream, "stride", mesh->streams[k].stride);
        json_add_sha256(stream, "sha256", buffers->streams[k].bytes, buffers->streams[k].size);
    }
    cJSON *bones = json_add_array(json, "bones");
    for (uint32_t b = 0; b < mesh->bone_count; b++)
        json_add_string(bones, NULL, mesh->bones[b].name);
    add_draws(json_add_array(json, "draws"), decoded->selection, mesh);
}

static void add_component(cJSON *json, const struct bem_decoded *decoded, uint32_t target)
{
    const struct bem_candidate *candidate = decoded->selection->candidates[target];
    json_add_count(json, "target", target);
    json_add_string(json, "operation", BEM_OPERATION_NAMES[candidate->operation]);
    if (candidate->mesh != NONE)
        add_replacement(json, decoded, candidate->mesh);
    cJSON *overrides =
        candidate->override_count ? json_add_array(json, "material_overrides") : NULL;
    for (uint32_t i = 0; i < candidate->override_count; i++) {
        cJSON *override = json_add_object(overrides, NULL);
        json_add_count(override, "material_slot", candidate->overrides[i].material_slot);
        json_add_string(override, "material_name", candidate->overrides[i].material_name);
        add_bound_textures(override, decoded->selection, &candidate->overrides[i].textures);
    }
}

static void add_choices(cJSON *result, const struct bem_selection *selection)
{
    const struct bem_package *package = selection->package;
    bool has_options = package->container.minor > 0;
    cJSON *saved = json_add_object(result, "selection");
    json_add_string(saved, has_options ? "options" : "appearance",
                    bem_options_text(package->arena, package, selection->saved));
    json_add_string(saved, "parameters", bem_parameters_text(package->arena, selection));
    cJSON *effective = has_options ? json_add_object(result, "effective") : NULL;
    for (uint32_t g = 0; g < package->group_count; g++) {
        uint32_t choice = selection->effective[g];
        json_add_string(effective, package->groups[g].id,
                        choice == NONE ? NULL : package->groups[g].choices[choice].id);
    }
    cJSON *ticks = json_add_object(result, "parameters");
    for (uint32_t p = 0; p < package->parameter_count; p++)
        json_add_count(ticks, package->parameters[p].id, selection->ticks[p]);
    cJSON *slots = json_add_object(result, "texture_slots");
    for (uint32_t s = 0; s < package->slot_count; s++) {
        uint32_t texture = selection->slot_textures[s];
        if (texture == NONE)
            json_add_null(slots, package->slots[s].id);
        else
            json_add_count(slots, package->slots[s].id, texture);
    }
}

static void add_resources(cJSON *resources, const struct bem_selection *selection)
{
    const struct bem_target *target = &selection->package->target;
    for (uint32_t r = 0; r < target->resource_count; r++) {
        uint32_t c = 0;
        while (target->components[c].resource != r)
            c++;
        if (selection->candidates[c])
            json_add_string(resources, NULL, target->resources[r].id);
    }
}

static void add_usage(cJSON *result, struct bem_package *package, const struct bem_usage *usage)
{
    cJSON *payloads = json_add_array(result, "payloads");
    for (uint32_t id = 0; id < package->container.payload_count; id++) {
        if (usage->contributing[id])
            json_add_count(payloads, NULL, id);
    }
    cJSON *textures = json_add_array(result, "textures");
    for (uint32_t t = 0; t < package->texture_count; t++) {
        if (!usage->textures[t])
            continue;
        cJSON *json = add_texture(textures, package, t);
        bem_describe_texture(&package->textures[t], json);
        char digest[DIGEST_SIZE];
        bem_digest_payload(&package->container, package->textures[t].payload, digest);
        json_add_string(json, "sha256", digest);
    }
}

void bem_describe_decoded(struct bem_decoded *decoded)
{
    struct bem_package *package = decoded->package;
    cJSON *result = package->job->result;
    bem_describe_identity(package, result);
    add_choices(result, decoded->selection);
    if (package->target.is_explicit)
        add_resources(json_add_array(result, "resources"), decoded->selection);
    add_usage(result, package, &decoded->usage);
    bem_describe_root_offset(package, result);
    cJSON *components = json_add_array(result, "components");
    for (uint32_t c = 0; c < package->target.component_count; c++) {
        if (decoded->selection->candidates[c])
            add_component(json_add_object(components, NULL), decoded, c);
    }
}
