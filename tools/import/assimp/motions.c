/* Animations (spec/bem-motion.md 1.4). */
#include "core/files.h"
#include "core/text.h"
#include "import/assimp/importer.h"

#include <math.h>

/* Between quaternions this close, a straight blend is within 4e-5 radians of the turn. */
static const double LONGEST_ARC = 0.1;

struct reading {
    struct importer *importer;
    double ticks_per_second;
    LIST(struct key) keys;
};

/* A key that is out of order or at no time is dropped. */
static bool accepts(const struct reading *reading, float time)
{
    size_t count = reading->keys.count;
    return isfinite(time) && (count == 0 || time >= reading->keys.items[count - 1].time);
}

static void add_key(struct reading *reading, struct key key)
{
    struct key *added = LIST_ADD(reading->importer->arena, reading->keys);
    if (added)
        *added = key;
}

static struct channel take_keys(struct reading *reading)
{
    struct channel channel = {reading->keys.items, (uint32_t)reading->keys.count};
    memset(&reading->keys, 0, sizeof reading->keys);
    return channel;
}

static struct channel read_vectors(struct reading *reading, const struct aiVectorKey *keys,
                                   unsigned count, bool are_positions)
{
    for (unsigned i = 0; i < count; i++) {
        struct aiVector3D value = keys[i].mValue;
        struct key key = {(float)(keys[i].mTime / reading->ticks_per_second),
                          {value.x, value.y, value.z}};
        if (are_positions)
            import_vector(value, reading->importer->unit, key.value);
        if (accepts(reading, key.time))
            add_key(reading, key);
    }
    return take_keys(reading);
}

/* These formats turn at a steady rate between keys; a track blends in a straight line. */
static void add_arc(struct reading *reading, struct key from, struct key to)
{
    double dot = 0;
    for (int i = 0; i < 4; i++)
        dot += (double)from.value[i] * to.value[i];
    double arc = acos(fmin(fabs(dot), 1));
    /* By halving, so that channels gain keys at the same times and a check gains few frames. */
    int steps = 1;
    while (arc / steps > LONGEST_ARC)
        steps *= 2;
    for (int step = 1; step < steps; step++) {
        double share = (double)step / steps;
        double before = sin((1 - share) * arc), after = copysign(sin(share * arc), dot);
        struct key key = {.time = (float)(from.time + share * ((double)to.time - from.time))};
        for (int i = 0; i < 4; i++)
            key.value[i] = (float)(before * from.value[i] + after * to.value[i]);
        add_key(reading, key);
    }
}

static struct channel read_rotations(struct reading *reading, const struct aiQuatKey *keys,
                                     unsigned count)
{
    for (unsigned i = 0; i < count; i++) {
        struct key key = {.time = (float)(keys[i].mTime / reading->ticks_per_second)};
        import_rotation(keys[i].mValue, key.value);
        if (!accepts(reading, key.time))
            continue;
        if (reading->keys.count)
            add_arc(reading, reading->keys.items[reading->keys.count - 1], key);
        add_key(reading, key);
    }
    return take_keys(reading);
}

static struct track read_track(struct reading *reading, const struct aiNodeAnim *source)
{
    struct importer *importer = reading->importer;
    struct track track = {.name = import_name(importer, &source->mNodeName)};
    uint32_t node = names_find(&importer->node_names, track.name);
    track.rest = node == NONE ? IDENTITY_TRANSFORM : importer->nodes.items[node].bind;
    track.channels[CHANNEL_POSITION] =
        read_vectors(reading, source->mPositionKeys, source->mNumPositionKeys, true);
    track.channels[CHANNEL_ROTATION] =
        read_rotations(reading, source->mRotationKeys, source->mNumRotationKeys);
    track.channels[CHANNEL_SCALE] =
        read_vectors(reading, source->mScalingKeys, source->mNumScalingKeys, false);
    return track;
}

/* A node that an animation leaves alone is still at home in it, and so counts as matched. */
static void add_resting_tracks(const struct importer *importer, struct motion *motion)
{
    for (size_t node = 0; node < importer->nodes.count; node++) {
        const struct node *resting = &importer->nodes.items[node];
        if (!importer->shares_name[node]) {
            motion->tracks[motion->track_count++] =
                (struct track){.name = resting->name, .rest = resting->bind};
        }
    }
}

static const struct motion *read_motion(struct importer *importer, const struct aiAnimation *source)
{
    struct reading reading = {.importer = importer};
    reading.ticks_per_second = source->mTicksPerSecond > 0 ? source->mTicksPerSecond : 1;
    struct motion *motion = NEW(importer->arena, struct motion, 1);
    struct track *tracks =
        NEW(importer->arena, struct track, source->mNumChannels + importer->nodes.count);
    if (!motion || !tracks)
        return NULL;
    motion->tracks = tracks;
    for (unsigned i = 0; i < source->mNumChannels; i++)
        tracks[motion->track_count++] = read_track(&reading, source->mChannels[i]);
    add_resting_tracks(importer, motion);
    return motion;
}

static bool lend_motion(const struct scene_motion *motion, struct motion *loaded,
                        struct arena *arena)
{
    (void)arena;
    *loaded = *(const struct motion *)motion->origin;
    return true;
}

/* A track drives every node of its name. */
static bool find_shared_names(struct importer *importer)
{
    struct names seen = {.arena = importer->arena};
    importer->shares_name = NEW(importer->arena, bool, importer->nodes.count);
    for (uint32_t node = 0; importer->shares_name && node < importer->nodes.count; node++) {
        const char *name = normalised_name(importer->arena, importer->nodes.items[node].name);
        uint32_t first = names_find(&seen, name);
        if (first == NONE)
            names_add(&seen, name, node);
        else
            importer->shares_name[first] = importer->shares_name[node] = true;
    }
    return !importer->arena->job->failed;
}

bool import_motions(struct importer *importer)
{
    struct rig *rig = importer->rig;
    if (!find_shared_names(importer))
        return false;
    for (unsigned i = 0; i < importer->scene->mNumAnimations; i++) {
        const struct aiAnimation *source = importer->scene->mAnimations[i];
        const char *name = source->mName.length ? import_name(importer, &source->mName)
                                                : format_string(importer->arena, "animation-%u", i);
        const struct motion *motion = read_motion(importer, source);
        struct scene_motion *listed = motion ? LIST_ADD(importer->arena, rig->motions) : NULL;
        if (!listed)
            return false;
        *listed =
            (struct scene_motion){name, path_name(rig->path), rig->path, motion, lend_motion, NULL};
    }
    return !importer->arena->job->failed;
}
