/* The skeleton of a rigged package: the rig's nodes, then those that it lacks (spec/bem-motion.md
 * 3). */
#include "core/text.h"
#include "scene/package/rigged_package.h"

static uint32_t add_node(struct rigged_package *rigged, struct node node)
{
    struct node *added = LIST_ADD(rigged->arena, rigged->nodes);
    if (!added)
        return NONE;
    *added = node;
    return (uint32_t)rigged->nodes.count - 1;
}

static uint32_t stand_in(struct rigged_package *rigged, const char *name)
{
    uint32_t node = names_find(&rigged->stand_ins, name);
    if (node == NONE) {
        node = add_node(rigged, (struct node){name, NONE, IDENTITY_TRANSFORM});
        names_add(&rigged->stand_ins, name, node);
    }
    return node;
}

bool rigged_start_skeleton(struct rigged_package *rigged)
{
    const struct skeleton *skeleton = &rigged->request.stance.rig->model.skeleton;
    const struct rigged_package *earlier = rigged->request.earlier;
    rigged->stand_ins.arena = rigged->arena;
    for (uint32_t node = 0; node < skeleton->count; node++)
        add_node(rigged, skeleton->nodes[node]);
    /* Shared skins name nodes by number. The root offset's node is no stand-in. */
    for (uint32_t node = skeleton->count; earlier && node < earlier->nodes.count; node++) {
        if (names_find(&earlier->stand_ins, earlier->nodes.items[node].name) == node)
            stand_in(rigged, earlier->nodes.items[node].name);
    }
    return !rigged->arena->job->failed;
}

static void list_missing(const struct rigged_package *rigged, const char *name, const char *why)
{
    if (rigged->scene && rigged->request.stance.rig->path)
        scene_add_missing(rigged->scene, MISSING_BONE, name, why);
}

/* bem-motion.md 3.1 and 3.2: a palette entry takes the node of its name, or else of an alias.
 * Without one it becomes a further root at the origin. */
static uint32_t bind_bone(struct rigged_package *rigged, struct arena *scratch,
                          const struct bem_bone *bone)
{
    const struct rig *rig = rigged->request.stance.rig;
    const struct bem_component *donor =
        &rigged->request.selection->package->target.components[bone->component];
    uint32_t mesh = rig_find_mesh(rig, donor->mesh_name);
    uint32_t node = rig_find_bone(rig, scratch, mesh, bone->name);
    for (uint32_t i = 0; node == NONE && i < donor->alias_count; i++) {
        if (donor->aliases[i].index == bone->index)
            node = rig_find_bone(rig, scratch, mesh, donor->aliases[i].name);
    }
    if (node != NONE)
        return node;
    list_missing(rigged, bone->name, "the package names it and the rig lacks it");
    return stand_in(rigged, bone->name);
}

uint32_t *rigged_bind_palette(struct rigged_package *rigged, const struct bem_mesh *mesh)
{
    struct arena scratch = {.job = rigged->arena->job};
    uint32_t *palette = NEW(rigged->arena, uint32_t, mesh->bone_count);
    for (uint32_t i = 0; palette && i < mesh->bone_count; i++)
        palette[i] = bind_bone(rigged, &scratch, &mesh->bones[i]);
    arena_clear(&scratch);
    return palette;
}

/* bem-motion.md 3.3: a static mesh moves with the node of its original, else with the node at its
 * renderer_path. */
uint32_t rigged_component_node(struct rigged_package *rigged, const struct bem_component *component)
{
    const struct rig *rig = rigged->request.stance.rig;
    uint32_t mesh = rig_find_mesh(rig, component->mesh_name);
    if (mesh != NONE)
        return rig->model.meshes[mesh].node;
    uint32_t carrier = component->is_static ? rig_find_path(rig, component->renderer_path) : NONE;
    if (component->is_static && carrier == NONE)
        list_missing(rigged, component->renderer_path, "it carries a mesh and the rig lacks it");
    return carrier != NONE ? carrier : stand_in(rigged, component->mesh_name);
}

/* bem-motion.md 3.4: as a node of its own, the offset adds to the position that a motion gives. */
static void add_root_offset(struct rigged_package *rigged, const struct bem_root_offset *offset)
{
    uint32_t moved = rig_find_path(rigged->request.stance.rig, offset->path);
    struct node above = {"(root offset)", NONE, IDENTITY_TRANSFORM};
    if (moved == NONE)
        list_missing(rigged, offset->path, "the rig lacks it, so the root offset moves everything");
    else
        above.parent = rigged->nodes.items[moved].parent;
    uint32_t added = add_node(rigged, above);
    for (uint32_t node = 0; added != NONE && node < added; node++) {
        if (moved == NONE ? rigged->nodes.items[node].parent == NONE : node == moved)
            rigged->nodes.items[node].parent = added;
    }
}

bool rigged_finish_skeleton(struct rigged_package *rigged)
{
    const struct bem_root_offset *offset = &rigged->request.selection->package->root_offset;
    const struct skeleton *original = &rigged->request.stance.rig->model.skeleton;
    struct skeleton *skeleton = &rigged->model.skeleton;
    if (offset->path)
        add_root_offset(rigged, offset);
    *skeleton =
        (struct skeleton){.nodes = rigged->nodes.items, .count = (uint32_t)rigged->nodes.count};
    uint32_t looped;
    if (!skeleton_prepare(skeleton, rigged->arena, &looped))
        return false;
    for (uint32_t node = 0; node < original->count; node++)
        skeleton->inverse_bind[node] = original->inverse_bind[node];
    /* Only now, so that the bind matrices stay those that the meshes were made for. */
    for (int axis = 0; offset->path && axis < 3; axis++)
        skeleton->nodes[skeleton->count - 1].bind.position[axis] = offset->translation[axis];
    return true;
}

/* bem-motion.md 3.2: the share of the weighted bones that the rig lacks, which bounds the match
 * rate. */
double rigged_foreign_share(const struct rigged_package *rigged)
{
    bool *seen = NEW(rigged->arena, bool, rigged->nodes.count);
    double weighted = 0, foreign = 0;
    for (size_t i = 0; seen && i < rigged->meshes.count; i++) {
        const struct mesh *mesh = &rigged->meshes.items[i];
        for (size_t slot = 0; slot < (size_t)mesh->vertex_count * mesh->skin.width; slot++) {
            uint32_t node = mesh->skin.nodes[slot];
            if (mesh->skin.weights[slot] > 0 && !seen[node]) {
                seen[node] = true;
                weighted++;
                foreign += node >= rigged->request.stance.rig->model.skeleton.count;
            }
        }
    }
    return foreign > 0 ? foreign / weighted : 0;
}
