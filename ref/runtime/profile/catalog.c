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
    const char *usual = format_string(reader->arena, LOD0_REGION "%s", mesh_name);
    profile_require(reader, member(component, "mesh_name"),
                    *mesh_name && !strchr(mesh_name, '/') && strlen(usual) <= PROFILE_MAX_TEXT,
                    "the name of a mesh");
    return usual;
}

/* runtime.md 1.3: a renderer has its component's bone_names, as renamed by that model's aliases. */
static void read_bones(const struct profile_reader *reader, const struct field *component,
                       const char *role, struct game_names *bones)
{
    profile_bone_names(reader, profile_list(reader, member(component, "bone_names")), bones);

    struct field aliases = profile_optional_list(reader, member(component, "bone_name_aliases"));
    JSON_FOR_EACH (alias, &aliases) {
        uint32_t index = profile_count(reader, member(&alias, "index"));
        const char *name = profile_name(reader, member(&alias, "name"));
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
    profile_material_names(reader, profile_list(reader, member(component, "materials")), renderer);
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
    profile_attributes(reader, member(component, "attributes"), &renderer->mesh);
}

/* runtime.md 1.3: each row of layer_mappings is a layer: the renderer `slot`, which now holds
 * `rendered_mesh`. */
static void read_layers(const struct profile_reader *reader, struct field list,
                        struct game_resource *resource)
{
    JSON_FOR_EACH (item, &list) {
        struct game_layer *layer = LIST_ADD(reader->arena, resource->layers);
        if (!layer)
            return;
        layer->name = profile_name(reader, member(&item, "slot"));
        layer->mesh_name = profile_text(reader, member(&item, "rendered_mesh"));
        layer->index_count = profile_count(reader, member(&item, "index_count"));
        const char *former = profile_text(reader, member(&item, "slot_mesh"));
        struct field changed = member(&item, "changed");
        profile_require(reader, changed,
                        cJSON_IsBool(changed.json) &&
                            (bool)cJSON_IsTrue(changed.json) != equal(former, layer->mesh_name),
                        "true if slot_mesh and rendered_mesh differ, and else false");
    }
}

/* Unity's GraphicsFormat numbers of the 8-bit and BC formats. */
static enum colour_space space_of_format(const cJSON *format)
{
    static const uint8_t spaces[] = {
        [4] = SPACE_SRGB,     [5] = SPACE_LINEAR, [8] = SPACE_LINEAR,   [96] = SPACE_SRGB,
        [97] = SPACE_LINEAR,  [100] = SPACE_SRGB, [101] = SPACE_LINEAR, [102] = SPACE_LINEAR,
        [104] = SPACE_LINEAR, [108] = SPACE_SRGB, [109] = SPACE_LINEAR};
    bool is_listed = json_is_u32(format) && (uint32_t)format->valuedouble < COUNT_OF(spaces);
    return is_listed ? (enum colour_space)spaces[(uint32_t)format->valuedouble] : SPACE_UNKNOWN;
}

/* runtime.md 1.3: a texture has the colour space of the runtime_graphics_format in its evidence. */
static void read_colour_spaces(struct game_profile *profile, const struct profile_reader *reader,
                               struct field textures)
{
    struct names spaces = {.arena = reader->arena};
    textures = textures.json ? profile_object(reader, textures) : textures;
    JSON_FOR_EACH (item, &textures) {
        const cJSON *format = json_get(json_get(item.json, "evidence"), "runtime_graphics_format");
        if (format)
            names_add(&spaces, profile_text(reader, member(&item, "name")),
                      space_of_format(format));
    }
    for (size_t i = 0; i < profile->resources.count; i++)
        resource_set_colour_spaces(&profile->resources.items[i], &spaces);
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

    struct field components = profile_object(reader, member(root, "components"));
    JSON_FOR_EACH (component, &components) {
        if (!root->job->failed)
            read_component(reader, &component, role, resource);
    }
    read_layers(reader, profile_optional_list(reader, member(root, "layer_mappings")), resource);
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
    profile_schema(reader, member(root, "schema"));
    profile->id = profile_text(reader, member(root, "character_id"));
    const char *world = profile_text(reader, member(root, "world_resource"));
    const char *ui = profile_text(reader, member(root, "ui_resource"));
    profile_require(reader, member(root, "ui_resource"), !equal(world, ui),
                    "other than world_resource");
    read_resource(profile, reader, root, "world", world);
    read_resource(profile, reader, root, "ui", ui);
    read_colour_spaces(profile, reader, member(root, "textures"));
    profile->baseline = profile_baseline(reader, member(root, "game"));
    struct field revision = member(root, "revision");
    profile->revision = revision.json ? profile_text(reader, revision) : NULL;
    if (!profile->baseline.versions[0] && profile->revision)
        profile->baseline = baseline_of_revision(NULL, profile->revision);
}
