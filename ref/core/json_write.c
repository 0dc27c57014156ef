/* The building half of core/json_write.h. */
#include "core/json_write.h"

#include "core/json.h"
#include "core/text.h"

#include <float.h>
#include <math.h>
#include <sha2.h>

/* Above the bits that cJSON gives a meaning. */
enum { PACKED_VECTORS = 1 << 12 };

struct node {
    cJSON json;
    struct arena *arena;
    char strings[]; /* the key, then the value */
};

static char *copy_after(char **end, const char *string)
{
    if (!string)
        return NULL;
    size_t size = strlen(string) + 1;
    *end += size;
    return memcpy(*end - size, string, size);
}

static cJSON *new_node(struct arena *arena, const char *key, int type, const char *string)
{
    size_t extra = (key ? strlen(key) + 1 : 0) + (string ? strlen(string) + 1 : 0);
    struct node *node = arena_alloc(arena, sizeof *node + extra, 1);
    if (!node)
        return NULL;
    char *end = node->strings;
    node->arena = arena;
    node->json.type = type;
    node->json.string = copy_after(&end, key);
    node->json.valuestring = copy_after(&end, string);
    return &node->json;
}

static struct arena *arena_of(const cJSON *json)
{
    return ((const struct node *)json)->arena;
}

static cJSON *add(cJSON *parent, const char *key, int type, const char *string)
{
    cJSON *item = parent ? new_node(arena_of(parent), key, type, string) : NULL;
    /* This only links it, and serves an object too, since the item has its key. */
    cJSON_AddItemToArray(parent, item);
    return item;
}

cJSON *json_new_object(struct arena *arena)
{
    return new_node(arena, NULL, cJSON_Object, NULL);
}

cJSON *json_new_array(struct arena *arena)
{
    return new_node(arena, NULL, cJSON_Array, NULL);
}

cJSON *json_add_object(cJSON *parent, const char *key)
{
    return add(parent, key, cJSON_Object, NULL);
}

cJSON *json_add_array(cJSON *parent, const char *key)
{
    return add(parent, key, cJSON_Array, NULL);
}

void json_add_null(cJSON *parent, const char *key)
{
    add(parent, key, cJSON_NULL, NULL);
}

void json_add_string(cJSON *parent, const char *key, const char *string)
{
    add(parent, key, string ? cJSON_String : cJSON_NULL, string);
}

void json_add_strings(cJSON *parent, const char *key, const char *const *strings, size_t count)
{
    cJSON *array = json_add_array(parent, key);
    for (size_t i = 0; i < count; i++)
        json_add_string(array, NULL, strings[i]);
}

void json_add_bool(cJSON *parent, const char *key, bool value)
{
    add(parent, key, value ? cJSON_True : cJSON_False, NULL);
}

void json_set_number(cJSON *number, double value)
{
    number->valuestring = NULL;
    number->valuedouble = value;
}

static void add_spelled(cJSON *parent, const char *key, double value, const char *spelling)
{
    cJSON *number = add(parent, key, cJSON_Number, spelling);
    if (number)
        number->valuedouble = value;
}

void json_add_number(cJSON *parent, const char *key, double value)
{
    add_spelled(parent, key, value, NULL);
}

void json_add_count(cJSON *parent, const char *key, uint64_t count)
{
    json_add_number(parent, key, (double)count);
}

/* Spells a finite value with the fewest digits that read back as it, and gives what they read as.
 */
static double spell_shortest(char digits[REAL_SIZE], double value, bool as_f32)
{
    double read = value;
    for (int count = as_f32 ? FLT_DIG : DBL_DIG; isfinite(value) && count <= DBL_DECIMAL_DIG;
         count++) {
        format_significant(digits, value, count);
        scan_number(digits, strlen(digits), &read);
        if (as_f32 ? (float)read == (float)value : read == value)
            break;
    }
    return read;
}

void json_add_f64(cJSON *parent, const char *key, double value)
{
    char digits[REAL_SIZE] = "null";
    spell_shortest(digits, value, false);
    add_spelled(parent, key, value, digits);
}

double json_f32_as_printed(float value)
{
    return spell_shortest((char[REAL_SIZE]){0}, value, true);
}

void json_add_f32(cJSON *parent, const char *key, float value)
{
    json_add_number(parent, key, json_f32_as_printed(value));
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

/* Such an array has no child. Its floats stand in for a string, and their count for a number. */
float *json_add_vectors(cJSON *parent, const char *key, size_t count)
{
    float *vectors = parent ? NEW(arena_of(parent), float, 3 * (uint64_t)count) : NULL;
    cJSON *array = vectors ? add(parent, key, cJSON_Array | PACKED_VECTORS, NULL) : NULL;
    if (!array)
        return NULL;
    array->valuestring = (char *)vectors;
    array->valuedouble = (double)count;
    return vectors;
}

const float *json_vectors(const cJSON *json, size_t *count)
{
    bool is_packed = json && (json->type & PACKED_VECTORS);
    *count = is_packed ? (size_t)json->valuedouble : 0;
    return is_packed ? (const void *)json->valuestring : NULL;
}

static cJSON *copy_content(cJSON *copy, const cJSON *tree)
{
    if (!copy)
        return NULL;
    copy->valuedouble = tree->valuedouble;
    const cJSON *item = tree->child;
    while (item && json_add_copy(copy, item->string, item))
        item = item->next;
    return item ? NULL : copy;
}

cJSON *json_new_copy(struct arena *arena, const cJSON *tree)
{
    return copy_content(new_node(arena, NULL, tree->type, tree->valuestring), tree);
}

cJSON *json_add_copy(cJSON *parent, const char *key, const cJSON *tree)
{
    if (!tree)
        return add(parent, key, cJSON_NULL, NULL);
    size_t count;
    const float *vectors = json_vectors(tree, &count);
    if (!vectors)
        return copy_content(add(parent, key, tree->type, tree->valuestring), tree);
    float *copy = json_add_vectors(parent, key, count);
    if (!copy)
        return NULL;
    memcpy(copy, vectors, 3 * count * sizeof *copy);
    return parent->child->prev;
}

void json_add_shared(cJSON *parent, const char *key, const cJSON *tree)
{
    cJSON *twin = tree ? add(parent, key, tree->type, NULL) : NULL;
    if (twin) {
        twin->child = tree->child;
        twin->valuestring = tree->valuestring;
        twin->valuedouble = tree->valuedouble;
    }
}

void json_remove(cJSON *object, const char *key)
{
    cJSON_DetachItemViaPointer(object, json_get(object, key));
}

void json_set_count(cJSON *object, const char *key, uint64_t count)
{
    if (cJSON_GetNumberValue(json_get(object, key)) == (double)count)
        return;
    json_remove(object, key);
    json_add_count(object, key, count);
}

void json_set_string(cJSON *object, const char *key, const char *string)
{
    const char *before = cJSON_GetStringValue(json_get(object, key));
    if (before && equal(before, string))
        return;
    json_remove(object, key);
    json_add_string(object, key, string);
}
