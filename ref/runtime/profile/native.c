/* spec/runtime.md 1.6: the records of upstream's asset reader, and native metadata, which holds
 * them for every renderer of an install. */
#include "runtime/profile/native.h"

#include "core/text.h"

static bool is_given(struct field field)
{
    return field.json && !cJSON_IsNull(field.json);
}

/* runtime.md 1.6: assets with one id are one object. */
static uint32_t object_of(struct native_reader *reader, struct field id)
{
    if (!is_given(id))
        return 0;
    const char *text = profile_text(reader->fields, id);
    reader->objects.arena = reader->fields->arena;
    reader->object_count += names_add(&reader->objects, text, reader->object_count + 1);
    return names_find(&reader->objects, text);
}

/* runtime.md 1.6: a bind pose is sixteen numbers, row by row. */
void native_read_mesh(struct native_reader *reader, const struct field *record)
{
    const struct profile_reader *fields = reader->fields;
    struct game_mesh *mesh = LIST_ADD(fields->arena, reader->meshes);
    if (!mesh)
        return;
    mesh->asset.name = profile_text(fields, member(record, "name"));
    struct field submeshes = profile_list(fields, member(record, "submeshes"));
    JSON_FOR_EACH (item, &submeshes) {
        uint32_t *count = LIST_ADD(fields->arena, mesh->submeshes);
        if (count)
            *count = profile_count(fields, member(&item, "index_count"));
    }
    mesh->has_bind_poses = true;
    struct field poses = profile_list(fields, member(record, "bindposes"));
    JSON_FOR_EACH (item, &poses) {
        float rows[16];
        struct game_matrix *pose = LIST_ADD(fields->arena, mesh->bind_poses);
        if (!pose || !profile_numbers(fields, item, rows, 16))
            return;
        for (size_t i = 0; i < 16; i++)
            pose->elements[i] = rows[i % 4 * 4 + i / 4];
    }
}

struct game_resource *native_resource(struct native_reader *reader, const struct field *record)
{
    struct arena *arena = reader->fields->arena;
    struct game_profile *profile = reader->profile;
    const char *name = profile_name(reader->fields, member(record, "resource_root"));
    reader->resources.arena = arena;
    if (names_add(&reader->resources, name, (uint32_t)profile->resources.count)) {
        struct game_resource *added = LIST_ADD(arena, profile->resources);
        if (added) {
            *added = (struct game_resource){.name = name,
                                            .platforms[BEM_WINDOWS] = true,
                                            .complete = profile->kind == NATIVE_METADATA,
                                            .has_hierarchy = true,
                                            .omits_transforms = true};
        }
    }
    return arena->job->failed ? NULL
                              : &profile->resources.items[names_find(&reader->resources, name)];
}

/* runtime.md 1.6: a renderer whose references are not complete is not described, and its resource
 * is then not complete. */
bool native_is_described(struct native_reader *reader, const struct field *record,
                         struct game_resource *resource)
{
    if (profile_flag(reader->fields, member(record, "offline_references_complete"), true))
        return true;
    resource->complete = false;
    struct field name = member(record, "mesh_name");
    if (is_given(name))
        game_names_add(&resource->unlisted_meshes, reader->fields->arena,
                       profile_text(reader->fields, name));
    return false;
}

/* A path here starts with the root's name. NULL if it starts with another. */
static const char *below_root(const struct game_resource *resource, const char *path)
{
    size_t length = strlen(resource->name);
    if (!starts_with(path, resource->name) || (path[length] && path[length] != '/'))
        return NULL;
    return path + length + (path[length] == '/');
}

static void require_position(const struct profile_reader *fields, const struct field *item,
                             const char *key)
{
    struct field field = member(item, key);
    profile_require(fields, field, profile_count(fields, field) == item->index,
                    "the item's position in its list");
}

static void read_bones(const struct profile_reader *fields, struct field list,
                       struct game_resource *resource, struct game_renderer *renderer)
{
    JSON_FOR_EACH (item, &list) {
        require_position(fields, &item, "index");
        const char *whole = profile_path(fields, member(&item, "path"));
        const char *path = below_root(resource, whole);
        if (path && *path)
            resource_add_transform(resource, fields->arena, path);
        game_names_add(&renderer->bones, fields->arena,
                       path ? path
                            : format_string(fields->arena, OUTSIDE_ROOT "%s", leaf_name(whole)));
    }
}

/* runtime.md 1.6: a property with a null id binds no texture. One with an id and no name leaves the
 * material's textures unknown. */
