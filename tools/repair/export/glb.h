/* Putting a GLB together: its JSON, and the views and accessors of its one buffer. After the job
 * has failed, nothing here has an effect. */
#ifndef MODREF_REPAIR_EXPORT_GLB_H
#define MODREF_REPAIR_EXPORT_GLB_H

#include "core/job.h"
#include "core/json_write.h"
#include "core/names.h"

enum glb_list {
    GLB_NODES,
    GLB_MESHES,
    GLB_SKINS,
    GLB_MATERIALS,
    GLB_TEXTURES,
    GLB_IMAGES,
    GLB_ANIMATIONS,
    GLB_ACCESSORS,
    GLB_VIEWS,
    GLB_LISTS
};

/* glTF's own numbers. */
enum glb_component { GLB_U16 = 5123, GLB_U32 = 5125, GLB_F32 = 5126 };
enum glb_target { GLB_NO_TARGET = 0, GLB_VERTICES = 34962, GLB_INDICES = 34963 };

struct glb_view {
    const uint8_t *bytes;
    size_t size, offset;
};

struct glb {
    struct arena *arena;
    cJSON *json, *lists[GLB_LISTS];
    uint32_t counts[GLB_LISTS];
    struct arena pieces; /* the views' bytes, until they are joined */
    LIST(struct glb_view) views;
    uint64_t buffer_size;
    struct names digests; /* of accessors, so that equal ones are stored once */
};

void glb_start(struct glb *glb, struct arena *arena);
/* The whole file, in the arena, or NULL. Call it even after a failure: it releases the pieces. */
const uint8_t *glb_finish(struct glb *glb, size_t *size);

/* A new object at the end of a list. `index` may be NULL. */
cJSON *glb_add(struct glb *glb, enum glb_list list, uint32_t *index);

/* The bytes lie in glb->pieces. Gives the view's index. */
uint32_t glb_add_view(struct glb *glb, const uint8_t *bytes, size_t size, enum glb_target target);

struct glb_array {
    enum glb_component component;
    const void *numbers; /* finite floats for GLB_F32, and uint32_t for the others */
    size_t count;        /* of items; not 0 */
    uint32_t width;      /* the numbers in an item: 1 to 4, or 16 */
    enum glb_target target;
    bool has_bounds;
};

/* These two give an accessor's index. */
uint32_t glb_add_array(struct glb *glb, struct glb_array array);
/* `total` vectors, all zero but for the `count` whose rising indices are given. */
uint32_t glb_add_sparse(struct glb *glb, uint32_t total, const uint32_t *indices,
                        const float *vectors, uint32_t count);

#endif
