#include "rig/motion.h"

#include "core/job.h"
#include "core/text.h"

#include <math.h>

static float latest_time(const struct channel *channels, uint32_t count, float latest)
{
    for (uint32_t i = 0; i < count; i++) {
        if (channels[i].count > 0)
            latest = MAX(latest, channels[i].keys[channels[i].count - 1].time);
    }
    return latest;
}

double motion_duration(const struct motion *motion)
{
    float latest = 0;
    for (uint32_t i = 0; i < motion->track_count; i++) {
        const struct track *track = &motion->tracks[i];
        latest = latest_time(track->channels, CHANNEL_KINDS, latest);
        latest = latest_time(track->weights, track->weight_count, latest);
    }
    return latest;
}

const char *track_key(struct arena *arena, const char *name, uint32_t repeat)
{
    const char *normal = normalised_name(arena, name);
    return repeat ? format_string(arena, "%s_%u", normal, repeat) : normal;
}

/* spec/posing.md 2.2: the first track of a name drives every node of that name. gltf.md 6.1: a
 * repeat of the name takes its own track, if there is one. */
bool clip_bind(struct clip *clip, struct arena *arena, const struct motion *motion,
               const struct skeleton *skeleton)
{
    *clip = (struct clip){motion, skeleton, NEW(arena, uint32_t, skeleton->count), 0};
    if (!clip->track_of_node)
        return false;
    struct arena scratch = {.job = arena->job};
    struct names tracks = {.arena = &scratch};
    const uint32_t *repeats = name_repeats(&scratch, skeleton);
    for (uint32_t i = 0; i < motion->track_count; i++)
        names_add(&tracks, track_key(&scratch, motion->tracks[i].name, motion->tracks[i].repeat),
                  i);
    for (uint32_t node = 0; repeats && node < skeleton->count; node++) {
        const char *name = skeleton->nodes[node].name;
        uint32_t track = names_find(&tracks, track_key(&scratch, name, repeats[node]));
        if (track == NONE && repeats[node] > 0)
            track = names_find(&tracks, track_key(&scratch, name, 0));
        clip->track_of_node[node] = track;
        clip->matched += track != NONE;
    }
    arena_clear(&scratch);
    return !arena->job->failed;
}

/* The two keys around a time, and how far the time is from one to the other. */
struct span {
    const float *from, *to;
    double fraction;
};

/* The last key at or before a time that lies strictly inside the channel. */
static const struct key *key_before(const struct channel *channel, double time)
{
    const struct key *before = channel->keys, *after = &channel->keys[channel->count - 1];
    /* Most keys are evenly spaced, and then this guess spares the search. */
    double share = (time - before->time) / ((double)after->time - before->time);
    const struct key *guess =
        before + (size_t)fmin(share * (channel->count - 1), channel->count - 2);
    if (guess[0].time <= time && time < guess[1].time)
        return guess;
    while (after - before > 1) {
        const struct key *middle = before + (after - before) / 2;
        if (middle->time <= time)
            before = middle;
        else
            after = middle;
    }
    return before;
}

/* posing.md 3.2: outside its keys a channel holds the nearest one, and between two it blends
 * them. */
static struct span span_at(const struct channel *channel, double time)
{
    const struct key *first = channel->keys, *last = &channel->keys[channel->count - 1];
    if (isnan(time) || time <= first->time)
        return (struct span){first->value, first->value, 0};
    if (time >= last->time)
        return (struct span){last->value, last->value, 0};
    const struct key *before = key_before(channel, time), *after = before + 1;
    double fraction = (time - before->time) / ((double)after->time - before->time);
    return (struct span){before->value, after->value, fraction};
}

static double blend(double from, double to, double fraction)
{
    return from + (to - from) * fraction;
}

static void sample_vector(const struct channel *channel, double time, double vector[3])
{
    if (channel->count == 0)
        return;
    struct span span = span_at(channel, time);
    for (int i = 0; i < 3; i++)
        vector[i] = blend(span.from[i], span.to[i], span.fraction);
}

/* spec/posing.md 3.4: along the shorter arc. */
static void sample_quaternion(const struct channel *channel, double time, double quaternion[4])
{
    if (channel->count == 0)
        return;
    struct span span = span_at(channel, time);
    double from[4] = {span.from[0], span.from[1], span.from[2], span.from[3]};
    double to[4] = {span.to[0], span.to[1], span.to[2], span.to[3]};
    quaternion_normalise(from);
    quaternion_normalise(to);
    double dot = from[0] * to[0] + from[1] * to[1] + from[2] * to[2] + from[3] * to[3];
    for (int i = 0; i < 4; i++)
        quaternion[i] = blend(from[i], dot < 0 ? -to[i] : to[i], span.fraction);
    quaternion_normalise(quaternion);
}

struct transform track_sample(const struct track *track, double time)
{
    struct transform local = track->rest;
    sample_vector(&track->channels[CHANNEL_POSITION], time, local.position);
    sample_quaternion(&track->channels[CHANNEL_ROTATION], time, local.rotation);
    sample_vector(&track->channels[CHANNEL_SCALE], time, local.scale);
    sample_quaternion(&track->channels[CHANNEL_SCALE_ROTATION], time, local.scale_rotation);
    return local;
}

void clip_sample(const struct clip *clip, double time, struct transform *locals)
{
    for (uint32_t node = 0; node < clip->skeleton->count; node++) {
        uint32_t track = clip->track_of_node[node];
        locals[node] = track == NONE ? clip->skeleton->nodes[node].bind
                                     : track_sample(&clip->motion->tracks[track], time);
    }
}

float clip_weight(const struct clip *clip, uint32_t node, uint32_t target, double time,
                  float otherwise)
{
    uint32_t track = clip->track_of_node[node];
    double value[3] = {otherwise};
    if (track != NONE && target < clip->motion->tracks[track].weight_count)
        sample_vector(&clip->motion->tracks[track].weights[target], time, value);
    return (float)value[0];
}
