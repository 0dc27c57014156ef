/* What the game checks of the target, and of the donors under an explicit one. */
#include "bem/game/reader.h"

enum {
    MOST_RESOURCES = 32,
    MOST_COMPONENTS = 64,
    MOST_BONE_NAMES = 65536,
    MOST_MATERIALS = 256,
    MOST_BONES = 256,
    MOST_MESHES = 4096,
    LONGEST_PATH = 1024
};

struct resources {
    struct names ids, roots, receivers;
    uint32_t lods[MOST_RESOURCES];
    bool has_component[MOST_RESOURCES];
};

static bool has_any(struct game *game, const cJSON *object, const char *const *keys)
{
    while (*keys && !json_get(object, *keys))
        keys++;
    return *keys && game_at(game, object, *keys);
}

bool game_is_static(struct game *game, const cJSON *object)
{
    if (!game->is_explicit)
        return false;
    const char *kind = str_at(game, object, "renderer_kind");
    game_needs(game, equal(kind, "skinned") || equal(kind, "static"), "Invalid renderer kind");
    return equal(kind, "static");
}

static const char *read_path(struct game *game, const cJSON *json)
{
    const char *path = game_string(game, json);
    game_needs(game,
               strlen(path) <= LONGEST_PATH && !strpbrk(path, "\\:") && *path != '/' &&
                   !ends_with(path, "/") &&
                   !(game->has_escaped_nul && strstr(path, "\xEF\xBF\xBF")),
               "Invalid receiver path");
    const char *padded = *path ? format_string(game->arena, "/%s/", path) : "";
    game_needs(game, !strstr(padded, "//") && !strstr(padded, "/./") && !strstr(padded, "/../"),
               "Invalid receiver path segment");
    return path;
}

static void read_resource(struct game *game, const cJSON *object, struct resources *resources)
{
    game_needs(game, cJSON_IsObject(object) && game_size(object) == 5, "Invalid resource fields");
    const char *id = id_at(game, object, "id"), *name = id_at(game, object, "name");
    game_needs(game, names_add(&resources->ids, id, game->resource_count), "Duplicate resource ID");
    const char *path = read_path(game, game_at(game, object, "asset_path"));
    game_needs(game,
               starts_with(path, "assets/") && ends_with(path, ".prefab") &&
                   equal(path, lower_case(game->arena, path)),
               "Invalid resource asset path");
    game_needs(game, ends_with(path, format_string(game->arena, "/%s.prefab", name)),
               "Resource path/name differs");
    uint32_t lod = resources->lods[game->resource_count++] = u32_at(game, object, "lod");
    game_needs(game, lod <= 3, "Invalid resource LOD");

    const cJSON *platforms = game_at(game, object, "platforms");
    game_needs_array(game, platforms, 1, BEM_PLATFORM_COUNT, "Invalid resource platforms");
    int previous = -1;
    GAME_FOR_EACH (item, platforms) {
        int platform = word_index(game_str(game, item), BEM_PLATFORM_NAMES);
        game_needs(game, platform >= 0 && platform != previous,
                   "Invalid/duplicate resource platform");
        game_needs(
            game,
            names_add(&resources->roots, format_string(game->arena, "%d %s", platform, name), 0),
            "Duplicate resource root for platform");
        previous = platform;
    }
}

static void read_receiver(struct game *game, const cJSON *object, struct resources *resources,
                          struct game_component *component)
{
    game_needs(game, u32_at(game, object, "id") == (uint32_t)(component - game->components),
               "Invalid target component ID");
    uint32_t resource = names_find(&resources->ids, id_at(game, object, "resource"));
    if (!game_needs(game, resource != NONE, "Component resource is missing"))
        return;
    component->resource = resource;
    resources->has_component[resource] = true;
    const char *path = read_path(game, game_at(game, object, "renderer_path"));
    uint32_t lod = bem_lod_of_path(path);
    game_needs(game, lod == NONE || lod == resources->lods[resource],
               "Receiver path/resource LOD differs");
    const char *name = str_at(game, object, "mesh_name");
    struct names *seen = &resources->receivers;
    game_needs(game,
               names_add(seen, format_string(game->arena, "%u path %s", resource, path), 0) &&
                   names_add(seen, format_string(game->arena, "%u mesh %s", resource, name), 0),
               "Duplicate resource receiver/mesh identity");
    component->is_static = game_is_static(game, object);

