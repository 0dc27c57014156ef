/* What the game checks when it opens a package: the top level, the outline of each mesh, and the
 * sliders. */
#include "bem/deform.h"
#include "bem/game/reader.h"

enum { MOST_TABLE_ITEMS = 4096, MOST_PARAMETERS = 64, MOST_FRAMES = 64, HIGHEST_TICK = 1000 };

bool game_declares(const struct game *game, enum bem_capability capability)
{
    return names_find(&game->capabilities, BEM_CAPABILITY_NAMES[capability]) != NONE;
}

static void read_identity(struct game *game)
{
    const cJSON *root = game->root;
    game_needs(game, u32_at(game, root, "schema") == 1, "Unknown manifest schema");
    id_at(game, root, "package_id");
    str_at(game, root, "name");
    str_at(game, root, "author");
    str_at(game, root, "version");
    game_needs(game, !game_optional(game, root, "option_groups") == !game->minor,
               "BEM version/manifest mismatch");
    for (const char *const *key = KEYS("appearances", "default_appearance_id"); *key; key++)
        game_needs(game, !game->minor || !game_optional(game, root, *key),
                   "BEM 1.1 must not enumerate fixed appearances");
}

static void read_capabilities(struct game *game)
{
    const cJSON *list = game_at(game, game->root, "required_capabilities");
    GAME_FOR_EACH (item, list) {
        const char *name = game_str(game, item);
        int known = word_index(name, BEM_CAPABILITY_NAMES);
        /* The game takes the two capabilities of 1.1 for known in 1.0. */
        game_checks(game, known >= 0 && BEM_CAPABILITY_MINORS[known] <= MAX(game->minor, 1),
                    "Unsupported required capability");
        game_checks(game, names_add(&game->capabilities, name, 0), "Duplicate required capability");
    }
    game_checks(game,
                game_declares(game, CAP_COMPOSABLE_OPTIONS) == (game->minor > 0) &&
                    !(game->minor && game_declares(game, CAP_FIXED_APPEARANCES)),
                "BEM capability/version mismatch");
}

static void read_pid(struct game *game, const cJSON *holder, const char *key, const char *message)
{
    game_needs(game, u32_at(game, holder, key) < game->payload_count, message);
}

static void read_draw(struct game *game, const cJSON *draw)
{
    if (game->minor) {
        read_pid(game, draw, "indices", "Missing draw index payload");
        uint32_t count = u32_at(game, draw, "count");
        game_needs(game, count && (count % 3 == 0 || game->skips), "Invalid draw index count");
        game_condition(game, draw, "when");
    }
    const cJSON *textures = game_at(game, draw, "textures");
    game_needs_array(game, textures, 0, ANY_LENGTH, "Invalid draw textures");
    game_read_texture_list(game, textures, "Missing texture reference");
}

static void read_mesh(struct game *game, const cJSON *mesh)
{
    game_needs(game, game->is_explicit || !json_get(mesh, "renderer_kind"),
               "Renderer kind requires explicit resource targets");
    bool is_static = game_is_static(game, mesh);
    game_needs(game, !is_static || game_declares(game, CAP_STATIC_MESHES),
               "Static mesh capability is required");
    const cJSON *streams = game_at(game, mesh, "streams");
    game_needs_array(game, streams, is_static ? 1 : BEM_MAX_STREAMS, BEM_MAX_STREAMS,
                     "Invalid stream count for renderer kind");
    GAME_FOR_EACH (stream, streams)
        read_pid(game, stream, "payload", "Missing stream payload");
    if (!game->minor)
        read_pid(game, mesh, "indices", "Missing index payload");
    const cJSON *draws = game_at(game, mesh, "draws");
    if (game->minor)
        game_checks_array(game, draws, 1, game->limits.candidates, "Invalid draw candidates");
    game->candidate_count += game_size(draws);
    GAME_FOR_EACH (draw, draws)
        read_draw(game, draw);
}

static uint32_t tick_or(struct game *game, const cJSON *object, const char *key, uint32_t fallback)
{
    const cJSON *tick = game_optional(game, object, key);
    return tick ? game_u32(game, tick) : fallback;
}

static void read_parameter(struct game *game, const cJSON *object, uint32_t index,
                           struct bem_parameter *read)
{
    const char *id = id_at(game, object, "id");
    str_at(game, object, "name");
    game_needs(game, names_add(&game->parameter_ids, id, index), "Duplicate body parameter");
    read->min = tick_or(game, object, "min", 0);
    read->max = tick_or(game, object, "max", HIGHEST_TICK);
    read->neutral = tick_or(game, object, "neutral", 0);
    read->default_tick = tick_or(game, object, "default", read->neutral);
    read->step = tick_or(game, object, "step", 1);
    game_needs(game,
               read->min < read->max && read->max <= HIGHEST_TICK && read->step &&
                   bem_tick_is_valid(read, read->max) && bem_tick_is_valid(read, read->neutral) &&
                   bem_tick_is_valid(read, read->default_tick),
               "Invalid body parameter range/default/neutral/step");
    game_condition(game, object, "available_when");
}

static void read_frame_data(struct game *game, const cJSON *frame, const cJSON *mesh,
                            bool is_at_neutral)
{
    static const char invalid[] = "Invalid deformation payload reference/count/encoding";
    uint32_t id = u32_at(game, frame, "payload"), count = u32_at(game, frame, "count");
    if (game_needs(game, !is_at_neutral && id < game->payload_count, invalid) &&
        game_needs(game, count <= u32_at(game, mesh, "vertex_count"), invalid) &&
        game_needs(game, equal(str_at(game, frame, "encoding"), BEM_DELTA_ENCODING), invalid))
        game_needs(game, game_payload(game, id).size >= 4 + (uint64_t)count * BEM_DELTA_RECORD_SIZE,
                   "Truncated position delta payload");
}

