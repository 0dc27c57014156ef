/* spec/bem.md 3.4 and 8.2, written apart from the reader. */
#include "model/draft.h"

static void add(struct references *found, struct reference reference)
{
    if (cJSON_IsNumber(reference.id) && found->count < MAX_REFERENCES)
        found->items[found->count++] = reference;
}

static void add_indices(struct references *found, const cJSON *mesh, const cJSON *owner,
                        const char *count_key)
{
    add(found,
        (struct reference){USE_INDICES, loose_member(owner, "indices"), mesh,
                           loose_number(owner, count_key), loose_number(mesh, "index_size")});
}

static void add_mesh(struct references *found, const cJSON *mesh, uint32_t minor)
{
    bool skinned = loose_count(loose_member(mesh, "bones")) > 0;
    uint32_t number = 0;
    EACH (stream, mesh, "streams") {
        add(found,
            (struct reference){number++ == 2 && skinned ? USE_SKIN : USE_STREAM,
                               loose_member(stream, "payload"), mesh,
                               loose_number(mesh, "vertex_count"), loose_number(stream, "stride")});
    }
    if (minor == 0) {
        add_indices(found, mesh, mesh, "index_count");
        return;
    }
    EACH (draw, mesh, "draws")
        add_indices(found, mesh, draw, "count");
}

static void add_texture(struct references *found, const cJSON *texture)
{
    static const struct {
        uint32_t edge, bytes;
    } blocks[64] = {[4] = {1, 4},   [63] = {1, 1},  [10] = {4, 8},  [26] = {4, 8},  [12] = {4, 16},
                    [27] = {4, 16}, [25] = {4, 16}, [48] = {4, 16}, [49] = {5, 16}, [50] = {6, 16}};
    uint32_t format = loose_number(texture, "format");
    if (format >= COUNT_OF(blocks))
        format = 0;
    uint32_t edge = blocks[format].edge;
    uint64_t count = 0;
    for (uint32_t level = 0; edge && level < MIN(loose_number(texture, "mips"), 32); level++) {
        uint64_t width = MAX(loose_number(texture, "width") >> level, 1);
        uint64_t height = MAX(loose_number(texture, "height") >> level, 1);
        count += MIN((width + edge - 1) / edge * ((height + edge - 1) / edge), UINT32_MAX);
    }
    add(found, (struct reference){USE_TEXTURE, loose_member(texture, "payload"), NULL, count,
                                  blocks[format].bytes});
}

void find_references(struct references *found, const struct draft *draft)
{
    const cJSON *manifest = draft->manifest;
    found->count = 0;
    EACH (mesh, manifest, "meshes")
        add_mesh(found, mesh, draft->minor);
    EACH (texture, manifest, "textures")
        add_texture(found, texture);
    EACH (appearance, manifest, "appearances")
        add(found,
            (struct reference){.use = USE_PREVIEW, .id = loose_member(appearance, "preview")});
    EACH (driver, manifest, "drivers") {
        add(found,
            (struct reference){.use = USE_SOUND,
                               .id = loose_member(loose_member(driver, "sound"), "payload")});
    }
    EACH (channel, manifest, "mesh_deformations") {
        const cJSON *mesh =
            loose_item(loose_member(manifest, "meshes"), loose_number(channel, "mesh"));
        EACH (frame, channel, "frames") {
            add(found, (struct reference){USE_DELTA, loose_member(frame, "payload"), mesh,
                                          loose_number(frame, "count"), DELTA_RECORD});
        }
    }
}

bool payload_fits(const struct reference *reference, struct bytes payload)
{
    uint64_t records = reference->count * reference->width;
    switch (reference->use) {
    case USE_PREVIEW:
        return payload.size >= 8 && memcmp(payload.data, "\x89PNG\r\n\x1a\n", 8) == 0;
    case USE_SOUND:
        return payload.size >= 16;
    case USE_DELTA:
        return payload.size > 4 + records && payload.size - 4 - records == load_u32(payload.data);
    default:
        return payload.size > 0 && payload.size == records;
    }
}
