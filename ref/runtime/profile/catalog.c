/* spec/runtime.md 1.3: upstream's character catalog, read as a profile that knows less. */
#include "core/text.h"
#include "runtime/profile/profile_fields.h"

/* runtime.md 1.3: a renderer's path is the one in its evidence, which has the root's name in front,
 * or else Mesh_all/lod0/ and the mesh's name. */
static const char *renderer_path(const struct profile_reader *reader, const struct field *component,
                                 const char *resource, const char *mesh_name)
{
    struct field evidence = member(component, "evidence");
    struct field observations = member(&evidence, "observations");
    struct field observation = member(&observations, resource);
    struct field path = member(&observation, "path");
    const char *below_root = path.json ? strchr(profile_path(reader, path), '/') : NULL;
    if (below_root)
        return below_root + 1;
    const char *usual = format_string(reader->arena, "Mesh_all/lod0/%s", mesh_name);
    profile_require(reader, member(component, "mesh_name"),
                    *mesh_name && !strchr(mesh_name, '/') && strlen(usual) <= PROFILE_MAX_TEXT,
                    "the name of a mesh");
    return usual;
}

static const char *bone_name(const struct profile_reader *reader, struct field field)
{
    const char *name = profile_text(reader, field);
    profile_require(reader, field, !strchr(name, '/'), "a name without /");
    return name;
}

/* runtime.md 1.3: a renderer has its component's bone_names, as renamed by that model's aliases. */
static void read_bones(const struct profile_reader *reader, const struct field *component,
                       const char *role, struct game_names *bones)
{
    struct field names = profile_list(reader, member(component, "bone_names"));
    JSON_FOR_EACH (name, &names)
        game_names_add(bones, reader->arena, bone_name(reader, name));

    struct field aliases = profile_optional_list(reader, member(component, "bone_name_aliases"));
    JSON_FOR_EACH (alias, &aliases) {
        uint32_t index = profile_count(reader, member(&alias, "index"));
        const char *name = bone_name(reader, member(&alias, "name"));
        if (profile_require(reader, member(&alias, "index"), index < bones->list.count,
                            "a position in bone_names") &&
            equal(profile_text(reader, member(&alias, "resource")), role))
            bones->list.items[index] = name;
    }
}

/* An item is a property with its texture, or only a texture's name. */
static void read_textures(const struct profile_reader *reader, struct field list,
                          struct game_material *material)
{
    material->has_textures = true;
    JSON_FOR_EACH (item, &list) {
        struct game_texture *texture = LIST_ADD(reader->arena, material->textures);
        if (!texture)
            return;
        bool bare = cJSON_IsString(item.json);
        texture->property = bare ? NULL : profile_text(reader, member(&item, "property"));
        texture->asset.name = profile_text(reader, bare ? item : member(&item, "name"));
    }
}

static void read_materials(const struct profile_reader *reader, const struct field *component,
                           struct game_renderer *renderer)
{
    struct field names = profile_list(reader, member(component, "materials"));
    JSON_FOR_EACH (name, &names) {
        struct game_material *material = LIST_ADD(reader->arena, renderer->materials);
        if (material)
            material->name = profile_text(reader, name);
    }
    struct field slots = member(component, "material_texture_properties");
    if (!slots.json)
        slots = member(component, "material_textures");
    slots = profile_optional_list(reader, slots);
    JSON_FOR_EACH (slot, &slots) {
        if (slot.index < renderer->materials.count)
            read_textures(reader, profile_list(reader, slot),
                          &renderer->materials.items[slot.index]);
    }
}

static void read_component(const struct profile_reader *reader, const struct field *component,
                           const char *role, struct game_resource *resource)
{
    struct game_renderer *renderer = LIST_ADD(reader->arena, resource->renderers);
    uint32_t *index_count = renderer ? LIST_ADD(reader->arena, renderer->mesh.submeshes) : NULL;
    if (!index_count)
        return;
    renderer->enabled = renderer->casts_shadows = true;
    renderer->mesh.asset.name = profile_text(reader, member(component, "mesh_name"));
    *index_count = profile_count(reader, member(component, "original_index_count"));
    renderer->path = renderer_path(reader, component, resource->name, renderer->mesh.asset.name);
    resource_add_transform(resource, reader->arena, renderer->path);
    read_bones(reader, component, role, &renderer->bones);
    read_materials(reader, component, renderer);
}

/* runtime.md 1.3: each component is a skinned renderer on Windows, and excluded components are
 * unlisted meshes. */
static void read_resource(struct game_profile *profile, const struct profile_reader *reader,
                          const struct field *root, const char *role, const char *name)
{
    struct game_resource *resource = LIST_ADD(reader->arena, profile->resources);
    if (!resource)
        return;
    resource->name = name;
    resource->platforms[BEM_WINDOWS] = true;

    struct field components = member(root, "components");
    bool sound = cJSON_IsObject(components.json) && field_size(&components) <= PROFILE_MAX_ITEMS;
    profile_require(reader, components, sound, "an object of at most 16,384 members");
    JSON_FOR_EACH (component, &components) {
        if (!root->job->failed)
            read_component(reader, &component, role, resource);
    }
    struct field excluded = profile_optional_list(reader, member(root, "excluded_components"));
    JSON_FOR_EACH (item, &excluded) {
        game_names_add(&resource->unlisted_meshes, reader->arena,
                       profile_text(reader, member(&item, "mesh_name")));
    }
}

/* runtime.md 1.3: a catalog of schema 1 describes two resources, the world model and the UI
 * model. */
void catalog_read(struct game_profile *profile, const struct profile_reader *reader,
                  const struct field *root)
{
    struct field schema = member(root, "schema");
    profile_require(reader, schema, profile_count(reader, schema) == 1,
                    "1, the only schema that this modref reads");
    profile->id = profile_text(reader, member(root, "character_id"));
    const char *world = profile_text(reader, member(root, "world_resource"));
    const char *ui = profile_text(reader, member(root, "ui_resource"));
    profile_require(reader, member(root, "ui_resource"), !equal(world, ui),
                    "other than world_resource");
    read_resource(profile, reader, root, "world", world);
    read_resource(profile, reader, root, "ui", ui);
}
