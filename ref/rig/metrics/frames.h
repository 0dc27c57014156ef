/* The moments at which a motion is looked at (spec/motion.md 4.1). */
#ifndef MODREF_RIG_METRICS_FRAMES_H
#define MODREF_RIG_METRICS_FRAMES_H

#include "rig/motion.h"

/* The middle of the index-th of `count` equal parts. */
static inline double sample_time(double duration, uint32_t index, uint32_t count)
{
    return duration * (index + 0.5) / count;
}

enum { MOST_FRAMES = 100000 };

struct frames {
    double duration, rate;
    uint32_t count;
    double *times; /* rising */
};

/* Every frame or, unless `samples` is 0, that many. False if the job has failed, as it does past
 * MOST_FRAMES. */
bool list_frames(struct frames *frames, struct arena *arena, const struct motion *motion,
                 uint32_t samples);

#endif
