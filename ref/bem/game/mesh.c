/* What the game checks of a mesh or a texture that a selection uses. For the bytes of payloads it
 * relies on what the reference found in them. */
#include "bem/deform.h"
#include "bem/game/reader.h"
#include "bem/payload.h"
#include "texture/texture.h"

enum { WIDEST_STRIDE = 64, MOST_BONES = 256, LONGEST_SIDE = 32768, MOST_MIPS = 16 };

static const char SIZE_DIFFERS[] = "Payload decoded size differs from resource description";

/* A binary package's textures are streamed, and all else is decoded in one call. */
void game_read_payload(struct game *game, uint32_t id, uint64_t size, bool is_streamed)
{
    static const char extent[] = "Zstd frame extent/content size differs",
                      streaming[] = "Invalid Zstd payload or preview window limit exceeded";
    static const char *const messages[][2] = {
        [PAYLOAD_SOUND] = {NULL, NULL},
        [PAYLOAD_BAD_ENTRY] = {"Failed to decompress ZIP payload entry",
                               "Failed to decompress ZIP payload entry"},
        [PAYLOAD_BAD_FRAME] = {extent, extent},
        [PAYLOAD_AFTER_FRAME] = {extent, "Trailing bytes after Zstd frame"},
        [PAYLOAD_LARGE_BLOCK] = {NULL, streaming},
        [PAYLOAD_BAD_DATA] = {"Invalid Zstd payload", streaming},
    };
    if (!game_goes_on(game))
        return;
    struct game_payload payload = game_payload(game, id);
    game_needs(game, payload.size == size, SIZE_DIFFERS);
    game_needs(game, !messages[payload.fault][is_streamed], messages[payload.fault][is_streamed]);
}

void game_plan_payload(struct game *game, const cJSON *holder, const char *key, uint64_t size)
{
    uint32_t id = u32_at(game, holder, key);
    game_needs(game, game_goes_on(game) && game_payload(game, id).size == size, SIZE_DIFFERS);
}

/* The game compares the sizes of all streams before it looks at any. */
void game_plan_mesh(struct game *game, const cJSON *mesh)
{
    uint64_t vertices = u32_at(game, mesh, "vertex_count");
    GAME_FOR_EACH (stream, json_get(mesh, "streams"))
        game_plan_payload(game, stream, "payload", vertices * u32_at(game, stream, "stride"));
    uint64_t index_size = u32_at(game, mesh, "index_size");
    if (!game->minor)
        game_plan_payload(game, mesh, "indices", index_size * u32_at(game, mesh, "index_count"));
}

struct layout {
    struct bem_mesh mesh; /* its streams and attributes */
    uint32_t filled[BEM_MAX_STREAMS];
};

static void read_attribute(struct game *game, const cJSON *list, struct layout *layout)
{
    uint32_t items[5] = {0}, count = 0;
    game_needs_array(game, list, 5, 5, "Attribute needs semantic/format/dimension/stream/offset");
    GAME_FOR_EACH (item, list)
        items[count++] = game_u32(game, item);
    struct bem_attribute attribute = {items[0], items[1], items[2], items[3], items[4]};
    bool is_new = true;
    for (uint32_t i = 0; i < layout->mesh.attribute_count; i++)
        is_new &= layout->mesh.attributes[i].semantic != attribute.semantic;
    if (!game_needs(game,
                    attribute.semantic <= BEM_BLEND_INDICES && attribute.format <= BEM_S32 &&
                        attribute.dimension >= 1 && attribute.dimension <= 4 &&
                        attribute.stream < layout->mesh.stream_count && (is_new || game->skips),
                    "Invalid vertex attribute"))
        return;
    game_checks(game, attribute.offset == layout->filled[attribute.stream],
                "Invalid vertex attribute offset");
    layout->filled[attribute.stream] += bem_format_size(attribute.format) * attribute.dimension;
    layout->mesh.attributes[layout->mesh.attribute_count++] = attribute;
}

