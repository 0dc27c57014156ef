#include "rig/metrics/metrics.h"

#include "core/job.h"
#include "core/text.h"

#include <math.h>
#include <stdlib.h>

enum { UNKEYED_FRAME_RATE = 15, MOST_UNKEYED_FRAMES = 1800 };

/* Keys this close to a frame are that frame. */
#define SAME_FRAME_SECONDS 0.001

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

/* motion.md 4.1: the frame rate is 1 over the median key spacing of the position and rotation
 * channels, rounded and at least 1. Without one of more than two keys it is 15. */
static double motion_frame_rate(const struct motion *motion, struct arena *arena)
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

struct time_list {
    LIST(double) times;
};

static void add_time(struct time_list *list, struct arena *arena, double time)
{
    double *item = LIST_ADD(arena, list->times);
    if (item)
        *item = time;
}

/* Sparse keys give a low rate, which must not step over a key. */
static void add_keys_between_frames(struct time_list *list, struct arena *arena,
                                    const struct channel *channel, double rate)
{
    for (uint32_t i = 0; i < channel->count; i++) {
        double time = channel->keys[i].time;
        if (time > 0 && fabs(time - round(time * rate) / rate) > SAME_FRAME_SECONDS)
            add_time(list, arena, time);
    }
}

/* motion.md 4.1: the frames are i / rate up to the duration, and each key more than 1 ms from
 * those. Times within 0.5 ms count once. */
static void list_every_frame(struct frames *frames, struct arena *arena,
                             const struct motion *motion, uint32_t most)
{
    struct time_list list = {0};
    double rate = MIN(frames->rate, 1 / SAME_FRAME_SECONDS);
    double last = MIN((frames->duration + SAME_FRAME_SECONDS) * rate, most);
    for (uint32_t frame = 0; frame <= last; frame++)
        add_time(&list, arena, frame / rate);
    for (uint32_t track = 0; track < motion->track_count; track++) {
        for (int kind = 0; kind < CHANNEL_KINDS; kind++)
            add_keys_between_frames(&list, arena, &motion->tracks[track].channels[kind], rate);
    }
    if (!list.times.items)
        return;
    double *times = frames->times = list.times.items;
    qsort(times, list.times.count, sizeof *times, compare_doubles);
    for (size_t i = 0; i < list.times.count; i++) {
        if (i == 0 || times[i] - times[frames->count - 1] > SAME_FRAME_SECONDS / 2)
            times[frames->count++] = times[i];
    }
}

/* motion.md 4.1: modref plays at most 100,000 frames, and at most 1,800 more than there are keys.
 */
static uint32_t most_frames(const struct motion *motion)
{
    uint64_t most = MOST_UNKEYED_FRAMES;
    for (uint32_t track = 0; track < motion->track_count; track++) {
        for (int kind = 0; kind < CHANNEL_KINDS; kind++)
            most += motion->tracks[track].channels[kind].count;
    }
    return (uint32_t)MIN(most, MOST_FRAMES);
}

/* motion.md 4.1: N samples are the middles of N equal parts of the motion. */
bool list_frames(struct frames *frames, struct arena *arena, const struct motion *motion,
                 uint32_t samples)
{
    *frames = (struct frames){motion_duration(motion), motion_frame_rate(motion, arena), samples,
                              NEW(arena, double, samples)};
    for (uint32_t i = 0; frames->times && i < samples; i++)
        frames->times[i] = sample_time(frames->duration, i, samples);
    uint32_t most = samples ? MOST_FRAMES : most_frames(motion);
    if (samples == 0)
        list_every_frame(frames, arena, motion, most);
    if (frames->count > most) {
        job_over_limit(arena->job,
                       "it lasts %s s, which is more than the limit of %s frames; remove a stray "
                       "key, or give --samples",
                       significant(frames->duration, 6), grouped(most));
    }
    return !arena->job->failed;
}
