/* spec/bem.md 9.3: the pass over a delta payload. */
#include "bem/content/content.h"
#include "bem/deform.h"
#include "core/text.h"

enum { LONGEST_HEADER = 4096 };

/* bem.md 9.3 (bem.delta.header): the header has exactly the frame's count and encoding. */
static bool describes(const cJSON *header, uint32_t count)
{
    const cJSON *stated = json_get(header, "count");
    return cJSON_GetArraySize(header) == 2 && json_is_u32(stated) && stated->valuedouble == count &&
           json_says(header, "encoding", BEM_DELTA_ENCODING);
}

/* bem.md 9.3 (bem.delta.size, bem.delta.header): the payload is a length J, then J bytes of JSON,
 * then 16 bytes for each record. J is 1 to 4096. */
static void scan_header(struct scan *scan, struct payload_reader *reader)
{
    uint8_t word[4] = {0};
    payload_read(reader, word, sizeof word);
    uint32_t length = load_u32(word);
    if (length == 0 ||
        reader->remaining != length + (uint64_t)scan->role.count * BEM_DELTA_RECORD_SIZE) {
        scan->form = BAD_SIZE;
        return;
    }
    scan->form = HEADER_TOLERATED;
    char text[LONGEST_HEADER];
    if (length > LONGEST_HEADER || !payload_read(reader, text, length) || bom_length(text, length))
        return;
    struct json_fault fault;
    const cJSON *header = json_parse(&reader->scratch, text, length, &fault);
    if (fault.kind != JSON_DUPLICATE_KEY)
        scan->form = describes(header, scan->role.count) ? WELL_FORMED : BAD_HEADER;
}

/* A bit for each vertex met. It grows on demand, since most frames are sparse. */
struct vertex_set {
    uint8_t *bits;
    size_t size;
};

static bool is_repeat(struct vertex_set *set, struct arena *arena, uint32_t vertex)
{
    size_t byte = vertex / 8;
    if (byte >= set->size) {
        uint8_t *bits = arena_resize(arena, set->bits, byte * 2 + 1, 1);
        if (!bits)
            return false;
        *set = (struct vertex_set){bits, byte * 2 + 1};
    }
    bool seen = set->bits[byte] >> vertex % 8 & 1;
    set->bits[byte] |= (uint8_t)(1U << vertex % 8);
    return seen;
}

/* bem.md 9.3 (bem.delta.vertex, bem.delta.not-finite): each record names a vertex of the mesh that
 * no other record names, and its delta is finite. */
void scan_deltas(struct scan *scan, struct payload_reader *reader)
{
    scan_header(scan, reader);
    if (scan->form != WELL_FORMED)
        return;
    struct vertex_set met = {0};
    uint64_t position = 0;
    size_t count;
    for (const uint8_t *record; (record = payload_next(reader, BEM_DELTA_RECORD_SIZE, &count));) {
        for (; count--; record += BEM_DELTA_RECORD_SIZE, position++) {
            uint32_t vertex = load_u32(record), highest = 0;
            if (vertex >= scan->limit)
                add_to_tally(&scan->over, position, vertex);
            else if (is_repeat(&met, &reader->scratch, vertex))
                add_to_tally(&scan->repeated, position, vertex);
            for (int axis = 0; axis < 3; axis++)
                highest = MAX(highest, load_u32(record + 4 + 4 * axis) & F32_MAGNITUDE);
            scan->largest = MAX(scan->largest, highest);
            if (highest >= F32_INFINITY)
                add_to_tally(&scan->invalid, position, vertex);
        }
    }
}
