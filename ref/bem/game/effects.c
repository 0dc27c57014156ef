/* What the game checks of the root offset, sounds and draw overrides. It reads the first and the
 * last in every version. */
#include "bem/game/reader.h"
#include "bem/manifest/reader.h"

#include <math.h>

enum { KEYWORD_QUOTA = 16, SHORTEST_SOUND = 16 };

static float read_coordinate(struct game *game, const cJSON *item, bool as_bits)
{
    if (!as_bits)
        return game_f32(game, item);
    if (!cJSON_IsNumber(item))
        return f32_from_bits((uint32_t)game_f32(game, item));
    /* Whatever the number, it is cast to 32 bits. */
    bool fits = fabs(item->valuedouble) < 0x1p63;
    return f32_from_bits(fits ? (uint32_t)(int64_t)item->valuedouble : 0);
}

static bool is_triple(const cJSON *json)
{
    return cJSON_IsArray(json) && game_size(json) == 3;
}

void game_read_root_offset(struct game *game)
{
    const cJSON *offset = game_optional(game, game->root, "root_offset");
    offset = offset ? offset : game_optional(game, game->root, "visual_root_offset");
    if (!offset || !game_checks(game, json_get(offset, "path"), "Invalid root offset format") ||
        !json_get(offset, "path"))
        return;
    game_checks(game, is_transform_path(game_string(game, json_get(offset, "path"))),
                "Invalid root offset path");
    bool as_bits = !is_triple(json_get(offset, "translation"));
    const cJSON *list = game_optional(game, offset, as_bits ? "translation_bits" : "translation");
    if (!game_checks(game, is_triple(list), "root_offset missing translation") || !is_triple(list))
        return;
    float squared = 0;
    GAME_FOR_EACH (item, list) {
        float coordinate = read_coordinate(game, item, as_bits);
        game_checks(game, isfinite(coordinate),
                    as_bits ? "Nonfinite root translation bits" : "Nonfinite root translation");
        squared += coordinate * coordinate;
    }
    game_checks(game, squared <= 0.040001F, "Root offset translation exceeds maximum limit (0.2m)");
}

static void read_sound(struct game *game, const cJSON *sound)
{
    game_needs(game, cJSON_IsObject(sound), "Invalid driver sound object");
    uint32_t id = u32_at(game, sound, "payload");
    if (!game_needs(game, id < game->payload_count, "Missing driver sound payload"))
        return;
    uint64_t size = game_payload(game, id).size;
    game_needs(game, size >= SHORTEST_SOUND && size <= 32 * MIB,
               "Driver sound payload extent is outside 16 B..32 MiB");
    const cJSON *value = game_optional(game, sound, "gain");
    float gain = value ? game_f32(game, value) : 1;
    game_needs(game, gain >= 0 && gain <= 2, "Driver sound gain must be inside [0,2]");
    value = game_optional(game, sound, "offset_seconds");
    game_needs(game, !value || cJSON_IsNumber(value), WRONG_TYPE);
    game_needs(game, !value || (value->valuedouble >= 0 && value->valuedouble <= 60),
               "Driver sound offset must be inside [0,60] s");
}

void game_read_sounds(struct game *game)
{
    const cJSON *drivers = game_optional(game, game->root, "drivers");
    game_needs(game, !drivers || (game->minor >= 5 && cJSON_IsArray(drivers)),
               "Driver sound attachments require BEM 1.5");
    GAME_FOR_EACH (driver, drivers) {
        if (json_get(driver, "sound"))
            read_sound(game, game_at(game, driver, "sound"));
    }
}

static const struct property_kind {
    uint32_t quota;
    float lowest, highest;
    const char *not_object, *too_many, *bad_name, *bad_shape, *bad_value;
} KINDS[BEM_PROPERTY_KINDS] = {
    {32, -128, 128, "floats must be an object", "Too many float overrides",
     "Invalid float property name", NULL, "Invalid float value"},
    {16, 0, 8, "colors must be an object", "Too many color overrides",
     "Invalid color property name", "Color must have 4 channels", "Invalid color channel value"},
    {8, -65536, 65536, "vectors must be an object", "Too many vector overrides",
     "Invalid vector property name", "Vector must have 4 components",
     "Invalid vector component value"},
};

static void read_value(struct game *game, const cJSON *json, const struct property_kind *kind)
{
    float value = game_f32(game, json);
    game_checks(game, value >= kind->lowest && value <= kind->highest, kind->bad_value);
}

static void read_properties(struct game *game, const cJSON *table, const struct property_kind *kind)
{
    game_needs(game, !table || cJSON_IsObject(table), kind->not_object);
    game_checks(game, game_size(table) <= kind->quota, kind->too_many);
    GAME_FOR_EACH (property, table) {
        game_checks(game, is_property_name(property->string), kind->bad_name);
        if (!kind->bad_shape) {
            read_value(game, property, kind);
        } else if (game_needs_array(game, property, 4, 4, kind->bad_shape)) {
            GAME_FOR_EACH (number, property)
                read_value(game, number, kind);
        }
    }
}

static void read_keywords(struct game *game, const cJSON *overrides, const char *key)
{
    const cJSON *list = game_optional(game, overrides, key);
    if (!list)
        return;
    game_needs(game, cJSON_IsArray(list), format_string(game->arena, "%s must be an array", key));
    game_checks(game, game_size(list) <= KEYWORD_QUOTA,
                format_string(game->arena, "Too many %s", key));
    const char *invalid = format_string(game->arena, "Invalid keyword in %s", key);
    GAME_FOR_EACH (keyword, list)
        game_checks(game, is_keyword(game_string(game, keyword)), invalid);
}

void game_read_overrides(struct game *game, const cJSON *overrides)
{
    if (!overrides ||
        !game_needs(game, cJSON_IsObject(overrides), "material_overrides must be an object"))
        return;
    for (int kind = 0; kind < BEM_PROPERTY_KINDS; kind++)
        read_properties(game, game_optional(game, overrides, BEM_PROPERTY_KEYS[kind]),
                        &KINDS[kind]);
    read_keywords(game, overrides, "disable_keywords");
    read_keywords(game, overrides, "enable_keywords");
}
