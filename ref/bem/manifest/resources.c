/* spec/bem.md 5.3: the resources of an explicit target. */
#include "bem/manifest/reader.h"

enum { MOST_RESOURCES = 32, LONGEST_PATH = 1024, HIGHEST_LOD = 3 };

const char *const BEM_PLATFORM_NAMES[BEM_PLATFORM_COUNT + 1] = {"windows-x64", "android-arm64"};

static bool has_bad_segment(const char *path)
{
    for (;; path++) {
        size_t length = strcspn(path, "/");
        if (length <= 2 && strspn(path, ".") == length)
            return true;
        path += length;
        if (!*path)
            return false;
    }
}

/* bem.md 5.3: a path has 1 to 1024 bytes, no backslash or colon, and no segment that is empty, "."
 * or "..". */
bool check_path(struct field field, const char *path)
{
    size_t length = strlen(path);
    if (length == 0 || length > LONGEST_PATH) {
        report_field(field, BEM_RESOURCE_PATH, "%s has %zu bytes, not 1 to 1024", name_of(field),
                     length);
    } else if (strpbrk(path, "\\:") || *path == '/' || ends_with(path, "/")) {
        report_field(field, BEM_RESOURCE_PATH,
                     "\"%.200s\" has a backslash, a colon or a slash at an end", path);
    } else if (has_bad_segment(path)) {
        report_field(field, BEM_RESOURCE_PATH, "\"%.200s\" has a segment that is empty, . or ..",
                     path);
    } else {
        return true;
    }
    return false;
}

/* bem.md 5.3: asset_path is a path without capitals that starts with assets/, and whose last
 * segment is the resource's name followed by .prefab. */
static void read_asset_path(struct field field, struct bem_resource *resource)
{
    const char *path = resource->asset_path = read_string(field);
    if (!path || !check_path(field, path))
        return;
    if (!starts_with(path, "assets/") || !ends_with(path, ".prefab") || has_capital(path)) {
        report_field(field, BEM_RESOURCE_ASSET, "\"%.200s\" is not a lower-case assets/....prefab",
                     path);
        return;
    }
    const char *file = strrchr(path, '/') + 1, *name = resource->name;
    if (name && !(starts_with(file, name) && equal(file + strlen(name), ".prefab")))
        report_field(field, BEM_RESOURCE_NAME, "the path ends in %.200s, but the name is %s", file,
                     name);
}

/* bem.md 5.3: platforms lists one or both of the two platforms, each once. */
static void read_platforms(struct field list, struct bem_resource *resource)
{
    if (!is_list(list, 1, BEM_PLATFORM_COUNT, BEM_RESOURCE_PLATFORMS))
        return;
    list.rule = BEM_RESOURCE_PLATFORMS;
    JSON_FOR_EACH (item, &list) {
        uint32_t platform = read_word(item, BEM_PLATFORM_NAMES, BEM_RESOURCE_PLATFORMS);
        if (platform == NONE)
            continue;
        if (resource->platforms[platform])
            report_field(item, BEM_RESOURCE_PLATFORMS, "%s is listed twice",
                         BEM_PLATFORM_NAMES[platform]);
        resource->platforms[platform] = true;
    }
}

/* bem.md 5.3: a resource has exactly five keys, an id of its own and a lod of at most 3. Two of the
 * same name have no platform in common. */
static void read_resource(struct reader *reader, struct field object,
                          struct names roots[BEM_PLATFORM_COUNT])
{
    struct bem_resource *resource = &reader->package->target.resources[object.index];
    resource->lod = NONE;
    if (!has_exactly(object, KEYS("id", "name", "asset_path", "platforms", "lod"), 5,
                     BEM_RESOURCE_FIELDS)) {
        reader->broken.resources = true;
        return;
    }
    struct id_list ids = {&reader->resource_ids, &reader->broken.resources};
    resource->id = read_new_id(member(&object, "id"), ids, object.index, BEM_RESOURCE_ID);
    resource->name = read_id(member(&object, "name"));
    read_asset_path(member(&object, "asset_path"), resource);

    struct field lod = member(&object, "lod");
    if (read_u32(lod, &resource->lod) &&
        !is_within(lod, resource->lod, HIGHEST_LOD, BEM_RESOURCE_LOD))
        resource->lod = NONE;

    read_platforms(member(&object, "platforms"), resource);
    for (int platform = 0; resource->name && platform < BEM_PLATFORM_COUNT; platform++) {
        if (resource->platforms[platform] && !names_add(&roots[platform], resource->name, 0)) {
            report_field(object, BEM_RESOURCE_ROOT, "two resources are named %s on %s",
                         resource->name, BEM_PLATFORM_NAMES[platform]);
        }
    }
}

/* bem.md 5.3: an explicit target has 1 to 32 resources. */
void read_resources(struct reader *reader, const struct field *target)
{
    struct bem_target *model = &reader->package->target;
    struct field list = member(target, "resources");
    struct names roots[BEM_PLATFORM_COUNT] = {{.arena = reader->arena}, {.arena = reader->arena}};
    if (!is_list(list, 1, MOST_RESOURCES, BEM_RESOURCE_LIST)) {
        reader->broken.resources = true;
        return;
    }
    model->resources = NEW_ITEMS(reader->arena, struct bem_resource, &list, &model->resource_count);
    JSON_FOR_EACH (item, &list)
        read_resource(reader, item, roots);
}
