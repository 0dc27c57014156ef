/* Motions, as the page reads them. */
#include "viewer/page_data.h"

enum { TRANSFORM_NUMBERS = 14, KEY_NUMBERS = 5 };

static float *put_doubles(float *out, const double *values, size_t count)
{
    for (size_t i = 0; i < count; i++)
        *out++ = (float)values[i];
    return out;
}

/* The rest transform, then each channel's keys: a time and three or four numbers. */
static float *put_track(float *out, const struct track *track)
{
    out = put_doubles(out, track->rest.position, 3);
    out = put_doubles(out, track->rest.rotation, 4);
    out = put_doubles(out, track->rest.scale, 3);
    out = put_doubles(out, track->rest.scale_rotation, 4);
    for (int kind = 0; kind < CHANNEL_KINDS; kind++) {
        const struct channel *channel = &track->channels[kind];
        size_t size = kind == CHANNEL_POSITION || kind == CHANNEL_SCALE ? 3 : 4;
        for (uint32_t key = 0; key < channel->count; key++, out += size) {
            *out++ = channel->keys[key].time;
            memcpy(out, channel->keys[key].value, size * sizeof *out);
        }
    }
    return out;
}

static void add_tracks(struct page *page, struct arena *scratch, cJSON *entry,
                       const struct motion *motion)
{
    uint32_t *counts = NEW(scratch, uint32_t, (uint64_t)motion->track_count * CHANNEL_KINDS);
    cJSON *names = json_add_array(entry, "tracks");
    uint64_t room = (uint64_t)motion->track_count * TRANSFORM_NUMBERS;
    for (size_t i = 0; counts && i < motion->track_count; i++) {
        json_add_string(names, NULL,
                        track_key(scratch, motion->tracks[i].name, motion->tracks[i].repeat));
        for (size_t kind = 0; kind < CHANNEL_KINDS; kind++) {
            counts[i * CHANNEL_KINDS + kind] = motion->tracks[i].channels[kind].count;
            room += (uint64_t)KEY_NUMBERS * motion->tracks[i].channels[kind].count;
        }
    }
    float *numbers = NEW(scratch, float, room), *end = numbers;
    if (!counts || !numbers)
        return;
    for (uint32_t i = 0; i < motion->track_count; i++)
        end = put_track(end, &motion->tracks[i]);
    ADD_BLOB(page, entry, "keyCounts", counts, (size_t)motion->track_count * CHANNEL_KINDS);
    ADD_BLOB(page, entry, "numbers", numbers, (size_t)(end - numbers));
}

void add_motion(struct mod_writer *writer, cJSON *motions, const struct scene_motion *motion)
{
    struct arena scratch = {.job = writer->arena->job};
    static const struct motion still = {0};
    const struct motion *loaded = load_motion(&scratch, motion, NULL);
    cJSON *entry = json_add_object(motions, NULL);
    json_add_string(entry, "name", motion->name);
    json_add_string(entry, "asset", motion->asset);
    json_add_bool(entry, "readable", loaded != NULL);
    loaded = loaded ? loaded : &still;
    json_add_number(entry, "duration", motion_duration(loaded));
    add_tracks(writer->page, &scratch, entry, loaded);
    arena_clear(&scratch);
}