    const cJSON *bones = game_at(game, object, "bone_names");
    game_needs(game, cJSON_IsArray(bones), "Invalid donor tables");
    const cJSON *materials = game_at(game, object, "materials");
    game_needs(game, cJSON_IsArray(materials), "Invalid donor tables");
    game_needs(game, game_size(bones) <= MOST_BONE_NAMES && game_size(materials) <= MOST_MATERIALS,
               "Invalid donor table size");
    GAME_FOR_EACH (bone, bones)
        game_str(game, bone);
    GAME_FOR_EACH (material, materials)
        game_str(game, material);
    game_needs(game, !component->is_static || !game_size(bones),
               "Static component must not declare bones");
    game_needs(game, !game_optional(game, object, "bone_name_aliases"),
               "BEM 1.4 uses resource-local bone identities");
}

static void read_explicit_target(struct game *game, const cJSON *target)
{
    game_needs(game, game_declares(game, CAP_MULTI_RESOURCE),
               "Multi-resource capability is required");
    game_needs(game, word_index(str_at(game, target, "kind"), KEYS("character", "weapon")) >= 0,
               "Invalid target kind");
    id_at(game, target, "id");
    str_at(game, target, "snapshot");
    game_needs(game, !has_any(game, target, KEYS("character_id", "world_resource", "ui_resource")),
               "BEM 1.4 must use explicit resource targets");
    struct resources resources = {
        .ids.arena = game->arena, .roots.arena = game->arena, .receivers.arena = game->arena};
    const cJSON *list = game_at(game, target, "resources");
    game_needs_array(game, list, 1, MOST_RESOURCES, "Invalid resource targets");
    GAME_FOR_EACH (resource, list)
        read_resource(game, resource, &resources);

    list = game_at(game, target, "components");
    game_needs_array(game, list, 1, MOST_COMPONENTS, "Invalid target components");
    struct game_component *component = game->components;
    bool has_static = false;
    GAME_FOR_EACH (object, list) {
        read_receiver(game, object, &resources, component);
        has_static |= component++->is_static;
    }
    for (uint32_t r = 0; r < game->resource_count; r++)
        game_needs(game, resources.has_component[r], "Resource has no components");
    game_needs(game, !has_static || game_declares(game, CAP_STATIC_MESHES),
               "Static mesh capability is required");
}

static void read_legacy_target(struct game *game, const cJSON *target)
{
    game_needs(game, !has_any(game, target, KEYS("kind", "id")), "Mixed target structure");
    game_needs(game,
               !game_declares(game, CAP_MULTI_RESOURCE) && !game_declares(game, CAP_STATIC_MESHES),
               "Resource capability without explicit resource targets");
    id_at(game, target, "character_id");
    const char *world = id_at(game, target, "world_resource");
    game_checks(game, !equal(world, id_at(game, target, "ui_resource")),
                "Duplicate resource roots");
    game->resource_count = 1;
}

static void read_aliases(struct game *game, const cJSON *list, struct game_list bones)
{
    static const char invalid[] = "Invalid bone name alias";
    struct names seen = {.arena = game->arena};
    game_needs(game, !list || cJSON_IsArray(list), "Invalid bone name aliases");
    GAME_FOR_EACH (alias, list) {
        game_needs(game, cJSON_IsObject(alias) && game_size(alias) == 3, invalid);
        uint32_t index = u32_at(game, alias, "index");
        const char *side = str_at(game, alias, "resource"), *name = str_at(game, alias, "name");
        game_needs(game,
                   index < bones.count && word_index(side, KEYS("world", "ui")) >= 0 &&
                       !is_string(bones.items[index], name) &&
                       names_add(&seen, format_string(game->arena, "%u %s", index, side), 0),
                   invalid);
    }
}

static void read_component(struct game *game, const cJSON *object, struct names *mesh_names)
{
    static const char invalid[] = "Invalid target identity";
    struct game_component *component = &game->components[game->component_count];
    game_needs(game, u32_at(game, object, "id") == game->component_count++, invalid);
    bool is_new = names_add(mesh_names, str_at(game, object, "mesh_name"), 0);
    uint32_t count = u32_at(game, object, "original_index_count");
    game_needs(game, count, invalid);
    game_checks(game, (is_new || game->is_explicit) && count % 3 == 0, invalid);
    game_needs(game,
               game->is_explicit ||
                   !has_any(game, object, KEYS("resource", "renderer_kind", "renderer_path")),
               "Resource components require explicit resource targets");
    const cJSON *bones = game_at(game, object, "bone_names");
    game_checks_array(game, bones, 0, MOST_BONE_NAMES, "Invalid target donor tables");
    const cJSON *materials = game_at(game, object, "materials");
    game_checks_array(game, materials, 0, MOST_MATERIALS, "Invalid target donor tables");
    component->bones = game_list_of(game, bones);
    component->materials = game_list_of(game, materials);
    read_aliases(game, game_optional(game, object, "bone_name_aliases"), component->bones);
}

