#include "core/json_write.h"

#include "core/json.h"
#include "core/text.h"

#include <float.h>
#include <sha2.h>
#include <stdlib.h>

static void delete_tree(void *tree)
{
    cJSON_Delete(tree);
}

cJSON *json_own(struct arena *arena, cJSON *tree)
{
    return arena_adopt(arena, tree, delete_tree) ? tree : NULL;
}

cJSON *json_add(cJSON *parent, const char *key, cJSON *item)
{
    if (key ? cJSON_AddItemToObject(parent, key, item) : cJSON_AddItemToArray(parent, item))
        return item;
    cJSON_Delete(item);
    return NULL;
}

cJSON *json_add_object(cJSON *parent, const char *key)
{
    return json_add(parent, key, cJSON_CreateObject());
}

cJSON *json_add_array(cJSON *parent, const char *key)
{
    return json_add(parent, key, cJSON_CreateArray());
}

void json_add_string(cJSON *parent, const char *key, const char *string)
{
    json_add(parent, key, string ? cJSON_CreateString(string) : cJSON_CreateNull());
}

void json_add_bool(cJSON *parent, const char *key, bool value)
{
    json_add(parent, key, cJSON_CreateBool(value));
}

void json_add_count(cJSON *parent, const char *key, uint64_t count)
{
    json_add_number(parent, key, (double)count);
}

void json_add_number(cJSON *parent, const char *key, double value)
{
    json_add(parent, key, cJSON_CreateNumber(value));
}

void json_add_f32(cJSON *parent, const char *key, float value)
{
    char digits[NUMBER_SIZE];
    int precision = FLT_DIG;
    do
        snprintf(digits, sizeof digits, "%.*g", precision, (double)value);
    while (precision++ < FLT_DECIMAL_DIG && (float)strtod(digits, NULL) != value);
    json_add_number(parent, key, strtod(digits, NULL));
}

void json_add_f32s(cJSON *parent, const char *key, const float *values, size_t count)
{
    cJSON *array = json_add_array(parent, key);
    for (size_t i = 0; i < count; i++)
        json_add_f32(array, NULL, values[i]);
}

void json_add_sha256(cJSON *parent, const char *key, const void *bytes, size_t size)
{
    char digest[SHA256_DIGEST_STRING_LENGTH];
    json_add_string(parent, key, SHA256Data(bytes, size, digest));
}

static void keep_spellings(cJSON *json)
{
    if (cJSON_IsNumber(json) && json_spelling(json))
        json->type = cJSON_Raw;
    for (cJSON *item = json->child; item; item = item->next)
        keep_spellings(item);
}

cJSON *json_copy(const cJSON *parsed)
{
    cJSON *copy = cJSON_Duplicate(parsed, true);
    if (copy)
        keep_spellings(copy);
    return copy;
}

/* cJSON escapes the C0 controls only; a terminal also acts on DEL and the C1 controls. */
static const char *as_safe_utf8(struct arena *arena, char *printed)
{
    struct text text = {.arena = arena};
    if (!printed) {
        job_out_of_memory(arena->job);
        return NULL;
    }
    const char *end = printed + strlen(printed), *run = printed;
    size_t expected = (size_t)(end - printed);
    for (const char *at = printed; at < end;) {
        uint32_t code_point;
        size_t length = utf8_decode(at, (size_t)(end - at), &code_point);
        if (length && (code_point < 0x7F || code_point > 0x9F)) {
            at += length;
            continue;
        }
        text_add_bytes(&text, run, (size_t)(at - run));
        text_add(&text, "\\u%04" PRIx32, length ? code_point : 0xFFFD);
        expected += sizeof "\\uXXXX" - 1 - MAX(length, 1);
        run = at += MAX(length, 1);
    }
    text_add_bytes(&text, run, (size_t)(end - run));
    cJSON_free(printed);
    return text.length == expected ? text.bytes : NULL;
}

const char *json_print(struct arena *arena, const cJSON *json)
{
    return as_safe_utf8(arena, cJSON_PrintUnformatted(json));
}

const char *json_print_indented(struct arena *arena, const cJSON *json)
{
    return as_safe_utf8(arena, cJSON_Print(json));
}
