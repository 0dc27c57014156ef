/* Posing an X4 actor, or a BEM package on a rig (spec/posing.md and spec/bem-motion.md).
 *
 *   modref_report *report = modref_pose(&input, &(modref_pose_request){...}, options);
 *   modref_posed_mesh_at(report, i);    skinned vertices, ready to draw
 *   modref_posed_node_at(report, i);    or the matrices, for modref_skin or a GPU
 */
#ifndef MODREF_POSE_H
#define MODREF_POSE_H

#include "modref.h"

#ifdef __cplusplus
extern "C" {
#endif

/* The original character, which lends a package its skeleton. */
typedef struct modref_rig {
    const char *path;  /* glTF, GLB or an XAC actor; NULL leaves a package in its rest shape */
    double unit;       /* the metres in one unit of a glTF or FBX file; 0 for what the file says */
    modref_texts play; /* ids of the package's drivers to start at time 0 */
    const char *up;    /* "y" or "z": the package's stored axis that points up; NULL to find it */
} modref_rig;

typedef struct modref_morph_weight {
    const char *name;
    float weight;
} modref_morph_weight;

typedef struct modref_pose_request {
    const char *motion;    /* a motion's file; for a package, also the name of an animation */
    const char *animation; /* for a package: by name, one animation of `motion` or of the rig */
    bool takes_first_animation; /* of the rig, where neither is given; otherwise nothing moves */
    double time;                /* seconds */
    bool with_normals;
    const modref_morph_weight *morphs; /* of an actor, or of the rig's meshes that are kept */
    size_t morph_count;
    modref_rig rig; /* for a package, which is selected by modref_select */
    modref_reserved reserved;
} modref_pose_request;

/* Later releases may add members at the end of the next three. */

typedef struct modref_posed_node {
    const char *name;
    uint32_t parent; /* UINT32_MAX for a root */
    /* Both are 4 by 4, by columns. `skin` is world * inverse bind. */
    float world[16], skin[16];
} modref_posed_node;

typedef struct modref_posed_draw {
    uint32_t first_triangle, triangle_count;
    const char *material; /* its name, or NULL */
} modref_posed_draw;

typedef struct modref_posed_mesh {
    uint32_t node;
    uint32_t target; /* the component of a package; UINT32_MAX in an actor */
    bool is_visible; /* false for a collision mesh or a lower level of detail */
    uint32_t vertex_count, triangle_count, draw_count;
    const float *positions; /* x, y, z */
    const float *normals;   /* x, y, z; NULL unless they were asked for and the mesh has some */
    const float *uvs;       /* u, v, with v = 0 at the top; or NULL */
    const uint32_t *triangles;
    const modref_posed_draw *draws;
} modref_posed_mesh;

MODREF_API modref_report *modref_pose(const modref_input *input, const modref_pose_request *request,
                                      const modref_options *options);

/* NULL past the last one. */
MODREF_API const modref_posed_node *modref_posed_node_at(const modref_report *report, size_t index);
MODREF_API const modref_posed_mesh *modref_posed_mesh_at(const modref_report *report, size_t index);

#ifdef __cplusplus
}
#endif
#endif
