/* The name that was probably meant (spec/x4.md 8.1):
 *
 *   struct near_miss miss = near_miss_of(name);
 *   near_miss_try(&miss, candidate); ...
 */
#ifndef MODREF_X4_NEAR_MISS_H
#define MODREF_X4_NEAR_MISS_H

#include "core/arena.h"

struct near_miss {
    const char *wanted;
    const char *best; /* NULL while none is near */
    int most_edits;   /* that a better one may have */
};

struct near_miss near_miss_of(const char *wanted);

/* True if the candidate is now the best. Letter case makes no difference. */
bool near_miss_try(struct near_miss *miss, const char *candidate);

/* "; did you mean NAME?", or "" for NULL. */
const char *did_you_mean(struct arena *arena, const char *name);

#endif