void game_read_target(struct game *game)
{
    const cJSON *target = game_at(game, game->root, "target");
    game_needs(game, game->skips || equal(str_at(game, target, "platform"), "windows-x64"),
               "Unsupported target platform");
    id_at(game, target, "profile_id");
    id_at(game, target, "revision");
    game->components =
        NEW(game->arena, struct game_component, game_size(json_get(target, "components")));
    game->is_explicit = json_get(target, "resources");
    if (game->is_explicit)
        read_explicit_target(game, target);
    else
        read_legacy_target(game, target);

    const cJSON *list = game_at(game, target, "components");
    game_checks_array(game, list, 1, MOST_COMPONENTS, "Invalid target components");
    struct names mesh_names = {.arena = game->arena};
    bool has_alias = false;
    GAME_FOR_EACH (object, list) {
        read_component(game, object, &mesh_names);
        has_alias |= game_size(json_get(object, "bone_name_aliases")) > 0;
    }
    game_checks(game, !has_alias || game_declares(game, CAP_BONE_ALIASES),
                "Bone name alias capability mismatch");
}

/* `resource` is that of the mesh's donors so far, or NONE. */
static const struct game_component *read_donor(struct game *game, const cJSON *holder,
                                               const char *key, uint32_t *resource)
{
    uint32_t index = u32_at(game, holder, key);
    if (!game_needs(game, index < game->component_count, "Donor component outside target table"))
        return game->components;
    const struct game_component *donor = &game->components[index];
    game_needs(game, *resource == NONE || *resource == donor->resource,
               "Cross-resource donor reference");
    *resource = donor->resource;
    return donor;
}

static uint32_t read_mesh_donors(struct game *game, const cJSON *mesh)
{
    uint32_t resource = NONE;
    bool is_static = game_is_static(game, mesh);
    game_needs_array(game, game_at(game, mesh, "streams"), is_static ? 1 : BEM_MAX_STREAMS,
                     BEM_MAX_STREAMS, "Invalid stream count for renderer kind");
    const cJSON *bones = game_at(game, mesh, "bones");
    game_needs_array(game, bones, !is_static, is_static ? 0 : MOST_BONES,
                     "Invalid palette for renderer kind");
    GAME_FOR_EACH (bone, bones) {
        uint32_t count = read_donor(game, bone, "component", &resource)->bones.count;
        game_needs(game, u32_at(game, bone, "index") < count, "Invalid resource bone donor");
    }
    const cJSON *draws = game_at(game, mesh, "draws");
    game_needs_array(game, draws, 1, ANY_LENGTH, "Mesh has no draw candidates");
    GAME_FOR_EACH (draw, draws) {
        uint32_t count = read_donor(game, draw, "material_component", &resource)->materials.count;
        game_needs(game, u32_at(game, draw, "material_slot") < count,
                   "Invalid resource material donor");
    }
    const cJSON *attributes = game_at(game, mesh, "attributes");
    game_needs_array(game, attributes, 1, BEM_MAX_ATTRIBUTES, "Invalid attributes");
    GAME_FOR_EACH (attribute, attributes) {
        if (!game_needs_array(game, attribute, 5, 5, "Invalid attribute declaration") || !is_static)
            continue;
        uint32_t semantic = game_u32(game, attribute->child);
        game_needs(game, semantic != BEM_BLEND_WEIGHTS && semantic != BEM_BLEND_INDICES,
                   "Static mesh has skin attributes");
    }
    return resource;
}

void game_read_donors(struct game *game)
{
    game_needs(game, game->meshes.count <= MOST_MESHES, "Invalid mesh table");
    uint32_t *resources = NEW(game->arena, uint32_t, game->meshes.count);
    for (uint32_t m = 0; m < game->meshes.count && game_goes_on(game); m++)
        resources[m] = read_mesh_donors(game, game->meshes.items[m]);
    const cJSON *rules = json_get(game->root, "component_rules");
    const struct game_component *component = game->components;
    GAME_FOR_EACH (rule, game->minor ? rules : NULL) {
        GAME_FOR_EACH (candidate, json_get(rule, "candidates")) {
            if (!is_string(json_get(candidate, "operation"), "replace"))
                continue;
            uint32_t m = u32_at(game, candidate, "mesh");
            game_needs(game, resources[m] == component->resource,
                       "Replacement uses cross-resource donors");
            game_needs(game,
                       is_string(json_get(game->meshes.items[m], "renderer_kind"), "static") ==
                           component->is_static,
                       "Replacement renderer kind differs");
        }
        component++;
    }
}
