/* The moments at which a motion is looked at (spec/motion.md 4.1). */
#ifndef MODREF_RIG_METRICS_FRAMES_H
#define MODREF_RIG_METRICS_FRAMES_H

#include "rig/motion.h"

/* Frames a second, as the spacing of the keys suggests; at least 1. */
double motion_frame_rate(const struct motion *motion, struct arena *arena);

/* The middle of the index-th of `count` equal parts. */
static inline double sample_time(double duration, uint32_t index, uint32_t count)
{
    return duration * (index + 0.5) / count;
}

#endif
