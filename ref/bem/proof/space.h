/* spec/bem.md 6.9: a package's conditions as sets of saved assignments. */
#ifndef MODREF_BEM_PROOF_SPACE_H
#define MODREF_BEM_PROOF_SPACE_H

#include "bem/package.h"
#include "bem/proof/diagram.h"

struct bem_space {
    const struct bem_package *package;
    struct diagram diagram;
    const uint32_t *pinned;    /* if set, the only assignment: every set is ALWAYS or NEVER */
    uint32_t *defaults;        /* the default choice of each group */
    node_id *available;        /* for each group */
    node_id **effective;       /* for each group and choice; NONE until it is needed */
    LIST(node_id) constraints; /* a combination is legal if it is in all of them */
};

/* The package must be provable. `space` must stay where it is. */
bool bem_space_open(struct bem_space *space, struct arena *arena, const struct bem_package *package,
                    const uint32_t *pinned);

/* The two halves of bem_space_open, for a caller that sets the order or the effort between them. */
bool bem_space_lay_out(struct bem_space *space, struct arena *arena,
                       const struct bem_package *package, const uint32_t *order);
void bem_space_constrain(struct bem_space *space);

/* In order.c: the group of each level, so that groups that are named together lie close. NULL if
 * the declared order serves as well. */
const uint32_t *bem_order_groups(struct arena *arena, const struct bem_package *package);

node_id bem_when(struct bem_space *space, const struct bem_condition *condition);

/* In legal.c. */

/* A legal member of a set, as near to the defaults as is easily found; NULL if it has none. */
const uint32_t *bem_legal_example(struct bem_space *space, node_id set);

/* The largest value of a sum over the legal combinations, of which there must be one. Once that is
 * known to be at most `enough`, the rest of the work is optional. So an inexact value is a bound of
 * at most `enough`, unless the diagram is no longer sound. */
struct maximum bem_legal_maximum(struct bem_space *space, struct term_list *sum,
                                 const uint32_t *preferred, uint64_t enough);

/* Narrows `*set` to what is in each of the others too. If the work runs out, it is left a sound set
 * that has all of that and more. */
void bem_narrow(struct bem_space *space, node_id *set, const node_id *others, size_t count);

/* The assignments in which each item of a sound package is in use. */
struct bem_reach {
    node_id *meshes, *textures;
};

/* `components` flags those that count; NULL means all. */
bool bem_find_reach(struct bem_reach *reach, struct bem_space *space, const bool *components);

#endif
