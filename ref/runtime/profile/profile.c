#include "runtime/profile/profile.h"

#include "core/text.h"

const struct game_resource *profile_resource(const struct game_profile *profile, const char *name,
                                             enum bem_platform platform)
{
    for (size_t i = 0; i < profile->resources.count; i++) {
        const struct game_resource *resource = &profile->resources.items[i];
        if (resource->platforms[platform] && equal(resource->name, name))
            return resource;
    }
    return NULL;
}

const struct game_resource *profile_resource_named(const struct game_profile *profile,
                                                   const char *name)
{
    const struct game_resource *resource = profile_resource(profile, name, BEM_WINDOWS);
    return resource ? resource : profile_resource(profile, name, BEM_ANDROID);
}

/* runtime.md 1.1: every path implies the transforms above it, and a resource has at most 16,384. */
struct game_transform *resource_add_transform(struct game_resource *resource, struct arena *arena,
                                              const char *path)
{
    uint32_t index = names_find(&resource->transform_paths, path);
    if (index != NONE)
        return &resource->transforms.items[index];

    uint32_t parent = NONE;
    const char *slash = strrchr(path, '/');
    if (slash) {
        const char *above = copy_text(arena, path, (size_t)(slash - path));
        const struct game_transform *found = resource_add_transform(resource, arena, above);
        if (!found)
            return NULL;
        parent = (uint32_t)(found - resource->transforms.items);
    }
    if (resource->transforms.count == PROFILE_MAX_TRANSFORMS) {
        job_over_limit(arena->job, "the resource %s has more than %s transforms", resource->name,
                       grouped(PROFILE_MAX_TRANSFORMS));
        return NULL;
    }
    struct game_transform *transform = LIST_ADD(arena, resource->transforms);
    if (!transform)
        return NULL;
    *transform = (struct game_transform){.path = path, .parent = parent};
    resource->transform_paths.arena = arena;
    names_add(&resource->transform_paths, path, (uint32_t)resource->transforms.count - 1);
    return transform;
}

const struct game_transform *resource_transform(const struct game_resource *resource,
                                                const char *path)
{
    uint32_t index = names_find(&resource->transform_paths, path);
    return index == NONE ? NULL : &resource->transforms.items[index];
}

void resource_set_colour_spaces(struct game_resource *resource, const struct names *spaces)
{
    for (size_t r = 0; r < resource->renderers.count; r++) {
        const struct game_renderer *renderer = &resource->renderers.items[r];
        for (size_t m = 0; m < renderer->materials.count; m++) {
            const struct game_material *material = &renderer->materials.items[m];
            for (size_t t = 0; t < material->textures.count; t++) {
                struct game_texture *texture = &material->textures.items[t];
                uint32_t space = names_find(spaces, texture->asset.name);
                texture->colour_space = space == NONE ? SPACE_UNKNOWN : (enum colour_space)space;
            }
        }
    }
}

bool game_names_add(struct game_names *names, struct arena *arena, const char *name)
{
    const char **item = LIST_ADD(arena, names->list);
    if (item)
        *item = name;
    return item != NULL;
}

bool game_names_hold(const struct game_names *names, const char *name)
{
    for (size_t i = 0; i < names->list.count; i++) {
        if (equal(names->list.items[i], name))
            return true;
    }
    return false;
}

const char *character_of(struct arena *arena, const char *resource)
{
    bool is_model = ends_with(resource, "_postmodel") || ends_with(resource, "_uimodel");
    return is_model ? copy_text(arena, resource, (size_t)(strrchr(resource, '_') - resource))
                    : resource;
}

const char *leaf_name(const char *path)
{
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

/* runtime.md 1.1: two meshes or textures are one object if both name and `object` agree. */
bool same_asset(struct game_asset a, struct game_asset b)
{
    return a.name && a.object == b.object && equal(a.name, b.name);
}

uint64_t mesh_index_count(const struct game_mesh *mesh)
{
    uint64_t count = 0;
    for (size_t i = 0; i < mesh->submeshes.count; i++)
        count += mesh->submeshes.items[i];
    return count;
}

bool has_mesh_and_bones_of(const struct game_renderer *own, const struct game_renderer *other)
{
    bool is_same = equal(own->mesh.asset.name, other->mesh.asset.name) &&
                   own->bones.list.count == other->bones.list.count;
    for (size_t i = 0; is_same && i < own->bones.list.count; i++) {
        const char *bone = own->bones.list.items[i], *path = other->bones.list.items[i];
        is_same = !bone || (path && equal(bone, leaf_name(path)));
    }
    return is_same;
}
