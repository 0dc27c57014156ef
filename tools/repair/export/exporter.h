/* An export while it is made, and the steps of that. No step needs a check for failure: once the
 * job has failed, the file is dropped. */
#ifndef MODREF_REPAIR_EXPORT_EXPORTER_H
#define MODREF_REPAIR_EXPORT_EXPORTER_H

#include "core/json.h"
#include "core/text.h"
#include "repair/export/glb.h"
#include "runtime/upload/convert.h"
#include "scene/package/alternatives.h"

/* A shape key. Its deltas are those of a slider's frame, or else of parts of a morph. */
struct shape_key {
    const char *name;
    float weight;
    const struct bem_delta *deltas;
    uint32_t delta_count;
    const struct morph *morph;
    LIST(const struct morph_part *) parts;
};

struct exported_mesh {
    uint32_t node; /* of the file; NONE if the mesh is left out */
    LIST(struct shape_key) keys;
};

/* glTF has no scale rotation Q. A node that needs one becomes three, which hold its position and
 * rotation, then Q and its scale, then the inverse of Q. Otherwise the three are the same. */
struct exported_node {
    uint32_t placed, scaled, last; /* of the file; NONE if it only named a skinned mesh */
    bool needs_scale_axes;
    bool holds_mesh;
    uint32_t joint;
};

struct exported_actor {
    const struct actor *actor;
    const struct model *model;
    const struct package_alternatives *package; /* NULL for an XAC actor */
    struct exported_node *nodes;                /* for each node of the model */
    struct exported_mesh *meshes;               /* for each of its meshes */
    uint32_t top;                               /* the file's node above its skeleton */
    uint32_t skin;                              /* NONE without a skinned mesh */
    uint32_t still_joint;                       /* holds the vertices that have no weight */
};

struct file_node {
    cJSON *json, *children;
};

struct exporter {
    struct job *job;
    struct arena *arena;
    struct glb glb;
    cJSON *roots;
    LIST(struct file_node) nodes;

    /* Both games are left-handed. Negating this axis makes a character face glTF's +Z. */
    int mirrored_axis;
    double metres; /* in one unit of the scene */

    struct conversion labels;
    uint32_t longest_side;
    struct names materials, textures, omissions;
    uint64_t non_finite; /* the numbers that were replaced, since they were last named */
};

/* omissions.c */

/* Lists something in the result's `left_out`, once. `why` is a lower-case clause. */
void leave_out(struct exporter *exporter, const char *why, const char *what, ...) PRINTF_LIKE(3, 4);
/* Names what the numbers were in that have been replaced since the last call, if any. */
void name_non_finite(struct exporter *exporter, const char *kind, const char *name);
/* What a package or an actor has that no step looks at. */
void name_omissions(struct exporter *exporter, const struct exported_actor *actor);
/* The name, cut to what our reader takes. */
const char *exported_name(struct exporter *exporter, const char *name);

/* space.c: from the scene to glTF. What is not a finite f32 is replaced, and counted. */

float finite_or(struct exporter *exporter, double value, float otherwise);
/* `unit` is exporter->metres for a position or a delta, and 1 for a direction. */
void convert_vector(struct exporter *exporter, const float vector[3], double unit, float out[3]);
/* Writes one channel of a transform, and gives the number of its parts. */
uint32_t convert_channel(struct exporter *exporter, const struct transform *transform,
                         enum channel_kind kind, float out[4]);
/* By columns. False if it does not fit f32. */
bool convert_matrix(const struct exporter *exporter, const struct matrix *matrix, float out[16]);

/* nodes.c */

/* Gives the node's index. With NONE for a parent, it is a root of the scene. */
uint32_t add_node(struct exporter *exporter, const char *name, uint32_t parent);
/* NULL if the job has failed. */
cJSON *node_json(const struct exporter *exporter, uint32_t node);
/* Marks the nodes whose scale rotation matters in the clip, or at rest for NULL. */
void find_scale_axes(struct exported_actor *actor, const struct clip *clip);
void add_skeleton(struct exporter *exporter, struct exported_actor *actor);
/* The member of a node, and the path of an animation, that holds a channel. */
extern const char *const CHANNEL_PATHS[CHANNEL_KINDS];

/* skins.c */

void add_skin(struct exporter *exporter, struct exported_actor *actor);
void add_weights(struct exporter *exporter, cJSON *attributes, const struct exported_actor *actor,
                 const struct mesh *mesh);

/* meshes.c */

bool mesh_is_exported(const struct mesh *mesh);
/* For a package, the name of the component's mesh. */
const char *exported_mesh_name(const struct exported_actor *actor, uint32_t mesh);
void add_meshes(struct exporter *exporter, struct exported_actor *actor);

/* vertices.c: the `attributes` of a mesh's primitives, but for the weights. */
void add_vertices(struct exporter *exporter, cJSON *attributes, const struct exported_actor *actor,
                  uint32_t mesh);

/* shape_keys.c */

void list_shape_keys(struct exporter *exporter, struct exported_actor *actor);
/* Adds their names and weights to the mesh, and gives its primitives' `targets`, or NULL. */
const cJSON *add_shape_keys(struct exporter *exporter, cJSON *json, const struct mesh *mesh,
                            const struct exported_mesh *exported);

/* materials.c: gives the file's material for one of the model's, as that mesh can use it. */
uint32_t add_material(struct exporter *exporter, const struct exported_actor *actor,
                      const struct mesh *mesh, uint32_t material);

/* animations.c */
void add_animation(struct exporter *exporter, const struct exported_actor *actors, size_t count,
                   const char *name, const struct motion *motion);

#endif
