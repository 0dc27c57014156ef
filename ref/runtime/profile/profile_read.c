/* spec/runtime.md 1.1: our own profile format. */
#include "core/text.h"
#include "runtime/profile/profile_fields.h"

/* runtime.md 1.1: an unknown key is an error, but any object may have a `note`. A misspelt key
 * would silently turn a fact into an unknown. */
static void require_keys(const struct profile_reader *reader, const struct field *object,
                         const char *const *keys)
{
    if (!profile_require(reader, *object, cJSON_IsObject(object->json), "an object"))
        return;
    JSON_FOR_EACH (item, object) {
        bool known = word_index(item.at.text, keys) >= 0 || equal(item.at.text, "note");
        profile_require(reader, item, known, "left out: there is no such key");
    }
}

static struct game_asset read_asset(const struct profile_reader *reader, const struct field *field)
{
    struct field object = member(field, "object");
    const char *name = profile_text(reader, member(field, "name"));
    return (struct game_asset){name, object.json ? profile_count(reader, object) : 0};
}

static void read_material(const struct profile_reader *reader, const struct field *field,
                          struct game_material *material)
{
    require_keys(reader, field, WORDS("name", "has_shader", "textures", "properties"));
    material->name = profile_text(reader, member(field, "name"));
    material->lacks_shader = !profile_flag(reader, member(field, "has_shader"), true);

    struct field textures = profile_optional_list(reader, member(field, "textures"));
    material->has_textures = textures.json != NULL;
    JSON_FOR_EACH (item, &textures) {
        struct game_texture *texture = LIST_ADD(reader->arena, material->textures);
        if (!texture)
            return;
        require_keys(reader, &item, WORDS("property", "name", "object", "srgb"));
        struct field property = member(&item, "property");
        texture->property = property.json ? profile_text(reader, property) : NULL;
        texture->asset = read_asset(reader, &item);
        struct field srgb = member(&item, "srgb");
        if (srgb.json)
            texture->colour_space = profile_flag(reader, srgb, false) ? SPACE_SRGB : SPACE_LINEAR;
    }
    struct field properties = profile_optional_list(reader, member(field, "properties"));
    material->has_properties = properties.json != NULL;
    profile_texts(reader, properties, &material->properties);
}

static void read_mesh(const struct profile_reader *reader, struct field field,
                      struct game_mesh *mesh)
{
    require_keys(
        reader, &field,
        WORDS("name", "object", "submeshes", "bones_per_vertex", "bind_poses", "rigid", "normals"));
    mesh->is_rigid = profile_flag(reader, member(&field, "rigid"), false);
    mesh->has_normals = profile_flag(reader, member(&field, "normals"), false);
    mesh->asset = read_asset(reader, &field);
    struct field submeshes = profile_list(reader, member(&field, "submeshes"));
    JSON_FOR_EACH (item, &submeshes) {
        uint32_t *count = LIST_ADD(reader->arena, mesh->submeshes);
        if (count)
            *count = profile_count(reader, item);
    }
    struct field influences = member(&field, "bones_per_vertex");
    mesh->has_bones_per_vertex = influences.json != NULL;
    mesh->bones_per_vertex = influences.json ? profile_count(reader, influences) : 0;

    struct field poses = profile_optional_list(reader, member(&field, "bind_poses"));
    mesh->has_bind_poses = poses.json != NULL;
    JSON_FOR_EACH (item, &poses) {
        struct game_matrix *pose = LIST_ADD(reader->arena, mesh->bind_poses);
        if (!pose || !profile_numbers(reader, item, pose->elements, 16))
            return;
    }
}

static void read_bones(const struct profile_reader *reader, struct field list,
                       struct game_resource *resource, struct game_names *bones)
{
    JSON_FOR_EACH (item, &list) {
        const char *path = cJSON_IsNull(item.json) ? NULL : profile_path(reader, item);
        game_names_add(bones, reader->arena, path);
        if (path && *path && resource->has_hierarchy && !starts_with(path, OUTSIDE_ROOT))
            resource_add_transform(resource, reader->arena, path);
    }
}

