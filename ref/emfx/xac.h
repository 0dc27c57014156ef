/* The state of reading one actor, shared by the files that read its chunks. */
#ifndef MODREF_EMFX_XAC_H
#define MODREF_EMFX_XAC_H

#include "emfx/container.h"
#include "rig/model.h"

/* Where a node is in the file, for findings that can be made only at the end. */
struct node_source {
    size_t record_at, parent_at;
    bool has_weight;
};

struct mesh_source {
    uint32_t original_count;
    size_t originals_at; /* the original vertex of each stored one; 0 if the mesh lacks them */
    size_t normals_at, uvs_at;
};

/* Many faults of one kind, to be reported once at the first. */
struct repeats {
    uint32_t count;
    size_t first; /* an offset or a vertex */
};

static inline void count_repeat(struct repeats *repeats, size_t where)
{
    if (repeats->count++ == 0)
        repeats->first = where;
}

struct xac {
    struct container file;
    unsigned depth; /* of nesting in levels of detail */

    LIST(struct node) nodes;
    LIST(struct node_source) node_sources;
    LIST(struct material) materials;
    LIST(struct mesh) meshes;
    LIST(struct mesh_source) mesh_sources;
    LIST(struct morph) morphs;
    LIST(size_t) material_uses; /* where each submesh names its material */

    /* For each node, kind and level that has meshes, the latest of them. */
    struct names mesh_keys;
    LIST(uint32_t) latest_meshes;

    uint64_t influence_count, layer_count, lod_count;
};

static inline struct xac *xac_of(struct container *file)
{
    return (struct xac *)file;
}

/* xac_nodes.c */
void read_node_chunk(struct container *file, uint32_t version);
void read_nodes_chunk(struct container *file, uint32_t version);
void read_node_list_chunk(struct container *file, uint32_t version);
/* Reports an index, read at `offset`, that names no node so far. */
bool check_node(struct xac *actor, uint32_t node, size_t offset);
void finish_skeleton(struct xac *actor, struct skeleton *skeleton);

/* xac_materials.c */
void read_totals_chunk(struct container *file, uint32_t version);
void read_material_chunk(struct container *file, uint32_t version);
void read_layer_chunk(struct container *file, uint32_t version);
void read_fx_material_chunk(struct container *file, uint32_t version);
void finish_materials(struct xac *actor);

/* xac_mesh.c */
void read_mesh_chunk(struct container *file, uint32_t version);
/* The latest mesh of that node, kind and level, or NONE. */
uint32_t find_mesh(const struct xac *actor, uint32_t node, bool is_collision, uint32_t lod);

/* xac_attributes.c */
void judge_attributes(const struct xac *actor);

/* xac_skin.c */
void read_skin_chunk(struct container *file, uint32_t version);

/* xac_morphs.c */
void read_morph_chunk(struct container *file, uint32_t version);
void read_morphs_chunk(struct container *file, uint32_t version);

#endif
