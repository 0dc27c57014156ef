/* Motions and findings, as the page reads them. */
#include "core/text.h"
#include "viewer/page_data.h"

#include <math.h>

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

/* A byte for each vertex. */
static void add_actor_heat(struct mod_writer *writer, cJSON *maps,
                           const struct fault_location *location, const struct motion *motion,
                           const struct actor *actor)
{
    struct arena scratch = {.job = writer->arena->job};
    float **heat = fault_heat(&scratch, writer->scene, actor, location, motion);
    for (uint32_t i = 0; heat && i < actor->model->mesh_count; i++) {
        const struct mesh *mesh = &actor->model->meshes[i];
        if (!mesh_is_visible(mesh) || !mesh->submesh_count)
            continue;
        uint8_t *bytes = NEW(&scratch, uint8_t, mesh->vertex_count);
        for (uint32_t vertex = 0; bytes && vertex < mesh->vertex_count; vertex++)
            bytes[vertex] = (uint8_t)lroundf(255 * fminf(heat[i][vertex], 1));
        ADD_BLOB(writer->page, maps, NULL, bytes, mesh->vertex_count);
    }
    arena_clear(&scratch);
}

static void add_heat(struct mod_writer *writer, cJSON *maps, const struct fault_location *location)
{
    const struct figure *variant = writer->scene->variants.items[location->variant];
    struct arena scratch = {.job = writer->arena->job};

    const struct scene_motion *source =
        location->motion == NONE ? NULL : &writer->scene->motions.items[location->motion];
    const struct motion *motion = source ? load_motion(&scratch, source, NULL) : NULL;
    bool is_posed = !source || motion;
    for (size_t i = 0; is_posed && i < variant->actors.count; i++)
        add_actor_heat(writer, maps, location, motion, &variant->actors.items[i]);
    arena_clear(&scratch);
}

void add_finding(struct mod_writer *writer, cJSON *findings, const struct fault_location *location,
                 bool with_heat)
{
    cJSON *entry = json_add_object(findings, NULL);
    json_add_string(entry, "metric", METRIC_NAMES[location->metric]);
    struct text message = {.arena = writer->arena};
    text_add(&message, "%s%s", location->acceptance ? "accepted: " : "", location->message);
    for (size_t i = 0; i < location->symptoms.count; i++)
        text_add(&message, ". Symptom: %s", location->symptoms.items[i]);
    json_add_string(entry, "message", text_string(&message));
    json_add_bool(entry, "fails",
                  RULES[location->rule].severity == MODREF_ERROR && !location->acceptance);
    add_index(entry, "variant", location->variant);
    add_index(entry, "motion", location->motion);
    json_add_number(entry, "time", location->time);
    add_index(entry, "actor", location->actor);
    add_index(entry, "node", location->node);
    cJSON *heat = json_add_array(entry, "heat");
    if (with_heat)
        add_heat(writer, heat, location);
}
