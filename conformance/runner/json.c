#include "json.h"

#include <pthread.h>
#include <stdint.h>

enum { LONGEST_SHOWN = 400 };

static cJSON *parse(const char *json, const char **stop)
{
    /* cJSON's parser writes a global. */
    static pthread_mutex_t parsing = PTHREAD_MUTEX_INITIALIZER;
    pthread_mutex_lock(&parsing);
    cJSON *value = cJSON_ParseWithOpts(json, stop, true);
    pthread_mutex_unlock(&parsing);
    return value;
}

cJSON *parse_json(const char *json)
{
    return parse(json, NULL);
}

cJSON *parse_json_file(const char *path, const char *content)
{
    const char *stop = content;
    cJSON *value = parse(content, &stop);
    if (!value)
        give_up("%s is not JSON at byte %ld", path, (long)(stop - content));
    return value;
}

cJSON *member(const cJSON *object, const char *key)
{
    return cJSON_GetObjectItemCaseSensitive(object, key);
}

const char *string_member(const cJSON *object, const char *key)
{
    const char *value = cJSON_GetStringValue(member(object, key));
    return value ? value : "";
}

size_t count_member(const cJSON *object, const char *key)
{
    double value = cJSON_GetNumberValue(member(object, key));
    return value >= 0 && value <= UINT32_MAX ? (size_t)value : 0;
}

bool holds(const cJSON *list, const cJSON *wanted)
{
    const cJSON *item;
    cJSON_ArrayForEach (item, list)
        if (cJSON_Compare(item, wanted, true))
            return true;
    return false;
}

cJSON *set_member(cJSON *object, const char *key, cJSON *value)
{
    if (member(object, key))
        cJSON_ReplaceItemInObjectCaseSensitive(object, key, allocated(value));
    else
        cJSON_AddItemToObject(object, key, allocated(value));
    return value;
}

void add_unless_empty(cJSON *object, const char *key, const char *value)
{
    if (value && *value)
        allocated(cJSON_AddStringToObject(object, key, value));
}

cJSON *append_object(cJSON *list)
{
    cJSON *object = allocated(cJSON_CreateObject());
    cJSON_AddItemToArray(list, object);
    return object;
}

void put_json_line(text *to, const cJSON *value)
{
    char *printed = allocated(cJSON_PrintUnformatted(value));
    text_put(to, printed);
    text_put(to, "\n");
    cJSON_free(printed);
}

void put_json(text *to, const cJSON *value)
{
    char *printed = cJSON_PrintUnformatted(value);
    text_put_printable(to, printed ? printed : "nothing", LONGEST_SHOWN);
    cJSON_free(printed);
}

void put_strings(text *to, const cJSON *list)
{
    const cJSON *item;
    cJSON_ArrayForEach (item, list) {
        text_put(to, item == list->child ? "" : ", ");
        text_put_printable(to, cJSON_IsString(item) ? item->valuestring : "", LONGEST_SHOWN);
    }
}
