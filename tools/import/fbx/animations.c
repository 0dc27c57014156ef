/* Animations. Assimp keeps the keys of a curve and not its tangents, so every key is linear. */
#include "import/fbx/converter.h"

#include <assimp/cimport.h>
#include <math.h>

/* A node that turns about a pivot moves on an arc, which gets a key for each degree. */
#define ARC_STEP (AI_MATH_PI / 180)

struct animation {
    struct converter *converter;
    cJSON *samplers, *channels;
    uint32_t sampler_count;
    double ticks_per_second;
};

struct moment {
    float time;
    struct placement placement;
};

struct moments {
    struct arena arena;
    struct pivots pivots;
    LIST(struct moment) list;
};

static void add_moment(struct moments *moments, struct moment plain)
{
    struct moment *added = LIST_ADD(&moments->arena, moments->list);
    if (added) {
        *added = (struct moment){
            plain.time, apply_pivots(moments->arena.job, &moments->pivots, plain.placement)};
    }
}

static struct aiVector3D between(struct aiVector3D from, struct aiVector3D to, float share)
{
    aiVector3Subtract(&to, &from);
    aiVector3Scale(&to, share);
    aiVector3Add(&from, &to);
    return from;
}

static void add_arc(struct moments *moments, struct moment from, struct moment to)
{
    struct aiQuaternion first = from.placement.turn, last = to.placement.turn;
    float cosine = first.w * last.w + first.x * last.x + first.y * last.y + first.z * last.z;
    int steps = (int)ceil(2 * acos(fmin(fabsf(cosine), 1)) / ARC_STEP);
    for (int step = 1; step < steps; step++) {
        float share = (float)step / (float)steps;
        struct moment moment = {
            from.time + (to.time - from.time) * share,
            {.position = between(from.placement.position, to.placement.position, share),
             .scale = between(from.placement.scale, to.placement.scale, share)}};
        aiQuaternionInterpolate(&moment.placement.turn, &first, &last, share);
        add_moment(moments, moment);
    }
}

/* Assimp keys the three channels at the same times. A key that is out of order or at no time is
 * dropped. */
static void gather_moments(struct moments *moments, const struct aiNodeAnim *track,
                           double ticks_per_second)
{
    struct moment latest = {.time = -INFINITY};
    unsigned count =
        MIN(track->mNumPositionKeys, MIN(track->mNumRotationKeys, track->mNumScalingKeys));
    for (unsigned i = 0; i < count; i++) {
        struct moment key = {(float)(track->mPositionKeys[i].mTime / ticks_per_second),
                             {track->mPositionKeys[i].mValue, track->mRotationKeys[i].mValue,
                              track->mScalingKeys[i].mValue}};
        if (!isfinite(key.time) || key.time < latest.time)
            continue;
        if (moments->list.count > 0 && pivots_swing(&moments->pivots))
            add_arc(moments, latest, key);
        add_moment(moments, key);
        latest = key;
    }
}

enum path { TRANSLATION, ROTATION, SCALE, PATHS };

static void put_value(struct converter *converter, const struct placement *placement,
                      enum path path)
{
    struct aiQuaternion turn = placement->turn;
    if (path == TRANSLATION) {
        put_vector(converter, placement->position, converter->unit);
    } else if (path == SCALE) {
        put_vector(converter, placement->scale, 1);
    } else {
        put_vector(converter, (struct aiVector3D){turn.x, turn.y, turn.z}, 1);
        put_f32(converter, turn.w);
    }
}

static void add_channel(struct animation *animation, uint32_t node, const struct moments *moments,
                        enum path path)
{
    static const char *const names[PATHS] = {"translation", "rotation", "scale"};
    struct converter *converter = animation->converter;
    cJSON *sampler = json_add_object(animation->samplers, NULL);
    for (size_t i = 0; i < moments->list.count; i++)
        put_f32(converter, moments->list.items[i].time);
    add_accessor(converter, sampler, "input", SCALARS);
    for (size_t i = 0; i < moments->list.count; i++)
        put_value(converter, &moments->list.items[i].placement, path);
    add_accessor(converter, sampler, "output", path == ROTATION ? VEC4S : VEC3S);
    cJSON *channel = json_add_object(animation->channels, NULL);
    json_add_count(channel, "sampler", animation->sampler_count++);
    cJSON *target = json_add_object(channel, "target");
    json_add_count(target, "node", node);
    json_add_string(target, "path", names[path]);
}

static void add_track(struct animation *animation, uint32_t node, const struct aiNodeAnim *track)
{
    const struct converter *converter = animation->converter;
    struct moments moments = {.arena.job = converter->arena->job,
                              .pivots = pivots_of(converter->nodes.items[node].source)};
    gather_moments(&moments, track, animation->ticks_per_second);
    for (enum path path = 0; path < PATHS && moments.list.count > 0; path++)
        add_channel(animation, node, &moments, path);
    arena_clear(&moments.arena);
}

static void convert_animation(struct converter *converter, const struct aiAnimation *source,
                              cJSON *json)
{
    json_add_string(json, "name", source->mName.data);
    struct animation animation = {.converter = converter,
                                  .ticks_per_second =
                                      source->mTicksPerSecond > 0 ? source->mTicksPerSecond : 1};
    animation.samplers = json_add_array(json, "samplers");
    animation.channels = json_add_array(json, "channels");
    struct names driven = {.arena = converter->arena};
    for (unsigned i = 0; i < source->mNumChannels; i++) {
        const struct aiNodeAnim *track = source->mChannels[i];
        const char *name = track->mNodeName.data;
        uint32_t node = names_find(&converter->node_names, name);
        /* Assimp's mark on keys that it has split from their node. */
        if (node == NONE && strstr(name, "$AssimpFbx$"))
            job_fail(converter->arena->job, "Assimp cannot pass on the keys of \"%s\"", name);
        if (node != NONE && names_add(&driven, name, 0))
            add_track(&animation, node, track);
    }
}

void convert_animations(struct converter *converter)
{
    cJSON *animations = json_add_array(converter->root, "animations");
    for (unsigned i = 0; i < converter->scene->mNumAnimations && !converter->arena->job->failed;
         i++)
        convert_animation(converter, converter->scene->mAnimations[i],
                          json_add_object(animations, NULL));
}