static void read_layout(struct game *game, const cJSON *object, struct layout *layout)
{
    const struct bem_mesh *mesh = &layout->mesh;
    bool is_skinned = !game_is_static(game, object);
    uint32_t skin = mesh->streams[BEM_SKIN_STREAM].stride;
    game_needs(game,
               !is_skinned || skin == 4 || skin == 12 ||
                   (skin == 32 && (game->minor >= 2 || game->skips)),
               "Unsupported skin layout");
    const cJSON *attributes = game_at(game, object, "attributes");
    game_needs_array(game, attributes, 1, BEM_MAX_ATTRIBUTES, "Invalid attributes");
    GAME_FOR_EACH (attribute, attributes)
        read_attribute(game, attribute, layout);
    if (!game_goes_on(game))
        return;
    bool fits = true;
    for (uint32_t k = 0; k < mesh->stream_count; k++)
        fits &= layout->filled[k] == mesh->streams[k].stride;
    struct bem_attribute last = mesh->attributes[mesh->attribute_count - 1];
    fits &= !is_skinned ||
            (last.semantic == BEM_BLEND_INDICES && last.dimension == 4 &&
             last.format == (skin == 32 ? BEM_U32 : BEM_U8) && last.stream == BEM_SKIN_STREAM);
    game_checks(game, fits, "Declaration/stride or skin indices differ");
    game_checks(game, !is_skinned || bem_declares_skin(mesh), "Unsupported skin declaration");
}

/* Takes over the reference's finding in the bytes of a payload. */
static void adopt(struct game *game, enum rule_id rule, struct place place, const cJSON *holder,
                  const char *message)
{
    const modref_finding *finding = game_finding(game, rule, place.text);
    if (finding && finding->game_refuses && game_goes_on(game)) {
        game->last_read = holder;
        game_needs(game, false, message);
    }
}

/* The game bears a header of up to 1 MiB, and all that it bears in a ZIP's manifest. */
static void read_delta_header(struct game *game, uint32_t id, uint32_t count)
{
    static const char differs[] = "Position delta header differs from frame";
    const uint8_t *bytes = bem_load_payload(&game->package->container, game->arena, id);
    uint64_t room = game_payload(game, id).size - 4 - (uint64_t)count * BEM_DELTA_RECORD_SIZE;
    if (!bytes || !game_needs(game, room <= MIB, "Position delta payload extent differs"))
        return;
    const cJSON *frame = game->last_read;
    const cJSON *header = game_parse(game, (const char *)bytes + 4, (size_t)room, true);
    if (header && game_needs(game, cJSON_IsObject(header) && game_size(header) == 2, differs) &&
        game_needs(game, u32_at(game, header, "count") == count, differs))
        game_needs(game, equal(str_at(game, header, "encoding"), BEM_DELTA_ENCODING), differs);
    game->last_read = frame;
}

static void load_frames(struct game *game, const cJSON *frames, uint32_t channel)
{
    uint32_t f = 0;
    GAME_FOR_EACH (frame, frames) {
        struct place place = at_pointer("/mesh_deformations/%u/frames/%u", channel, f++);
        if (!json_get(frame, "payload"))
            continue;
        uint32_t count = u32_at(game, frame, "count"), id = u32_at(game, frame, "payload");
        game_read_payload(game, id, game_payload(game, id).size, false);
        adopt(game, BEM_DELTA_SIZE, place, frame, "Position delta payload extent differs");
        if (game_goes_on(game) && game_finding(game, BEM_DELTA_HEADER, place.text))
            read_delta_header(game, id, count);
        adopt(game, BEM_DELTA_VERTEX, place, frame,
              "Position delta vertex is outside mesh or duplicated");
        adopt(game, BEM_DELTA_FINITE, place, frame, "Non-finite morph delta");
    }
}

/* Opening gave a parameter's numbers their defaults, but deforming reads four of them again. */
static void read_parameters_again(struct game *game)
{
    GAME_FOR_EACH (parameter, json_get(game->root, "parameters")) {
        for (const char *const *key = KEYS("min", "max", "step", "neutral"); *key; key++)
            game_at(game, parameter, *key);
    }
}

static void check_position(struct game *game, const struct bem_mesh *mesh)
{
    uint32_t positions = 0;
    for (uint32_t i = 0; i < mesh->attribute_count; i++)
        positions += mesh->attributes[i].semantic == BEM_POSITION;
    game_needs(game, positions == 1,
               "Position deformations require one Float32 XYZ position attribute");
    game_needs(game, bem_find_attribute(mesh, BEM_POSITION),
               "Morph position attribute exceeds stream stride");
}

