/* spec/drivers.md 5: what material bindings write, and what stopping restores. */
#ifndef MODREF_RUNTIME_DRIVERS_MATERIALS_H
#define MODREF_RUNTIME_DRIVERS_MATERIALS_H

#include "bem/selection.h"
#include "runtime/drivers/player.h"

/* One property or keyword of one live material. */
struct material_target {
    modref_material_write write;
    bool has_override;
    float override[4];
    const struct bem_binding *writer; /* the last binding to write it, until it is restored */
    bool written;                     /* in this frame */
};

struct material_link {
    uint32_t driver, target;
    const struct bem_binding *binding;
};

struct driven_materials {
    LIST(struct material_target) targets;
    LIST(struct material_link) links; /* in the order of writing */
    modref_material_write *writes;    /* those of the last frame */
    size_t write_count;
};

/* A binding that reaches no live material is noted. */
bool materials_open(struct driven_materials *materials, struct arena *arena,
                    const struct bem_selection *selection);
void materials_update(struct driven_materials *materials, const struct player *player);

/* For each component, the number by which bindings name it (5.1). NULL if memory ran out. */
uint32_t *binding_component_numbers(struct arena *arena, const struct bem_target *target);

/* drivers.md 5.3: the static override that stopping restores, if the candidate has one for this
 * binding. Without a selection, every draw counts. */
bool find_static_override(const struct bem_package *package, const struct bem_selection *selection,
                          const struct bem_candidate *candidate, const struct bem_binding *binding,
                          float value[4]);

#endif
