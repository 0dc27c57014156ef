/* spec/bem.md 6.2 and 7.5 to 7.7: the passes over previews, indices, skins and positions. */
#include "bem/content/content.h"

#include "bem/package.h"

enum {
    WEIGHT_SUM_MIN = 64880,
    WEIGHT_SUM_MAX = 66190,
    F16_MAGNITUDE = 0x7FFF,
    F16_INFINITY = 0x7C00
};

struct records {
    const uint8_t *bytes;
    size_t count;
    uint64_t first; /* the position of the first in the payload */
};

/* bem.md 7.5 (bem.mesh.index-range): every index is less than the mesh's vertex_count. */
static inline void scan_indices(struct scan *scan, struct records records, uint32_t size)
{
    uint32_t largest = scan->largest, limit = scan->limit;
    for (size_t i = 0; i < records.count; i++) {
        uint32_t index =
            size == 2 ? load_u16(records.bytes + 2 * i) : load_u32(records.bytes + 4 * i);
        largest = MAX(largest, index);
        if (index >= limit)
            add_to_tally(&scan->over, records.first + i, index);
    }
    scan->largest = largest;
}

/* bem.md 7.6 (bem.skin.weight-sum): the four u16 weights of a vertex sum to 64880..66190. */
static void check_unorm_weights(struct scan *scan, const uint8_t *vertex, uint64_t v)
{
    uint32_t sum = (uint32_t)load_u16(vertex) + load_u16(vertex + 2) + load_u16(vertex + 4) +
                   load_u16(vertex + 6);
    if (sum < WEIGHT_SUM_MIN || sum > WEIGHT_SUM_MAX)
        add_to_tally(&scan->invalid, v, sum / 65535.0);
}

/* bem.md 7.6 (bem.skin.weight-sum): no f32 weight is negative, and the four, added in order as f32,
 * sum to 0.99..1.01. A NaN fails. */
static void check_float_weights(struct scan *scan, const uint8_t *vertex, uint64_t v)
{
    float sum = 0, lowest = 0;
    for (int lane = 0; lane < 4; lane++) {
        float weight = load_f32(vertex + 4 * lane);
        sum += weight;
        lowest = MIN(lowest, weight);
    }
    if (lowest < 0)
        add_to_tally(&scan->invalid, v, lowest);
    else if (!(sum >= 0.99F && sum <= 1.01F))
        add_to_tally(&scan->invalid, v, sum);
}

/* bem.md 7.6 (bem.skin.index-range): all four bone indices are less than the length of the palette,
 * even those whose weight is 0. */
static inline void scan_skin(struct scan *scan, struct records records, uint32_t stride)
{
    uint32_t largest = scan->largest, limit = scan->limit;
    for (size_t i = 0; i < records.count; i++) {
        const uint8_t *vertex = records.bytes + i * stride;
        if (stride == 12)
            check_unorm_weights(scan, vertex, records.first + i);
        if (stride == 32)
            check_float_weights(scan, vertex, records.first + i);
        uint32_t highest = 0;
        for (uint32_t lane = 0; lane < 4; lane++) {
            uint32_t bone =
                stride == 32 ? load_u32(vertex + 16 + 4 * lane) : vertex[stride - 4 + lane];
            highest = MAX(highest, bone);
        }
        largest = MAX(largest, highest);
        if (highest >= limit)
            add_to_tally(&scan->over, records.first + i, highest);
    }
    scan->largest = largest;
}

/* bem.md 7.7 (bem.position.not-finite): every component of a position should be finite. Magnitudes
 * order as their bits do, with infinities and NaNs on top. */
static inline void scan_positions(struct scan *scan, struct records records, uint32_t format)
{
    struct role role = scan->role;
    uint32_t largest = scan->largest;
    for (size_t i = 0; i < records.count; i++) {
        const uint8_t *position = records.bytes + i * role.record_size + role.offset;
        uint32_t highest = 0;
        for (uint32_t axis = 0; axis < role.dimension; axis++) {
            uint32_t magnitude = format == BEM_F32 ? load_u32(position + 4 * axis) & F32_MAGNITUDE
                                                   : load_u16(position + 2 * axis) & F16_MAGNITUDE;
            highest = MAX(highest, magnitude);
        }
        largest = MAX(largest, highest);
        if (highest >= (format == BEM_F32 ? F32_INFINITY : F16_INFINITY))
            add_to_tally(&scan->invalid, records.first + i, 0);
    }
    scan->largest = largest;
}

/* The constant arguments let the compiler make one tight loop for each layout. */
static void scan_records(struct scan *scan, struct records records)
{
    struct role role = scan->role;
    if (role.kind == AS_INDICES && role.record_size == 2)
        scan_indices(scan, records, 2);
    else if (role.kind == AS_INDICES)
        scan_indices(scan, records, 4);
    else if (role.kind == AS_SKIN && role.record_size == 12)
        scan_skin(scan, records, 12);
    else if (role.kind == AS_SKIN)
        scan_skin(scan, records, role.record_size);
    else if (role.format == BEM_F32)
        scan_positions(scan, records, BEM_F32);
    else
        scan_positions(scan, records, BEM_F16);
}

/* bem.md 6.2 (bem.appearance.preview): a preview starts with the PNG signature. */
static void scan_preview(struct scan *scan, struct payload_reader *reader)
{
    uint8_t signature[8] = {0};
    payload_read(reader, signature, (size_t)MIN(reader->remaining, sizeof signature));
    if (memcmp(signature, "\x89PNG\r\n\x1A\n", sizeof signature) != 0)
        scan->form = BAD_HEADER;
}

void run_scan(struct scan *scan, struct bem_container *container, uint32_t payload)
{
    /* `check` asks twice, and textures are most of a package. */
    if (scan->role.kind == AS_BYTES && container->payloads[payload].has_decoded) {
        scan->decoded = true;
        return;
    }
    struct payload_reader reader;
    payload_open(&reader, container, payload);
    if (scan->role.kind == AS_PREVIEW) {
        scan_preview(scan, &reader);
    } else if (scan->role.kind == AS_DELTAS) {
        scan_deltas(scan, &reader);
    } else if (scan->role.kind != AS_BYTES) {
        struct records records = {0};
        for (; (records.bytes = payload_next(&reader, scan->role.record_size, &records.count));
             records.first += records.count)
            scan_records(scan, records);
    }
    scan->decoded = container->payloads[payload].has_decoded = payload_close(&reader);
}