static void read_renderer(const struct profile_reader *reader, const struct field *field,
                          struct game_resource *resource, struct game_renderer *renderer)
{
    require_keys(reader, field,
                 WORDS("path", "static", "enabled", "casts_shadows", "mesh", "shadow_mesh",
                       "materials", "bones", "matrix"));
    renderer->path = profile_path(reader, member(field, "path"));
    if (*renderer->path)
        resource_add_transform(resource, reader->arena, renderer->path);
    renderer->is_static = profile_flag(reader, member(field, "static"), false);
    renderer->enabled = profile_flag(reader, member(field, "enabled"), true);
    renderer->casts_shadows = profile_flag(reader, member(field, "casts_shadows"), true);
    renderer->has_matrix =
        profile_numbers(reader, member(field, "matrix"), renderer->matrix.elements, 16);
    read_mesh(reader, member(field, "mesh"), &renderer->mesh);

    struct field shadow_mesh = member(field, "shadow_mesh");
    if (shadow_mesh.json) {
        require_keys(reader, &shadow_mesh, WORDS("name", "object"));
        renderer->shadow_mesh = read_asset(reader, &shadow_mesh);
    }
    struct field materials = profile_list(reader, member(field, "materials"));
    JSON_FOR_EACH (item, &materials) {
        struct game_material *material = LIST_ADD(reader->arena, renderer->materials);
        if (material && !cJSON_IsNull(item.json))
            read_material(reader, &item, material);
    }
    read_bones(reader, profile_optional_list(reader, member(field, "bones")), resource,
               &renderer->bones);
}

/* runtime.md 1.1: a path that is listed twice stands for two transforms. */
static void read_transforms(const struct profile_reader *reader, struct field list,
                            struct game_resource *resource)
{
    struct names listed = {.arena = reader->arena};
    JSON_FOR_EACH (item, &list) {
        require_keys(reader, &item, WORDS("path", "position"));
        const char *path = profile_path(reader, member(&item, "path"));
        profile_require(reader, member(&item, "path"), *path, "below the root");
        struct game_transform *transform = resource_add_transform(resource, reader->arena, path);
        if (!transform)
            return;
        transform->repeats += !names_add(&listed, path, 0);
        transform->has_position =
            profile_numbers(reader, member(&item, "position"), transform->position, 3);
    }
}

static void read_layers(const struct profile_reader *reader, struct field list,
                        struct game_resource *resource)
{
    JSON_FOR_EACH (item, &list) {
        struct game_layer *layer = LIST_ADD(reader->arena, resource->layers);
        if (!layer)
            return;
        require_keys(reader, &item, WORDS("name", "mesh", "index_count"));
        layer->name = profile_text(reader, member(&item, "name"));
        layer->mesh_name = profile_text(reader, member(&item, "mesh"));
        layer->index_count = profile_count(reader, member(&item, "index_count"));
    }
}

static void read_resource(const struct profile_reader *reader, const struct field *field,
                          struct game_resource *resource)
{
    require_keys(reader, field,
                 WORDS("name", "platforms", "complete", "unlisted_meshes", "layers", "transforms",
                       "omits_transforms", "renderers"));
    resource->name = profile_text(reader, member(field, "name"));
    profile_platforms(reader, profile_optional_list(reader, member(field, "platforms")),
                      resource->platforms);
    resource->complete = profile_flag(reader, member(field, "complete"), true);
    profile_texts(reader, profile_optional_list(reader, member(field, "unlisted_meshes")),
                  &resource->unlisted_meshes);
    read_layers(reader, profile_optional_list(reader, member(field, "layers")), resource);
    resource->omits_transforms = profile_flag(reader, member(field, "omits_transforms"), false);

    struct field transforms = profile_optional_list(reader, member(field, "transforms"));
    resource->has_hierarchy = transforms.json != NULL;
    read_transforms(reader, transforms, resource);

    struct field renderers = profile_list(reader, member(field, "renderers"));
    JSON_FOR_EACH (item, &renderers) {
        struct game_renderer *renderer = LIST_ADD(reader->arena, resource->renderers);
        if (renderer && !item.job->failed)
            read_renderer(reader, &item, resource, renderer);
    }
}

