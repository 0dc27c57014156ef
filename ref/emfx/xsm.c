/* Motions (spec/emfx.md 3). */
#include "core/json_write.h"
#include "emfx/container.h"
#include "emfx/emfx.h"

#include <math.h>
#include <stdlib.h>

/* Chunk 200 has these as its versions; chunk 202 starts at the second. */
enum track_form { FORM_A = 1, FORM_B, FORM_C };
enum { LEAST_TRACK_SIZE = 104, VECTOR_SIZE = 12 };

static const char *const CHANNEL_NAMES[] = {"position", "rotation", "scale", "scale rotation"};

struct xsm {
    struct container file;
    LIST(struct track) tracks;
    uint32_t fps;
};

static struct xsm *xsm_of(struct container *file)
{
    return (struct xsm *)file;
}

/* emfx.md 3.1: the info chunk gives the frames per second, and then the exporter and the strings
 * that an actor's has. */
static void read_info_chunk(struct container *file, uint32_t version)
{
    skip(&file->in, version >= 2 ? 8 : 0); /* importance and error */
    xsm_of(file)->fps = next_u32(&file->in);
    skip(&file->in, version == 3 ? 4 : 0); /* a mask */
    read_exporter_version(file);
    read_info_strings(file);
}

static size_t quaternion_size(enum track_form form)
{
    return form == FORM_C ? 8 : 16;
}

/* emfx.md 3.2: a rotation is four f32 or, in form C, four signed 16-bit fractions of 32767. False
 * if it is not finite. */
static bool read_quaternion(struct cursor *in, enum track_form form, float quaternion[4])
{
    if (form != FORM_C)
        return next_floats(in, quaternion, 4);
    for (int i = 0; i < 4; i++)
        quaternion[i] = (float)(int16_t)next_u16(in) / INT16_MAX;
    return true;
}

/* Each pose value is followed, sooner or later, by a bind value that posing does not use. */
static bool read_rest(struct cursor *in, enum track_form form, struct transform *rest)
{
    float rotation[4], scale_rotation[4];
    bool finite = read_quaternion(in, form, rotation);
    skip(in, quaternion_size(form));
    finite &= read_quaternion(in, form, scale_rotation);
    skip(in, quaternion_size(form));
    finite &= next_widened(in, rest->position, 3);
    finite &= next_widened(in, rest->scale, 3);
    skip(in, 2 * VECTOR_SIZE);
    for (int i = 0; i < 4; i++) {
        rest->rotation[i] = rotation[i];
        rest->scale_rotation[i] = scale_rotation[i];
    }
    return finite;
}

static bool holds_quaternions(enum channel_kind kind)
{
    return kind == CHANNEL_ROTATION || kind == CHANNEL_SCALE_ROTATION;
}

static size_t key_size(enum track_form form, enum channel_kind kind)
{
    return (holds_quaternions(kind) ? quaternion_size(form) : VECTOR_SIZE) + sizeof(float);
}

struct numbered_key {
    struct key key;
    uint32_t number;
};

static int compare_keys(const void *a, const void *b)
{
    const struct numbered_key *first = a, *second = b;
    if (first->key.time != second->key.time)
        return first->key.time < second->key.time ? -1 : 1;
    return first->number < second->number ? -1 : first->number > second->number;
}

/* emfx.md 3.3: keys are sorted by time, and those of one time keep their order. */
static void sort_keys(struct channel *channel, struct arena *scratch)
{
    struct numbered_key *keys = NEW(scratch, struct numbered_key, channel->count);
    if (!keys)
        return;
    for (uint32_t i = 0; i < channel->count; i++)
        keys[i] = (struct numbered_key){channel->keys[i], i};
    qsort(keys, channel->count, sizeof *keys, compare_keys);
    for (uint32_t i = 0; i < channel->count; i++)
        channel->keys[i] = keys[i].key;
    arena_release(scratch, keys);
}

/* emfx.md 3.3: a key is a value, which should be finite, and a finite time. Within a list, times
 * should never decrease. */
static void read_keys(struct container *file, enum track_form form, struct track *track,
                      enum channel_kind kind)
{
    struct cursor *in = &file->in;
    struct channel *channel = &track->channels[kind];
    if (channel->count > 0)
        channel->keys = NEW(file->arena, struct key, channel->count);
    bool all_finite = true, times_finite = true, in_order = true;
    for (uint32_t i = 0; i < channel->count && reading(in); i++) {
        struct key *key = &channel->keys[i];
        size_t value_at = in->at;
        bool finite = holds_quaternions(kind) ? read_quaternion(in, form, key->value)
                                              : next_floats(in, key->value, 3);
        size_t time_at = in->at;
        key->time = next_f32(in);
        if (all_finite && !finite) {
            all_finite = false;
            report(in->job, EMFX_NOT_FINITE, at_offset(value_at),
                   "%s key %" PRIu32 " of track %s is not finite", CHANNEL_NAMES[kind], i,
                   track->name);
        }
        if (times_finite && !isfinite(key->time)) {
            times_finite = false;
            report(in->job, XSM_KEY_TIME, at_offset(time_at),
                   "the time of %s key %" PRIu32 " of track %s is not finite", CHANNEL_NAMES[kind],
                   i, track->name);
        }
        if (times_finite && in_order && reading(in) && i > 0 && key->time < key[-1].time) {
            in_order = false;
            report(in->job, XSM_KEY_ORDER, at_offset(time_at),
                   "the time of %s key %" PRIu32 " of track %s is before that of the key before",
                   CHANNEL_NAMES[kind], i, track->name);
        }
    }
    if (times_finite && !in_order)
        sort_keys(channel, file->scratch);
}

