/* A motion as an animation. Every value is sampled as spec/posing.md 3 has it, at times chosen so
 * that glTF's blending between them gives the same curve. */
#include "repair/export/exporter.h"

#include <float.h>
#include <math.h>
#include <stdlib.h>

/* In a quaternion's arc, which is half of the angle turned. */
#define ARC_TOLERANCE 1e-4

struct animation {
    struct exporter *exporter;
    cJSON *samplers, *channels;
    uint32_t channel_count;
};

struct times {
    struct arena *arena;
    LIST(float) list;
};

/* glTF has no time below 0. */
static void add_time(struct times *times, float time)
{
    float *added = LIST_ADD(times->arena, times->list);
    if (added)
        *added = time > 0 ? MIN(time, FLT_MAX) : 0;
}

/* The games blend quaternions in a straight line, and glTF along the arc. With k the tangent of
 * half the arc, n steps leave the two at most k^3 / n^2 apart. */
static uint32_t steps_between(const struct key *from, const struct key *to)
{
    double a[4], b[4], dot = 0;
    for (int i = 0; i < 4; i++) {
        a[i] = from->value[i];
        b[i] = to->value[i];
    }
    quaternion_normalise(a);
    quaternion_normalise(b);
    for (int i = 0; i < 4; i++)
        dot += a[i] * b[i];
    if (!(fabs(dot) < 1))
        return 1;
    double k = sqrt((1 - fabs(dot)) / (1 + fabs(dot)));
    return (uint32_t)ceil(sqrt(k * k * k / ARC_TOLERANCE));
}

static void add_key_times(struct times *times, const struct channel *channel, bool is_rotation)
{
    for (uint32_t i = 0; i < channel->count; i++) {
        const struct key *key = &channel->keys[i];
        add_time(times, key->time);
        if (i == 0)
            continue;
        double start = key[-1].time, span = key->time - start;
        /* Two keys at one time are a jump, and glTF's times must rise. */
        if (span == 0) {
            add_time(times, nextafterf(key->time, -INFINITY));
            add_time(times, nextafterf(key->time, INFINITY));
        }
        uint32_t steps = is_rotation && span > 0 ? steps_between(key - 1, key) : 1;
        for (uint32_t step = 1; step < steps; step++)
            add_time(times, (float)(start + span * step / steps));
    }
}

static int by_time(const void *left, const void *right)
{
    float a = *(const float *)left, b = *(const float *)right;
    return (a > b) - (a < b);
}

/* Leaves at least one time, and gives room for `width` numbers at each; NULL if the job has failed.
 */
static float *settle_times(struct times *times, size_t width)
{
    if (times->list.count == 0)
        add_time(times, 0);
    if (times->arena->job->failed)
        return NULL;
    float *items = times->list.items;
    size_t count = 1;
    qsort(items, times->list.count, sizeof *items, by_time);
    for (size_t i = 1; i < times->list.count; i++) {
        if (items[i] > items[count - 1])
            items[count++] = items[i];
    }
    times->list.count = count;
    return NEW(times->arena, float, (uint64_t)count *width);
}

static void add_channel(struct animation *animation, uint32_t node, const char *path,
                        const struct times *times, struct glb_array values)
{
    struct glb *glb = &animation->exporter->glb;
    struct glb_array input = {GLB_F32, times->list.items, times->list.count,
                              1,       GLB_NO_TARGET,     true};
    cJSON *sampler = json_add_object(animation->samplers, NULL);
    json_add_count(sampler, "input", glb_add_array(glb, input));
    json_add_count(sampler, "output", glb_add_array(glb, values));
    cJSON *channel = json_add_object(animation->channels, NULL);
    json_add_count(channel, "sampler", animation->channel_count++);
    cJSON *target = json_add_object(channel, "target");
    json_add_count(target, "node", node);
    json_add_string(target, "path", path);
}

/* Some importers blend a quaternion's four numbers as they are. */
static void take_shorter_arcs(float *rotations, size_t count)
{
    for (size_t i = 1; i < count; i++) {
        float *to = &rotations[4 * i];
        const float *from = to - 4;
        bool is_far = from[0] * to[0] + from[1] * to[1] + from[2] * to[2] + from[3] * to[3] < 0;
        for (int part = 0; is_far && part < 4; part++)
            to[part] = -to[part];
    }
}

/* posing.md 3.1: a channel without keys has the track's own value, which need not be the node's. */
static bool differs_from_bind(struct exporter *exporter, const struct track *track,
                              const struct transform *bind, enum channel_kind kind)
{
    float own[4] = {0}, bound[4] = {0};
    convert_channel(exporter, &track->rest, kind, own);
    convert_channel(exporter, bind, kind, bound);
    return track->channels[kind].count > 0 || own[0] != bound[0] || own[1] != bound[1] ||
           own[2] != bound[2] || own[3] != bound[3];
}

