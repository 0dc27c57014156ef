/* modref-fbx: from Assimp's scene to a GLB in metres. */
#ifndef MODREF_IMPORT_FBX_CONVERTER_H
#define MODREF_IMPORT_FBX_CONVERTER_H

#include "core/job.h"
#include "core/json_write.h"
#include "core/names.h"
#include "core/text.h"

#include <assimp/scene.h>

struct fbx_node {
    const struct aiNode *source;
    /* From the node to the file's root: in truth, and as Assimp sees it without the pivots. */
    struct aiMatrix4x4 world, plain_world;
    struct aiMatrix4x4 parent_local; /* as Assimp sees it; the identity for the root */
};

struct converter {
    struct arena *arena;
    const struct aiScene *scene;
    double unit; /* metres in one unit of the file */
    LIST(struct fbx_node) nodes;
    struct names node_names;

    cJSON *root, *accessors, *views, *meshes, *skins;
    uint32_t accessor_count, mesh_count, skin_count;
    struct text buffer;
    size_t unclaimed; /* where the bytes start that no accessor holds yet */
};

/* glb.c */
void glb_start(struct converter *converter);
void put_u32(struct converter *converter, uint32_t number);
void put_f32(struct converter *converter, double number);
void put_vector(struct converter *converter, struct aiVector3D vector, double unit);
/* Makes an accessor of what has been put since the last one, and names it as `key` of `owner`. */
enum item_type { U32_SCALARS, U32_VEC4S, SCALARS, VEC2S, VEC3S, VEC4S, MAT4S };
void add_accessor(struct converter *converter, cJSON *owner, const char *key, enum item_type type);
/* False if the job has failed. */
bool glb_write(struct converter *converter, FILE *stream);

/* pivots.c */
struct placement {
    struct aiVector3D position;
    struct aiQuaternion turn;
    struct aiVector3D scale;
};

struct pivots {
    const char *node_name;
    struct aiVector3D centre; /* of the rotation, from the node's translation */
    struct aiVector3D gap;    /* from there to the centre of the scaling */
    struct aiVector3D scaling_pivot;
    struct aiQuaternion after_turn;
};

void hide_pivots(char *file, size_t size);
struct pivots pivots_of(const struct aiNode *node);
/* Whether turning the node moves its origin. */
bool pivots_swing(const struct pivots *pivots);
struct placement apply_pivots(struct job *job, const struct pivots *pivots, struct placement plain);
struct aiMatrix4x4 placement_matrix(struct placement placement);
struct aiMatrix4x4 geometric_transform(const struct aiNode *node);

void convert_nodes(struct converter *converter);
void convert_materials(struct converter *converter);
/* Gives the node its mesh and its skin. */
void convert_meshes(struct converter *converter, const struct fbx_node *owner, cJSON *node);
void convert_animations(struct converter *converter);

#endif
