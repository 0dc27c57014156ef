/* Filling a skin (spec/posing.md 6). */
#include "rig/skin.h"

#include <math.h>

bool skin_start(struct skin *skin, struct arena *arena, uint32_t vertex_count, uint32_t width)
{
    uint64_t slots = (uint64_t)vertex_count * width;
    *skin = (struct skin){width, NEW(arena, uint16_t, slots), NEW(arena, float, slots)};
    return skin->nodes && skin->weights;
}

bool weight_counts(float weight)
{
    return isfinite(weight) && weight > 1e-6F;
}

void skin_set_vertex(struct skin *skin, uint32_t vertex, const struct influence *influences,
                     uint32_t count)
{
    uint16_t *nodes = &skin->nodes[(size_t)vertex * skin->width];
    float *weights = &skin->weights[(size_t)vertex * skin->width];
    uint32_t kept = 0;
    double sum = 0;
    for (uint32_t i = 0; i < count; i++) {
        if (weight_counts(influences[i].weight)) {
            nodes[kept] = influences[i].node;
            weights[kept++] = influences[i].weight;
            sum += influences[i].weight;
        }
    }
    for (uint32_t slot = 0; slot < kept; slot++)
        weights[slot] = (float)(weights[slot] / sum);
    /* A spare slot repeats a node in use: zero times another node's matrix might be NaN. */
    for (uint32_t slot = kept; slot < skin->width; slot++) {
        nodes[slot] = nodes[0];
        weights[slot] = 0;
    }
}

/* posing.md 6.3: a packed vertex has four indices. Their weights are 1, 0, 0, 0, or four u16 over
 * 65535, or four f32. */
static struct influence packed_influence(const struct packed_skin *packed, const uint8_t *record,
                                         size_t slot)
{
    float weight = slot == 0 ? 1 : 0;
    uint32_t index = record[slot];
    if (packed->layout == PACKED_UNORM16) {
        weight = (float)load_u16(record + 2 * slot) / UINT16_MAX;
        index = record[8 + slot];
    } else if (packed->layout == PACKED_FLOAT) {
        weight = load_f32(record + 4 * slot);
        index = load_u32(record + 16 + 4 * slot);
    }
    if (index >= packed->palette_size)
        return (struct influence){0};
    uint32_t node = packed->palette ? packed->palette[index] : index;
    return node <= UINT16_MAX ? (struct influence){weight, (uint16_t)node} : (struct influence){0};
}

void skin_unpack_into(struct skin *skin, const struct packed_skin *packed)
{
    for (uint32_t vertex = 0; vertex < packed->vertex_count; vertex++) {
        const uint8_t *record = packed->records + (size_t)vertex * packed->layout;
        struct influence influences[PACKED_WIDTH];
        for (size_t slot = 0; slot < PACKED_WIDTH; slot++)
            influences[slot] = packed_influence(packed, record, slot);
        skin_set_vertex(skin, vertex, influences, PACKED_WIDTH);
    }
}

bool skin_unpack(struct skin *skin, struct arena *arena, const struct packed_skin *packed)
{
    if (!skin_start(skin, arena, packed->vertex_count, PACKED_WIDTH))
        return false;
    skin_unpack_into(skin, packed);
    return true;
}
