/* spec/upload.md 2.1 to 2.4: what one selection makes the game upload. */
#ifndef MODREF_RUNTIME_BUDGET_UPLOAD_H
#define MODREF_RUNTIME_BUDGET_UPLOAD_H

#include "bem/selection.h"
#include "runtime/convert/plan.h"

/* What a platform sees of a package. */
struct view {
    const bool *components; /* those that count */
    const struct texture_plan *textures;
};

struct texture_upload {
    uint32_t index;
    uint64_t bytes;
    uint64_t references; /* by draws and keep overrides */
};

struct mesh_upload {
    uint32_t component, index;
    uint64_t index_count;
    uint64_t bytes;
    uint64_t decoded_bytes;
};

struct upload {
    const struct bem_selection *selection;
    const struct view *view;
    LIST(struct texture_upload) textures; /* in the order of upload */
    LIST(struct mesh_upload) meshes;
    LIST(uint32_t) mesh_payloads; /* the streams and indices of `meshes` */
};

/* False if the job has no memory. */
bool find_upload(struct upload *upload, struct arena *arena, const struct bem_selection *selection,
                 const struct view *view);

uint64_t vertex_bytes(const struct bem_mesh *mesh);

enum loading_mode { LOW_PEAK, FAST_LOADING, LOADING_MODES };

/* Zeroed, a tally is that of no upload. Adding several is loading them one after another. */
struct tally {
    uint64_t texture_bytes, mesh_bytes;
    uint64_t largest_payload;
    struct sync_counter {
        uint64_t syncs, unsynced, peak_unsynced;
    } modes[LOADING_MODES];
};

void tally_add(struct tally *tally, const struct upload *upload);

static inline uint64_t tally_bytes(const struct tally *tally)
{
    return tally->texture_bytes + tally->mesh_bytes;
}

#endif
