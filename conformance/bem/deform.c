/* Deformed positions (spec/bem.md 9.4). */
#include "model.h"

#include "builder/words.h"

enum { SEMANTIC, STREAM = 3, OFFSET, RECORD_SIZE = 16 };

double frame_weight(const cJSON *frames, const cJSON *frame, double tick)
{
    double here = (double)whole(frame, "value");
    if (tick == here)
        return 1;
    const cJSON *other = tick > here ? frame->next : frame == frames->child ? NULL : frame->prev;
    if (!other)
        return -1;
    double there = (double)whole(other, "value");
    if (tick > here)
        return tick < there ? 1 - (tick - here) / (there - here) : -1;
    return tick > there ? (tick - there) / (here - there) : -1;
}

static void add_delta(double sum[3], const bytes *payload, size_t vertex, double weight)
{
    for (size_t record = 4 + get_uint(payload, 0, 4); record < payload->size; record += RECORD_SIZE)
        if (get_uint(payload, record, 4) == vertex)
            for (size_t axis = 0; axis < 3; axis++)
                sum[axis] += weight * get_f32(payload, record + 4 + 4 * axis);
}

/* Returns how many frames are weighted. */
static size_t sum_deltas(double sum[3], const model *m, size_t mesh, size_t vertex,
                         const cJSON *ticks)
{
    size_t weighted = 0;
    const cJSON *channel, *frame;
    cJSON_ArrayForEach (channel, at(m->manifest, "mesh_deformations")) {
        if (whole(channel, "mesh") != mesh)
            continue;
        double tick = (double)whole(ticks, word(channel, "parameter"));
        cJSON_ArrayForEach (frame, at(channel, "frames")) {
            double weight = frame_weight(at(channel, "frames"), frame, tick);
            if (weight < 0 || !at(frame, "payload"))
                continue;
            add_delta(sum, &m->payloads[whole(frame, "payload")], vertex, weight);
            weighted++;
        }
    }
    return weighted;
}

static size_t position_field(const cJSON *mesh, size_t field)
{
    const cJSON *attribute;
    cJSON_ArrayForEach (attribute, at(mesh, "attributes"))
        if (item(attribute, SEMANTIC)->valueint == 0)
            return (size_t)item(attribute, field)->valueint;
    die("a deformed mesh needs a position");
}

int deformed_stream(const model *m, size_t mesh, const cJSON *ticks)
{
    double sum[3] = {0};
    if (sum_deltas(sum, m, mesh, 0, ticks) == 0)
        return -1;
    return (int)position_field(item(at(m->manifest, "meshes"), mesh), STREAM);
}

void add_position(cJSON *positions, const model *m, size_t mesh, size_t vertex, const cJSON *ticks)
{
    const cJSON *described = item(at(m->manifest, "meshes"), mesh);
    const cJSON *stream = item(at(described, "streams"), position_field(described, STREAM));
    size_t start = vertex * whole(stream, "stride") + position_field(described, OFFSET);
    double sum[3] = {0};
    sum_deltas(sum, m, mesh, vertex, ticks);
    cJSON *position = cJSON_CreateArray();
    for (size_t axis = 0; axis < 3; axis++) {
        double base = get_f32(&m->payloads[whole(stream, "payload")], start + 4 * axis);
        cJSON_AddItemToArray(position, cJSON_CreateNumber((float)(base + sum[axis])));
    }
    cJSON_AddItemToArray(positions, position);
}
