/* One selection of a package with its drivers at work: spec/drivers.md 2 to 7 together.
 *
 *   struct driven_model *model = driven_open(arena, &selection, MODREF_UPLOAD_BYTE_RANGE);
 *   driver_control(&model->player.runs[0], MODREF_PLAY);
 *   driven_step(model, 0.016f);
 *   const struct driven_mesh *mesh = driven_component(model, target);
 *
 * Under that path mesh->morph.upload.bytes is the whole deformed stream that holds the positions.
 * To reach any time in one step, set model->player.step_cap to INFINITY. */
#ifndef MODREF_RUNTIME_DRIVERS_MODEL_H
#define MODREF_RUNTIME_DRIVERS_MODEL_H

#include "runtime/drivers/materials.h"
#include "runtime/drivers/morph.h"

struct driven_mesh {
    uint32_t index; /* among the package's meshes */
    struct live_morph morph;
    /* For the last frame and the one before it. */
    bool is_driven, was_driven;
    uint32_t touched_before;
};

struct driven_model {
    const struct bem_selection *selection;
    struct player player;
    uint32_t *ticks; /* for each parameter: its driver's, or else its slider's */
    bool *is_driven; /* for each parameter */
    struct driven_materials materials;
    struct driven_mesh *meshes; /* those in use that a driver can move */
    uint32_t mesh_count;
};

/* The payloads of the selected meshes must have passed their checks. The selection must outlive
 * the model. NULL if the job has failed. */
struct driven_model *driven_open(struct arena *arena, const struct bem_selection *selection,
                                 modref_upload_path path);

/* Opens and checks a package first. `wanted` is as for bem_select. NULL after any error. */
struct driven_model *driven_load(struct arena *arena, const modref_input *input,
                                 const char *const wanted[], modref_upload_path path);

/* One frame, which allocates nothing. */
void driven_step(struct driven_model *model, float seconds);

/* NULL unless a driver can move that component's mesh. */
const struct driven_mesh *driven_component(const struct driven_model *model, uint32_t target);

/* drivers.md 7.2: what the game uploads for the last frame. */
uint64_t game_upload_bytes(const struct driven_mesh *mesh, modref_upload_path path);

/* drivers.md 7.3: the positions that the last frame changed. */
static inline uint64_t needed_upload_bytes(const struct driven_mesh *mesh)
{
    return (uint64_t)mesh->morph.changed * POSITION_SIZE;
}

#endif
