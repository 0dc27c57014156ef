/* Payloads with enough noise and enough repetition to compress about 2:1, through both literals
 * and matches. */
#include "packages/recipe.h"

#include "packages/tube.h"

#include <stdlib.h>

static const uint64_t SEED = 0x9E3779B97F4A7C15;

uint32_t bench_random(uint64_t *state)
{
    *state ^= *state << 13;
    *state ^= *state >> 7;
    *state ^= *state << 17;
    return (uint32_t)(*state >> 32);
}

static struct bytes new_content(size_t size)
{
    struct bytes content = {0};
    bytes_resize(&content, size);
    return content;
}

/* In -1..1, with as many significant bits as asked for. */
static float noise(uint64_t *random, int bits)
{
    return (float)(bench_random(random) >> (32 - bits)) / (float)(1 << (bits - 1)) - 1;
}

static void fill_skin(struct bytes skin, uint32_t bones, uint64_t *random)
{
    for (size_t at = 0; at < skin.size; at += 12) {
        uint16_t weight = (uint16_t)(bench_random(random) >> 16);
        store_u16(skin.data + at, weight);
        store_u16(skin.data + at + 2, (uint16_t)(UINT16_MAX - weight));
        for (size_t i = 0; i < 4; i++)
            skin.data[at + 8 + i] = (uint8_t)((at / 4096 + i) % bones);
    }
}

static void fill_tube(struct bytes content, uint32_t vertices, int payload)
{
    for (uint32_t word = 0; word < content.size / 4; word++) {
        uint8_t *bytes = content.data + 4 * (size_t)word;
        struct tube_vertex vertex = tube_vertex(word / 6, vertices);
        if (payload == MESH_INDICES)
            store_u32(bytes, tube_index(word, vertices));
        else
            store_f32(bytes, (word % 6 < 3 ? vertex.position : vertex.normal)[word % 3]);
    }
}

struct bytes mesh_content(const struct recipe *recipe, int payload)
{
    const size_t vertex_sizes[MESH_PAYLOADS] = {recipe->position_stride, 8, 12, 6 * 4};
    struct bytes content = new_content(recipe->vertices * vertex_sizes[payload]);
    uint64_t random = SEED + (uint64_t)payload;
    if (payload == STREAM_SKIN) {
        fill_skin(content, recipe->bones, &random);
        return content;
    }
    if (recipe->is_tube && payload != STREAM_UVS) {
        fill_tube(content, recipe->vertices, payload);
        return content;
    }
    for (size_t at = 0; at < content.size; at += 4) {
        if (payload == MESH_INDICES)
            store_u32(content.data + at,
                      (uint32_t)(at / 24 + bench_random(&random) % 16) % recipe->vertices);
        else
            store_f32(content.data + at, noise(&random, 14));
    }
    return content;
}

/* Half of the 16-byte blocks repeat a recent one. */
struct bytes texture_content(const struct recipe *recipe)
{
    enum { BLOCK = 16, RECENT = 1024 };
    struct bytes texels = new_content((size_t)recipe->texture_edge * recipe->texture_edge);
    uint64_t random = SEED;
    for (size_t at = 0; at < texels.size; at += BLOCK) {
        size_t back = (1 + bench_random(&random) % RECENT) * BLOCK;
        if (back <= at && bench_random(&random) % 100 < 62) {
            memcpy(texels.data + at, texels.data + at - back, BLOCK);
            continue;
        }
        for (size_t i = 0; i < BLOCK; i += 4)
            store_u32(texels.data + at + i, bench_random(&random) & 0x7FFF7FFF);
        /* A BC7 block has a mode, in its first byte. */
        texels.data[at] = MAX(texels.data[at], 1);
    }
    return texels;
}

struct bytes delta_content(const struct recipe *recipe, uint32_t channel)
{
    uint32_t count = recipe->deltas[channel];
    struct bytes content = new_content(4);
    bytes_print(&content, "{\"count\":%u,\"encoding\":\"sparse-position-f32\"}", count);
    size_t length = content.size - 4;
    store_u32(content.data, (uint32_t)length);
    bytes_resize(&content, content.size + (size_t)count * DELTA_RECORD);
    uint32_t *vertices = calloc(recipe->reach + 1, sizeof *vertices);
    if (!vertices)
        abort();

    uint64_t random = SEED * (channel + 2);
    for (uint32_t i = 0; i < recipe->reach; i++)
        vertices[i] = i;
    uint8_t *record = content.data + 4 + length;
    for (uint32_t i = 0; i < count; i++, record += DELTA_RECORD) {
        uint32_t *drawn =
            &vertices[i + ((uint64_t)bench_random(&random) * (recipe->reach - i) >> 32)];
        store_u32(record, *drawn);
        *drawn = vertices[i];
        for (size_t axis = 1; axis <= 3; axis++)
            store_f32(record + 4 * axis, noise(&random, 20) / 100);
    }
    free(vertices);
    return content;
}
