/* Animations. Assimp has sampled their curves, so every key is linear. */
#include "import/fbx/converter.h"

#include <math.h>

struct animation {
    struct converter *converter;
    cJSON *samplers, *channels;
    uint32_t sampler_count;
    double ticks_per_second;
};

/* The keys of one channel, of either of Assimp's kinds. */
struct keys {
    const char *path;
    unsigned count;
    const struct aiQuatKey *rotations;
    const struct aiVectorKey *vectors;
    double unit;
};

static void put_value(struct converter *converter, const struct keys *keys, unsigned index)
{
    if (!keys->rotations) {
        put_vector(converter, keys->vectors[index].mValue, keys->unit);
        return;
    }
    struct aiQuaternion turn = keys->rotations[index].mValue;
    put_vector(converter, (struct aiVector3D){turn.x, turn.y, turn.z}, 1);
    put_f32(converter, turn.w);
}

/* A key that is out of order or at no time is dropped. */
static void put_keys(const struct animation *animation, const struct keys *keys, bool as_times)
{
    float latest = -INFINITY;
    for (unsigned i = 0; i < keys->count; i++) {
        double ticks = keys->rotations ? keys->rotations[i].mTime : keys->vectors[i].mTime;
        float time = (float)(ticks / animation->ticks_per_second);
        if (!isfinite(time) || time < latest)
            continue;
        latest = time;
        if (as_times)
            put_f32(animation->converter, time);
        else
            put_value(animation->converter, keys, i);
    }
}

static void add_channel(struct animation *animation, uint32_t node, struct keys keys)
{
    cJSON *sampler = json_add_object(animation->samplers, NULL);
    put_keys(animation, &keys, true);
    add_accessor(animation->converter, sampler, "input", SCALARS);
    put_keys(animation, &keys, false);
    add_accessor(animation->converter, sampler, "output",
                 equal(keys.path, "rotation") ? VEC4S : VEC3S);
    cJSON *channel = json_add_object(animation->channels, NULL);
    json_add_count(channel, "sampler", animation->sampler_count++);
    cJSON *target = json_add_object(channel, "target");
    json_add_count(target, "node", node);
    json_add_string(target, "path", keys.path);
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
        uint32_t node = names_find(&converter->node_names, track->mNodeName.data);
        if (node == NONE || !names_add(&driven, track->mNodeName.data, 0))
            continue;
        add_channel(&animation, node,
                    (struct keys){"translation", track->mNumPositionKeys, NULL,
                                  track->mPositionKeys, converter->unit});
        add_channel(
            &animation, node,
            (struct keys){"rotation", track->mNumRotationKeys, track->mRotationKeys, NULL, 1});
        add_channel(&animation, node,
                    (struct keys){"scale", track->mNumScalingKeys, NULL, track->mScalingKeys, 1});
    }
}

void convert_animations(struct converter *converter)
{
    cJSON *animations = json_add_array(converter->root, "animations");
    for (unsigned i = 0; i < converter->scene->mNumAnimations; i++)
        convert_animation(converter, converter->scene->mAnimations[i],
                          json_add_object(animations, NULL));
}
