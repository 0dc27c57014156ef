/* Draw overrides and the root offset, as a loader reports them (spec/bem.md 10.1 and 10.2). */
#include "model.h"

#include <math.h>
#include <string.h>

static double number_of(const cJSON *value)
{
    return cJSON_IsBool(value) ? cJSON_IsTrue(value) : value->valuedouble;
}

static cJSON *clamped(const cJSON *value, double low, double high)
{
    if (!cJSON_IsArray(value)) {
        double number = number_of(value);
        return cJSON_CreateNumber((float)(number <= low ? low : number >= high ? high : number));
    }
    cJSON *list = cJSON_CreateArray();
    for (const cJSON *each = value->child; each; each = each->next)
        cJSON_AddItemToArray(list, clamped(each, low, high));
    return list;
}

cJSON *loaded_overrides(const cJSON *overrides)
{
    static const struct {
        const char *key;
        double low, high;
    } tables[] = {{"floats", -128, 128}, {"colors", 0, 8}, {"vectors", -65536, 65536}};
    static const char *const keyword_lists[] = {"disable_keywords", "enable_keywords"};
    cJSON *loaded = cJSON_CreateObject();
    for (size_t i = 0; i < COUNT_OF(tables); i++) {
        cJSON *table = cJSON_AddObjectToObject(loaded, tables[i].key), *value;
        cJSON_ArrayForEach (value, at(overrides, tables[i].key))
            cJSON_AddItemToObject(table, value->string,
                                  clamped(value, tables[i].low, tables[i].high));
    }
    for (size_t i = 0; i < COUNT_OF(keyword_lists); i++) {
        const cJSON *list = at(overrides, keyword_lists[i]);
        cJSON_AddItemToObject(loaded, keyword_lists[i],
                              list ? cJSON_Duplicate(list, true) : cJSON_CreateArray());
    }
    return loaded;
}

static bool is_triple(const cJSON *value)
{
    return cJSON_IsArray(value) && length_of(value) == 3;
}

static bool is_transform_path(const char *path)
{
    static const char legal[] =
        "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789_- /";
    size_t length = strlen(path);
    return length >= 1 && length <= 256 && strspn(path, legal) == length && path[0] != '/' &&
           path[length - 1] != '/' && !strstr(path, "//");
}

cJSON *loaded_root_offset(const cJSON *offset)
{
    const cJSON *numbers = at(offset, "translation"), *bits = at(offset, "translation_bits");
    if (!cJSON_IsString(at(offset, "path")) || !is_transform_path(word(offset, "path")))
        return NULL;
    float moved[3] = {0};
    for (size_t axis = 0; axis < 3 && (is_triple(numbers) || is_triple(bits)); axis++) {
        bytes single = {0};
        if (is_triple(numbers))
            put_f32(&single, number_of(item(numbers, axis)));
        else
            put_u32(&single, (uint64_t)item(bits, axis)->valuedouble);
        moved[axis] = (float)get_f32(&single, 0);
    }
    float squares = moved[0] * moved[0] + moved[1] * moved[1] + moved[2] * moved[2];
    for (size_t axis = 0; axis < 3; axis++) {
        if (!isfinite(squares))
            moved[axis] = 0;
        else if (squares > 1)
            moved[axis] /= sqrtf(squares);
    }
    cJSON *loaded = cJSON_CreateObject();
    cJSON_AddStringToObject(loaded, "path", word(offset, "path"));
    cJSON_AddItemToObject(loaded, "translation", cJSON_CreateFloatArray(moved, 3));
    return loaded;
}
