/* From Assimp's scene to a rig. All that comes out is mirrored in X, and in metres. */
#ifndef MODREF_IMPORT_ASSIMP_IMPORTER_H
#define MODREF_IMPORT_ASSIMP_IMPORTER_H

#include "scene/rig.h"

#include <assimp/scene.h>

struct bind_pose {
    bool is_set;
    struct matrix inverse;
};

struct importer {
    struct arena *arena;
    const struct aiScene *scene;
    double unit; /* metres in one unit of the file */
    bool is_fbx;
    struct rig *rig;

    LIST(struct node) nodes;
    LIST(const struct aiNode *) sources; /* for each node of the file */
    struct names node_names;
    LIST(struct bind_pose) bind_poses; /* for each node */
    bool *shares_name;                 /* for each node */

    /* Of the last skinned mesh: its node's matrix, and its space. */
    const struct matrix *last_place;
    struct matrix last_space;
};

/* convert.c */
const char *import_name(struct importer *importer, const struct aiString *name);
void import_vector(struct aiVector3D vector, double unit, float out[3]);
struct matrix import_matrix(const struct aiMatrix4x4 *matrix, double unit);
struct transform import_transform(const struct aiMatrix4x4 *matrix, double unit);
void import_rotation(struct aiQuaternion rotation, float out[4]);
bool matrices_agree(const struct matrix *a, const struct matrix *b);

/* These give false if the job has failed. Meshes may add nodes. */
uint32_t import_add_node(struct importer *importer, struct node node); /* or NONE */
bool import_meshes(struct importer *importer);
bool import_motions(struct importer *importer);

/* skins.c: for the meshes of one node, which have become one mesh. */
bool import_skin(struct importer *importer, const struct aiNode *source, uint32_t index);

static inline const struct aiMesh *mesh_of(const struct importer *importer,
                                           const struct aiNode *node, unsigned index)
{
    return importer->scene->mMeshes[node->mMeshes[index]];
}

#endif
