/* spec/runtime.md 3.2 and 5.5: the two rules that walk down from a resource's root. */
#include "runtime/load/preparation.h"

enum { MAX_WRAPPER_CHILDREN = 128, MAX_OFFSET_CHILDREN = 8192 };

static uint64_t count_children(const struct game_resource *resource, uint32_t parent)
{
    uint64_t count = 0;
    for (size_t i = 0; i < resource->transforms.count; i++) {
        const struct game_transform *child = &resource->transforms.items[i];
        count += child->parent == parent ? 1 + child->repeats : 0;
    }
    return count;
}

/* runtime.md 3.2: a root without Mesh_all gives way to its only child of the same base name, if
 * that has exactly one Mesh_all and neither has more than 128 children. */
static const struct game_transform *wrapped_root(struct arena *arena,
                                                 const struct game_resource *resource)
{
    if (resource_transform(resource, "Mesh_all") ||
        count_children(resource, NONE) > MAX_WRAPPER_CHILDREN)
        return NULL;
    const char *name = base_name(arena, resource->name);
    uint32_t inner = NONE;
    for (uint32_t i = 0; i < resource->transforms.count; i++) {
        const struct game_transform *child = &resource->transforms.items[i];
        if (child->parent != NONE || !equal(base_name(arena, child->path), name))
            continue;
        if (inner != NONE || child->repeats)
            return NULL;
        inner = i;
    }
    if (inner == NONE || count_children(resource, inner) > MAX_WRAPPER_CHILDREN)
        return NULL;
    const struct game_transform *root = &resource->transforms.items[inner];
    const struct game_transform *meshes =
        resource_transform(resource, format_string(arena, "%s/Mesh_all", root->path));
    return meshes && !meshes->repeats ? root : NULL;
}

/* The path from the new root, or NULL if it does not lead below that. */
static const char *below(const char *root, const char *path)
{
    size_t length = strlen(root);
    return starts_with(path, root) && path[length] == '/' ? path + length + 1 : NULL;
}

static void move_renderer(struct game_resource *inner, struct arena *arena, const char *root,
                          const struct game_renderer *original)
{
    const char *path = below(root, original->path);
    struct game_renderer *renderer = path ? LIST_ADD(arena, inner->renderers) : NULL;
    if (!renderer)
        return;
    *renderer = *original;
    renderer->path = path;
    if (!inner->has_hierarchy)
        return;
    renderer->bones = (struct game_names){0};
    for (size_t i = 0; i < original->bones.list.count; i++) {
        const char *bone = original->bones.list.items[i];
        const char *moved = bone ? below(root, bone) : NULL;
        if (bone && !moved)
            moved = format_string(arena, OUTSIDE_ROOT "%s", bone);
        game_names_add(&renderer->bones, arena, moved);
    }
}

const struct game_resource *unwrap_resource(struct arena *arena,
                                            const struct game_resource *resource)
{
    const struct game_transform *root = wrapped_root(arena, resource);
    struct game_resource *inner = root ? NEW(arena, struct game_resource, 1) : NULL;
    if (!inner)
        return resource;
    inner->name = resource->name;
    inner->complete = resource->complete;
    inner->unlisted_meshes = resource->unlisted_meshes;
    inner->layers = resource->layers;
    inner->omits_transforms = resource->omits_transforms;
    inner->has_hierarchy = resource->has_hierarchy;
    for (size_t i = 0; i < resource->transforms.count; i++) {
        struct game_transform original = resource->transforms.items[i];
        original.path = below(root->path, original.path);
        struct game_transform *moved =
            original.path ? resource_add_transform(inner, arena, original.path) : NULL;
        if (moved) {
            original.parent = moved->parent;
            *moved = original;
        }
    }
    for (size_t i = 0; i < resource->renderers.count; i++)
        move_renderer(inner, arena, root->path, &resource->renderers.items[i]);
    return arena->job->failed ? resource : inner;
}

/* runtime.md 5.5: each name of the path is that of exactly one child, among at most 8,192. Gives
 * why the walk down to `transform` fails, or NULL. */
static const char *obstacle(const struct game_resource *resource,
                            const struct game_transform *transform)
{
    if (!transform)
        return "leads to no transform";
    for (;; transform = &resource->transforms.items[transform->parent]) {
        if (transform->repeats)
            return "passes a name that two children share";
        if (count_children(resource, transform->parent) > MAX_OFFSET_CHILDREN)
            return "passes a transform with more than 8,192 children";
        if (transform->parent == NONE)
            return NULL;
    }
}

/* runtime.md 5.5: an offset with another path is refused while the first is bound. */
void prepare_root_offset(struct preparation *work, const struct bound *previous)
{
    const char *path = work->package->root_offset.path;
    if (!path)
        return;
    work->use = (struct use){0};
    if (previous && previous->root_path && !equal(previous->root_path, path)) {
        fault(work, RUNTIME_OFFSET_SWITCH, at_pointer("/root_offset/path"), NULL,
              "the root offset would move from %s to %s", previous->root_path, path);
        return;
    }
    if (work->resource->has_hierarchy)
        work->offset_root = resource_transform(work->resource, path);
    if (!work->offset_root &&
        (!work->resource->has_hierarchy || work->resource->omits_transforms)) {
        leave_open(work, OPEN_ROOT_OFFSET);
        return;
    }
    const char *why = obstacle(work->resource, work->offset_root);
    if (why) {
        fault(work, RUNTIME_OFFSET_PATH, at_pointer("/root_offset/path"), NULL,
              "the root offset's path %s %s", path, why);
    }
}
