/* How the game reads a JSON value, and what it logs for one of the wrong kind. */
#include "bem/game/reader.h"

enum { LONGEST_STR = 256, LONGEST_ID = 96 };

bool game_goes_on(const struct game *game)
{
    return !game->refusal && !game->arena->job->failed;
}

bool game_needs(struct game *game, bool holds, const char *message)
{
    if (!holds && game_goes_on(game))
        game->refusal = message;
    return game_goes_on(game);
}

bool game_checks(struct game *game, bool holds, const char *message)
{
    return game_needs(game, holds || game->skips, message);
}

static const cJSON *note_as_read(struct game *game, const cJSON *json)
{
    if (!game_goes_on(game))
        return NULL;
    game->last_read = json ? json : game->last_read;
    return json;
}

const cJSON *game_at(struct game *game, const cJSON *object, const char *key)
{
    game_needs(game, cJSON_IsObject(note_as_read(game, object)), NO_OBJECT_FOR_KEY);
    game_needs(game, json_get(object, key), KEY_NOT_FOUND);
    return note_as_read(game, json_get(object, key));
}

const cJSON *game_optional(struct game *game, const cJSON *object, const char *key)
{
    game_needs(game, cJSON_IsObject(note_as_read(game, object)), NO_OBJECT_FOR_DEFAULT);
    return note_as_read(game, json_get(object, key));
}

/* An integer that 64 bits cannot hold is a fraction to the JSON library. */
uint32_t game_u32(struct game *game, const cJSON *json)
{
    note_as_read(game, json);
    bool is_integer =
        json_is_integer(json) && json->valuedouble < 0x1p64 && json->valuedouble >= -0x1p63;
    game_needs(game, is_integer, "Expected unsigned integer");
    return game_needs(game, json_is_u32(json), "Integer out of range") && json
               ? (uint32_t)json->valuedouble
               : 0;
}

const char *game_string(struct game *game, const cJSON *json)
{
    const char *text = cJSON_GetStringValue(note_as_read(game, json));
    return game_needs(game, text, WRONG_TYPE) && text ? text : "";
}

/* game_parse has put U+FFFF for each escaped NUL. */
static const char *read_bounded(struct game *game, const cJSON *json, size_t longest)
{
    const char *text = game_string(game, json);
    bool has_nul = game->has_escaped_nul && strstr(text, "\xEF\xBF\xBF");
    return game_needs(game, *text && strlen(text) <= longest && !has_nul, "Invalid string") ? text
                                                                                            : "";
}

const char *game_str(struct game *game, const cJSON *json)
{
    return read_bounded(game, json, LONGEST_STR);
}

const char *game_id(struct game *game, const cJSON *json)
{
    const char *id = read_bounded(game, json, LONGEST_ID);
    game_needs(game, !id[strspn(id, LETTERS_AND_DIGITS "_.-")], "Invalid stable ID");
    game_needs(game, !strchr("_.-", *id), "Invalid stable ID start");
    return id;
}

bool game_bool(struct game *game, const cJSON *json)
{
    return game_needs(game, cJSON_IsBool(note_as_read(game, json)), WRONG_TYPE) &&
           cJSON_IsTrue(json);
}

float game_f32(struct game *game, const cJSON *json)
{
    if (cJSON_IsNumber(note_as_read(game, json)))
        return (float)json->valuedouble;
    return game_bool(game, json) ? 1 : 0;
}

static bool has_items(const cJSON *json)
{
    return cJSON_IsArray(json) || cJSON_IsObject(json);
}

uint32_t game_size(const cJSON *json)
{
    return has_items(json) ? (uint32_t)cJSON_GetArraySize(json) : json && !cJSON_IsNull(json);
}

const cJSON *game_first(struct game *game, const cJSON *list)
{
    return note_as_read(game, has_items(list) ? list->child : cJSON_IsNull(list) ? NULL : list);
}

const cJSON *game_next(struct game *game, const cJSON *list, const cJSON *item)
{
    return note_as_read(game, item == list ? NULL : item->next);
}

struct game_list game_list_of(struct game *game, const cJSON *list)
{
    struct game_list made = {NEW(game->arena, const cJSON *, game_size(list)), 0};
    GAME_FOR_EACH (item, list)
        made.items[made.count++] = item;
    note_as_read(game, list);
    return made;
}

bool game_needs_array(struct game *game, const cJSON *json, uint32_t least, uint32_t most,
                      const char *message)
{
    uint32_t size = game_size(note_as_read(game, json));
    return game_needs(game, cJSON_IsArray(json) && size >= least && size <= most, message);
}

bool game_checks_array(struct game *game, const cJSON *json, uint32_t least, uint32_t most,
                       const char *message)
{
    return game_needs_array(game, json, least, game->skips ? ANY_LENGTH : most, message);
}

bool is_string(const cJSON *json, const char *text)
{
    return cJSON_IsString(json) && equal(json->valuestring, text);
}
