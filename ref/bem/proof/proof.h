/* spec/bem.md 6.9 and 11.2: what must hold in every legal combination. */
#ifndef MODREF_BEM_PROOF_PROOF_H
#define MODREF_BEM_PROOF_PROOF_H

#include "bem/proof/space.h"

struct proof {
    struct job *job;
    const struct bem_package *package;
    struct bem_space space;
    const bool *components; /* those whose meshes and textures count; NULL for all */
    struct bem_reach reach;
};

/* With `pinned`, for that one combination. The figures go into `result`, which may be NULL.
 * `proof` must stay where it is; on false its sets cannot be used. */
bool bem_prove(struct proof *proof, struct arena *arena, const struct bem_package *package,
               const uint32_t *pinned, const bool *components, cJSON *result);

/* In budgets.c. */
void check_budgets(struct proof *proof, cJSON *worst);

/* Names a combination in a finding. */
void show_combination(const struct proof *proof, modref_finding *finding, const uint32_t *choices);

#endif
