/* spec/motion.md 4 in f64, vertex by vertex, for characters with a track for every bone in use,
 * and no edge so short that its length is replaced. */
#ifndef CONFORMANCE_MEASURES_H
#define CONFORMANCE_MEASURES_H

#include "animation/figure.h"

typedef struct {
    figure head, body;
} character;

/* An item of the report's `animations`, for a motion of one second. */
cJSON *expected_animation(const char *name, const character *mod, const character *baseline,
                          const figure_motion *motion);

#endif
