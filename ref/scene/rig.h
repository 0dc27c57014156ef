/* The original character, which lends a package its skeleton (spec/bem-motion.md 1). */
#ifndef MODREF_SCENE_RIG_H
#define MODREF_SCENE_RIG_H

#include "runtime/profile/profile.h"
#include "scene/scene.h"

/* The slot of a package and of its baseline. */
#define RIG_SLOT "torso"

/* How a binary FBX file starts. */
#define FBX_MAGIC "Kaydara FBX"

/* What a package needs to know about one mesh of the rig. */
struct rig_part {
    const char *name;
    struct matrix space; /* from the mesh's own space to that of the model's positions */
    struct names bones;  /* by name, the node that has this mesh's bind pose for a bone */
};

enum rig_format { RIG_OTHER, RIG_GLTF, RIG_FBX };

struct rig {
    const char *path;
    enum rig_format format;
    struct model model;
    struct rig_part *parts;         /* for each mesh */
    const struct surface *surfaces; /* for each material; NULL for an actor */
    LIST(struct scene_motion) motions;
    uint32_t file_node_count; /* any further nodes only hold bind poses */
    bool has_top_node;        /* node 0 stands for the whole file */
    bool lacks_shapes;        /* its meshes only lend their spaces and bind poses */

    /* From rig_index. */
    struct names nodes, normalised_nodes, meshes;
};

/* Call it once the model and the parts are there. False if the job has failed. */
bool rig_index(struct rig *rig, struct arena *arena);

/* NULL means that the job has failed, as it does if the actor has an error. */
struct rig *rig_from_actor(struct arena *arena, const char *path);

/* Each gives NONE if there is no such thing. `mesh` may be NONE. */
uint32_t rig_find_bone(const struct rig *rig, struct arena *scratch, uint32_t mesh,
                       const char *name);
uint32_t rig_find_path(const struct rig *rig, const char *path);
uint32_t rig_find_mesh(const struct rig *rig, const char *name);

/* How many segments at the end of a path some node matches, and that node unless it is 0. */
size_t rig_match_path(const struct rig *rig, const char *path, uint32_t *found);

/* The space of a mesh. For NONE, that of the first skinned mesh if a skinned one is meant. */
const struct matrix *rig_mesh_space(const struct rig *rig, uint32_t mesh, bool is_skinned);

/* Moves packed vectors into another space. */
void move_points(const struct matrix *space, float *points, uint32_t count);
void move_directions(const struct matrix *space, float *directions, uint32_t count);
void move_normals(const struct matrix *space, float *normals, uint32_t count);

/* spec/bem-motion.md 7: what a rig adds to a game profile. */

/* Gives the rig's hierarchy and bind poses to each resource that has no hierarchy yet and whose
 * bones the rig has; a bone that it lacks is a note. Returns how many resources took them. */
uint32_t profile_add_rig(struct game_profile *profile, struct arena *arena, const struct rig *rig);

#endif
