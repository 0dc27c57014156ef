/* Keyed motion, and its binding to a skeleton by name (spec/posing.md 2 and 3). */
#ifndef MODREF_RIG_MOTION_H
#define MODREF_RIG_MOTION_H

#include "rig/skeleton.h"

struct key {
    float time;     /* seconds; finite, and never below that of the key before */
    float value[4]; /* a quaternion, or a vector and an unused number */
};

struct channel {
    struct key *keys;
    uint32_t count;
};

enum channel_kind {
    CHANNEL_POSITION,
    CHANNEL_ROTATION,
    CHANNEL_SCALE,
    CHANNEL_SCALE_ROTATION,
    CHANNEL_KINDS
};

struct track {
    const char *name;      /* of the node it drives */
    struct transform rest; /* what a channel without keys gives */
    struct channel channels[CHANNEL_KINDS];
    uint32_t repeat; /* 0 for any node of that name, or n for the nth after the first alone */
    /* For each morph target of the node's mesh: its weight, as the first number of each key. */
    uint32_t weight_count;
    struct channel *weights;
};

struct motion {
    struct track *tracks;
    uint32_t track_count;
    uint32_t fps; /* as the file states it; 0 if it does not */
};

/* A motion bound to a skeleton. Both must outlive it. */
struct clip {
    const struct motion *motion;
    const struct skeleton *skeleton;
    uint32_t *track_of_node; /* NONE for a node that keeps its bind transform */
    uint32_t matched;        /* nodes that have a track */
};

/* The latest key time, or 0. */
double motion_duration(const struct motion *motion);

/* An empty motion gives a clip that stays in the bind pose. False if the job has failed. */
bool clip_bind(struct clip *clip, struct arena *arena, const struct motion *motion,
               const struct skeleton *skeleton);

/* What pairs a track with a node: a normalised name, which has no _, and then _N for a repeat. */
const char *track_key(struct arena *arena, const char *name, uint32_t repeat);

/* These three only read the motion and allocate nothing, so threads may share a clip. */
struct transform track_sample(const struct track *track, double time);
void clip_sample(const struct clip *clip, double time, struct transform *locals);
/* `otherwise` if the node's track has no keys for that morph target. */
float clip_weight(const struct clip *clip, uint32_t node, uint32_t target, double time,
                  float otherwise);

#endif
