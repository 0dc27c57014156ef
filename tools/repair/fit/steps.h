/* The steps of fitting a package. */
#ifndef MODREF_REPAIR_FIT_STEPS_H
#define MODREF_REPAIR_FIT_STEPS_H

#include "repair/fit/fit.h"
#include "runtime/upload/budget.h"

/* plan.c: how small each texture gets. It reads no payload, so `budget` can ask too. */

struct fit_plan {
    struct texture_plan *textures;
    int platform;                       /* or -1 for every resource, as stored */
    uint64_t bytes_before, bytes_after; /* of the worst selection */
    bool is_exact;
};

/* False after an error, such as a limit that nothing can meet. */
bool plan_fit(struct fit_plan *plan, struct bem_package *package,
              const struct conversion *conversion, struct fit_limits limits);

/* levels.c: carrying out one texture's plan. */

/* False if stored levels serve as they are. */
bool needs_filter(const struct bem_texture *texture, const struct texture_plan *plan);
/* A converter's convert_levels. */
bool shrink_levels(struct transfer *transfer);

#endif
