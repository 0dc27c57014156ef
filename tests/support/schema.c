#include "support/schema.h"

#include "core/json.h"

#include <regex.h>

static const char *fault_in(const cJSON *root, const cJSON *schema, const cJSON *value);

static bool has_type(const cJSON *value, const char *type)
{
    if (equal(type, "integer"))
        return cJSON_IsNumber(value) && value->valuedouble == (double)(int64_t)value->valuedouble;
    return equal(type, cJSON_IsObject(value)   ? "object"
                       : cJSON_IsArray(value)  ? "array"
                       : cJSON_IsString(value) ? "string"
                       : cJSON_IsNumber(value) ? "number"
                       : cJSON_IsBool(value)   ? "boolean"
                                               : "null");
}

static bool has_pattern(const char *text, const char *pattern)
{
    regex_t compiled;
    cr_assert_eq(regcomp(&compiled, pattern, REG_EXTENDED | REG_NOSUB), 0, "%s", pattern);
    bool found = regexec(&compiled, text, 0, NULL, 0) == 0;
    regfree(&compiled);
    return found;
}

static bool meets_one_choice(const cJSON *root, const cJSON *keyword, const cJSON *value)
{
    const cJSON *choice;
    cJSON_ArrayForEach (choice, keyword) {
        if (equal(keyword->string, "type")   ? has_type(value, choice->valuestring)
            : equal(keyword->string, "enum") ? cJSON_Compare(choice, value, true)
                                             : !fault_in(root, choice, value))
            return true;
    }
    return false;
}

static bool has_members(const cJSON *value, const cJSON *names)
{
    const cJSON *name;
    cJSON_ArrayForEach (name, names) {
        if (!json_get(value, name->valuestring))
            return false;
    }
    return true;
}

static bool meets(const cJSON *root, const cJSON *keyword, const cJSON *value)
{
    static const char *const choices[] = {"type", "enum", "anyOf", NULL};
    static const char *const no_test[] = {"$schema",     "$defs",      "$ref",
                                          "allOf",       "title",      "default",
                                          "items",       "properties", "additionalProperties",
                                          "description", NULL};
    const char *name = keyword->string;
    if (equal(name, "type") && cJSON_IsString(keyword))
        return has_type(value, keyword->valuestring);
    if (word_index(name, choices) >= 0)
        return meets_one_choice(root, keyword, value);
    if (equal(name, "const"))
        return cJSON_Compare(keyword, value, true);
    if (equal(name, "minimum"))
        return !cJSON_IsNumber(value) || value->valuedouble >= keyword->valuedouble;
    if (equal(name, "maximum"))
        return !cJSON_IsNumber(value) || value->valuedouble <= keyword->valuedouble;
    if (equal(name, "minItems"))
        return !cJSON_IsArray(value) || cJSON_GetArraySize(value) >= keyword->valueint;
    if (equal(name, "maxItems"))
        return !cJSON_IsArray(value) || cJSON_GetArraySize(value) <= keyword->valueint;
    if (equal(name, "maxLength"))
        return !cJSON_IsString(value) || strlen(value->valuestring) <= (size_t)keyword->valueint;
    if (equal(name, "pattern"))
        return !cJSON_IsString(value) || has_pattern(value->valuestring, keyword->valuestring);
    if (equal(name, "required"))
        return !cJSON_IsObject(value) || has_members(value, keyword);
    cr_assert_geq(word_index(name, no_test), 0, "unknown keyword %s", name);
    return true;
}

static const cJSON *referred_to(const cJSON *root, const cJSON *schema)
{
    const char *reference = cJSON_GetStringValue(json_get(schema, "$ref"));
    const cJSON *target = reference ? json_at(root, reference + strlen("#/")) : NULL;
    cr_assert(target || !reference, "%s leads nowhere", reference);
    return target;
}

static const cJSON *schema_of_child(const cJSON *schema, const cJSON *child)
{
    if (!child->string)
        return json_get(schema, "items");
    const cJSON *own = json_get(json_get(schema, "properties"), child->string);
    return own ? own : json_get(schema, "additionalProperties");
}

static const char *below(const cJSON *child, const char *fault)
{
    return child->string ? text_of(".%s%s", child->string, fault) : text_of("[]%s", fault);
}

static const char *fault_in(const cJSON *root, const cJSON *schema, const cJSON *value)
{
    if (!cJSON_IsObject(schema))
        return cJSON_IsFalse(schema) ? " is not allowed" : NULL;
    const cJSON *each;
    const char *fault;
    cJSON_ArrayForEach (each, schema) {
        if (!meets(root, each, value))
            return text_of(" breaks \"%s\"", each->string);
    }
    cJSON_ArrayForEach (each, json_get(schema, "allOf")) {
        if ((fault = fault_in(root, each, value)))
            return fault;
    }
    cJSON_ArrayForEach (each, value) {
        if ((fault = fault_in(root, schema_of_child(schema, each), each)))
            return below(each, fault);
    }
    return fault_in(root, referred_to(root, schema), value);
}

/* Looks through the schemas that this one is made of, and notes whether any lists members. */
static const cJSON *description_of(const cJSON *root, const cJSON *schema, const cJSON *child,
                                   bool *lists_members)
{
    if (!schema)
        return NULL;
    *lists_members |= json_get(schema, "properties") != NULL;
    const cJSON *part, *found = schema_of_child(schema, child);
    cJSON_ArrayForEach (part, json_get(schema, json_get(schema, "allOf") ? "allOf" : "anyOf"))
        found = found ? found : description_of(root, part, child, lists_members);
    return found ? found : description_of(root, referred_to(root, schema), child, lists_members);
}

static const char *undescribed_in(const cJSON *root, const cJSON *schema, const cJSON *value)
{
    const cJSON *child;
    cJSON_ArrayForEach (child, value) {
        bool lists_members = false;
        const cJSON *own = description_of(root, schema, child, &lists_members);
        const char *fault = own             ? undescribed_in(root, own, child)
                            : lists_members ? " is not described"
                                            : NULL;
        if (fault)
            return below(child, fault);
    }
    return NULL;
}

const cJSON *read_schema(const char *name)
{
    return parse_json(read_bytes(project_path(text_of("spec/schemas/%s.schema.json", name)), NULL));
}

const char *schema_fault(const cJSON *schema, const cJSON *value)
{
    return fault_in(schema, schema, value);
}

const char *closed_schema_fault(const cJSON *schema, const cJSON *value)
{
    const char *fault = schema_fault(schema, value);
    return fault ? fault : undescribed_in(schema, schema, value);
}
