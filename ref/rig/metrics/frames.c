#include "rig/metrics/frames.h"

#include <math.h>
#include <stdlib.h>

enum { UNKEYED_FRAME_RATE = 15 };

static int compare_doubles(const void *a, const void *b)
{
    double left = *(const double *)a, right = *(const double *)b;
    return (left > right) - (left < right);
}

static double median(double *values, size_t count)
{
    qsort(values, count, sizeof *values, compare_doubles);
    return (values[(count - 1) / 2] + values[count / 2]) / 2;
}

/* 0 for a channel that does not count. */
static double usual_spacing(const struct channel *channel, struct arena *arena)
{
    double *spacings = channel->count > 2 ? NEW(arena, double, channel->count) : NULL;
    if (!spacings)
        return 0;
    size_t count = 0;
    for (uint32_t i = 1; i < channel->count; i++) {
        spacings[count] = (double)channel->keys[i].time - channel->keys[i - 1].time;
        count += spacings[count] > 0;
    }
    double spacing = count ? median(spacings, count) : 0;
    arena_release(arena, spacings);
    return spacing;
}

double motion_frame_rate(const struct motion *motion, struct arena *arena)
{
    double *spacings = NEW(arena, double, 2 * (uint64_t)motion->track_count);
    if (!spacings)
        return UNKEYED_FRAME_RATE;
    size_t count = 0;
    for (uint32_t i = 0; i < motion->track_count; i++) {
        for (int kind = CHANNEL_POSITION; kind <= CHANNEL_ROTATION; kind++) {
            spacings[count] = usual_spacing(&motion->tracks[i].channels[kind], arena);
            count += spacings[count] > 0;
        }
    }
    double rate = count ? round(1 / median(spacings, count)) : UNKEYED_FRAME_RATE;
    arena_release(arena, spacings);
    return MAX(rate, 1);
}
