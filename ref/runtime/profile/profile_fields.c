#include "runtime/profile/profile_fields.h"

#include "core/text.h"

#include <math.h>

bool profile_require(const struct profile_reader *reader, struct field field, bool holds,
                     const char *wanted)
{
    if (!holds && !field.job->failed) {
        job_fail(field.job, field.json ? "%s: %s must be %s" : "%s: %s is missing; it must be %s",
                 reader->label, pointer_text(reader->arena, field.at), wanted);
    }
    return holds;
}

/* runtime.md 1.1: a string has at most 1024 bytes. */
const char *profile_text(const struct profile_reader *reader, struct field field)
{
    const char *text = cJSON_GetStringValue(field.json);
    bool sound = text && strlen(text) <= PROFILE_MAX_TEXT;
    profile_require(reader, field, sound, "a string of at most 1024 bytes");
    return sound ? copy_string(reader->arena, text) : "";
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

bool profile_flag(const struct profile_reader *reader, struct field field, bool absent)
{
    profile_require(reader, field, !field.json || cJSON_IsBool(field.json), "true or false");
    return field.json ? cJSON_IsTrue(field.json) : absent;
}

bool profile_numbers(const struct profile_reader *reader, struct field field, float *values,
                     uint32_t count)
{
    bool sound = cJSON_IsArray(field.json) && field_size(&field) == count;
    if (!field.json ||
        !profile_require(reader, field, sound, count == 3 ? "three numbers" : "sixteen numbers"))
        return false;
    JSON_FOR_EACH (item, &field) {
        bool finite = cJSON_IsNumber(item.json) && fabs(item.json->valuedouble) < 0x1.ffffffp127;
        profile_require(reader, item, finite || cJSON_IsNull(item.json), "an f32 or null");
        values[item.index] = finite ? (float)item.json->valuedouble : NAN;
    }
    return true;
}

struct field profile_object(const struct profile_reader *reader, struct field field)
{
    bool sound = cJSON_IsObject(field.json) && field_size(&field) <= PROFILE_MAX_ITEMS;
    if (!profile_require(reader, field, sound, "an object of at most 16,384 members"))
        field.json = NULL;
    return field;
}

int profile_word(const struct profile_reader *reader, struct field field, const char *const *words,
                 const char *wanted)
{
    const char *text = cJSON_GetStringValue(field.json);
    int index = text ? word_index(text, words) : -1;
    return profile_require(reader, field, index >= 0, wanted) ? index : 0;
}

void profile_schema(const struct profile_reader *reader, struct field field)
{
    profile_require(reader, field, json_is_u32(field.json) && field.json->valuedouble == 1,
                    "1, the only version that this modref reads");
}

void profile_platforms(const struct profile_reader *reader, struct field list, bool *platforms)
{
    platforms[BEM_WINDOWS] = platforms[BEM_ANDROID] = !list.json;
    JSON_FOR_EACH (item, &list)
        platforms[profile_word(reader, item, BEM_PLATFORM_NAMES, "windows-x64 or android-arm64")] =
            true;
}

/* runtime.md 1.1: a resource's name is described once for each platform. */
void profile_require_unique(const struct profile_reader *reader, struct field name,
                            const struct game_resource *resource, struct names *seen)
{
    for (size_t platform = 0; platform < BEM_PLATFORM_COUNT; platform++) {
        seen[platform].arena = reader->arena;
        bool unique =
            !resource->platforms[platform] || names_add(&seen[platform], resource->name, 0);
        profile_require(reader, name, unique, "unique on each platform");
    }
}

void profile_bone_names(const struct profile_reader *reader, struct field list,
                        struct game_names *bones)
{
    JSON_FOR_EACH (item, &list)
        game_names_add(bones, reader->arena, profile_name(reader, item));
}

const char *profile_name(const struct profile_reader *reader, struct field field)
{
    const char *name = profile_text(reader, field);
    profile_require(reader, field, !strchr(name, '/'), "a name without /");
    return name;
}

void profile_material_names(const struct profile_reader *reader, struct field list,
                            struct game_renderer *renderer)
{
    JSON_FOR_EACH (name, &list) {
        struct game_material *material = LIST_ADD(reader->arena, renderer->materials);
        if (material)
            material->name = profile_text(reader, name);
    }
}

/* runtime.md 1.3: a mesh with bone indices and no blend weights is rigid. */
void profile_attributes(const struct profile_reader *reader, struct field list,
                        struct game_mesh *mesh)
{
    bool has_weights = false, has_indices = false;
    list = profile_optional_list(reader, list);
    JSON_FOR_EACH (item, &list) {
        if (!profile_require(reader, item, cJSON_IsArray(item.json) && field_size(&item) >= 4,
                             "[semantic, format, dimension, stream]"))
            return;
        uint32_t semantic = profile_count(reader, element(&item, 0));
        mesh->has_normals |= semantic == BEM_NORMAL;
        has_weights |= semantic == BEM_BLEND_WEIGHTS;
        has_indices |= semantic == BEM_BLEND_INDICES;
    }
    mesh->is_rigid = has_indices && !has_weights;
}

enum profile_kind profile_kind_of(const cJSON *json)
{
    static const struct {
        const char *word;
        enum profile_kind kind;
    } kinds[] = {
        {"native_character_metadata", NATIVE_METADATA},
        {"native-head-preview-prototype", PREVIEW_PACK},
        {"bem-character-catalog", CHARACTER_CATALOG},
        {"bem-target-profile", TARGET_PROFILE},
        {"betterendfield-resource-pack", PREVIEW_MANIFEST},
        {"bem-game-baseline-map", BASELINE_MAP},
    };
    if (json_says(json, "format", PROFILE_FORMAT))
        return OWN_PROFILE;
    for (size_t i = 0; i < COUNT_OF(kinds); i++) {
        if (json_says(json, "kind", kinds[i].word)) {
            bool is_head =
                kinds[i].kind == PREVIEW_PACK && json_says(json, "geometryScope", "head");
            return is_head ? HEAD_PREVIEW_PACK : kinds[i].kind;
        }
    }
    /* A preview pack's list of characters names no kind. */
    bool is_list = json_get(json, "schemaVersion") && !json_get(json, "kind") &&
                   json_get(cJSON_GetArrayItem(json_get(json, "characters"), 0), "resourceRoots");
    return is_list ? PREVIEW_CHARACTERS : NOT_A_PROFILE;
}
