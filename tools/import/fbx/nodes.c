/* The tree of nodes, with the file's axes and unit. */
#include "import/fbx/converter.h"

#include <assimp/cimport.h>

static double setting(const struct aiScene *scene, const char *key, double otherwise)
{
    const struct aiMetadata *settings = scene->mMetaData;
    for (unsigned i = 0; settings && i < settings->mNumProperties; i++) {
        const struct aiMetadataEntry *entry = &settings->mValues[i];
        if (!equal(settings->mKeys[i].data, key))
            continue;
        if (entry->mType == AI_INT32)
            return *(const int32_t *)entry->mData;
        if (entry->mType == AI_FLOAT)
            return *(const float *)entry->mData;
        if (entry->mType == AI_DOUBLE)
            return *(const double *)entry->mData;
    }
    return otherwise;
}

/* An FBX file says which of its axes point right, up and forwards. */
static struct aiMatrix4x4 fbx_axes(const struct aiScene *scene)
{
    static const char *const keys[3][2] = {
        {"CoordAxis", "CoordAxisSign"}, {"UpAxis", "UpAxisSign"}, {"FrontAxis", "FrontAxisSign"}};
    ai_real rows[4][4] = {[3][3] = 1};
    for (int row = 0; row < 3; row++) {
        for (int column = 0; column < 3; column++) {
            if (setting(scene, keys[row][0], row) == column)
                rows[row][column] = setting(scene, keys[row][1], 1) < 0 ? -1 : 1;
        }
    }
    struct aiMatrix4x4 axes;
    memcpy(&axes, rows, sizeof axes);
    return axes;
}

static void add_transform(cJSON *node, struct placement local, double unit)
{
    struct aiVector3D at = local.position, scale = local.scale;
    struct aiQuaternion turn = local.turn;
    json_add_f32s(node, "translation",
                  (float[]){(float)(at.x * unit), (float)(at.y * unit), (float)(at.z * unit)}, 3);
    json_add_f32s(node, "rotation", (float[]){turn.x, turn.y, turn.z, turn.w}, 4);
    json_add_f32s(node, "scale", (float[]){scale.x, scale.y, scale.z}, 3);
}

static struct placement decompose(struct aiMatrix4x4 matrix)
{
    struct placement placement;
    aiDecomposeMatrix(&matrix, &placement.scale, &placement.turn, &placement.position);
    return placement;
}

static struct placement placement_of(struct converter *converter, const struct aiNode *source)
{
    if (source == converter->scene->mRootNode)
        return decompose(fbx_axes(converter->scene));
    struct pivots pivots = pivots_of(source);
    return apply_pivots(converter->arena->job, &pivots, decompose(source->mTransformation));
}

static void add_node(struct converter *converter, struct fbx_node node)
{
    struct fbx_node *added = LIST_ADD(converter->arena, converter->nodes);
    if (!added)
        return;
    *added = node;
    names_add(&converter->node_names, node.source->mName.data,
              (uint32_t)converter->nodes.count - 1);
}

static void add_children(struct converter *converter, struct fbx_node parent)
{
    for (unsigned i = 0; i < parent.source->mNumChildren; i++) {
        struct fbx_node child = parent;
        child.source = parent.source->mChildren[i];
        struct aiMatrix4x4 local = placement_matrix(placement_of(converter, child.source));
        aiMultiplyMatrix4(&child.world, &local);
        aiMultiplyMatrix4(&child.plain_world, &child.source->mTransformation);
        if (parent.source != converter->scene->mRootNode)
            child.parent_local = parent.source->mTransformation;
        add_node(converter, child);
    }
}

void convert_nodes(struct converter *converter)
{
    const struct aiScene *scene = converter->scene;
    if (converter->unit == 0)
        converter->unit = setting(scene, "UnitScaleFactor", 1) / 100;
    struct fbx_node root = {.source = scene->mRootNode};
    aiIdentityMatrix4(&root.world);
    root.plain_world = root.parent_local = root.world;
    add_node(converter, root);
    /* Level by level, so that the children of each node follow one another. */
    for (size_t i = 0; i < converter->nodes.count; i++)
        add_children(converter, converter->nodes.items[i]);
    cJSON *nodes = json_add_array(converter->root, "nodes");
    for (size_t i = 0, next_child = 1; i < converter->nodes.count; i++) {
        const struct aiNode *source = converter->nodes.items[i].source;
        cJSON *node = json_add_object(nodes, NULL), *children = json_add_array(node, "children");
        json_add_string(node, "name", source->mName.data);
        add_transform(node, placement_of(converter, source), converter->unit);
        for (unsigned child = 0; child < source->mNumChildren; child++)
            json_add_count(children, NULL, next_child++);
        if (source->mNumMeshes > 0)
            convert_meshes(converter, &converter->nodes.items[i], node);
    }
}
