/* spec/bem.md 9.1 and 9.2: parameters and channels. */
#include "bem/deform.h"
#include "bem/manifest/reader.h"

enum { MOST_PARAMETERS = 64, MOST_CHANNELS = 4096, MOST_FRAMES = 64, HIGHEST_TICK = 1000 };

/* bem.md 9.1: a valid tick lies in min..max and exceeds min by a multiple of step. */
bool bem_tick_is_valid(const struct bem_parameter *parameter, uint64_t tick)
{
    return tick >= parameter->min && tick <= parameter->max &&
           (tick - parameter->min) % parameter->step == 0;
}

/* bem.md 9.1: a parameter has all five of min, max, step, neutral and default. */
static bool read_tick(const struct field *object, const char *key, uint32_t *tick)
{
    struct field field = member(object, key);
    if (!field.json)
        report_field(field, BEM_PARAMETER_INCOMPLETE, "the parameter has no %s", key);
    return field.json && read_u32(field, tick);
}

/* bem.md 9.1: min is below max, max is at most 1000, step is not 0, and max, neutral and default
 * are valid ticks. */
static bool check_range(struct field object, const struct bem_parameter *parameter)
{
    const char *wrong =
        parameter->min >= parameter->max                         ? "min is not below max"
        : parameter->max > HIGHEST_TICK                          ? "max is over 1000"
        : parameter->step == 0                                   ? "step is 0"
        : !bem_tick_is_valid(parameter, parameter->max)          ? "max is no valid tick"
        : !bem_tick_is_valid(parameter, parameter->neutral)      ? "neutral is no valid tick"
        : !bem_tick_is_valid(parameter, parameter->default_tick) ? "default is no valid tick"
                                                                 : NULL;
    if (wrong) {
        report_field(object, BEM_PARAMETER_RANGE,
                     "%s: min %u, max %u, step %u, neutral %u, default %u", wrong, parameter->min,
                     parameter->max, parameter->step, parameter->neutral, parameter->default_tick);
    }
    return !wrong;
}

/* bem.md 9.1: a parameter has an id of its own, a name and a range. Leaves a step of 0 if the range
 * is broken. */
static void read_parameter(struct reader *reader, struct field object,
                           struct bem_parameter *parameter)
{
    struct bem_package *package = reader->package;
    if (!is_object(object)) {
        reader->broken.parameters = true;
        return;
    }
    warn_of_metadata(
        object, KEYS("id", "name", "min", "max", "step", "neutral", "default", "available_when"));
    struct id_list ids = {&package->parameter_ids, &reader->broken.parameters};
    parameter->id = read_new_id(member(&object, "id"), ids, object.index, BEM_PARAMETER_ID);
    parameter->name = read_str(member(&object, "name"));
    bool whole = read_tick(&object, "min", &parameter->min);
    whole &= read_tick(&object, "max", &parameter->max);
    whole &= read_tick(&object, "step", &parameter->step);
    whole &= read_tick(&object, "neutral", &parameter->neutral);
    whole &= read_tick(&object, "default", &parameter->default_tick);
    if (!whole || !check_range(object, parameter))
        parameter->step = 0;
    read_condition(reader, member(&object, "available_when"), package->group_count,
                   &parameter->available_when);
}

/* bem.md 9.2 and 9.3: a data frame has the one known encoding, no more records than the mesh has
 * vertices, and a payload with room for them. Leaves no payload unless the description is whole.
 * `vertex_count` is 0 if unknown. */
static void read_frame_data(const struct reader *reader, const struct field *object,
                            uint32_t vertex_count, struct bem_frame *frame)
{
    struct field count = member(object, "count"), payload = member(object, "payload");
    uint32_t id = read_pid(reader, payload);
    bool whole =
        read_word(member(object, "encoding"), KEYS(BEM_DELTA_ENCODING), BEM_FRAME_DATA) != NONE;
    if (!read_u32(count, &frame->count))
        return;
    if (vertex_count && frame->count > vertex_count) {
        report_field(count, BEM_FRAME_DATA,
                     "the frame has %u records, but the mesh only %u vertices", frame->count,
                     vertex_count);
        return;
    }
    if (id == NONE || !whole)
        return;
    uint64_t size = reader->package->container.payloads[id].size;
    if (size >= 4 + (uint64_t)frame->count * BEM_DELTA_RECORD_SIZE) {
        frame->payload = id;
        return;
    }
    report_field(payload, BEM_DELTA_SIZE, "payload %u has %s bytes, too few for %u records", id,
                 grouped(size), frame->count);
}