static void read_material(struct native_reader *reader, const struct field *record,
                          struct game_material *material)
{
    const struct profile_reader *fields = reader->fields;
    require_position(fields, record, "slot");
    material->name = profile_text(fields, member(record, "name"));
    material->has_textures = true;
    struct field textures = profile_list(fields, member(record, "textures"));
    JSON_FOR_EACH (item, &textures) {
        const char *property = profile_text(fields, member(&item, "property"));
        struct field name = member(&item, "name");
        uint32_t object = object_of(reader, member(&item, "id"));
        if (cJSON_IsNull(name.json)) {
            material->has_textures &= !object;
            continue;
        }
        struct game_texture *texture = LIST_ADD(fields->arena, material->textures);
        if (texture)
            *texture = (struct game_texture){.property = property,
                                             .asset = {profile_text(fields, name), object}};
    }
    if (!material->has_textures)
        material->textures.count = 0;
}

struct game_renderer *native_read_renderer(struct native_reader *reader, const struct field *record,
                                           struct game_resource *resource, uint32_t mesh)
{
    const struct profile_reader *fields = reader->fields;
    const char *path = below_root(resource, profile_path(fields, member(record, "path")));
    profile_require(fields, member(record, "path"), path, "a path that starts with resource_root");
    struct game_renderer *renderer = LIST_ADD(fields->arena, resource->renderers);
    if (!path || record->job->failed)
        return NULL;
    *renderer = (struct game_renderer){.path = path,
                                       .enabled = true,
                                       .casts_shadows = true,
                                       .mesh = reader->meshes.items[mesh],
                                       .record = record->index};
    if (*path)
        resource_add_transform(resource, fields->arena, path);
    struct field kind = member(record, "renderer_kind");
    renderer->is_static =
        kind.json && profile_word(fields, kind, WORDS("skinned", "static"), "skinned or static");

    renderer->mesh.asset.object = object_of(reader, member(record, "mesh_id"));
    struct field name = member(record, "mesh_name"), count = member(record, "original_index_count");
    profile_require(fields, name, equal(profile_text(fields, name), renderer->mesh.asset.name),
                    "the name of the renderer's mesh");
    profile_require(fields, count,
                    profile_count(fields, count) == mesh_index_count(&renderer->mesh),
                    "the sum of the index counts of its mesh's submeshes");
    struct field layout = member(record, "runtime_layout");
    if (is_given(layout))
        profile_attributes(fields, profile_list(fields, member(&layout, "attributes")),
                           &renderer->mesh);

    read_bones(fields, profile_list(fields, member(record, "bones")), resource, renderer);
    struct field materials = profile_list(fields, member(record, "materials"));
    JSON_FOR_EACH (item, &materials) {
        struct game_material *material = LIST_ADD(fields->arena, renderer->materials);
        if (material)
            read_material(reader, &item, material);
    }
    return record->job->failed ? NULL : renderer;
}

/* runtime.md 1.6: `resources` lists exactly the renderers of each root, so none has been cut out.
 */
static void check_listing(struct native_reader *reader, struct field listing,
                          const struct names *renderer_ids, uint32_t renderer_count)
{
    const struct profile_reader *fields = reader->fields;
    uint64_t listed = 0;
    JSON_FOR_EACH (root, &listing) {
        struct field ids = profile_list(fields, root);
        JSON_FOR_EACH (id, &ids) {
            uint32_t resource = names_find(renderer_ids, profile_text(fields, id));
            profile_require(fields, id,
                            resource != NONE &&
                                resource == names_find(&reader->resources, root.at.text),
                            "the id of a renderer of that root");
            listed++;
        }
    }
    profile_require(fields, listing, listed == renderer_count, "a list of every renderer, by root");
}

/* The metadata names no character, so its first resource lends the id. */
static const char *id_of(struct arena *arena, const struct game_profile *profile)
{
    return character_of(arena, profile->resources.count ? profile->resources.items[0].name : "");
}

void native_metadata_read(struct game_profile *profile, const struct profile_reader *fields,
                          const struct field *root)
{
    struct native_reader reader = {.fields = fields, .profile = profile};
    struct names mesh_ids = {.arena = fields->arena}, renderer_ids = {.arena = fields->arena};
    profile_schema(fields, member(root, "schema"));
    struct field meshes = profile_object(fields, member(root, "meshes"));
    JSON_FOR_EACH (item, &meshes) {
        native_read_mesh(&reader, &item);
        names_add(&mesh_ids, item.at.text, item.index);
    }
    struct field renderers = profile_list(fields, member(root, "renderers"));
    JSON_FOR_EACH (item, &renderers) {
        struct game_resource *resource = native_resource(&reader, &item);
        if (!resource)
            return;
        names_add(&renderer_ids, profile_text(fields, member(&item, "id")),
                  (uint32_t)(resource - profile->resources.items));
        if (!native_is_described(&reader, &item, resource))
            continue;
        struct field id = member(&item, "mesh_id");
        uint32_t mesh = names_find(&mesh_ids, profile_text(fields, id));
        if (profile_require(fields, id, mesh != NONE, "a key of meshes"))
            native_read_renderer(&reader, &item, resource, mesh);
    }
    check_listing(&reader, profile_object(fields, member(root, "resources")), &renderer_ids,
                  field_size(&renderers));
    profile->id = id_of(fields->arena, profile);
}
