/* Reading glTF 2.0, as text or as GLB (spec/gltf.md).
 *
 *   gltf_read(&file, arena, &source, folder);        nodes, meshes, skins and materials
 *   gltf_read_animation(&file, i, &motion, arena);   one animation, when it is needed
 *
 * All is in the file's own space. A file that breaks a rule fails the job, with the JSON Pointer of
 * the fault: it is a rig, and without it nothing can be judged. */
#ifndef MODREF_GLTF_GLTF_H
#define MODREF_GLTF_GLTF_H

#include "core/source.h"
#include "rig/model.h"
#include "rig/motion.h"

#define GLB_MAGIC "glTF"

/* Skins name nodes by u16. */
enum { GLTF_MOST_NODES = 60000 };

struct gltf_joint {
    uint32_t node;
    struct matrix inverse_bind; /* from the mesh's space to the node's */
};

struct gltf_mesh {
    const char *name;
    uint32_t joint_count;
    struct gltf_joint *joints;
};

/* It has bytes, a path or a fault. */
struct gltf_image {
    const char *name;
    const uint8_t *bytes;
    size_t size;
    const char *path;
    const char *fault; /* a lower-case clause */
};

struct gltf_material {
    uint32_t image; /* of its base colour, or NONE */
    bool uses_alpha;
};

struct gltf {
    /* Its skeleton is prepared, and node 0 is the only root. A mesh's `skin.nodes` count among
     * that mesh's joints. */
    struct model model;
    struct gltf_mesh *meshes;        /* for each mesh of the model */
    struct gltf_material *materials; /* for each of its materials */
    struct gltf_image *images;
    const char **animation_names;
    uint32_t image_count, animation_count;
    const struct gltf_document *document;
};

/* Other files are sought in `folder`, and become inputs of the job. With NULL there are none. */
bool gltf_read(struct gltf *file, struct arena *arena, const struct source *source,
               const char *folder);

/* Track i is that of node i. It only reads `file`, so threads may share one. */
bool gltf_read_animation(const struct gltf *file, uint32_t index, struct motion *motion,
                         struct arena *arena);

#endif
