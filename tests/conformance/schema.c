#include "schema.h"

#include <string.h>

static bool fits(const cJSON *root, const cJSON *schema, const cJSON *value);

static const cJSON *get(const cJSON *object, const char *key)
{
    return cJSON_GetObjectItemCaseSensitive(object, key);
}

static bool has_type(const cJSON *value, const char *type)
{
    if (strcmp(type, "integer") == 0)
        return cJSON_IsNumber(value) && value->valuedouble == (double)(int64_t)value->valuedouble;
    const char *actual = cJSON_IsObject(value)   ? "object"
                         : cJSON_IsArray(value)  ? "array"
                         : cJSON_IsString(value) ? "string"
                         : cJSON_IsNumber(value) ? "number"
                         : cJSON_IsBool(value)   ? "boolean"
                                                 : "null";
    return strcmp(type, actual) == 0;
}

static bool children_fit(const cJSON *root, const cJSON *schema, const cJSON *value)
{
    const cJSON *child;
    cJSON_ArrayForEach (child, value) {
        const cJSON *own = get(get(schema, "properties"), child->string);
        if (!own)
            own = get(schema, child->string ? "additionalProperties" : "items");
        if (own && !fits(root, own, child))
            return false;
    }
    return true;
}

static bool meets(const cJSON *root, const cJSON *keyword, const cJSON *value)
{
    const char *name = keyword->string;
    const cJSON *each;
    if (strcmp(name, "type") == 0)
        return has_type(value, keyword->valuestring);
    if (strcmp(name, "const") == 0)
        return cJSON_Compare(keyword, value, true);
    if (strcmp(name, "$ref") == 0)
        return fits(root, get(get(root, "$defs"), strrchr(keyword->valuestring, '/') + 1), value);
    if (strcmp(name, "minimum") == 0)
        return value->valuedouble >= keyword->valuedouble;
    if (strcmp(name, "minItems") == 0)
        return cJSON_GetArraySize(value) >= keyword->valueint;
    if (strcmp(name, "maxItems") == 0)
        return cJSON_GetArraySize(value) <= keyword->valueint;
    if (strcmp(name, "required") == 0) {
        cJSON_ArrayForEach (each, keyword)
            if (!get(value, each->valuestring))
                return false;
        return true;
    }
    if (strcmp(name, "enum") == 0 || strcmp(name, "anyOf") == 0) {
        cJSON_ArrayForEach (each, keyword)
            if (*name == 'e' ? cJSON_Compare(each, value, true) : fits(root, each, value))
                return true;
        return false;
    }
    if (!strstr("$schema $defs title description default properties additionalProperties items",
                name))
        cr_assert_fail("unknown keyword %s", name);
    return true;
}

static bool fits(const cJSON *root, const cJSON *schema, const cJSON *value)
{
    if (!cJSON_IsObject(schema))
        return cJSON_IsTrue(schema);
    const cJSON *keyword;
    cJSON_ArrayForEach (keyword, schema)
        if (!meets(root, keyword, value))
            return false;
    return children_fit(root, schema, value);
}

const cJSON *conformance_schema(const char *name)
{
    return parse_json(read_bytes(project_path(text_of("spec/schemas/%s.schema.json", name)), NULL));
}

bool fits_schema(const cJSON *schema, const cJSON *value)
{
    return fits(schema, schema, value);
}
