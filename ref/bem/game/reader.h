/* A model of the game's reader, made from its documented checks and its recorded results. Checks
 * run in the game's order, and the first that fails is the refusal. After it every function here
 * does nothing, and gives NULL, "" or 0. */
#ifndef MODREF_BEM_GAME_READER_H
#define MODREF_BEM_GAME_READER_H

#include "bem/game/game.h"
#include "bem/manifest/fields.h"
#include "bem/proof/space.h"

/* The JSON library's messages. The rest of each depends on that library's version. */
#define SYNTAX_ERROR "[json.exception.parse_error.101]"
#define NUMBER_OVERFLOW "[json.exception.out_of_range.406]"
#define KEY_NOT_FOUND "[json.exception.out_of_range.403]"
#define WRONG_TYPE "[json.exception.type_error.302]"
#define NO_OBJECT_FOR_KEY "[json.exception.type_error.304]"
#define NO_OBJECT_FOR_DEFAULT "[json.exception.type_error.306]"

struct game_list {
    const cJSON **items;
    uint32_t count;
};

struct game_component {
    struct game_list bones, materials;
    uint32_t resource;
    bool is_static;
};

struct game_payload {
    uint64_t size;
    enum payload_fault fault;
};

struct game {
    struct arena *arena; /* of a job of its own, whose failure leaves the outcome unknown */
    struct bem_package *package;
    size_t first_finding;
    bool skips; /* skip_validation */

    const char *refusal;
    const cJSON *last_read;
    bool has_escaped_nul;

    const cJSON *root;
    uint32_t minor, payload_count;
    struct bem_limits limits;
    struct names entries; /* of a ZIP */
    const char *folder;

    struct names capabilities, slot_ids, parameter_ids;
    bool is_explicit;
    uint32_t resource_count, component_count;
    struct game_component *components;
    struct game_list meshes, textures, slots;
    uint64_t candidate_count;
    struct bem_package options; /* only its groups and its constraints */

    struct bem_space space;
    const uint32_t *example; /* the last selection that can_occur found */
};

/* values.c */

/* Each is false once the package is refused. skip_validation waives the second. */
bool game_needs(struct game *game, bool holds, const char *message);
bool game_checks(struct game *game, bool holds, const char *message);
bool game_goes_on(const struct game *game);

const cJSON *game_at(struct game *game, const cJSON *object, const char *key);
/* NULL if the key is absent. */
const cJSON *game_optional(struct game *game, const cJSON *object, const char *key);
uint32_t game_u32(struct game *game, const cJSON *json);
const char *game_string(struct game *game, const cJSON *json);
const char *game_str(struct game *game, const cJSON *json);
const char *game_id(struct game *game, const cJSON *json);
bool game_bool(struct game *game, const cJSON *json);
float game_f32(struct game *game, const cJSON *json);
#define u32_at(game, object, key) game_u32(game, game_at(game, object, key))
#define str_at(game, object, key) game_str(game, game_at(game, object, key))
#define id_at(game, object, key) game_id(game, game_at(game, object, key))

/* The JSON library takes an object for the list of its values, null for an empty list, and any
 * other value for a list of itself. */
uint32_t game_size(const cJSON *json);
const cJSON *game_first(struct game *game, const cJSON *list);
const cJSON *game_next(struct game *game, const cJSON *list, const cJSON *item);
#define GAME_FOR_EACH(item, list)                                                                  \
    for (const cJSON *(item) = game_first(game, list); item; (item) = game_next(game, list, item))
struct game_list game_list_of(struct game *game, const cJSON *list);

/* An array of `least` to `most` items; skip_validation waives `most` in the second. */
bool game_needs_array(struct game *game, const cJSON *json, uint32_t least, uint32_t most,
                      const char *message);
bool game_checks_array(struct game *game, const cJSON *json, uint32_t least, uint32_t most,
                       const char *message);
bool is_string(const cJSON *json, const char *text);

/* container.c. The first is false if the outcome is unknown; it may leave `root` NULL for a package
 * that loads. */
bool game_open_container(struct game *game);
const cJSON *game_parse(struct game *game, const char *text, size_t size, bool bears_structure);
struct game_payload game_payload(struct game *game, uint32_t id);
/* The reference's error of that rule at that pointer, which may be NULL for any. */
const modref_finding *game_finding(const struct game *game, enum rule_id rule, const char *pointer);

/* manifest.c, target.c, options.c, effects.c: the checks on opening. */
void game_open_manifest(struct game *game);
bool game_declares(const struct game *game, enum bem_capability capability);
bool game_is_static(struct game *game, const cJSON *object);
void game_read_target(struct game *game);
void game_read_donors(struct game *game);
void game_read_appearances(struct game *game);
void game_read_options(struct game *game);
struct bem_condition game_condition(struct game *game, const cJSON *holder, const char *key);
void game_read_texture_list(struct game *game, const cJSON *list, const char *message);
void game_read_root_offset(struct game *game);
void game_read_sounds(struct game *game);

/* selection.c, mesh.c, effects.c: the checks on loading a selection. */

/* The default selection alone, or every legal one. */
void game_load(struct game *game, bool is_default);
void game_read_payload(struct game *game, uint32_t id, uint64_t size, bool is_streamed);
void game_plan_payload(struct game *game, const cJSON *holder, const char *key, uint64_t size);
void game_plan_mesh(struct game *game, const cJSON *mesh);
void game_load_vertices(struct game *game, uint32_t mesh);
void game_load_palette(struct game *game, uint32_t mesh);
uint64_t game_load_texture(struct game *game, const cJSON *texture);
void game_read_overrides(struct game *game, const cJSON *overrides);

#endif