static void read_resources(const struct profile_reader *reader, struct field list,
                           struct game_profile *profile)
{
    struct names seen[BEM_PLATFORM_COUNT] = {0};
    JSON_FOR_EACH (item, &list) {
        struct game_resource *resource = LIST_ADD(reader->arena, profile->resources);
        if (!resource)
            return;
        read_resource(reader, &item, resource);
        profile_require_unique(reader, member(&item, "name"), resource, seen);
    }
}

static void read_lod_table(const struct profile_reader *reader, struct field list,
                           struct game_profile *profile)
{
    JSON_FOR_EACH (item, &list) {
        struct game_lod_row *row = LIST_ADD(reader->arena, profile->lod_table);
        if (!row)
            return;
        require_keys(reader, &item, WORDS("ui_path", "ui_mesh", "world_path", "world_mesh"));
        row->ui_path = profile_path(reader, member(&item, "ui_path"));
        row->ui_mesh = profile_text(reader, member(&item, "ui_mesh"));
        row->world_path = profile_path(reader, member(&item, "world_path"));
        row->world_mesh = profile_text(reader, member(&item, "world_mesh"));
    }
}

static void read_own_format(struct game_profile *profile, const struct profile_reader *reader,
                            const struct field *root)
{
    profile_schema(reader, member(root, "version"));
    require_keys(reader, root,
                 WORDS("$schema", "format", "version", "id", "game", "accessory_bones", "lod_table",
                       "resources"));
    profile->baseline = profile_baseline(reader, member(root, "game"));
    profile->id = profile_text(reader, member(root, "id"));
    profile_texts(reader, profile_optional_list(reader, member(root, "accessory_bones")),
                  &profile->accessory_bones);
    read_lod_table(reader, profile_optional_list(reader, member(root, "lod_table")), profile);
    read_resources(reader, profile_list(reader, member(root, "resources")), profile);
}

bool profile_read(struct game_profile *profile, struct arena *arena, const cJSON *json,
                  const char *label)
{
    static description_reader *const readers[] = {
        [OWN_PROFILE] = read_own_format,         [NATIVE_METADATA] = native_metadata_read,
        [PREVIEW_PACK] = preview_pack_read,      [CHARACTER_CATALOG] = catalog_read,
        [HEAD_PREVIEW_PACK] = preview_pack_read, [TARGET_PROFILE] = target_profile_read,
    };
    *profile = (struct game_profile){.kind = profile_kind_of(json)};
    if (!profile->kind) {
        return job_fail(
            arena->job,
            "%s is neither a game profile (\"format\": \"" PROFILE_FORMAT
            "\") nor, by its \"kind\", a character catalog, a target profile, a preview "
            "pack or native metadata",
            label);
    }
    if (profile->kind >= COUNT_OF(readers)) {
        return job_fail(arena->job, "%s describes no model: %s", label,
                        profile->kind == BASELINE_MAP
                            ? "it is a baseline map, which counts in a folder of profiles"
                            : "it lists a preview pack; name one character's pack.json");
    }
    struct field root = field_root(arena->job, json);
    readers[profile->kind](profile, &(struct profile_reader){arena, label}, &root);
    return !arena->job->failed;
}

bool profile_read_file(struct game_profile *profile, struct arena *arena, const cJSON *json,
                       const char *path)
{
    if (!profile_read(profile, arena, json, path))
        return false;
    bool is_preview = profile->kind == PREVIEW_PACK || profile->kind == HEAD_PREVIEW_PACK;
    if (is_preview && preview_platform(arena, path) == BEM_ANDROID) {
        for (size_t i = 0; i < profile->resources.count; i++) {
            profile->resources.items[i].platforms[BEM_WINDOWS] = false;
            profile->resources.items[i].platforms[BEM_ANDROID] = true;
        }
    }
    return !arena->job->failed;
}

bool profile_load(struct game_profile *profile, struct arena *arena, const char *path)
{
    struct arena scratch = {.job = arena->job};
    const cJSON *json = json_load(&scratch, path, PROFILE_MAX_SIZE);
    bool is_read = json && profile_read_file(profile, arena, json, path);
    arena_clear(&scratch);
    return is_read;
}
