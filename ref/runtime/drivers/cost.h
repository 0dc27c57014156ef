/* spec/drivers.md 7.4: what each driver makes the game upload while it is not stopped. */
#ifndef MODREF_RUNTIME_DRIVERS_COST_H
#define MODREF_RUNTIME_DRIVERS_COST_H

#include "bem/selection.h"

/* Adds the array "drivers" to `object`. Each item has `id`, `vertices` (those that it can move),
 * `frames_per_second` (60) and, under each platform's name, `bytes_per_frame` and
 * `bytes_per_second`; on Windows, `byte_range` has the same two for that path.
 * If a driver moves a selected mesh, the selection's payloads are read and checked. */
void add_driver_costs(cJSON *object, const struct bem_selection *selection);

#endif
