#include "bem/decode.h"

#include "bem/deform.h"
#include "bem/payload.h"
#include "bem/validate.h"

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
static bool join_indices(struct bem_buffer *indices, struct arena *arena,
                         const struct bem_selection *selection, const struct bem_mesh *mesh)
{
    struct bem_container *container = &selection->package->container;
    uint64_t count = bem_selected_index_count(selection, mesh);
    uint8_t *end = indices->bytes = arena_alloc(arena, count, mesh->index_size);
    indices->size = (size_t)count * mesh->index_size;
    if (!end)
        return false;
    if (mesh->indices != NONE)
        return read_whole(container, mesh->indices, &end);
    for (const struct bem_draw *draw = mesh->draws; draw < mesh->draws + mesh->draw_count; draw++) {
        if (bem_holds(selection, &draw->when) && !read_whole(container, draw->indices, &end))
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
    return join_indices(&decoded->indices, arena, selection, mesh);
}

struct bem_decoded *bem_decode(struct arena *arena, const modref_input *input)
{
    struct bem_decoded *decoded = NEW(arena, struct bem_decoded, 1);
    if (!decoded)
        return NULL;
    struct bem_package *package = &decoded->package;
    if (!source_open(&decoded->source, arena, input) ||
        !bem_open(package, arena, &decoded->source) ||
        !bem_select(&decoded->selection, arena, package, arena->job->options.selection) ||
        !bem_check_payloads(package, &decoded->selection) ||
        !bem_find_usage(&decoded->usage, arena, &decoded->selection))
        return NULL;
    decoded->meshes = NEW(arena, struct bem_decoded_mesh, package->mesh_count);
    for (uint32_t m = 0; decoded->meshes && m < package->mesh_count; m++) {
        if (decoded->usage.meshes[m] &&
            !bem_decode_mesh(&decoded->meshes[m], arena, &decoded->selection, &package->meshes[m]))
            return NULL;
    }
    return arena->job->failed ? NULL : decoded;
}

const struct bem_decoded_mesh *bem_decoded_component(const struct bem_decoded *decoded,
                                                     uint32_t target)
{
    if (!decoded || target >= decoded->package.target.component_count)
        return NULL;
    const struct bem_candidate *candidate = decoded->selection.candidates[target];
    return candidate && candidate->mesh != NONE ? &decoded->meshes[candidate->mesh] : NULL;
}
