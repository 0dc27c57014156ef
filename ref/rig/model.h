/* A character as plain data, whatever file it came from. Every index in it is in range. */
#ifndef MODREF_RIG_MODEL_H
#define MODREF_RIG_MODEL_H

#include "rig/skin.h"

struct material {
    const char *name;
    const char *diffuse_texture; /* as the file names it, or NULL */
    bool two_sided;
};

struct submesh {
    uint32_t first_triangle, triangle_count;
    uint32_t material;   /* NONE if it has none */
    uint32_t bone_count; /* of the list that its file stores for it; 0 without one */
};

struct mesh {
    uint32_t node; /* names the mesh, and carries it if it has no skin */
    bool is_collision;
    uint32_t lod; /* 0 for full detail */

    uint32_t vertex_count;
    float *positions; /* x, y, z: in bind space with a skin, else in the node's space */
    float *normals;   /* x, y, z, or NULL */
    float *uvs;       /* u, v of the first set, with v = 0 at the top; or NULL */
    float *tangents;  /* x, y, z and w, where w (N x T) points to the top of the picture; or NULL */
    bool has_unread_attributes; /* its file has colours or further UV sets for it */
    struct skin skin;
    bool lacks_weights; /* it has a skin in the game, which its file leaves out */

    uint32_t triangle_count;
    uint32_t *triangles; /* three indices each, into the whole mesh's vertices */
    uint32_t submesh_count;
    struct submesh *submeshes;
};

struct morph_delta {
    uint32_t vertex;
    float position[3], normal[3];
};

/* What one morph does to one mesh. */
struct morph_part {
    uint32_t mesh;
    uint32_t delta_count;
    struct morph_delta *deltas;
};

struct morph {
    const char *name;
    uint32_t part_count;
    struct morph_part *parts;
    bool moves_nodes; /* its file says so too, which is not applied */

    /* Of a glTF target, which has one mesh: its place among that mesh's targets, and the weight
     * with which the mesh's vectors hold it already. */
    uint32_t target;
    float rest_weight;
};

struct model {
    struct skeleton skeleton;
    struct mesh *meshes;
    struct material *materials;
    struct morph *morphs;
    uint32_t mesh_count, material_count, morph_count;
};

/* Whether a mesh is part of what is seen, and so of what is drawn and measured. */
static inline bool mesh_is_visible(const struct mesh *mesh)
{
    return !mesh->is_collision && mesh->lod == 0;
}

#endif
