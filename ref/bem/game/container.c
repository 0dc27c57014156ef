/* How the game gets from a file to a manifest and payloads, past damage that ends the reference's
 * reading. */
#include "bem/game/reader.h"

enum { DEFLATE_RATIO = 1032 };

const modref_finding *game_finding(const struct game *game, enum rule_id rule, const char *pointer)
{
    const struct job *job = game->package->container.job;
    for (size_t i = game->first_finding; i < job->findings.count; i++) {
        const modref_finding *finding = &job->findings.items[i].shown;
        if (job->findings.items[i].rule == rule && finding->severity == MODREF_ERROR &&
            (!pointer || (finding->pointer && equal(finding->pointer, pointer))))
            return finding;
    }
    return NULL;
}

/* The game's text ends at a raw NUL, and its strings may hold an escaped one. NULL without a
 * refusal is a text with a repeated key or too deep a value, where `bears_structure`. */
const cJSON *game_parse(struct game *game, const char *text, size_t size, bool bears_structure)
{
    char *copy = NEW(game->arena, char, size + 1);
    if (!copy)
        return NULL;
    memcpy(copy, text, size);
    for (char *at = copy; (at = strchr(at, '\\')) && at[1]; at += 2) {
        if (starts_with(at, "\\u0000")) {
            memset(at + 2, 'f', 4);
            game->has_escaped_nul = true;
        }
    }
    struct json_fault fault;
    const cJSON *json = json_parse(game->arena, copy, strlen(copy), &fault);
    if (fault.kind == JSON_SYNTAX)
        game_needs(game, false, fault.is_overflow ? NUMBER_OVERFLOW : SYNTAX_ERROR);
    game_needs(game, bears_structure || fault.kind != JSON_TOO_DEEP, "Manifest nesting exceeds 48");
    game_needs(game, bears_structure || fault.kind != JSON_DUPLICATE_KEY, "Duplicate manifest key");
    return json;
}

/* The game ignores no entry, and of two with one name it takes the last. */
static const struct archive_entry *list_entries(struct game *game, const struct archive *archive)
{
    const struct archive_entry *manifest = bem_find_manifest(archive->entries, archive->count);
    if (!manifest)
        manifest = bem_find_manifest(archive->entries + archive->count, archive->ignored_count);
    for (uint32_t i = archive->count + archive->ignored_count; i-- > 0;)
        names_add(&game->entries, archive->entries[i].path, i);
    if (game_needs(game, manifest, "ZIP package is missing manifest.json") && manifest)
        game->folder = copy_text(game->arena, manifest->path,
                                 strlen(manifest->path) - strlen("manifest.json"));
    return game_goes_on(game) ? manifest : NULL;
}

static const cJSON *extract_manifest(struct game *game, const struct archive_entry *entry)
{
    static const char failed[] = "Failed to extract manifest.json from ZIP";
    /* The ZIP library gives no bytes for a folder, and no error either. */
    if (!game_needs(game, !entry->has_folder_attribute, SYNTAX_ERROR) ||
        !game_needs(game, entry->size / DEFLATE_RATIO <= entry->stored_size, failed) ||
        entry->size > 16 * MIB)
        return NULL;
    const char *text = (char *)source_load(&entry->source, game->arena, 0, entry->size);
    return game_needs(game, text, failed) ? game_parse(game, text, (size_t)entry->size, true)
                                          : NULL;
}

static uint32_t minor_of_zip(const cJSON *manifest)
{
    const char *stated = cJSON_GetStringValue(json_get(manifest, "format_version"));
    uint64_t minor = stated ? 0 : bem_minor_implied_by_keys(manifest);
    bool is_negative = false;
    if (stated)
        bem_scan_stated_minor(stated, &minor, &is_negative);
    return MAX((uint16_t)(is_negative ? 0 - minor : minor), bem_minor_of_capabilities(manifest));
}

/* Any integer is cast to 32 bits, and so is the count: an id of -1 leaves no payloads. */
static void note_id(int64_t *highest, const cJSON *holder, const char *key)
{
    const cJSON *id = json_get(holder, key);
    if (json_is_integer(id) && id->valuedouble > -0x1p63 && id->valuedouble < 0x1p63)
        *highest = MAX(*highest, (int64_t)(uint32_t)(int64_t)id->valuedouble);
}

static void note_ids(struct game *game, int64_t *highest, const cJSON *holder, const char *list_key,
                     const char *key)
{
    const cJSON *list = game_optional(game, holder, list_key);
    GAME_FOR_EACH (item, list)
        note_id(highest, item, key);
}

static uint32_t count_payloads(struct game *game)
{
    int64_t highest = -1;
    const cJSON *meshes = game_optional(game, game->root, "meshes");
    GAME_FOR_EACH (mesh, meshes) {
        note_ids(game, &highest, mesh, "streams", "payload");
        note_id(&highest, mesh, "indices");
        note_ids(game, &highest, mesh, "draws", "indices");
    }
    note_ids(game, &highest, game->root, "textures", "payload");
    note_ids(game, &highest, game->root, "appearances", "preview");
    const cJSON *channels = json_get(game->root, "mesh_deformations");
    GAME_FOR_EACH (channel, channels)
        note_ids(game, &highest, channel, "frames", "payload");
    const cJSON *drivers = json_get(game->root, "drivers");
    GAME_FOR_EACH (driver, drivers)
        note_id(&highest, json_get(driver, "sound"), "payload");
    return (uint32_t)(highest + 1);
}

static void open_zip(struct game *game, const struct bem_container *container)
{
    if (!game_needs(game, container->archive.is_listed, "Corrupt or invalid ZIP package"))
        return;
    const struct archive_entry *manifest = list_entries(game, &container->archive);
    if (manifest)
        game->root = container->manifest ? container->manifest : extract_manifest(game, manifest);
    if (game->root) {
        game->minor = minor_of_zip(game->root);
        game->payload_count = count_payloads(game);
    }
}

/* The rules of the binary header and directory are the game's own, with its messages. */
bool game_open_container(struct game *game)
{
    const struct bem_container *container = &game->package->container;
    if (container->kind == BEM_ZIP) {
        open_zip(game, container);
        return true;
    }
    game->minor = container->minor;
    game->payload_count = container->payload_count;
    game->root = container->manifest;
    if (container->has_json_fault)
        game->root = game_parse(game, container->manifest_text, container->manifest_size, false);
    return container->manifest || container->has_json_fault;
}

/* The game looks outside a wrapping folder too. An entry that it cannot find has no bytes. */
struct game_payload game_payload(struct game *game, uint32_t id)
{
    const struct bem_container *container = &game->package->container;
    if (container->kind != BEM_ZIP)
        return (struct game_payload){container->payloads[id].size, container->payloads[id].fault};
    uint32_t position = bem_find_payload(game->arena->job, &game->entries, game->folder, id);
    if (position == NONE)
        position = bem_find_payload(game->arena->job, &game->entries, "", id);
    if (position == NONE)
        return (struct game_payload){0};
    const struct archive_entry *entry = &container->archive.entries[position];
    bool is_damaged = id < container->payload_count
                          ? container->payloads[id].fault != PAYLOAD_SOUND
                          : entry->size && !source_read(&entry->source, 0, &(uint8_t){0}, 1);
    return (struct game_payload){entry->size, is_damaged && !entry->has_folder_attribute
                                                  ? PAYLOAD_BAD_ENTRY
                                                  : PAYLOAD_SOUND};
}
