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

static void add_transform(cJSON *node, struct aiMatrix4x4 local, double unit)
{
    struct aiVector3D scale, at;
    struct aiQuaternion turn;
    aiDecomposeMatrix(&local, &scale, &turn, &at);
    json_add_f32s(node, "translation",
                  (float[]){(float)(at.x * unit), (float)(at.y * unit), (float)(at.z * unit)}, 3);
    json_add_f32s(node, "rotation", (float[]){turn.x, turn.y, turn.z, turn.w}, 4);
    json_add_f32s(node, "scale", (float[]){scale.x, scale.y, scale.z}, 3);
}

struct sources {
    LIST(const struct aiNode *) list;
};

static void add_source(struct converter *converter, struct sources *sources,
                       const struct aiNode *source)
{
    names_add(&converter->node_names, source->mName.data, (uint32_t)sources->list.count);
    const struct aiNode **added = LIST_ADD(converter->arena, sources->list);
    if (added)
        *added = source;
}

void convert_nodes(struct converter *converter)
{
    const struct aiScene *scene = converter->scene;
    if (converter->unit == 0)
        converter->unit = setting(scene, "UnitScaleFactor", 1) / 100;
    /* Level by level, so that the children of each node follow one another. */
    struct sources sources = {0};
    add_source(converter, &sources, scene->mRootNode);
    for (size_t i = 0; i < sources.list.count; i++) {
        const struct aiNode *source = sources.list.items[i];
        for (unsigned child = 0; child < source->mNumChildren; child++)
            add_source(converter, &sources, source->mChildren[child]);
    }
    cJSON *nodes = json_add_array(converter->root, "nodes");
    for (size_t i = 0, next_child = 1; i < sources.list.count; i++) {
        const struct aiNode *source = sources.list.items[i];
        cJSON *node = json_add_object(nodes, NULL), *children = json_add_array(node, "children");
        json_add_string(node, "name", source->mName.data);
        add_transform(node, i == 0 ? fbx_axes(scene) : source->mTransformation, converter->unit);
        for (unsigned child = 0; child < source->mNumChildren; child++)
            json_add_count(children, NULL, next_child++);
        if (source->mNumMeshes > 0)
            convert_meshes(converter, source, node);
    }
}