static bool is_neutral(struct field frame)
{
    return cJSON_IsTrue(json_get(frame.json, "neutral"));
}

/* bem.md 9.2: a frame whose neutral is no boolean is of neither kind. */
static bool has_frame_kind(struct field frame)
{
    struct field neutral = member(&frame, "neutral");
    neutral.rule = BEM_FRAME_KEYS;
    return !neutral.json || read_bool(neutral, &(bool){false});
}

/* bem.md 9.2: a frame has only the keys of its kind, and a neutral frame has no payload. */
static void read_frame_content(const struct reader *reader, struct field object,
                               uint32_t vertex_count, struct bem_frame *frame)
{
    const char *stray = is_neutral(object)
                            ? stray_key(object.json, KEYS("value", "neutral", "payload"))
                            : stray_key(object.json, KEYS("value", "payload", "count", "encoding"));
    if (stray)
        report_field(member(&object, stray), BEM_FRAME_KEYS, "this frame takes no key \"%.120s\"",
                     stray);
    if (!is_neutral(object))
        read_frame_data(reader, &object, vertex_count, frame);
    else if (json_get(object.json, "payload"))
        report_field(member(&object, "payload"), BEM_FRAME_NEUTRAL,
                     "a neutral frame has a payload");
}

/* bem.md 9.2: the values of frames are valid ticks in rising order, and a frame is neutral exactly
 * if it lies at the neutral tick. False if the value is out of place. `parameter` is NULL if
 * unknown. */
static bool read_frame_value(struct field object, const struct bem_parameter *parameter,
                             const struct bem_frame *previous, struct bem_frame *frame)
{
    struct field value = member(&object, "value");
    if (!read_u32(value, &frame->value))
        return false;
    if (previous && frame->value <= previous->value) {
        report_field(value, BEM_FRAME_ORDER, "the frame at %u follows one at %u", frame->value,
                     previous->value);
    } else if (parameter && !bem_tick_is_valid(parameter, frame->value)) {
        report_field(value, BEM_FRAME_ORDER, "%u is no tick of %u..%u in steps of %u", frame->value,
                     parameter->min, parameter->max, parameter->step);
    } else if (parameter && is_neutral(object) != (frame->value == parameter->neutral)) {
        report_field(value, is_neutral(object) ? BEM_FRAME_NEUTRAL : BEM_FRAME_DATA,
                     "a %s frame lies at %u, and the neutral tick is %u",
                     is_neutral(object) ? "neutral" : "data", frame->value, parameter->neutral);
    } else {
        return true;
    }
    return false;
}

/* bem.md 9.2: a channel has 2 to 64 frames: the first at min, the last at max, and one neutral. */
static void read_frames(const struct reader *reader, struct field list, struct bem_channel *channel)
{
    const struct bem_package *package = reader->package;
    if (!is_list(list, 2, MOST_FRAMES, BEM_FRAME_LIST))
        return;
    const struct bem_parameter *parameter = NULL;
    if (channel->parameter != NONE && !reader->broken.parameters &&
        package->parameters[channel->parameter].step)
        parameter = &package->parameters[channel->parameter];
    uint32_t vertex_count = channel->mesh == NONE ? 0 : package->meshes[channel->mesh].vertex_count;

    channel->frames = NEW_ITEMS(reader->arena, struct bem_frame, &list, &channel->frame_count);
    bool in_order = channel->frames != NULL, has_neutral = false;
    JSON_FOR_EACH (item, &list) {
        struct bem_frame *frame = &channel->frames[item.index];
        frame->payload = NONE;
        if (!is_object(item) || !has_frame_kind(item)) {
            in_order = false;
            continue;
        }
        in_order &=
            read_frame_value(item, parameter, in_order && item.index ? frame - 1 : NULL, frame);
        has_neutral |= is_neutral(item);
        read_frame_content(reader, item, vertex_count, frame);
    }
    if (parameter && in_order &&
        (channel->frames[0].value != parameter->min ||
         channel->frames[channel->frame_count - 1].value != parameter->max || !has_neutral)) {
        report_field(list, BEM_FRAME_COVERAGE,
                     "the frames must include min %u, neutral %u and max %u", parameter->min,
                     parameter->neutral, parameter->max);
    }
}

