#include "runtime/drivers/morph.h"

static void widen(modref_byte_range *span, modref_byte_range range)
{
    size_t end = MAX(span->offset + span->size, range.offset + range.size);
    span->offset = MIN(span->offset, range.offset);
    span->size = end - span->offset;
}

static void add_vertex(struct ranges *ranges, modref_byte_range vertex)
{
    modref_byte_range *items = ranges->items;
    size_t last = ranges->count - 1;
    if (ranges->count &&
        (ranges->is_span || items[last].offset + items[last].size == vertex.offset)) {
        widen(&items[last], vertex);
    } else if (ranges->count < MAX_RUNS) {
        items[ranges->count++] = vertex;
    } else {
        for (size_t i = 0; i < MAX_RUNS; i++)
            widen(&vertex, items[i]);
        *ranges = (struct ranges){.items = {vertex}, .count = 1, .is_span = true};
    }
}

void ranges_add(struct ranges *ranges, const uint32_t *vertices, size_t count, size_t stride)
{
    for (size_t i = 0; i < count; i++) {
        add_vertex(ranges, (modref_byte_range){vertices[i] * stride, stride});
        /* A span only needs its ends. */
        if (ranges->is_span && i + 2 < count)
            i = count - 2;
    }
}

uint64_t ranges_size(const struct ranges *ranges)
{
    uint64_t size = 0;
    for (size_t i = 0; i < ranges->count; i++)
        size += ranges->items[i].size;
    return size;
}
