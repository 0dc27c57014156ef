#include "runtime/profile/profile_fields.h"

#include "core/text.h"

bool profile_require(const struct profile_reader *reader, struct field field, bool holds,
                     const char *wanted)
{
    if (!holds && !field.job->failed) {
        job_fail(field.job, "%s: %s %s %s", reader->label, pointer_text(reader->arena, field.at),
                 field.json ? "must be" : "is missing; it must be", wanted);
    }
    return holds;
}

/* runtime.md 1.1: a string has at most 1024 bytes. */
const char *profile_text(const struct profile_reader *reader, struct field field)
{
    const char *text = cJSON_GetStringValue(field.json);
    bool sound = text && strlen(text) <= PROFILE_MAX_TEXT;
    profile_require(reader, field, sound, "a string of at most 1024 bytes");
    return sound ? text : "";
}

/* runtime.md 1.1: a path is names joined by slashes, from below the resource's root. */
const char *profile_path(const struct profile_reader *reader, struct field field)
{
    const char *path = profile_text(reader, field);
    bool sound = *path != '/' && !ends_with(path, "/") && !strstr(path, "//");
    return profile_require(reader, field, sound, "names joined by /, none of them empty") ? path
                                                                                          : "";
}

uint32_t profile_count(const struct profile_reader *reader, struct field field)
{
    bool sound = profile_require(reader, field, json_is_u32(field.json),
                                 "a whole number from 0 to 4294967295");
    return sound ? (uint32_t)field.json->valuedouble : 0;
}

/* runtime.md 1.1: an array has at most 16,384 items. */
struct field profile_list(const struct profile_reader *reader, struct field field)
{
    bool sound = cJSON_IsArray(field.json) && field_size(&field) <= PROFILE_MAX_ITEMS;
    if (!profile_require(reader, field, sound, "an array of at most 16,384 items"))
        field.json = NULL;
    return field;
}

struct field profile_optional_list(const struct profile_reader *reader, struct field field)
{
    return field.json ? profile_list(reader, field) : field;
}

void profile_texts(const struct profile_reader *reader, struct field list, struct game_names *names)
{
    JSON_FOR_EACH (item, &list)
        game_names_add(names, reader->arena, profile_text(reader, item));
}

static bool says(const cJSON *json, const char *key, const char *word)
{
    const char *value = cJSON_GetStringValue(json_get(json, key));
    return value && equal(value, word);
}

enum profile_kind profile_kind_of(const cJSON *json)
{
    if (says(json, "format", PROFILE_FORMAT))
        return OWN_PROFILE;
    return says(json, "kind", CATALOG_KIND) ? CHARACTER_CATALOG : NOT_A_PROFILE;
}
