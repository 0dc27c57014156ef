/* spec/runtime.md 1.1. What is unknown or at its default is left out. */
#include "core/json_write.h"
#include "runtime/profile/profile.h"

static void add_names(cJSON *parent, const char *key, const struct game_names *names)
{
    json_add_strings(parent, key, names->list.items, names->list.count);
}

static void add_asset(cJSON *json, struct game_asset asset)
{
    json_add_string(json, "name", asset.name);
    if (asset.object)
        json_add_count(json, "object", asset.object);
}

static void add_material(cJSON *materials, const struct game_material *material)
{
    if (!material->name) {
        json_add_string(materials, NULL, NULL);
        return;
    }
    cJSON *json = json_add_object(materials, NULL);
    json_add_string(json, "name", material->name);
    if (material->lacks_shader)
        json_add_bool(json, "has_shader", false);
    cJSON *textures = material->has_textures ? json_add_array(json, "textures") : NULL;
    for (size_t i = 0; i < material->textures.count; i++) {
        const struct game_texture *texture = &material->textures.items[i];
        cJSON *item = json_add_object(textures, NULL);
        if (texture->property)
            json_add_string(item, "property", texture->property);
        add_asset(item, texture->asset);
        if (texture->colour_space)
            json_add_bool(item, "srgb", texture->colour_space == SPACE_SRGB);
    }
    if (material->has_properties)
        add_names(json, "properties", &material->properties);
}

static void add_mesh(cJSON *json, const struct game_mesh *mesh)
{
    add_asset(json, mesh->asset);
    cJSON *submeshes = json_add_array(json, "submeshes");
    for (size_t i = 0; i < mesh->submeshes.count; i++)
        json_add_count(submeshes, NULL, mesh->submeshes.items[i]);
    if (mesh->has_bones_per_vertex)
        json_add_count(json, "bones_per_vertex", mesh->bones_per_vertex);
    if (mesh->is_rigid)
        json_add_bool(json, "rigid", true);
    if (mesh->has_normals)
        json_add_bool(json, "normals", true);
    cJSON *poses = mesh->has_bind_poses ? json_add_array(json, "bind_poses") : NULL;
    for (size_t i = 0; i < mesh->bind_poses.count; i++)
        json_add_f32s(poses, NULL, mesh->bind_poses.items[i].elements, 16);
}

static void add_renderer(cJSON *json, const struct game_renderer *renderer)
{
    json_add_string(json, "path", renderer->path);
    if (renderer->is_static)
        json_add_bool(json, "static", true);
    if (!renderer->enabled)
        json_add_bool(json, "enabled", false);
    if (!renderer->casts_shadows)
        json_add_bool(json, "casts_shadows", false);
    if (renderer->has_matrix)
        json_add_f32s(json, "matrix", renderer->matrix.elements, 16);
    add_mesh(json_add_object(json, "mesh"), &renderer->mesh);
    if (renderer->shadow_mesh.name)
        add_asset(json_add_object(json, "shadow_mesh"), renderer->shadow_mesh);
    cJSON *materials = json_add_array(json, "materials");
    for (size_t i = 0; i < renderer->materials.count; i++)
        add_material(materials, &renderer->materials.items[i]);
    add_names(json, "bones", &renderer->bones);
}

static void add_transforms(cJSON *list, const struct game_resource *resource)
{
    for (size_t i = 0; i < resource->transforms.count; i++) {
        const struct game_transform *transform = &resource->transforms.items[i];
        for (uint32_t copy = 0; copy <= transform->repeats; copy++) {
            cJSON *json = json_add_object(list, NULL);
            json_add_string(json, "path", transform->path);
            if (transform->has_position)
                json_add_f32s(json, "position", transform->position, 3);
        }
    }
}

static void add_resource(cJSON *json, const struct game_resource *resource)
{
    json_add_string(json, "name", resource->name);
    cJSON *platforms = json_add_array(json, "platforms");
    for (size_t platform = 0; platform < BEM_PLATFORM_COUNT; platform++) {
        if (resource->platforms[platform])
            json_add_string(platforms, NULL, BEM_PLATFORM_NAMES[platform]);
    }
    json_add_bool(json, "complete", resource->complete);
    if (resource->unlisted_meshes.list.count)
        add_names(json, "unlisted_meshes", &resource->unlisted_meshes);
    cJSON *layers = resource->layers.count ? json_add_array(json, "layers") : NULL;
    for (size_t i = 0; i < resource->layers.count; i++) {
        cJSON *item = json_add_object(layers, NULL);
        json_add_string(item, "name", resource->layers.items[i].name);
        json_add_string(item, "mesh", resource->layers.items[i].mesh_name);
        json_add_count(item, "index_count", resource->layers.items[i].index_count);
    }
    if (resource->omits_transforms)
        json_add_bool(json, "omits_transforms", true);
    if (resource->has_hierarchy)
        add_transforms(json_add_array(json, "transforms"), resource);
    cJSON *renderers = json_add_array(json, "renderers");
    for (size_t i = 0; i < resource->renderers.count; i++)
        add_renderer(json_add_object(renderers, NULL), &resource->renderers.items[i]);
}

cJSON *profile_write(struct arena *arena, const struct game_profile *profile)
{
    cJSON *json = json_new_object(arena);
    json_add_string(json, "format", PROFILE_FORMAT);
    json_add_count(json, "version", PROFILE_VERSION);
    json_add_string(json, "id", profile->id);
    cJSON *game = profile->baseline.versions[0] ? json_add_object(json, "game") : NULL;
    for (size_t platform = 0; platform < BEM_PLATFORM_COUNT; platform++)
        json_add_string(game, BEM_PLATFORM_NAMES[platform], profile->baseline.versions[platform]);
    json_add_count(game, "hotfix", profile->baseline.hotfix);
    add_names(json, "accessory_bones", &profile->accessory_bones);
    cJSON *rows = json_add_array(json, "lod_table");
    for (size_t i = 0; i < profile->lod_table.count; i++) {
        const struct game_lod_row *row = &profile->lod_table.items[i];
        cJSON *item = json_add_object(rows, NULL);
        json_add_string(item, "ui_path", row->ui_path);
        json_add_string(item, "ui_mesh", row->ui_mesh);
        json_add_string(item, "world_path", row->world_path);
        json_add_string(item, "world_mesh", row->world_mesh);
    }
    cJSON *resources = json_add_array(json, "resources");
    for (size_t i = 0; i < profile->resources.count; i++)
        add_resource(json_add_object(resources, NULL), &profile->resources.items[i]);
    return json;
}
