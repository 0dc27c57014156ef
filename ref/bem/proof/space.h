/* spec/bem.md 6.9: a package's conditions as sets of saved assignments. */
#ifndef MODREF_BEM_PROOF_SPACE_H
#define MODREF_BEM_PROOF_SPACE_H

#include "bem/package.h"
#include "bem/proof/diagram.h"

struct bem_space {
    const struct bem_package *package;
    struct diagram diagram;
    const uint32_t *pinned; /* if set, the only assignment: every set is ALWAYS or NEVER */
    uint32_t *defaults;     /* the default choice of each group */
    node_id *available;     /* for each group */
    node_id **effective;    /* for each group and choice; NONE until it is needed */
    node_id legal;
};

/* The package must be provable. `space` must stay where it is. */
bool bem_space_start(struct bem_space *space, struct arena *arena,
                     const struct bem_package *package, const uint32_t *pinned);

node_id bem_when(struct bem_space *space, const struct bem_condition *condition);

/* The assignments in which each item of a sound package is in use. */
struct bem_reach {
    node_id *meshes, *textures;
};

/* `components` flags those that count; NULL means all. */
bool bem_find_reach(struct bem_reach *reach, struct bem_space *space, const bool *components);

#endif