/* emfx.md 3.2: a track is a pose, which should be finite, the name of a node, and four lists of
 * keys. */
static void read_track(struct container *file, enum track_form form)
{
    struct cursor *in = &file->in;
    struct track *track = LIST_ADD(file->arena, xsm_of(file)->tracks);
    if (!track)
        return;
    size_t offset = in->at;
    bool finite = read_rest(in, form, &track->rest);
    for (enum channel_kind kind = 0; kind < CHANNEL_KINDS; kind++)
        track->channels[kind].count = next_count(in, key_size(form, kind), "keys");
    skip(in, form == FORM_A ? 0 : 4); /* the error */
    track->name = next_string(in, file->arena);
    if (reading(in) && !finite) {
        report(in->job, EMFX_NOT_FINITE, at_offset(offset),
               "the pose of track %s holds a number that is not finite", track->name);
    }
    for (enum channel_kind kind = 0; kind < CHANNEL_KINDS && reading(in); kind++)
        read_keys(file, form, track, kind);
}

static void read_track_chunk(struct container *file, uint32_t version)
{
    read_track(file, version);
}

static void read_tracks_chunk(struct container *file, uint32_t version)
{
    uint32_t count = next_count(&file->in, LEAST_TRACK_SIZE, "tracks");
    for (uint32_t i = 0; i < count && reading(&file->in); i++)
        read_track(file, version == 1 ? FORM_B : FORM_C);
}

/* emfx.md 3: wavelet-compressed tracks are not supported. */
static void refuse_wavelets(struct container *file, uint32_t version)
{
    (void)version;
    stop(&file->in, XSM_WAVELET, file->in.at - CHUNK_HEADER_SIZE,
         "the tracks are wavelet-compressed, which is not supported");
}

/* emfx.md 3: the chunks of a motion, by type and range of versions. */
static const struct chunk_kind CHUNKS[] = {
    {200, FORM_A, FORM_C, false, "a track", read_track_chunk},
    {201, 1, 3, false, "the info chunk", read_info_chunk},
    {202, 1, 2, true, "the track table", read_tracks_chunk},
    {203, 0, UINT32_MAX, false, "the wavelet table", refuse_wavelets},
    {0},
};

/* emfx.md 3.2: a motion should have a track. */
static bool read_motion(struct xsm *reader, struct motion *motion)
{
    struct cursor *in = &reader->file.in;
    uint64_t errors_before = in->job->errors;
    if (container_walk(&reader->file, XSM_MAGIC, CHUNKS) && reader->tracks.count == 0)
        report(in->job, XSM_NO_TRACKS, at_offset(in->at), "the motion has no tracks");
    *motion = (struct motion){reader->tracks.items, (uint32_t)reader->tracks.count, reader->fps};
    return reading(in) && in->job->errors == errors_before;
}

bool xsm_read(struct motion *motion, struct arena *arena, const struct source *source)
{
    struct arena scratch = {.job = source->job};
    struct xsm reader = {.file = container_load(source, arena, &scratch)};
    bool sound = read_motion(&reader, motion);
    arena_clear(&scratch);
    return sound;
}

bool xsm_read_file(struct motion *motion, struct arena *arena, const char *path)
{
    struct arena scratch = {.job = arena->job};
    struct source source;
    bool sound = source_open_file(&source, &scratch, path) && xsm_read(motion, arena, &source);
    arena_clear(&scratch);
    return sound;
}

static void describe_motion(cJSON *object, const struct motion *motion)
{
    static const char *const fields[] = {"position_keys", "rotation_keys", "scale_keys",
                                         "scale_rotation_keys"};
    json_add_count(object, "tracks", motion->track_count);
    for (int kind = 0; kind < CHANNEL_KINDS; kind++) {
        uint64_t keys = 0;
        for (uint32_t track = 0; track < motion->track_count; track++)
            keys += motion->tracks[track].channels[kind].count;
        json_add_count(object, fields[kind], keys);
    }
    json_add_count(object, "fps", motion->fps);
    json_add_f32(object, "duration", (float)motion_duration(motion));
}

void xsm_describe(cJSON *object, const struct source *source)
{
    struct arena scratch = {.job = source->job};
    struct xsm reader = {.file = container_load(source, &scratch, &scratch)};
    struct motion motion;
    json_add_string(object, "kind", "xsm");
    if (read_motion(&reader, &motion)) {
        container_describe(object, &reader.file);
        describe_motion(object, &motion);
    }
    arena_clear(&scratch);
}
