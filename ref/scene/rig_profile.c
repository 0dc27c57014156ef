#include "scene/rig.h"

#include "core/findings.h"
#include "core/text.h"

struct graft {
    struct arena *arena;
    const struct rig *rig;
    struct game_resource *resource;
    uint32_t root;      /* the node that stands for the resource, or NONE for all of the file */
    const char **paths; /* for each node; NULL if it is not below the root */
};

static bool has_every_bone(const struct graft *graft)
{
    const struct game_resource *resource = graft->resource;
    struct names missing = {.arena = graft->arena};
    const char *first = NULL;
    uint64_t count = 0;
    for (size_t i = 0; i < resource->renderers.count; i++) {
        const struct game_names *bones = &resource->renderers.items[i].bones;
        for (size_t k = 0; k < bones->list.count; k++) {
            const char *name = bones->list.items[k];
            if (name && names_find(&graft->rig->nodes, name) == NONE &&
                names_add(&missing, name, 0))
                first = count++ ? first : name;
        }
    }
    if (count) {
        report(graft->arena->job, MOTION_MISSING_BONE, AT_ROOT,
               "%s takes nothing from the rig, which lacks the bone %s%s", resource->name, first,
               and_more(count, "bones"));
    }
    return count == 0;
}

/* The node above a whole path, if the rig has that path. */
static uint32_t node_above(const struct rig *rig, const char *path)
{
    uint32_t node = NONE, depth = 1;
    for (const char *slash = path; (slash = strchr(slash, '/')); slash++)
        depth++;
    if (rig_match_path(rig, path, &node) < depth)
        return NONE;
    while (depth-- > 0)
        node = rig->model.skeleton.nodes[node].parent;
    return node;
}

static uint32_t find_root(const struct game_profile *profile, const struct graft *graft)
{
    const struct rig *rig = graft->rig;
    const struct game_resource *resource = graft->resource;
    uint32_t root = names_find(&rig->nodes, resource->name);
    for (size_t i = 0; root == NONE && i < profile->resources.count; i++)
        root = names_find(&rig->nodes, profile->resources.items[i].name);
    for (size_t i = 0; root == NONE && i < resource->renderers.count; i++)
        root = node_above(rig, resource->renderers.items[i].path);
    if (root != NONE || !rig->has_top_node)
        return root;
    for (size_t i = 0; i < resource->renderers.count; i++) {
        if (game_names_hold(&resource->renderers.items[i].bones, rig->model.skeleton.nodes->name))
            return NONE;
    }
    return 0;
}

/* NULL also for a node whose name or depth no path can hold. */
static const char *path_of(const struct graft *graft, const struct node *node)
{
    if (!*node->name || strchr(node->name, '/') || node->name[strspn(node->name, ".")] == '\0')
        return NULL;
    const char *above = node->parent == NONE ? NULL : graft->paths[node->parent];
    const char *path = node->parent == graft->root ? node->name
                       : above ? format_string(graft->arena, "%s/%s", above, node->name)
                               : NULL;
    return path && strlen(path) <= PROFILE_MAX_TEXT ? path : NULL;
}

static bool add_transforms(struct graft *graft)
{
    const struct skeleton *skeleton = &graft->rig->model.skeleton;
    graft->paths = NEW(graft->arena, const char *, skeleton->count);
    for (uint32_t i = 0; graft->paths && i < skeleton->count; i++) {
        uint32_t index = skeleton->order[i];
        const struct node *node = &skeleton->nodes[index];
        if (index >= graft->rig->file_node_count || !(graft->paths[index] = path_of(graft, node)))
            continue;
        struct game_transform *transform =
            resource_add_transform(graft->resource, graft->arena, graft->paths[index]);
        if (!transform)
            return false;
        transform->repeats += transform->has_position;
        transform->has_position = true;
        for (int axis = 0; axis < 3; axis++)
            transform->position[axis] = (float)node->bind.position[axis];
    }
    return !graft->arena->job->failed;
}

static struct game_matrix game_product(const struct matrix *left, const struct matrix *right)
{
    struct matrix product = matrix_product(left, right);
    struct game_matrix matrix = {.elements[15] = 1};
    for (int column = 0; column < 4; column++) {
        for (int row = 0; row < 3; row++)
            matrix.elements[4 * column + row] = (float)(product.at[row][column] + 0.0);
    }
    return matrix;
}

static const char *bone_path(const struct graft *graft, const char *name)
{
    uint32_t node = names_find(&graft->rig->nodes, name);
    if (node == graft->root)
        return "";
    return graft->paths[node] ? graft->paths[node]
                              : format_string(graft->arena, OUTSIDE_ROOT "%s", name);
}

static void fit_renderer(const struct graft *graft, struct game_renderer *renderer)
{
    const struct rig *rig = graft->rig;
    const struct skeleton *skeleton = &rig->model.skeleton;
    uint32_t mesh = rig_find_mesh(rig, renderer->mesh.asset.name);
    const struct matrix *space = rig_mesh_space(rig, mesh, !renderer->is_static);
    struct matrix into_root = IDENTITY_MATRIX;
    if (mesh != NONE && !renderer->is_static &&
        (graft->root == NONE || matrix_invert(&skeleton->bind_world[graft->root], &into_root))) {
        renderer->has_matrix = true;
        renderer->matrix = game_product(&into_root, space);
    }
    renderer->mesh.has_bind_poses = true;
    renderer->mesh.bind_poses.count = 0;
    for (size_t i = 0; i < renderer->bones.list.count; i++) {
        const char **bone = &renderer->bones.list.items[i];
        struct game_matrix *pose = LIST_ADD(graft->arena, renderer->mesh.bind_poses);
        if (!pose || !*bone)
            continue;
        uint32_t node = rig_find_bone(rig, graft->arena, mesh, *bone);
        *pose = game_product(&skeleton->inverse_bind[node], space);
        *bone = bone_path(graft, *bone);
    }
}

uint32_t profile_add_rig(struct game_profile *profile, struct arena *arena, const struct rig *rig)
{
    uint32_t fitted = 0;
    for (size_t i = 0; i < profile->resources.count && !arena->job->failed; i++) {
        struct graft graft = {arena, rig, &profile->resources.items[i], NONE, NULL};
        if (graft.resource->has_hierarchy || !has_every_bone(&graft))
            continue;
        graft.root = find_root(profile, &graft);
        if (!add_transforms(&graft))
            break;
        for (size_t k = 0; k < graft.resource->renderers.count; k++)
            fit_renderer(&graft, &graft.resource->renderers.items[k]);
        graft.resource->has_hierarchy = true;
        fitted++;
    }
    return fitted;
}
