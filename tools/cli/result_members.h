/* Reading back members of a result that the library built, in order to print it as text. */
#ifndef MODREF_CLI_RESULT_MEMBERS_H
#define MODREF_CLI_RESULT_MEMBERS_H

#include "core/json.h"
#include "core/text.h"

/* NULL if the member is absent or null. */
static inline const char *text_in(const cJSON *object, const char *key)
{
    return cJSON_GetStringValue(json_get(object, key));
}

/* 0 if the member is absent. */
static inline uint64_t count_in(const cJSON *object, const char *key)
{
    const cJSON *count = json_get(object, key);
    return count ? (uint64_t)count->valuedouble : 0;
}

#define size_in(object, key) size_text(count_in(object, key))

#endif
