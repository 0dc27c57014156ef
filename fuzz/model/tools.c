#include "model/tools.h"

#include <stdarg.h>
#include <stdlib.h>

void bytes_resize(struct bytes *bytes, size_t size)
{
    uint8_t *data = realloc(bytes->data, size + 1);
    if (!data)
        abort();
    size_t kept = MIN(size, bytes->size);
    memset(data + kept, 0, size + 1 - kept);
    *bytes = (struct bytes){data, size};
}

void bytes_add(struct bytes *bytes, const void *data, size_t size)
{
    bytes_resize(bytes, bytes->size + size);
    if (size)
        memcpy(bytes->data + bytes->size - size, data, size);
}

void bytes_add_number(struct bytes *bytes, uint64_t value, size_t width)
{
    uint8_t stored[8];
    store_u64(stored, value);
    bytes_add(bytes, stored, width);
}

void bytes_print(struct bytes *bytes, const char *format, ...)
{
    char text[1024];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    bytes_add(bytes, text, strlen(text));
}

bool bytes_equal(struct bytes bytes, const void *data, size_t size)
{
    return bytes.size == size && (size == 0 || memcmp(bytes.data, data, size) == 0);
}

bool replace_bytes(struct bytes *bytes, struct bytes edited)
{
    if (edited.data) {
        bytes_free(bytes);
        *bytes = edited;
    }
    return edited.data != NULL;
}

void bytes_free(struct bytes *bytes)
{
    free(bytes->data);
    *bytes = (struct bytes){0};
}

/* The high half of Knuth's 64-bit linear congruential generator. */
uint32_t roll(struct dice *dice, size_t bound)
{
    dice->state = dice->state * 6364136223846793005U + 1442695040888963407U;
    return bound ? (uint32_t)((dice->state >> 32) % bound) : 0;
}

cJSON *loose_member(const cJSON *object, const char *key)
{
    /* The first letters settle most comparisons, and under a sanitizer strcmp is slow. */
    cJSON *member = cJSON_IsObject(object) ? object->child : NULL;
    while (member && (*member->string != *key || strcmp(member->string, key) != 0))
        member = member->next;
    return member;
}

cJSON *loose_first_member(const cJSON *object)
{
    return cJSON_IsObject(object) ? object->child : NULL;
}

cJSON *loose_item(const cJSON *array, uint32_t index)
{
    return index < INT32_MAX && cJSON_IsArray(array) ? cJSON_GetArrayItem(array, (int)index) : NULL;
}

cJSON *loose_any_item(struct dice *dice, const cJSON *array)
{
    return loose_item(array, roll(dice, loose_count(array)));
}

uint32_t loose_count(const cJSON *array)
{
    return cJSON_IsArray(array) ? (uint32_t)cJSON_GetArraySize(array) : 0;
}

uint32_t loose_u32(const cJSON *number)
{
    double value = cJSON_IsNumber(number) ? number->valuedouble : 0;
    return (uint32_t)MAX(0, MIN(value, UINT32_MAX));
}

uint32_t loose_number(const cJSON *object, const char *key)
{
    return loose_u32(loose_member(object, key));
}

const char *loose_string(const cJSON *string)
{
    return cJSON_IsString(string) ? string->valuestring : "";
}

bool loose_is(const cJSON *object, const char *key, const char *string)
{
    return strcmp(loose_string(loose_member(object, key)), string) == 0;
}

uint32_t loose_find(const cJSON *array, const char *id)
{
    uint32_t position = 0;
    for (const cJSON *item = loose_item(array, 0); item; item = item->next, position++) {
        if (loose_is(item, "id", id))
            break;
    }
    return position;
}

void loose_set(cJSON *object, const char *key, cJSON *value)
{
    if (!cJSON_IsObject(object) || !value)
        cJSON_Delete(value);
    else if (loose_member(object, key))
        cJSON_ReplaceItemInObjectCaseSensitive(object, key, value);
    else
        cJSON_AddItemToObject(object, key, value);
}
