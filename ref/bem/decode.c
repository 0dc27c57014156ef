#include "bem/decode.h"

#include "bem/deform.h"
#include "bem/payload.h"
#include "bem/validate.h"
#include "texture/texture.h"

const struct bem_selection *bem_open_selection(struct arena *arena, const modref_input *input,
                                               const char *const wanted[],
                                               enum bem_strictness strictness)
{
    struct {
        modref_input input;
        struct source source;
        struct bem_package package;
        struct bem_selection selection;
    } *opened = arena_alloc(arena, 1, sizeof *opened);
    if (!opened)
        return NULL;
    if (strictness == BEM_STRICT)
        arena->job->options.skip_validation = false;
    opened->input = *input;
    bool is_sound = source_open(&opened->source, arena, &opened->input) &&
                    bem_open(&opened->package, arena, &opened->source) &&
                    bem_select(&opened->selection, arena, &opened->package, wanted) &&
                    bem_check_payloads(&opened->package, &opened->selection);
    return is_sound ? &opened->selection : NULL;
}

static bool read_whole(struct bem_container *container, uint32_t id, uint8_t **destination)
{
    struct payload_reader reader;
    size_t size = (size_t)container->payloads[id].size;
    payload_open(&reader, container, id);
    payload_read(&reader, *destination, size);
    *destination += size;
    return payload_close(&reader);
}

/* bem.md 7.4: the index buffer is the true draws' payloads, joined in order. In 1.0 it is one
 * payload. */
bool bem_join_indices(struct bem_buffer *indices, struct arena *arena, struct bem_package *package,
                      const struct bem_mesh *mesh, const struct bem_selection *selection)
{
    struct bem_container *container = &package->container;
    uint64_t count = bem_selected_index_count(selection, mesh);
    uint8_t *end = indices->bytes = arena_alloc(arena, count, mesh->index_size);
    indices->size = (size_t)count * mesh->index_size;
    if (!end)
        return false;
    if (mesh->indices != NONE)
        return read_whole(container, mesh->indices, &end);
    for (const struct bem_draw *draw = mesh->draws; draw < mesh->draws + mesh->draw_count; draw++) {
        if (bem_has_draw(selection, draw) && !read_whole(container, draw->indices, &end))
            return false;
    }
    return true;
}

bool bem_decode_mesh(struct bem_decoded_mesh *decoded, struct arena *arena,
                     const struct bem_selection *selection, const struct bem_mesh *mesh)
{
    struct bem_package *package = selection->package;
    *decoded = (struct bem_decoded_mesh){0};
    for (uint32_t k = 0; k < mesh->stream_count; k++) {
        uint32_t id = mesh->streams[k].payload;
        decoded->streams[k] = (struct bem_buffer){bem_load_payload(&package->container, arena, id),
                                                  (size_t)package->container.payloads[id].size};
        if (!decoded->streams[k].bytes)
            return false;
    }
    const struct bem_attribute *position = bem_find_attribute(mesh, BEM_POSITION);
    if (position &&
        !bem_deform(package, mesh, selection->ticks, decoded->streams[position->stream].bytes))
        return false;
    return bem_join_indices(&decoded->indices, arena, package, mesh, selection);
}

struct bem_decoded *bem_decode(struct arena *arena, const modref_input *input)
{
    const struct bem_selection *selection =
        bem_open_selection(arena, input, arena->job->options.selection, BEM_AS_THE_GAME);
    struct bem_decoded *decoded = selection ? NEW(arena, struct bem_decoded, 1) : NULL;
    if (!decoded || !bem_find_usage(&decoded->usage, arena, selection))
        return NULL;
    struct bem_package *package = decoded->package = selection->package;
    decoded->selection = selection;
    decoded->meshes = NEW(arena, struct bem_decoded_mesh, package->mesh_count);
    for (uint32_t m = 0; decoded->meshes && m < package->mesh_count; m++) {
        if (decoded->usage.meshes[m] &&
            !bem_decode_mesh(&decoded->meshes[m], arena, selection, &package->meshes[m]))
            return NULL;
    }
    return arena->job->failed ? NULL : decoded;
}

const struct bem_decoded_mesh *bem_decoded_component(const struct bem_decoded *decoded,
                                                     uint32_t target)
{
    if (!decoded || target >= decoded->package->target.component_count)
        return NULL;
    const struct bem_candidate *candidate = decoded->selection->candidates[target];
    return candidate && candidate->mesh != NONE ? &decoded->meshes[candidate->mesh] : NULL;
}

/* bem.md 8.2: the levels follow one another, largest first. */
static bool read_level(struct bem_container *container, const struct bem_texture *texture,
                       uint32_t level, uint8_t *bytes)
{
    uint32_t format = texture->format, width = texture->width, height = texture->height;
    if (texture->payload >= container->payload_count ||
        container->payloads[texture->payload].size !=
            texture_chain_size(format, width, height, texture->mips))
        return false;
    struct payload_reader reader;
    payload_open(&reader, container, texture->payload);
    payload_skip(&reader, texture_chain_size(format, width, height, level));
    payload_read(
        &reader, bytes,
        (size_t)texture_level_size(format, level_side(width, level), level_side(height, level)));
    return payload_close(&reader);
}

bool bem_read_texture_level(struct job *job, const modref_input *input,
                            const struct bem_texture *texture, uint32_t level, uint8_t *bytes)
{
    struct arena scratch = {.job = job};
    struct source source;
    struct bem_container container;
    bool is_read = source_open(&source, &scratch, input) &&
                   bem_read_container(&container, &scratch, &source) &&
                   read_level(&container, texture, level, bytes);
    arena_clear(&scratch);
    return is_read;
}
