/* Opening the file, and its tree of nodes. */
#include "core/text.h"
#include "import/assimp/importer.h"
#include "import/import.h"

#include <assimp/cimport.h>
#include <assimp/config.h>
#include <assimp/postprocess.h>

static const struct aiScene *read_scene(const char *path)
{
    struct aiPropertyStore *settings = aiCreatePropertyStore();
    /* Otherwise each pivot is a node, and files for one skeleton differ in their nodes. */
    aiSetImportPropertyInteger(settings, AI_CONFIG_IMPORT_FBX_PRESERVE_PIVOTS, 0);
    aiSetImportPropertyInteger(settings, AI_CONFIG_IMPORT_REMOVE_EMPTY_BONES, 0);
    aiSetImportPropertyInteger(settings, AI_CONFIG_IMPORT_FBX_OPTIMIZE_EMPTY_ANIMATION_CURVES, 0);
    aiSetImportPropertyInteger(settings, AI_CONFIG_IMPORT_NO_SKELETON_MESHES, 1);
    const struct aiScene *scene =
        aiImportFileExWithProperties(path, aiProcess_Triangulate, NULL, settings);
    aiReleasePropertyStore(settings);
    return scene;
}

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

uint32_t import_add_node(struct importer *importer, struct node node)
{
    struct node *added = LIST_ADD(importer->arena, importer->nodes);
    if (!added || !LIST_ADD(importer->arena, importer->bind_poses))
        return NONE;
    *added = node;
    return (uint32_t)importer->nodes.count - 1;
}

static bool add_source(struct importer *importer, const struct aiNode *source, uint32_t parent)
{
    struct aiMatrix4x4 local =
        parent == NONE && importer->is_fbx ? fbx_axes(importer->scene) : source->mTransformation;
    struct node node = {import_name(importer, &source->mName), parent,
                        import_transform(&local, importer->unit)};
    const struct aiNode **kept = LIST_ADD(importer->arena, importer->sources);
    if (!kept)
        return false;
    *kept = source;
    names_add(&importer->node_names, node.name, import_add_node(importer, node));
    return !importer->arena->job->failed;
}

static bool prepare_skeleton(struct importer *importer)
{
    struct skeleton *skeleton = &importer->rig->model.skeleton;
    uint32_t looped;
    skeleton->nodes = importer->nodes.items;
    skeleton->count = (uint32_t)importer->nodes.count;
    if (!skeleton_prepare(skeleton, importer->arena, &looped))
        return false;
    for (uint32_t node = 0; node < skeleton->count; node++) {
        if (importer->bind_poses.items[node].is_set)
            skeleton->inverse_bind[node] = importer->bind_poses.items[node].inverse;
    }
    return true;
}

static bool import_nodes(struct importer *importer)
{
    importer->node_names.arena = importer->arena;
    bool is_added = add_source(importer, importer->scene->mRootNode, NONE);
    for (uint32_t node = 0; is_added && node < importer->sources.count; node++) {
        const struct aiNode *source = importer->sources.items[node];
        for (unsigned child = 0; is_added && child < source->mNumChildren; child++)
            is_added = add_source(importer, source->mChildren[child], node);
    }
    importer->rig->file_node_count = (uint32_t)importer->sources.count;
    importer->rig->has_top_node = true;
    return is_added && prepare_skeleton(importer);
}

struct rig *import_with_assimp(struct arena *arena, const char *path, double unit)
{
    struct importer importer = {.arena = arena, .rig = NEW(arena, struct rig, 1), .unit = unit};
    if (!importer.rig)
        return NULL;
    importer.rig->path = path;
    importer.is_fbx = ends_with_ignoring_case(path, ".fbx");
    importer.scene = read_scene(path);
    if (!importer.scene || !importer.scene->mRootNode) {
        job_fail(arena->job, "%s cannot be read: %s", path,
                 importer.scene ? "it has no nodes" : aiGetErrorString());
    } else {
        if (unit == 0)
            importer.unit =
                importer.is_fbx ? setting(importer.scene, "UnitScaleFactor", 1) / 100 : 1;
        if (import_nodes(&importer) && import_meshes(&importer) && prepare_skeleton(&importer) &&
            import_motions(&importer))
            rig_index(importer.rig, arena);
    }
    aiReleaseImport(importer.scene);
    return arena->job->failed ? NULL : importer.rig;
}
