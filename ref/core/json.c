#include "core/json.h"

#include "core/json_parse.h"
#include "core/source.h"
#include "core/text.h"

/* Up to this many keys, comparing each pair is quicker than sorting them. */
enum { FEW_KEYS = 16 };

static bool has_few_distinct_keys(const cJSON *object)
{
    size_t count = 0;
    for (const cJSON *item = object->child; item; item = item->next) {
        if (++count > FEW_KEYS || json_get(object, item->string) != item)
            return false;
    }
    return true;
}

/* The first in sorted order, or NULL. */
static const char *repeated_key(struct job *job, const cJSON *object)
{
    if (has_few_distinct_keys(object))
        return NULL;
    struct arena scratch = {.job = job};
    const char **keys = NEW(&scratch, const char *, (size_t)cJSON_GetArraySize(object));
    size_t count = 0;
    for (const cJSON *item = object->child; keys && item; item = item->next)
        keys[count++] = item->string;
    sort_strings(keys, count);
    const char *repeated = NULL;
    for (size_t i = 1; i < count && !repeated; i++)
        repeated = equal(keys[i - 1], keys[i]) ? keys[i] : NULL;
    arena_clear(&scratch);
    return repeated;
}

/* bem.md 3.1: no object has a key twice. */
static bool check_keys(struct arena *arena, const struct field *field, struct json_fault *fault)
{
    const char *key =
        json_is(field->json, cJSON_Object) ? repeated_key(arena->job, field->json) : NULL;
    if (key) {
        const char *pointer = pointer_text(arena, at_key(&field->at, key));
        *fault = (struct json_fault){
            .kind = JSON_DUPLICATE_KEY,
            .pointer = pointer,
            .message = format_string(arena, "the key at %s occurs twice", pointer)};
        return false;
    }
    JSON_FOR_EACH (item, field) {
        if (item.json->child && !check_keys(arena, &item, fault))
            return false;
    }
    return true;
}

static void say_where(struct arena *arena, const char *text, struct json_fault *fault)
{
    size_t line = 1, column = 1;
    for (size_t i = 0; i < fault->offset; i++) {
        line += text[i] == '\n';
        column = text[i] == '\n' ? 1 : column + 1;
    }
    fault->message =
        format_string(arena, "%s at line %zu, column %zu", fault->message, line, column);
}

static cJSON *parse_at_depth(struct arena *arena, const char *text, size_t size, int root_depth,
                             struct json_fault *fault)
{
    cJSON *root = json_read_text(arena, text, size, root_depth, fault);
    if (fault->kind != JSON_SOUND)
        say_where(arena, text, fault);
    struct field field = field_root(arena->job, root);
    return root && check_keys(arena, &field, fault) && !arena->job->failed ? root : NULL;
}

cJSON *json_parse(struct arena *arena, const char *text, size_t size, struct json_fault *fault)
{
    return parse_at_depth(arena, text, size, 0, fault);
}

cJSON *json_parse_wrapper(struct arena *arena, const char *text, size_t size,
                          struct json_fault *fault)
{
    return parse_at_depth(arena, text, size, -1, fault);
}

cJSON *json_load(struct arena *arena, const char *path, uint64_t limit)
{
    size_t size;
    char *text = load_file(arena, path, limit, &size);
    if (!text)
        return NULL;
    struct json_fault fault;
    cJSON *root = json_parse(arena, text, size, &fault);
    arena_release(arena, text);
    if (fault.kind != JSON_SOUND)
        job_fail(arena->job, "%s is not valid JSON: %s", path, fault.message);
    return root;
}

cJSON *json_get(const cJSON *object, const char *key)
{
    cJSON *item = json_is(object, cJSON_Object) ? object->child : NULL;
    while (item && !equal(item->string, key))
        item = item->next;
    return item;
}

bool json_says(const cJSON *object, const char *key, const char *word)
{
    const char *text = cJSON_GetStringValue(json_get(object, key));
    return text && equal(text, word);
}

struct place json_fault_place(const struct json_fault *fault, uint64_t offset)
{
    struct place pointer = {.kind = AT_POINTER, .text = fault->pointer};
    return fault->pointer ? pointer : at_offset(offset + fault->offset);
}

struct field field_root(struct job *job, const cJSON *json)
{
    return (struct field){.job = job, .json = json, .at = AT_ROOT};
}

struct field member(const struct field *object, const char *key)
{
    const cJSON *json = json_get(object->json, key);
    return (struct field){object->job, json, {AT_KEY, &object->at, key, 0}, 0, object->rule};
}

struct field element(const struct field *array, uint32_t index)
{
    return (struct field){array->job, cJSON_GetArrayItem(array->json, (int)index),
                          at_index(&array->at, index), index, array->rule};
}

uint32_t field_size(const struct field *container)
{
    return (uint32_t)cJSON_GetArraySize(container->json);
}