static void deform(struct game *game, uint32_t m, const struct bem_mesh *mesh)
{
    uint32_t index = 0;
    bool is_first = true;
    const cJSON *channel;
    cJSON_ArrayForEach (channel, json_get(game->root, "mesh_deformations")) {
        if (json_get(channel, "mesh")->valuedouble == m && game_at(game, channel, "mesh")) {
            check_position(game, mesh);
            if (is_first)
                read_parameters_again(game);
            is_first = false;
            load_frames(game, json_get(channel, "frames"), index);
        }
        index++;
    }
    struct place place = at_pointer("/meshes/%u", m);
    adopt(game, BEM_DELTA_BASE, place, game->meshes.items[m], "Non-finite morph position/delta");
    adopt(game, BEM_DELTA_OVERFLOW, place, game->meshes.items[m], "Morphed position overflow");
}

void game_load_vertices(struct game *game, uint32_t m)
{
    static const char invalid[] = "Invalid geometry counts/index type";
    const cJSON *mesh = game->meshes.items[m];
    uint32_t size = u32_at(game, mesh, "index_size");
    game_needs(game, size == 2 || size == 4, invalid);
    uint32_t indices = game->minor ? 3 : u32_at(game, mesh, "index_count");
    game_needs(game, indices, invalid);
    game_checks(game, indices <= BEM_MOST_INDICES && indices % 3 == 0, invalid);
    uint64_t vertices = u32_at(game, mesh, "vertex_count");
    game_needs(game, vertices && (vertices <= BEM_MOST_VERTICES || game->skips), invalid);

    struct layout layout = {0};
    GAME_FOR_EACH (stream, json_get(mesh, "streams")) {
        uint32_t stride = u32_at(game, stream, "stride");
        layout.mesh.streams[layout.mesh.stream_count++].stride = stride;
        game_needs(game, stride && (stride <= WIDEST_STRIDE || game->skips),
                   "Invalid stream stride");
        game_read_payload(game, u32_at(game, stream, "payload"), vertices * stride, false);
    }
    read_layout(game, mesh, &layout);
    if (game_goes_on(game))
        deform(game, m, &layout.mesh);
}

void game_load_palette(struct game *game, uint32_t m)
{
    const cJSON *mesh = game->meshes.items[m];
    if (game_is_static(game, mesh))
        return;
    const cJSON *bones = game_at(game, mesh, "bones");
    game_checks_array(game, bones, 1, MOST_BONES, "Invalid palette");
    GAME_FOR_EACH (bone, bones) {
        uint32_t component = u32_at(game, bone, "component"), index = u32_at(game, bone, "index");
        const char *name = str_at(game, bone, "name");
        if (game_needs(game,
                       component < game->component_count &&
                           index < game->components[component].bones.count,
                       "Bone reference outside donor table"))
            game_checks(game, is_string(game->components[component].bones.items[index], name),
                        "Bone identity differs");
    }
    struct place place = at_pointer("/meshes/%u/streams/2", m);
    const cJSON *skin = cJSON_GetArrayItem(json_get(mesh, "streams"), BEM_SKIN_STREAM);
    adopt(game, BEM_SKIN_INDEX, place, skin, "Skin index outside palette");
    adopt(game, BEM_SKIN_WEIGHT_SUM, place, skin, "Invalid skin weight sum");
}

/* Gives the texture's size. */
uint64_t game_load_texture(struct game *game, const cJSON *texture)
{
    static const char invalid[] = "Invalid texture dimensions";
    uint32_t width = u32_at(game, texture, "width"), height = u32_at(game, texture, "height");
    uint32_t mips = u32_at(game, texture, "mips"), format = u32_at(game, texture, "format");
    bool is_srgb = game_bool(game, game_at(game, texture, "srgb"));
    str_at(game, texture, "original_name");
    game_checks(game, format != TEXTURE_R8 || !is_srgb, "R8 texture must be linear");
    const struct texture_layout *layout = texture_layout(format);
    if (!game_needs(game, layout, "Unsupported texture format") || !layout ||
        !game_needs(game, width && height && mips && mips <= 2 * MOST_MIPS, invalid))
        return 0;
    game_checks(game,
                MAX(width, height) <= LONGEST_SIDE && mips <= MOST_MIPS &&
                    !(layout->is_bc && (width % 4 || height % 4)),
                invalid);
    uint64_t size = texture_chain_size(format, width, height, mips);
    game_needs(game, size <= UINT32_MAX, "Texture exceeds upload size representation");
    uint64_t most = game->limits.texture_bytes;
    game_checks(game, size <= most,
                format_string(game->arena, "Texture exceeds %" PRIu64 " MiB", most / MIB));
    game_read_payload(game, u32_at(game, texture, "payload"), size, true);
    return size;
}
