/* spec/bem.md 10.3 to 10.5: drivers, their bindings and their sounds. */
#include "bem/manifest/reader.h"
#include "core/text.h"

enum { MOST_DRIVERS = 16, MOST_BINDINGS = 32, LONGEST_NAME = 64, SHORTEST_SOUND = 16 };
enum { LONGEST_SUFFIX = 16 };

const char *const BEM_WAVEFORM_NAMES[] = {"pingpong", "sine", "sawtooth", "step", "jitter", NULL};

static float read_number(struct field field, double lowest, double highest, float absent,
                         enum rule_id rule)
{
    if (!field.json)
        return absent;
    double value = field.json->valuedouble;
    if (cJSON_IsNumber(field.json) && value >= lowest && value <= highest)
        return (float)value;
    report_field(field, rule, "%s is not a number in %s..%s", name_of(field),
                 significant(lowest, 6), significant(highest, 6));
    return absent;
}

/* An absent word is the first of its list. */
static uint32_t read_optional_word(struct field field, const char *const *words)
{
    return field.json ? read_word(field, words, BEM_DRIVER_FIELD) : 0;
}

/* bem.md 10.4: a range is two numbers within its type's bounds, the first less than the second. It
 * defaults to [0, 1]. */
static void read_range(struct field range, double lowest, double highest,
                       struct bem_binding *binding)
{
    binding->to[0] = 1;
    if (!range.json || !is_list(range, 2, 2, BEM_DRIVER_FIELD))
        return;
    uint64_t errors = range.job->errors;
    struct field low = element(&range, 0), high = element(&range, 1);
    binding->from[0] = read_number(low, lowest, highest, 0, BEM_DRIVER_FIELD);
    binding->to[0] = read_number(high, lowest, highest, 1, BEM_DRIVER_FIELD);
    if (range.job->errors == errors && low.json->valuedouble >= high.json->valuedouble)
        report_field(range, BEM_DRIVER_FIELD, "the range [%s, %s] does not rise",
                     significant(low.json->valuedouble, 6), significant(high.json->valuedouble, 6));
}

/* bem.md 10.4: `colors` is two arrays, each of 4 numbers in 0..8. */
static void read_colors(struct field colors, struct bem_binding *binding)
{
    if (!is_list(colors, 2, 2, BEM_DRIVER_FIELD))
        return;
    JSON_FOR_EACH (color, &colors) {
        if (!is_list(color, 4, 4, BEM_DRIVER_FIELD))
            continue;
        float *channels = color.index ? binding->to : binding->from;
        JSON_FOR_EACH (channel, &color)
            channels[channel.index] = read_number(channel, 0, 8, 0, BEM_DRIVER_FIELD);
    }
}

/* bem.md 10.4: a property or keyword has the strict form of 10.1, under skip_validation too. */
static const char *read_shader_name(struct field field, bool (*is_valid)(const char *name))
{
    const char *name = read_string(field);
    if (name && !is_valid(name))
        report_field(field, BEM_DRIVER_FIELD, "\"%.120s\" is no valid %s", name, name_of(field));
    return name;
}

/* bem.md 10.4: a material binding names an existing component and one of its materials. Both
 * default to 0, which is checked like a stated value. */
static void read_material_slot(const struct reader *reader, const struct field *object,
                               struct bem_binding *binding)
{
    const struct bem_target *target = &reader->package->target;
    struct field component = member(object, "component"), slot = member(object, "material_slot");
    if (component.json)
        binding->component = read_component_index(reader, component, BEM_DRIVER_TARGET);
    bool is_known = binding->component != NONE && !reader->broken.components;
    uint32_t slots =
        is_known ? table_size(&target->components[binding->component].materials) : NONE;
    if (slot.json)
        binding->material_slot = read_index(slot, slots, "material slot", BEM_DRIVER_TARGET);
    else if (slots == 0)
        report_field(*object, BEM_DRIVER_TARGET, "component %u has no material slot 0",
                     binding->component);
}

