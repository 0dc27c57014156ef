/* modref-fbx: from Assimp's scene to a GLB in metres. */
#ifndef MODREF_IMPORT_FBX_CONVERTER_H
#define MODREF_IMPORT_FBX_CONVERTER_H

#include "core/job.h"
#include "core/json_write.h"
#include "core/names.h"
#include "core/text.h"

#include <assimp/scene.h>

struct converter {
    struct arena *arena;
    const struct aiScene *scene;
    double unit; /* metres in one unit of the file */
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

void convert_nodes(struct converter *converter);
void convert_materials(struct converter *converter);
/* Gives the node its mesh and its skin. */
void convert_meshes(struct converter *converter, const struct aiNode *source, cJSON *node);
void convert_animations(struct converter *converter);

#endif
