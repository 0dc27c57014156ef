/* Nodes and the skeleton that they form (spec/emfx.md 2.2). */
#include "emfx/xac.h"

enum { TABLE_FORM = 4, TABLE_RECORD_SIZE = 160, BOX_SIZE = 64, NO_LISTED_NODE = 0xFFFF };

/* emfx.md 2.2: a node is a bind transform, which should be finite, a parent and a name. */
static void read_node(struct xac *actor, uint32_t form)
{
    struct cursor *in = &actor->file.in;
    struct node *node = LIST_ADD(actor->file.arena, actor->nodes);
    struct node_source *source = LIST_ADD(actor->file.scratch, actor->node_sources);
    if (!node || !source)
        return;
    source->record_at = in->at;
    bool finite = next_widened(in, node->bind.rotation, 4);
    finite &= next_widened(in, node->bind.scale_rotation, 4);
    finite &= next_widened(in, node->bind.position, 3);
    finite &= next_widened(in, node->bind.scale, 3);
    skip(in, 12);                /* an unused vector */
    skip(in, form == 4 ? 8 : 4); /* level-of-detail masks */
    source->parent_at = in->at;
    node->parent = next_u32(in);
    skip(in, form == 4 ? 4 : 0); /* the child count */
    skip(in, form >= 2 ? 4 : 0); /* flags */
    skip(in, form >= 3 ? BOX_SIZE : 0);
    skip(in, form == 4 ? 4 : 0); /* importance */
    node->name = next_string(in, actor->file.arena);
    if (reading(in) && !finite) {
        report(in->job, EMFX_NOT_FINITE, at_offset(source->record_at),
               "the transform of node %s holds a number that is not finite", node->name);
    }
}

void read_node_chunk(struct container *file, uint32_t version)
{
    read_node(xac_of(file), version);
}

void read_nodes_chunk(struct container *file, uint32_t version)
{
    (void)version;
    uint32_t count = next_count(&file->in, TABLE_RECORD_SIZE, "nodes");
    skip(&file->in, 4); /* the root count */
    for (uint32_t i = 0; i < count && reading(&file->in); i++)
        read_node(xac_of(file), TABLE_FORM);
}

/* emfx.md 2.2: a mesh, an influence, a morph's transform and a list name only nodes that came
 * earlier in the file. */
bool check_node(struct xac *actor, uint32_t node, size_t offset)
{
    struct cursor *in = &actor->file.in;
    if (reading(in) && node >= actor->nodes.count) {
        report(in->job, XAC_NODE_INDEX, at_offset(offset),
               "%s names node %" PRIu32 ", but the actor has %zu nodes", in->inside, node,
               actor->nodes.count);
    }
    return reading(in) && node < actor->nodes.count;
}

/* emfx.md 2.2: a list is u16 nodes, where 65535 means none. */
void read_node_list_chunk(struct container *file, uint32_t version)
{
    (void)version;
    uint32_t count = next_count(&file->in, 2, "nodes");
    for (uint32_t i = 0; i < count; i++) {
        size_t offset = file->in.at;
        uint16_t node = next_u16(&file->in);
        if (node != NO_LISTED_NODE)
            check_node(xac_of(file), node, offset);
    }
}

/* emfx.md 2.2: a parent is -1, for a root, or any node of the actor. */
static bool check_parents(const struct xac *actor)
{
    bool sound = true;
    for (size_t i = 0; i < actor->nodes.count; i++) {
        const struct node *node = &actor->nodes.items[i];
        if (node->parent != NONE && node->parent >= actor->nodes.count) {
            report(actor->file.in.job, XAC_PARENT_INDEX,
                   at_offset(actor->node_sources.items[i].parent_at),
                   "node %zu (%s) has parent %" PRId32 ", but the actor has %zu nodes", i,
                   node->name, (int32_t)node->parent, actor->nodes.count);
            sound = false;
        }
    }
    return sound;
}

/* emfx.md 2.5: a node on which some vertex has weight has a bind matrix that is not singular. */
static void check_inverses(const struct xac *actor, const struct skeleton *skeleton)
{
    for (uint32_t i = 0; i < skeleton->count; i++) {
        const struct node_source *source = &actor->node_sources.items[i];
        if (skeleton->singular[i] && source->has_weight) {
            report(actor->file.in.job, XAC_SINGULAR_BIND, at_offset(source->record_at),
                   "node %" PRIu32 " (%s) has weight in a skin, but its bind matrix is singular", i,
                   skeleton->nodes[i].name);
        }
    }
}

/* emfx.md 2.2: an actor should have a node, and no node is its own ancestor. */
void finish_skeleton(struct xac *actor, struct skeleton *skeleton)
{
    struct job *job = actor->file.in.job;
    skeleton->nodes = actor->nodes.items;
    skeleton->count = (uint32_t)actor->nodes.count;
    if (skeleton->count == 0)
        report(job, XAC_NO_NODES, at_offset(actor->file.in.at), "the actor has no nodes");
    if (!check_parents(actor))
        return;
    uint32_t looped;
    if (skeleton_prepare(skeleton, actor->file.arena, &looped)) {
        check_inverses(actor, skeleton);
    } else if (looped != NONE) {
        report(job, XAC_PARENT_CYCLE, at_offset(actor->node_sources.items[looped].parent_at),
               "node %" PRIu32 " (%s) is its own ancestor: its parents form a cycle", looped,
               skeleton->nodes[looped].name);
    }
}