/* bem.md 10.4: a binding's type decides its keys. The default type moves an existing parameter. */
static void read_binding(struct reader *reader, struct field object, struct bem_binding *binding)
{
    if (!is_object(object))
        return;
    switch (read_optional_word(member(&object, "type"),
                               KEYS("morph_parameter", "material_float", "material_color",
                                    "material_keyword", "blend_shape"))) {
    case NONE:
        return;
    case BIND_FLOAT:
        binding->kind = BIND_FLOAT;
        binding->name = read_shader_name(member(&object, "property"), is_property_name);
        read_range(member(&object, "range"), -128, 128, binding);
        break;
    case BIND_COLOR:
        binding->kind = BIND_COLOR;
        binding->name = read_shader_name(member(&object, "property"), is_property_name);
        read_colors(member(&object, "colors"), binding);
        break;
    case BIND_KEYWORD:
        binding->kind = BIND_KEYWORD;
        binding->name = read_shader_name(member(&object, "keyword"), is_keyword);
        binding->threshold =
            read_number(member(&object, "threshold"), 0, 1, 0.5F, BEM_DRIVER_FIELD);
        break;
    default:
        binding->parameter = read_reference(
            member(&object, "target"),
            (struct id_list){&reader->package->parameter_ids, &reader->broken.parameters},
            "parameter", BEM_DRIVER_TARGET);
        read_range(member(&object, "range"), 0, 1, binding);
        return;
    }
    read_material_slot(reader, &object, binding);
}

/* bem.md 10.5: a sound's format should be 1 to 16 ASCII letters and digits. */
static const char *read_sound_format(struct field field)
{
    const char *suffix = cJSON_IsString(field.json) ? field.json->valuestring : "";
    size_t legal = strspn(suffix, LETTERS_AND_DIGITS);
    if (legal >= 1 && legal <= LONGEST_SUFFIX && !suffix[legal])
        return suffix;
    if (field.json)
        report_field(field, BEM_SOUND_FIELD, "format is not a file suffix such as wav");
    return "bin";
}

/* bem.md 10.5: a sound's gain lies in 0..2, and should be no boolean. */
static float read_gain(struct field field)
{
    if (!cJSON_IsBool(field.json))
        return read_number(field, 0, 2, 1, BEM_SOUND_RANGE);
    report_field(field, BEM_SOUND_FIELD, "gain is a boolean, where a number belongs");
    return cJSON_IsTrue(field.json) ? 1.0F : 0.0F;
}

/* bem.md 10.5: a sound has a payload of 16 bytes to 32 MiB and an offset in 0..60 seconds. Its loop
 * should be a boolean. */
static void read_sound(const struct reader *reader, struct field object, struct bem_sound *sound)
{
    struct field payload = member(&object, "payload"), loop = member(&object, "loop");
    if (!payload.json) {
        report_field(object, BEM_SOUND_OBJECT, "sound is not an object with a payload");
        return;
    }
    payload.rule = NO_RULE;
    sound->payload = read_pid(reader, payload);
    uint64_t size = sound->payload == NONE
                        ? SHORTEST_SOUND
                        : reader->package->container.payloads[sound->payload].size;
    if (size < SHORTEST_SOUND || size > 32 * MIB)
        report_field(payload, BEM_SOUND_SIZE, "payload %u has %s bytes", sound->payload,
                     grouped(size));
    sound->gain = read_gain(member(&object, "gain"));
    sound->offset_seconds =
        read_number(member(&object, "offset_seconds"), 0, 60, 0, BEM_SOUND_RANGE);
    sound->format = read_sound_format(member(&object, "format"));
    sound->loop = !cJSON_IsFalse(loop.json);
    if (loop.json && !cJSON_IsBool(loop.json))
        report_field(loop, BEM_SOUND_FIELD, "loop is not a boolean");
}

