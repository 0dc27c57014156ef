/* The types of glTF's JSON (spec/gltf.md 1.3). */
#include "gltf/reader.h"

#include <float.h>
#include <math.h>

/* A member is found by a search, and one object can be visited many times. */
enum { MOST_MEMBERS = 64, LONGEST_NAME = 1023 };

static bool fail_at(struct field field, bool is_limit, const char *message)
{
    const char *pointer = pointer_text(&field.job->arena, field.at);
    return (is_limit ? job_over_limit : job_fail)(field.job, "%s %s",
                                                  *pointer ? pointer : "the file", message);
}

bool gltf_refuse(struct field field, const char *format, ...)
{
    if (field.job->failed)
        return false;
    struct text message = {.arena = &field.job->arena};
    va_list arguments;
    va_start(arguments, format);
    text_add_list(&message, format, arguments);
    va_end(arguments);
    return fail_at(field, false, text_string(&message));
}

/* gltf.md 7: a file yields no more than so many numbers for each of its bytes. */
bool gltf_spend(struct gltf_reader *reader, struct field field, uint64_t numbers)
{
    if (reader->job->failed)
        return false;
    if (numbers > reader->allowance)
        return fail_at(field, true, "is past the limit on what a file of this size may expand to");
    reader->allowance -= numbers;
    return true;
}

static struct field absent(struct field field)
{
    field.json = NULL;
    return field;
}

/* gltf.md 1.3: null counts as absent. */
struct field gltf_member(const struct field *object, const char *key)
{
    struct field found = member(object, key);
    return cJSON_IsNull(found.json) || found.job->failed ? absent(found) : found;
}

struct field gltf_required(const struct field *object, const char *key)
{
    struct field found = gltf_member(object, key);
    if (!found.json)
        gltf_refuse(found, "is missing");
    return found;
}

/* Whether the field is there and has its type. */
static bool is_typed(struct field field, bool has_type, const char *type)
{
    return field.json && !field.job->failed && (has_type || gltf_refuse(field, "must be %s", type));
}

struct field gltf_object(struct field field)
{
    if (!is_typed(field, cJSON_IsObject(field.json), "an object"))
        return absent(field);
    if (field_size(&field) <= MOST_MEMBERS)
        return field;
    fail_at(field, true, "has more than the limit of 64 members");
    return absent(field);
}

struct field gltf_array(struct field field)
{
    return is_typed(field, cJSON_IsArray(field.json), "an array") ? field : absent(field);
}

bool gltf_flag(struct field field)
{
    return is_typed(field, cJSON_IsBool(field.json), "true or false") && cJSON_IsTrue(field.json);
}

uint32_t gltf_integer(struct field field, uint32_t otherwise)
{
    double value = cJSON_GetNumberValue(field.json);
    bool is_integer = value >= 0 && value < NONE && value == floor(value);
    return is_typed(field, is_integer, "a whole number from 0 to 4,294,967,294") ? (uint32_t)value
                                                                                 : otherwise;
}

double gltf_number(struct field field, double otherwise)
{
    double value = cJSON_GetNumberValue(field.json);
    return is_typed(field, fabs(value) <= FLT_MAX, "a number that fits an f32") ? value : otherwise;
}

void gltf_numbers(struct field field, double *numbers, uint32_t count)
{
    struct field array = gltf_array(field);
    if (array.json && field_size(&array) != count) {
        gltf_refuse(array, "must hold %u numbers, not %u", count, field_size(&array));
        return;
    }
    JSON_FOR_EACH (item, &array)
        numbers[item.index] = gltf_number(item, 0);
}

const char *gltf_text(struct field field, const char *otherwise)
{
    return is_typed(field, cJSON_IsString(field.json), "a string") ? field.json->valuestring
                                                                   : otherwise;
}

const char *gltf_name(struct field field)
{
    const char *name = gltf_text(field, "");
    if (strlen(name) > LONGEST_NAME)
        fail_at(field, true, "is longer than the limit of 1,023 bytes");
    return *name && !field.job->failed ? name : NULL;
}

bool gltf_list_start(struct gltf_list *list, struct arena *arena, struct field array)
{
    array = gltf_array(array);
    *list = (struct gltf_list){.at = array.at, .count = field_size(&array)};
    list->items = NEW(arena, const cJSON *, list->count);
    if (!list->items)
        return false;
    JSON_FOR_EACH (item, &array)
        list->items[item.index] = gltf_object(item).json;
    return !arena->job->failed;
}

struct field gltf_item(struct job *job, const struct gltf_list *list, uint32_t index)
{
    return (struct field){.job = job,
                          .json = index < list->count ? list->items[index] : NULL,
                          .at = at_index(&list->at, index),
                          .index = index};
}

struct field gltf_follow(struct field index, const struct gltf_list *list)
{
    uint32_t number = gltf_integer(index, NONE);
    if (number != NONE && number >= list->count) {
        gltf_refuse(index, "is %u, but there are %u %s", number, list->count, list->at.text);
        number = NONE;
    }
    return gltf_item(index.job, list, number);
}