static void add_track_channel(struct animation *animation, const struct exported_node *node,
                              const struct track *track, enum channel_kind kind)
{
    struct arena scratch = {.job = animation->exporter->job};
    struct times times = {.arena = &scratch};
    struct track alone = {.rest = track->rest};
    alone.channels[kind] = track->channels[kind];
    bool is_rotation = kind == CHANNEL_ROTATION || kind == CHANNEL_SCALE_ROTATION;
    uint32_t width = is_rotation ? 4 : 3;
    add_key_times(&times, &alone.channels[kind], is_rotation);
    float *values = settle_times(&times, width);
    size_t count = values ? times.list.count : 0;
    for (size_t i = 0; i < count; i++) {
        struct transform local = track_sample(&alone, times.list.items[i]);
        convert_channel(animation->exporter, &local, kind, &values[i * width]);
    }
    if (is_rotation)
        take_shorter_arcs(values, count);
    struct glb_array array = {GLB_F32, values, count, width, GLB_NO_TARGET, false};
    add_channel(animation, kind < CHANNEL_SCALE ? node->placed : node->scaled, CHANNEL_PATHS[kind],
                &times, array);
    if (kind == CHANNEL_SCALE_ROTATION) {
        for (size_t i = 0; i < count; i++)
            values[4 * i + 3] = -values[4 * i + 3];
        add_channel(animation, node->last, CHANNEL_PATHS[kind], &times, array);
    }
    arena_clear(&scratch);
}

/* One channel holds the weights of all of a mesh's keys. Only a glTF rig's motions have any. */
static void add_weight_channel(struct animation *animation, const struct clip *clip, uint32_t node,
                               const struct exported_mesh *mesh)
{
    const struct track *track = &clip->motion->tracks[clip->track_of_node[node]];
    struct arena scratch = {.job = animation->exporter->job};
    struct times times = {.arena = &scratch};
    for (uint32_t i = 0; i < track->weight_count; i++)
        add_key_times(&times, &track->weights[i], false);
    size_t width = mesh->keys.count;
    float *weights = settle_times(&times, width);
    size_t count = weights ? times.list.count * width : 0;
    for (size_t i = 0; i < count; i++) {
        const struct shape_key *key = &mesh->keys.items[i % width];
        float weight =
            clip_weight(clip, node, key->morph->target, times.list.items[i / width], key->weight);
        weights[i] = finite_or(animation->exporter, weight, 0);
    }
    add_channel(animation, mesh->node, "weights", &times,
                (struct glb_array){GLB_F32, weights, count, 1, GLB_NO_TARGET, false});
    arena_clear(&scratch);
}

static void add_clip(struct animation *animation, const struct exported_actor *actor,
                     const struct clip *clip)
{
    const struct model *model = actor->model;
    for (uint32_t i = 0; i < model->skeleton.count; i++) {
        const struct exported_node *node = &actor->nodes[i];
        if (clip->track_of_node[i] == NONE || node->last == NONE)
            continue;
        const struct track *track = &clip->motion->tracks[clip->track_of_node[i]];
        enum channel_kind end = node->needs_scale_axes ? CHANNEL_KINDS : CHANNEL_SCALE_ROTATION;
        for (enum channel_kind kind = CHANNEL_POSITION; kind < end; kind++) {
            if (differs_from_bind(animation->exporter, track, &model->skeleton.nodes[i].bind, kind))
                add_track_channel(animation, node, track, kind);
        }
    }
    for (uint32_t i = 0; i < model->mesh_count; i++) {
        const struct exported_mesh *mesh = &actor->meshes[i];
        uint32_t node = model->meshes[i].node, track = clip->track_of_node[node];
        if (mesh->node != NONE && mesh->keys.count > 0 && mesh->keys.items->morph &&
            track != NONE && clip->motion->tracks[track].weight_count > 0)
            add_weight_channel(animation, clip, node, mesh);
    }
}

void add_animation(struct exporter *exporter, const struct exported_actor *actors, size_t count,
                   const char *name, const struct motion *motion)
{
    struct animation animation = {exporter, json_new_array(exporter->arena),
                                  json_new_array(exporter->arena), 0};
    struct arena scratch = {.job = exporter->job};
    struct clip clip;
    for (size_t i = 0; i < count && clip_bind(&clip, &scratch, motion, &actors[i].model->skeleton);
         i++)
        add_clip(&animation, &actors[i], &clip);
    arena_clear(&scratch);
    name_non_finite(exporter, "motion", name);
    if (animation.channel_count == 0) {
        leave_out(exporter, "it moves no node of this skeleton", "motion %s", name);
        return;
    }
    cJSON *json = glb_add(&exporter->glb, GLB_ANIMATIONS, NULL);
    json_add_string(json, "name", exported_name(exporter, name));
    json_add_shared(json, "samplers", animation.samplers);
    json_add_shared(json, "channels", animation.channels);
    json_add_string(json_get(exporter->job->result, "animations"), NULL, name);
}
