#include "core/json.h"

#include "core/json_check.h"
#include "core/source.h"
#include "core/text.h"

struct finishing {
    struct arena *arena;
    const struct spelled_number *spelled, *spelled_end;
    size_t numbers_seen;
    LIST(const char *) keys;
    struct json_fault *fault;
};

/* cJSON saw a 0 in place of each spelled number; tree order is text order. */
static void restore_number(struct finishing *state, cJSON *number)
{
    size_t ordinal = state->numbers_seen++;
    if (state->spelled == state->spelled_end || state->spelled->ordinal != ordinal)
        return;
    const struct spelled_number *spelled = state->spelled++;
    number->valuedouble = spelled->value;
    number->valuestring = cJSON_malloc(spelled->length + 1);
    if (!number->valuestring) {
        job_out_of_memory(state->arena->job);
        return;
    }
    memcpy(number->valuestring, spelled->text, spelled->length);
    number->valuestring[spelled->length] = '\0';
}

static const char *repeated_key(struct finishing *state, struct arena *scratch, const cJSON *object)
{
    state->keys.count = 0;
    for (const cJSON *item = object->child; item; item = item->next) {
        const char **key = LIST_ADD(scratch, state->keys);
        if (!key)
            return NULL;
        *key = item->string;
    }
    const char **keys = state->keys.items;
    sort_strings(keys, state->keys.count);
    for (size_t i = 1; i < state->keys.count; i++) {
        if (equal(keys[i - 1], keys[i]))
            return keys[i];
    }
    return NULL;
}

static bool finish(struct finishing *state, struct arena *scratch, cJSON *json, struct place at)
{
    if (cJSON_IsNumber(json))
        restore_number(state, json);
    const char *key = cJSON_IsObject(json) ? repeated_key(state, scratch, json) : NULL;
    if (key) {
        const char *pointer = pointer_text(state->arena, at_key(&at, key));
        *state->fault = (struct json_fault){
            .kind = JSON_DUPLICATE_KEY,
            .pointer = pointer,
            .message = format_string(state->arena, "the key at %s occurs twice", pointer)};
        return false;
    }
    uint64_t index = 0;
    for (cJSON *item = json->child; item; item = item->next, index++) {
        if (!finish(state, scratch, item,
                    item->string ? at_key(&at, item->string) : at_index(&at, index)))
            return false;
    }
    return true;
}

static void delete_tree(void *tree)
{
    cJSON_Delete(tree);
}

static cJSON *parse(struct arena *arena, struct arena *scratch, const char *text, size_t size,
                    int root_depth, struct json_fault *fault)
{
    struct json_survey survey = {0};
    char *plain = NEW(scratch, char, size + 1);
    if (!plain || !json_check(scratch, text, size, root_depth, &survey, fault))
        return NULL;
    memcpy(plain, text, size);
    memset(plain, ' ', bom_length(text, size));
    for (size_t i = 0; i < survey.spelled.count; i++) {
        char *literal = plain + (survey.spelled.items[i].text - text);
        memset(literal, ' ', survey.spelled.items[i].length);
        *literal = '0';
    }
    /* cJSON allocates for itself: a node for each value, and the text of keys and strings. */
    if (!arena_charge(arena, (uint64_t)survey.value_count * sizeof(cJSON) + size))
        return NULL;
    cJSON *root = cJSON_ParseWithLength(plain, size);
    if (!arena_adopt(arena, root, delete_tree))
        return NULL;
    struct finishing state = {.arena = arena, .fault = fault};
    if (survey.spelled.count) {
        state.spelled = survey.spelled.items;
        state.spelled_end = state.spelled + survey.spelled.count;
    }
    return finish(&state, scratch, root, AT_ROOT) ? root : NULL;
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
    struct arena scratch = {.job = arena->job};
    *fault = (struct json_fault){.kind = JSON_SOUND};
    cJSON *root = parse(arena, &scratch, text, size, root_depth, fault);
    arena_clear(&scratch);
    if (fault->kind != JSON_SOUND && fault->kind != JSON_DUPLICATE_KEY)
        say_where(arena, text, fault);
    return arena->job->failed ? NULL : root;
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
    cJSON *item = object && cJSON_IsObject(object) ? object->child : NULL;
    while (item && !equal(item->string, key))
        item = item->next;
    return item;
}

struct place json_fault_place(const struct json_fault *fault, uint64_t offset)
{
    struct place pointer = {.kind = AT_POINTER, .text = fault->pointer};
    return fault->pointer ? pointer : at_offset(offset + fault->offset);
}

bool json_is_integer(const cJSON *json)
{
    return cJSON_IsNumber(json) && (!json_spelling(json) || !strpbrk(json_spelling(json), ".eE"));
}

bool json_is_u32(const cJSON *json)
{
    return json_is_integer(json) && json->valuedouble >= 0 && json->valuedouble <= UINT32_MAX;
}

struct field field_root(struct job *job, const cJSON *json)
{
    return (struct field){.job = job, .json = json, .at = AT_ROOT};
}

struct field member(const struct field *object, const char *key)
{
    return (struct field){object->job, json_get(object->json, key), at_key(&object->at, key), 0,
                          object->rule};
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
