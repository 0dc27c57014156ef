/* What is inside a package, from its manifest and directory. */
#include "bem/validate.h"
#include "core/json_write.h"
#include "core/text.h"
#include "texture/texture.h"

void bem_describe_identity(const struct bem_package *package, cJSON *result)
{
    json_add_string(result, "format",
                    format_string(package->arena, "1.%u", package->container.minor));
    json_add_string(result, "container", package->container.kind == BEM_ZIP ? "zip" : "binary");
    json_add_string(result, "package_id", package->package_id);
}

void bem_describe_texture(const struct bem_texture *texture, cJSON *json)
{
    json_add_count(json, "format", texture->format);
    json_add_count(json, "width", texture->width);
    json_add_count(json, "height", texture->height);
    json_add_count(json, "mips", texture->mips);
    json_add_bool(json, "srgb", texture->srgb);
}

void bem_describe_root_offset(const struct bem_package *package, cJSON *result)
{
    if (!package->root_offset.path)
        return;
    cJSON *offset = json_add_object(result, "root_offset");
    json_add_string(offset, "path", package->root_offset.path);
    json_add_f32s(offset, "translation", package->root_offset.translation, 3);
}

static void add_target(cJSON *json, const struct bem_target *target)
{
    json_add_string(json, "kind", target->is_weapon ? "weapon" : "character");
    json_add_string(json, "id", target->id);
    if (!target->is_explicit) {
        json_add_string(json, "world_resource", target->world_resource);
        json_add_string(json, "ui_resource", target->ui_resource);
    }
    cJSON *resources = target->is_explicit ? json_add_array(json, "resources") : NULL;
    for (uint32_t r = 0; r < target->resource_count; r++) {
        cJSON *resource = json_add_object(resources, NULL);
        json_add_string(resource, "id", target->resources[r].id);
        json_add_string(resource, "name", target->resources[r].name);
        cJSON *platforms = json_add_array(resource, "platforms");
        for (int platform = 0; platform < BEM_PLATFORM_COUNT; platform++) {
            if (target->resources[r].platforms[platform])
                json_add_string(platforms, NULL, BEM_PLATFORM_NAMES[platform]);
        }
    }
    cJSON *components = json_add_array(json, "components");
    for (uint32_t c = 0; c < target->component_count; c++)
        json_add_string(components, NULL, target->components[c].mesh_name);
}

static void add_choices(cJSON *result, const struct bem_package *package)
{
    cJSON *groups = package->container.minor ? json_add_array(result, "option_groups") : NULL;
    for (const struct bem_group *group = package->groups;
         group < package->groups + package->group_count; group++) {
        cJSON *json = package->container.minor ? json_add_object(groups, NULL)
                                               : json_add_object(result, "appearances");
        json_add_string(json, "id", group->id);
        json_add_string(json, "name", group->name);
        json_add_string(json, "default", group->choices[group->default_choice].id);
        cJSON *choices = json_add_array(json, "choices"),
              *names = json_add_array(json, "choice_names");
        for (uint32_t i = 0; i < group->choice_count; i++) {
            json_add_string(choices, NULL, group->choices[i].id);
            json_add_string(names, NULL, group->choices[i].name);
        }
    }
    cJSON *parameters = json_add_array(result, "parameters");
    for (uint32_t p = 0; p < package->parameter_count; p++) {
        const struct bem_parameter *parameter = &package->parameters[p];
        cJSON *json = json_add_object(parameters, NULL);
        json_add_string(json, "id", parameter->id);
        json_add_string(json, "name", parameter->name);
        json_add_count(json, "min", parameter->min);
        json_add_count(json, "max", parameter->max);
        json_add_count(json, "step", parameter->step);
        json_add_count(json, "default", parameter->default_tick);
    }
    cJSON *drivers = json_add_array(result, "drivers"),
          *names = json_add_array(result, "driver_names");
    for (uint32_t d = 0; d < package->driver_count; d++) {
        const struct bem_driver *driver = &package->drivers[d];
        json_add_string(drivers, NULL, driver->id);
        json_add_string(names, NULL, driver->name && *driver->name ? driver->name : driver->id);
    }
}

static void add_content(cJSON *result, const struct bem_package *package)
{
    const struct bem_container *container = &package->container;
    cJSON *meshes = json_add_array(result, "meshes");
    for (const struct bem_mesh *mesh = package->meshes;
         mesh < package->meshes + package->mesh_count; mesh++) {
        cJSON *json = json_add_object(meshes, NULL);
        json_add_count(json, "vertex_count", mesh->vertex_count);
        json_add_count(json, "draws", mesh->draw_count);
        json_add_count(json, "bones", mesh->bone_count);
        json_add_count(json, "channels", mesh->channels.count);
    }
    cJSON *textures = json_add_array(result, "textures");
    for (uint32_t t = 0; t < package->texture_count; t++) {
        cJSON *json = json_add_object(textures, NULL);
        json_add_string(json, "original_name", package->textures[t].original_name);
        bem_describe_texture(&package->textures[t], json);
        json_add_string(json, "format_name", texture_layout(package->textures[t].format)->name);
    }
    uint64_t decoded = 0;
    for (uint32_t id = 0; id < container->payload_count; id++)
        decoded += container->payloads[id].size;
    json_add_count(result, "payload_count", container->payload_count);
    json_add_count(result, "decoded_bytes", decoded);
}

static void inspect_package(struct bem_package *package, cJSON *result, void *user)
{
    (void)user;
    bem_describe_identity(package, result);
    json_add_string(result, "name", package->name);
    json_add_string(result, "author", package->author);
    json_add_string(result, "version", package->version);
    if (package->sound) {
        add_target(json_add_object(result, "target"), &package->target);
        add_choices(result, package);
        add_content(result, package);
        bem_describe_root_offset(package, result);
    }
    json_add_copy(result, "package", package->container.manifest);
}

void bem_inspect(const struct source *source)
{
    bem_for_each_package(source, inspect_package, NULL);
}
