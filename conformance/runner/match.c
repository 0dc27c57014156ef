#include "match.h"

#include <float.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
    const comparison *how;
    text pointer, field;         /* Each key of `field` has a dot before it */
    const cJSON *wanted, *given; /* Where the walk stopped */
} walk;

static bool is_named(const text *field, const char *name, size_t length)
{
    if (field->size <= length)
        return false;
    const char *end = field->data + field->size - length;
    return end[-1] == '.' && memcmp(end, name, length) == 0;
}

static bool is_lacking(const text *field, const char *lacks)
{
    for (const char *name = lacks; name; name = strchr(name, ',') ? strchr(name, ',') + 1 : NULL)
        if (is_named(field, name, strcspn(name, ",")))
            return true;
    return false;
}

static void cut(text *path, size_t size)
{
    text_put(path, "");
    path->data[path->size = size] = '\0';
}

static bool has_field(const cJSON *value, text *field, const char *name)
{
    size_t depth = field->size;
    const cJSON *child;
    cJSON_ArrayForEach (child, value) {
        if (child->string)
            text_printf(field, ".%s", child->string);
        if (is_named(field, name, strlen(name)) || has_field(child, field, name))
            return true;
        cut(field, depth);
    }
    return false;
}

bool result_has_field(const cJSON *result, const char *name)
{
    text field = {0};
    bool found = has_field(result, &field, name);
    free(field.data);
    return found;
}

static bool are_near(const comparison *how, double a, double b)
{
    bool fit_f32 = fabs(a) <= FLT_MAX && fabs(b) <= FLT_MAX;
    return fabs(a - b) <= how->tolerance || (how->as_f32 && fit_f32 && (float)a == (float)b);
}

static bool matches(walk *w, const cJSON *wanted, const cJSON *given);

static bool children_match(walk *w, const cJSON *wanted, const cJSON *given)
{
    size_t pointer_depth = w->pointer.size, field_depth = w->field.size, index = 0;
    const cJSON *child, *counterpart = given->child;
    cJSON_ArrayForEach (child, wanted) {
        if (child->string) {
            text_printf(&w->pointer, "/%s", child->string);
            text_printf(&w->field, ".%s", child->string);
            counterpart = member(given, child->string);
        } else {
            text_printf(&w->pointer, "/%zu", index++);
        }
        if (!is_lacking(&w->field, w->how->lacks) && !matches(w, child, counterpart))
            return false;
        counterpart = counterpart ? counterpart->next : NULL;
        cut(&w->pointer, pointer_depth);
        cut(&w->field, field_depth);
    }
    return true;
}

static bool matches(walk *w, const cJSON *wanted, const cJSON *given)
{
    w->wanted = wanted;
    w->given = given;
    if (!given)
        return cJSON_IsNull(wanted);
    if (cJSON_IsNumber(wanted))
        return cJSON_IsNumber(given) && are_near(w->how, wanted->valuedouble, given->valuedouble);
    if (cJSON_IsObject(wanted))
        return cJSON_IsObject(given) && children_match(w, wanted, given);
    if (cJSON_IsArray(wanted))
        return cJSON_IsArray(given) && cJSON_GetArraySize(wanted) == cJSON_GetArraySize(given) &&
               children_match(w, wanted, given);
    return cJSON_Compare(wanted, given, true);
}

static void put_value(text *to, const walk *w, const cJSON *value)
{
    text_put(to, ", with ");
    text_put_printable(to, w->pointer.data, w->pointer.size);
    text_put(to, " = ");
    put_json(to, value);
}

bool result_matches(const comparison *how, const cJSON *wanted, const cJSON *given)
{
    walk w = {.how = how};
    text_put(&w.pointer, "/result");
    bool equal = matches(&w, wanted, given);
    if (!equal) {
        put_value(how->expected, &w, w.wanted);
        if (cJSON_IsNumber(w.wanted) && how->tolerance > 0)
            text_printf(how->expected, " +- %g", how->tolerance);
        put_value(how->got, &w, w.given);
        text_put(how->symptom, w.given ? "a wrong result" : "no result");
        text_put_printable(how->symptom, text_of(&w.field), w.field.size);
    }
    free(w.pointer.data);
    free(w.field.data);
    return equal;
}
