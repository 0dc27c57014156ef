/* What drivers reach, for the notes of `validate` and the costs of `budget`. */
#ifndef MODREF_RUNTIME_DRIVERS_REACH_H
#define MODREF_RUNTIME_DRIVERS_REACH_H

#include "bem/deform.h"
#include "bem/package.h"
#include "bem/selection.h"

/* What the morph bindings of a sound package can move. */

/* For each parameter, the drivers that bind it: bit n stands for driver n. NULL on failure. */
uint16_t *drivers_of_parameters(struct arena *arena, const struct bem_package *package);

/* The same for all channels of a mesh together. */
uint16_t drivers_of_mesh(const struct bem_mesh *mesh, const uint16_t *of_parameters);

/* For each mesh, whether the selection uses it. NULL on failure. */
bool *meshes_in_use(struct arena *arena, const struct bem_selection *selection);

/* The records of a frame whose payload has passed its checks. NULL if it has none, or on failure.
 */
const struct bem_delta *load_frame_deltas(struct bem_package *package, struct arena *arena,
                                          const struct bem_channel *channel,
                                          const struct bem_frame *frame);

/* Calls `visit` for each record of the channel whose delta is not zero. The channel's payloads must
 * have passed their checks. */
void visit_moved_vertices(struct bem_package *package, const struct bem_channel *channel,
                          void (*visit)(void *user, uint32_t vertex), void *user);

/* For each vertex of a mesh, the drivers that can move it, as bits. NULL on failure. */
uint16_t *drivers_of_vertices(struct arena *arena, struct bem_package *package,
                              const struct bem_mesh *mesh, const uint16_t *of_parameters);

/* spec/drivers.md 8: the notes of `validate` on drivers. */

/* A bem_adviser: the package, with all its payloads, has no error. */
void advise_on_drivers(struct bem_package *package);

/* spec/drivers.md 7.4: what each driver makes the game upload while it is not stopped. */

/* Adds the array "drivers" to `object`. Each item has `id`, `vertices` (those that it can move),
 * `frames_per_second` (60) and, under each platform's name, `bytes_per_frame` and
 * `bytes_per_second`; on Windows, `byte_range` has the same two for that path.
 * If a driver moves a selected mesh, the selection's payloads are read and checked. */
void add_driver_costs(cJSON *object, const struct bem_selection *selection);

#endif
