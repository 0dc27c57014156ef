#include "match.h"

#include "suite.h"

#include <stdlib.h>

enum { LONGEST_SHOWN = 400 };

typedef struct {
    double tolerance;
    text pointer;
    const cJSON *wanted, *given; /* Where the walk stopped */
} walk;

void put_json(text *to, const cJSON *value)
{
    char *printed = cJSON_PrintUnformatted(value);
    text_put_printable(to, printed ? printed : "nothing", LONGEST_SHOWN);
    cJSON_free(printed);
}

static bool matches(walk *w, const cJSON *wanted, const cJSON *given);

static bool children_match(walk *w, const cJSON *wanted, const cJSON *given)
{
    size_t depth = w->pointer.size, index = 0;
    const cJSON *child, *counterpart = given->child;
    cJSON_ArrayForEach (child, wanted) {
        if (child->string) {
            text_printf(&w->pointer, "/%s", child->string);
            counterpart = member(given, child->string);
        } else {
            text_printf(&w->pointer, "/%zu", index++);
        }
        if (!matches(w, child, counterpart))
            return false;
        counterpart = counterpart ? counterpart->next : NULL;
        w->pointer.data[w->pointer.size = depth] = '\0';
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
        return cJSON_IsNumber(given) && given->valuedouble - wanted->valuedouble <= w->tolerance &&
               wanted->valuedouble - given->valuedouble <= w->tolerance;
    if (cJSON_IsObject(wanted))
        return cJSON_IsObject(given) && children_match(w, wanted, given);
    if (cJSON_IsArray(wanted))
        return cJSON_IsArray(given) && cJSON_GetArraySize(wanted) == cJSON_GetArraySize(given) &&
               children_match(w, wanted, given);
    return cJSON_Compare(wanted, given, true);
}

bool result_matches(const cJSON *wanted, const cJSON *given, double tolerance, text *expected,
                    text *got)
{
    walk w = {.tolerance = tolerance};
    text_put(&w.pointer, "/result");
    bool equal = matches(&w, wanted, given);
    if (!equal) {
        text_printf(expected, ", with %s = ", w.pointer.data);
        put_json(expected, w.wanted);
        if (cJSON_IsNumber(w.wanted) && tolerance > 0)
            text_printf(expected, " +- %g", tolerance);
        text_printf(got, ", with %s = ", w.pointer.data);
        put_json(got, w.given);
    }
    free(w.pointer.data);
    return equal;
}