static void read_frames(struct game *game, const cJSON *frames, const cJSON *mesh,
                        const struct bem_parameter *parameter)
{
    int64_t first = -1, last = -1;
    bool has_neutral = false;
    game_needs_array(game, frames, 2, MOST_FRAMES, "Invalid deformation frame count");
    GAME_FOR_EACH (frame, frames) {
        uint32_t value = u32_at(game, frame, "value");
        game_needs(game, value > last && bem_tick_is_valid(parameter, value),
                   "Deformation frame values must be ordered and in parameter range");
        first = first < 0 ? value : first;
        last = value;
        const cJSON *neutral = game_optional(game, frame, "neutral");
        if (neutral && game_bool(game, neutral)) {
            has_neutral = true;
            game_needs(game,
                       value == parameter->neutral && !json_get(frame, "payload") &&
                           !json_get(frame, "count") && !json_get(frame, "encoding"),
                       "Invalid neutral deformation frame");
        } else {
            read_frame_data(game, frame, mesh, value == parameter->neutral);
        }
    }
    game_needs(game, has_neutral && first == parameter->min && last == parameter->max,
               "Deformation frames must include neutral and range endpoints");
}

static bool has_f32_position(struct game *game, const cJSON *mesh)
{
    const cJSON *attributes = game_at(game, mesh, "attributes");
    bool found = false;
    GAME_FOR_EACH (attribute, attributes) {
        found |= cJSON_IsArray(attribute) && game_size(attribute) == 5 &&
                 game_u32(game, attribute->child) == BEM_POSITION &&
                 game_u32(game, attribute->child->next) == BEM_F32 &&
                 game_u32(game, attribute->child->next->next) == 3;
    }
    return found;
}

static void read_channel(struct game *game, const cJSON *channel, struct names *pairs,
                         const struct bem_parameter *parameters)
{
    uint32_t mesh = u32_at(game, channel, "mesh");
    const char *id = id_at(game, channel, "parameter");
    game_needs(game,
               mesh < game->meshes.count &&
                   names_add(pairs, format_string(game->arena, "%u %s", mesh, id), 0),
               "Missing mesh or duplicate deformation channel");
    uint32_t parameter = names_find(&game->parameter_ids, id);
    if (!game_needs(game, parameter != NONE, "Unknown deformation parameter"))
        return;
    read_frames(game, game_at(game, channel, "frames"), game->meshes.items[mesh],
                &parameters[parameter]);
    game_needs(game, has_f32_position(game, game->meshes.items[mesh]),
               "Position deformations require Float32 XYZ position attribute");
}

static void read_sliders(struct game *game)
{
    const cJSON *list = game_optional(game, game->root, "parameters");
    game_needs(game, !list || (game->minor >= 3 && cJSON_IsArray(list)),
               "Parameters require BEM 1.3");
    game_checks(game, game_size(list) <= MOST_PARAMETERS, "More than 64 body parameters");
    struct bem_parameter *parameters = NEW(game->arena, struct bem_parameter, game_size(list));
    uint32_t count = 0;
    GAME_FOR_EACH (parameter, list) {
        read_parameter(game, parameter, count, &parameters[count]);
        count++;
    }
    game_checks(game, !count || game_declares(game, CAP_PARAMETERS),
                "Body parameter capability mismatch");

    list = game_optional(game, game->root, "mesh_deformations");
    game_needs(game, !list || (game->minor >= 3 && cJSON_IsArray(list)),
               "Mesh deformations require BEM 1.3");
    game_checks(game, game_size(list) <= MOST_TABLE_ITEMS,
                "More than 4096 mesh deformation channels");
    struct names pairs = {.arena = game->arena};
    GAME_FOR_EACH (channel, list)
        read_channel(game, channel, &pairs, parameters);
    game_checks(game, !game_size(list) || game_declares(game, CAP_POSITION_DELTAS),
                "Position delta capability mismatch");
}

void game_open_manifest(struct game *game)
{
    const cJSON *root = game->root;
    game->limits = bem_limits_of(game->minor);
    if (game->skips)
        game->limits.bindings = bem_limits_of(BEM_NEWEST_MINOR).bindings;
    game->meshes = game_list_of(game, json_get(root, "meshes"));
    game->textures = game_list_of(game, json_get(root, "textures"));

    read_identity(game);
    read_capabilities(game);
    game_read_target(game);
    if (game->minor)
        game_read_options(game);
    else
        game_read_appearances(game);
    for (const char *const *key = KEYS("meshes", "textures"); *key; key++)
        game_checks_array(game, game_at(game, root, *key), 0, MOST_TABLE_ITEMS,
                          "Invalid resource tables");
    if (game->is_explicit)
        game_read_donors(game);
    game_read_root_offset(game);
    for (uint32_t m = 0; m < game->meshes.count; m++)
        read_mesh(game, game->meshes.items[m]);
    game_checks(
        game, !game->minor || game->candidate_count <= game->limits.candidates,
        format_string(game->arena, "More than %u candidate rules/draws", game->limits.candidates));
    for (uint32_t t = 0; t < game->textures.count; t++)
        read_pid(game, game->textures.items[t], "payload", "Missing texture payload");
    read_sliders(game);
    game_read_sounds(game);
}
