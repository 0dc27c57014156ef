/* Payloads that fit their description. Where that is broken on purpose, any small payload does. */
#include "model.h"

#include "builder/tree.h"
#include "builder/words.h"

#include <stdlib.h>
#include <string.h>

static size_t usable(const cJSON *value, size_t otherwise)
{
    if (!cJSON_IsRaw(value) || value->valuestring[strspn(value->valuestring, "0123456789")])
        return otherwise;
    unsigned long long number = strtoull(value->valuestring, NULL, 10);
    return number == 0 || number > INT32_MAX ? otherwise : (size_t)number;
}

/* No byte reaches 64, so any two or four of them are a finite f16 or f32. */
static bytes filler(size_t size, size_t seed)
{
    if (size > BULK)
        return (bytes){.size = size};
    bytes content = {0};
    put_zeros(&content, size);
    for (size_t i = 0; i < size; i++)
        content.data[i] = (uint8_t)((i * 7 + seed * 13) % 61);
    return content;
}

/* 7.6: each vertex of a skin follows bone 0 alone. */
bytes stream_content(const cJSON *mesh, const cJSON *stream, size_t seed)
{
    size_t count = usable(at(mesh, "vertex_count"), 3), stride = usable(at(stream, "stride"), 4);
    if (stream != item(at(mesh, "streams"), 2) ||
        same(tree_text(mesh, "/renderer_kind", ""), "static"))
        return filler(count * stride, seed);
    const char *vertex = stride == 12   ? "u16 65535 zeros 10"
                         : stride == 32 ? "f32 1 zeros 28"
                                        : text_format("zeros %zu", stride);
    bytes content = {0};
    put_notation(&content, text_format("%zu*(%s)", count, vertex));
    return content;
}

bytes index_content(const cJSON *mesh, const cJSON *count, size_t seed)
{
    size_t width = usable(at(mesh, "index_size"), 2) == 4 ? 4 : 2, total = usable(count, 3);
    size_t vertices = usable(at(mesh, "vertex_count"), 3);
    if (total * width > BULK)
        return (bytes){.size = total * width};
    bytes content = {0};
    for (size_t i = 0; i < total; i++)
        put_uint(&content, (i + seed) % (vertices < 3 ? vertices : 3), width);
    return content;
}

/* 8.1 and 8.2 */
bytes texture_content(const cJSON *texture, size_t seed)
{
    static const struct {
        size_t format, edge, block;
    } formats[] = {{4, 1, 4},   {63, 1, 1},  {10, 4, 8},  {26, 4, 8},  {12, 4, 16},
                   {27, 4, 16}, {25, 4, 16}, {48, 4, 16}, {49, 5, 16}, {50, 6, 16}};
    size_t row = COUNT_OF(formats) - 1, size = 0;
    while (row > 0 && formats[row].format != usable(at(texture, "format"), 4))
        row--;
    size_t width = usable(at(texture, "width"), 4), height = usable(at(texture, "height"), 4);
    for (size_t mips = usable(at(texture, "mips"), 1), edge = formats[row].edge; mips > 0; mips--) {
        size += (width + edge - 1) / edge * ((height + edge - 1) / edge) * formats[row].block;
        width = width > 1 ? width / 2 : 1;
        height = height > 1 ? height / 2 : 1;
    }
    return filler(size, seed);
}

/* 9.3 */
bytes delta_content(const cJSON *frame, const char *records)
{
    bytes body = {0}, content = {0};
    put_notation(&body, records);
    const char *header = text_format("{\"count\":%zu,\"encoding\":\"sparse-position-f32\"}",
                                     usable(at(frame, "count"), body.size / 16));
    put_u32(&content, strlen(header));
    put_text(&content, header);
    put(&content, body.data, body.size);
    return content;
}