static bool is_deformable(const struct bem_mesh *mesh)
{
    uint32_t positions = 0;
    for (uint32_t i = 0; i < mesh->attribute_count; i++)
        positions += mesh->attributes[i].semantic == BEM_POSITION;
    const struct bem_attribute *position = bem_find_attribute(mesh, BEM_POSITION);
    return positions == 1 && position && position->format == BEM_F32 && position->dimension == 3;
}

static bool has_known_layout(const struct bem_mesh *mesh)
{
    bool is_known = mesh->attribute_count && mesh->stream_count;
    for (uint32_t k = 0; k < mesh->stream_count; k++)
        is_known &= mesh->streams[k].stride != 0;
    return is_known;
}

/* bem.md 9.2: a deformed mesh has exactly one position attribute, of three f32 within its
 * stride. */
static void attach_channel(const struct reader *reader, struct field field,
                           const struct bem_channel *channel)
{
    struct bem_mesh *mesh = &reader->package->meshes[channel->mesh];
    if (has_known_layout(mesh) && !is_deformable(mesh))
        report_field(field, BEM_CHANNEL_POSITION, "mesh %u has no single position of three f32",
                     channel->mesh);
    const struct bem_channel **entry = LIST_ADD(reader->arena, mesh->channels);
    if (entry)
        *entry = channel;
}

/* bem.md 9.2: a channel names an existing mesh and parameter, and no other channel names both. */
static void read_channel(struct reader *reader, struct field object, struct names *pairs)
{
    struct bem_package *package = reader->package;
    struct bem_channel *channel = &package->channels[object.index];
    if (!is_object(object))
        return;
    warn_of_metadata(object, KEYS("mesh", "parameter", "frames"));
    struct field mesh = member(&object, "mesh");
    channel->mesh = read_index(mesh, known(package->mesh_count, reader->broken.meshes), "mesh",
                               BEM_CHANNEL_MESH);
    channel->parameter =
        read_reference(member(&object, "parameter"),
                       (struct id_list){&package->parameter_ids, &reader->broken.parameters},
                       "parameter", BEM_CHANNEL_PARAMETER);
    read_frames(reader, member(&object, "frames"), channel);
    if (channel->mesh == NONE)
        return;
    if (channel->parameter != NONE &&
        !names_add(pairs, format_string(reader->arena, "%u %u", channel->mesh, channel->parameter),
                   0))
        report_field(object, BEM_CHANNEL_MESH, "mesh %u already has a channel for this parameter",
                     channel->mesh);
    attach_channel(reader, mesh, channel);
}

/* bem.md 9.1: both lists are absent before 1.3, and arrays from then on. False also if the list is
 * absent. */
static bool is_slider_list(struct reader *reader, struct field list, enum bem_capability capability)
{
    if (list.json && reader->minor < 3)
        report_field(list, BEM_PARAMETER_LIST, "%s needs version 1.3, not 1.%u", name_of(list),
                     reader->minor);
    if (!list.json || reader->minor < 3 || !is_list(list, 0, ANY_LENGTH, BEM_PARAMETER_LIST))
        return false;
    if (field_size(&list))
        use_capability(reader, list, capability);
    return true;
}

/* bem.md 9.1: there are at most 64 parameters and 4096 channels. */
void read_deformations(struct reader *reader, const struct field *root)
{
    struct bem_package *package = reader->package;
    struct field list = member(root, "parameters");
    if (is_slider_list(reader, list, CAP_PARAMETERS)) {
        is_within(list, field_size(&list), MOST_PARAMETERS, BEM_PARAMETER_LIMIT);
        package->parameters =
            NEW_ITEMS(reader->arena, struct bem_parameter, &list, &package->parameter_count);
        JSON_FOR_EACH (item, &list)
            read_parameter(reader, item, &package->parameters[item.index]);
    } else {
        reader->broken.parameters = list.json != NULL;
    }

    list = member(root, "mesh_deformations");
    if (!is_slider_list(reader, list, CAP_POSITION_DELTAS))
        return;
    is_within(list, field_size(&list), MOST_CHANNELS, BEM_PARAMETER_LIMIT);
    struct names pairs = {.arena = reader->arena};
    package->channels =
        NEW_ITEMS(reader->arena, struct bem_channel, &list, &package->channel_count);
    JSON_FOR_EACH (item, &list)
        read_channel(reader, item, &pairs);
}
