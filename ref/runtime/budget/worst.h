/* spec/upload.md 2.5: the legal selection that uploads the most. */
#ifndef MODREF_RUNTIME_BUDGET_WORST_H
#define MODREF_RUNTIME_BUDGET_WORST_H

#include "runtime/budget/upload.h"

struct worst_upload {
    uint64_t bytes;
    bool exact; /* if not, the search ran out of work: `bytes` is a bound and the rest is unset */
    struct bem_selection selection;
    struct upload upload;
};

/* Among equals it is the one nearest to `chosen`. False after an error, such as a worst selection
 * that the game would refuse. */
bool find_worst_upload(struct worst_upload *worst, struct arena *arena,
                       const struct bem_selection *chosen, const struct view *view);

#endif