/* bem.md 10.3: a driver's name has 1 to 64 code points. */
static const char *read_driver_name(struct field field)
{
    const char *name = read_string(field);
    size_t code_points = 0;
    for (const char *byte = name; byte && *byte; byte++)
        code_points += (*byte & 0xC0) != 0x80;
    if (name && (code_points == 0 || code_points > LONGEST_NAME))
        report_field(field, BEM_DRIVER_FIELD, "name has %zu characters, not 1 to 64", code_points);
    return name;
}

/* bem.md 10.3: a driver has 1 to 32 bindings. Having none is only a warning if it has a sound. */
static void read_bindings(struct reader *reader, const struct field *object,
                          struct bem_driver *driver)
{
    struct field list = member(object, "bindings");
    if (list.json && !is_list(list, 0, ANY_LENGTH, BEM_DRIVER_FIELD))
        return;
    if (field_size(&list) == 0) {
        report_field(*object,
                     json_get(object->json, "sound") ? BEM_DRIVER_SOUND_ONLY : BEM_DRIVER_EMPTY,
                     "the driver has no bindings");
        return;
    }
    is_within(list, field_size(&list), MOST_BINDINGS, BEM_DRIVER_LIMIT);
    driver->bindings = NEW_ITEMS(reader->arena, struct bem_binding, &list, &driver->binding_count);
    JSON_FOR_EACH (item, &list)
        read_binding(reader, item, &driver->bindings[item.index]);
}

/* bem.md 10.3: a driver has an id of its own, and a frequency and a speed in 0..10. */
static void read_driver(struct reader *reader, struct field object, struct id_list ids)
{
    struct bem_driver *driver = &reader->package->drivers[object.index];
    driver->sound.payload = NONE;
    if (!is_object(object))
        return;
    warn_of_metadata(object, KEYS("id", "name", "waveform", "playback", "default_playing",
                                  "base_frequency", "speed_multiplier", "bindings", "sound"));
    struct field name = member(&object, "name"), playing = member(&object, "default_playing");
    driver->id = read_new_id(member(&object, "id"), ids, object.index, BEM_DRIVER_ID);
    driver->name = name.json ? read_driver_name(name) : driver->id;
    driver->waveform =
        (enum bem_waveform)read_optional_word(member(&object, "waveform"), BEM_WAVEFORM_NAMES);
    driver->once = read_optional_word(member(&object, "playback"), KEYS("loop", "once")) == 1;
    if (playing.json)
        read_bool(playing, &driver->default_playing);
    driver->base_frequency =
        read_number(member(&object, "base_frequency"), 0, 10, 1, BEM_DRIVER_FIELD);
    driver->speed_multiplier =
        read_number(member(&object, "speed_multiplier"), 0, 10, 1, BEM_DRIVER_FIELD);
    read_bindings(reader, &object, driver);
    struct field sound = member(&object, "sound");
    if (sound.json)
        read_sound(reader, sound, &driver->sound);
}

/* bem.md 10.3: `drivers` is absent before 1.5, and in 1.5 an array of at most 16. */
void read_drivers(struct reader *reader, const struct field *root)
{
    struct bem_package *package = reader->package;
    struct field list = member(root, "drivers");
    if (list.json && reader->minor < 5)
        report_field(list, BEM_DRIVER_LIST, "drivers needs version 1.5, not 1.%u", reader->minor);
    if (!list.json || reader->minor < 5 || !is_list(list, 0, ANY_LENGTH, BEM_DRIVER_LIST))
        return;
    use_capability(reader, list, CAP_DRIVERS);
    is_within(list, field_size(&list), MOST_DRIVERS, BEM_DRIVER_LIMIT);
    list.rule = BEM_DRIVER_FIELD;
    struct id_list ids = {&(struct names){.arena = reader->arena}, &(bool){false}};
    package->drivers = NEW_ITEMS(reader->arena, struct bem_driver, &list, &package->driver_count);
    JSON_FOR_EACH (item, &list)
        read_driver(reader, item, ids);
}
