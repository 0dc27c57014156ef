/* The skeleton of an outfit: the rig's nodes, then those that it lacks (spec/bem-motion.md 3). */
#include "core/text.h"
#include "scene/package/outfit.h"

static uint32_t add_node(struct outfit *outfit, struct node node)
{
    struct node *added = LIST_ADD(outfit->arena, outfit->nodes);
    if (!added)
        return NONE;
    *added = node;
    return (uint32_t)outfit->nodes.count - 1;
}

bool outfit_start_skeleton(struct outfit *outfit)
{
    const struct skeleton *skeleton = &outfit->fitting.rig->model.skeleton;
    outfit->stand_ins.arena = outfit->arena;
    for (uint32_t node = 0; node < skeleton->count; node++) {
        if (add_node(outfit, skeleton->nodes[node]) == NONE)
            return false;
    }
    return true;
}

static uint32_t stand_in(struct outfit *outfit, const char *name)
{
    uint32_t node = names_find(&outfit->stand_ins, name);
    if (node == NONE) {
        node = add_node(outfit, (struct node){name, NONE, IDENTITY_TRANSFORM});
        names_add(&outfit->stand_ins, name, node);
    }
    return node;
}

static void list_missing(const struct outfit *outfit, const char *name, const char *why)
{
    if (outfit->scene && outfit->fitting.rig->path)
        scene_add_missing(outfit->scene, MISSING_BONE, name, why);
}

/* 3.1 and 3.2 */
static uint32_t bind_bone(struct outfit *outfit, struct arena *scratch, const struct bem_bone *bone)
{
    const struct rig *rig = outfit->fitting.rig;
    const struct bem_component *donor =
        &outfit->fitting.selection->package->target.components[bone->component];
    uint32_t mesh = rig_find_mesh(rig, donor->mesh_name);
    uint32_t node = rig_find_bone(rig, scratch, mesh, bone->name);
    for (uint32_t i = 0; node == NONE && i < donor->alias_count; i++) {
        if (donor->aliases[i].index == bone->index)
            node = rig_find_bone(rig, scratch, mesh, donor->aliases[i].name);
    }
    if (node != NONE)
        return node;
    list_missing(outfit, bone->name, "the package names it and the rig lacks it");
    return stand_in(outfit, bone->name);
}

uint32_t *outfit_bind_palette(struct outfit *outfit, const struct bem_mesh *mesh)
{
    struct arena scratch = {.job = outfit->arena->job};
    uint32_t *palette = NEW(outfit->arena, uint32_t, mesh->bone_count);
    for (uint32_t i = 0; palette && i < mesh->bone_count; i++)
        palette[i] = bind_bone(outfit, &scratch, &mesh->bones[i]);
    arena_clear(&scratch);
    return palette;
}

/* 3.3 */
uint32_t outfit_component_node(struct outfit *outfit, const struct bem_component *component)
{
    const struct rig *rig = outfit->fitting.rig;
    uint32_t mesh = rig_find_mesh(rig, component->mesh_name);
    if (mesh != NONE)
        return rig->model.meshes[mesh].node;
    uint32_t carrier = component->is_static ? rig_find_path(rig, component->renderer_path) : NONE;
    if (component->is_static && carrier == NONE)
        list_missing(outfit, component->renderer_path, "it carries a mesh and the rig lacks it");
    return carrier != NONE ? carrier : stand_in(outfit, component->mesh_name);
}

/* 3.4. As a node of its own, the offset adds to the position that a motion gives. */
static void add_root_offset(struct outfit *outfit, const struct bem_root_offset *offset)
{
    uint32_t moved = rig_find_path(outfit->fitting.rig, offset->path);
    struct node above = {"(root offset)", NONE, IDENTITY_TRANSFORM};
    if (moved == NONE)
        list_missing(outfit, offset->path, "the rig lacks it, so the root offset moves everything");
    else
        above.parent = outfit->nodes.items[moved].parent;
    uint32_t added = add_node(outfit, above);
    for (uint32_t node = 0; added != NONE && node < added; node++) {
        if (moved == NONE ? outfit->nodes.items[node].parent == NONE : node == moved)
            outfit->nodes.items[node].parent = added;
    }
}

bool outfit_finish_skeleton(struct outfit *outfit)
{
    const struct bem_root_offset *offset = &outfit->fitting.selection->package->root_offset;
    const struct skeleton *original = &outfit->fitting.rig->model.skeleton;
    struct skeleton *skeleton = &outfit->model.skeleton;
    if (offset->path)
        add_root_offset(outfit, offset);
    *skeleton =
        (struct skeleton){.nodes = outfit->nodes.items, .count = (uint32_t)outfit->nodes.count};
    uint32_t looped;
    if (!skeleton_prepare(skeleton, outfit->arena, &looped))
        return false;
    for (uint32_t node = 0; node < original->count; node++)
        skeleton->inverse_bind[node] = original->inverse_bind[node];
    /* Only now, so that the bind matrices stay those that the meshes were made for. */
    for (int axis = 0; offset->path && axis < 3; axis++)
        skeleton->nodes[skeleton->count - 1].bind.position[axis] = offset->translation[axis];
    return true;
}

/* 3.2 */
double outfit_foreign_share(const struct outfit *outfit)
{
    bool *seen = NEW(outfit->arena, bool, outfit->nodes.count);
    double weighted = 0, foreign = 0;
    for (size_t i = 0; seen && i < outfit->meshes.count; i++) {
        const struct mesh *mesh = &outfit->meshes.items[i];
        for (size_t slot = 0; slot < (size_t)mesh->vertex_count * mesh->skin.width; slot++) {
            uint32_t node = mesh->skin.nodes[slot];
            if (mesh->skin.weights[slot] > 0 && !seen[node]) {
                seen[node] = true;
                weighted++;
                foreign += node >= outfit->fitting.rig->model.skeleton.count;
            }
        }
    }
    return foreign > 0 ? foreign / weighted : 0;
}
