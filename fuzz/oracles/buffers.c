#include "oracles/buffers.h"

#include <math.h>
#include <stdlib.h>

struct shift {
    double sum[3];
    const cJSON *last_frame; /* NULL while no frame has listed the vertex */
};

static void add_frame(struct shift *shifts, uint32_t vertices, const struct draft *draft,
                      const cJSON *frame, double weight)
{
    uint32_t count = loose_number(frame, "count");
    struct bytes payload = draft_payload(draft, loose_member(frame, "payload"));
    for (uint32_t i = 0; i < count; i++) {
        const uint8_t *record = payload.data + payload.size - (size_t)(count - i) * DELTA_RECORD;
        uint32_t vertex = load_u32(record);
        FUZZ_REQUIRE(vertex < vertices && shifts[vertex].last_frame != frame);
        shifts[vertex].last_frame = frame;
        for (size_t axis = 0; axis < 3; axis++)
            shifts[vertex].sum[axis] += weight * load_f32(record + 4 + 4 * axis);
    }
}

static void add_channel(struct shift *shifts, uint32_t vertices,
                        const struct combination *combination, const uint32_t *ticks,
                        const cJSON *channel)
{
    const struct draft *draft = combination->draft;
    const cJSON *parameters = loose_member(draft->manifest, "parameters");
    uint32_t number = loose_find(parameters, loose_string(loose_member(channel, "parameter")));
    const cJSON *parameter = loose_item(parameters, number);
    uint32_t tick = holds(combination, parameter, "available_when")
                        ? ticks[number]
                        : loose_number(parameter, "neutral");
    const cJSON *upper = loose_item(loose_member(channel, "frames"), 0);
    while (loose_number(upper, "value") < tick)
        upper = upper->next;
    double t = 1, above = loose_number(upper, "value");
    if (above != tick) {
        double below = loose_number(upper->prev, "value");
        t = (tick - below) / (above - below);
        add_frame(shifts, vertices, draft, upper->prev, 1 - t);
    }
    add_frame(shifts, vertices, draft, upper, t);
}

/* Applies the mesh's channels to a copy of the stream that holds its positions. */
static void deform(struct bytes stream, uint32_t offset, const struct combination *combination,
                   const uint32_t *ticks, uint32_t mesh)
{
    const cJSON *manifest = combination->draft->manifest;
    uint32_t vertices =
        loose_number(loose_item(loose_member(manifest, "meshes"), mesh), "vertex_count");
    struct shift *shifts = calloc(vertices, sizeof *shifts);
    FUZZ_REQUIRE(shifts);
    EACH (channel, manifest, "mesh_deformations") {
        if (loose_number(channel, "mesh") == mesh)
            add_channel(shifts, vertices, combination, ticks, channel);
    }
    for (size_t vertex = 0; vertex < vertices; vertex++) {
        for (size_t axis = 0; shifts[vertex].last_frame && axis < 3; axis++) {
            uint8_t *place = stream.data + vertex * (stream.size / vertices) + offset + 4 * axis;
            store_f32(place, (float)(load_f32(place) + shifts[vertex].sum[axis]));
            FUZZ_REQUIRE(isfinite(load_f32(place)));
        }
    }
    free(shifts);
}

static void require_skin(struct bytes stream, uint32_t stride, uint32_t palette)
{
    for (const uint8_t *vertex = stream.data; vertex < stream.data + stream.size;
         vertex += stride) {
        float sum = 0;
        for (size_t i = 0; i < 4; i++) {
            uint32_t bone = stride == 32 ? load_u32(vertex + 16 + 4 * i) : vertex[stride - 4 + i];
            float weight = stride == 32   ? load_f32(vertex + 4 * i)
                           : stride == 12 ? (float)load_u16(vertex + 2 * i)
                                          : 0.25F;
            FUZZ_REQUIRE(bone < palette && weight >= 0);
            sum += weight;
        }
        FUZZ_REQUIRE(stride == 12 ? sum >= 64880 && sum <= 66190 : sum >= 0.99F && sum <= 1.01F);
    }
}

static void require_indices(const modref_report *decoded, const struct combination *combination,
                            const cJSON *mesh, uint32_t component)
{
    struct bytes joined = {0};
    EACH (draw, mesh, "draws") {
        const cJSON *owner = combination->draft->minor ? draw : draw->next ? NULL : mesh;
        struct bytes part = draft_payload(combination->draft, loose_member(owner, "indices"));
        if (owner && holds(combination, draw, "when"))
            bytes_add(&joined, part.data, part.size);
    }
    size_t size = 0, width = loose_number(mesh, "index_size");
    const uint8_t *indices = modref_decoded_indices(decoded, component, &size);
    FUZZ_REQUIRE(indices && size > 0 && size % (3 * width) == 0 &&
                 bytes_equal(joined, indices, size));
    uint32_t vertices = loose_number(mesh, "vertex_count");
    for (size_t at = 0; at < size; at += width)
        FUZZ_REQUIRE((width == 2 ? load_u16(indices + at) : load_u32(indices + at)) < vertices);
    bytes_free(&joined);
}

void require_buffers(const modref_report *decoded, const struct combination *combination,
                     const uint32_t *ticks, uint32_t component)
{
    const struct draft *draft = combination->draft;
    const cJSON *operation = operation_of(combination, component);
    size_t size = 0;
    if (!loose_is(operation, "operation", "replace")) {
        FUZZ_REQUIRE(!modref_decoded_indices(decoded, component, &size));
        return;
    }
    uint32_t mesh_number = loose_number(operation, "mesh"), number = 0;
    const cJSON *mesh = loose_item(loose_member(draft->manifest, "meshes"), mesh_number);
    uint32_t palette = loose_count(loose_member(mesh, "bones"));
    require_indices(decoded, combination, mesh, component);
    EACH (stream, mesh, "streams") {
        struct bytes stored = draft_payload(draft, loose_member(stream, "payload")), expected = {0};
        bytes_add(&expected, stored.data, stored.size);
        EACH (attribute, mesh, "attributes") {
            if (loose_u32(attribute->child) == 0 && loose_u32(loose_item(attribute, 3)) == number)
                deform(expected, loose_u32(loose_item(attribute, 4)), combination, ticks,
                       mesh_number);
        }
        const void *actual = modref_decoded_stream(decoded, component, number, &size);
        FUZZ_REQUIRE(actual && bytes_equal(expected, actual, size));
        if (number++ == 2 && palette)
            require_skin(expected, loose_number(stream, "stride"), palette);
        bytes_free(&expected);
    }
}
