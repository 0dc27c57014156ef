#include "bem/vertices.h"

#include <math.h>

static float half_to_float(uint16_t bits)
{
    int exponent = bits >> 10 & 31, fraction = bits & 1023;
    float size =
        exponent ? ldexpf((float)(fraction + 1024), exponent - 25) : ldexpf((float)fraction, -24);
    if (exponent == 31)
        size = fraction ? NAN : INFINITY;
    return bits >> 15 ? -size : size;
}

/* bem.md 7.2: from unorm8 on, the formats are unsigned and signed in turn. */
static float load_number(const uint8_t *bytes, uint32_t format)
{
    if (format == BEM_F32)
        return load_f32(bytes);
    if (format == BEM_F16)
        return half_to_float(load_u16(bytes));
    uint32_t size = bem_format_size(format);
    bool is_signed = format % 2 == 1;
    double value = size == 1 ? *bytes : size == 2 ? load_u16(bytes) : load_u32(bytes);
    double span = ldexp(1, 8 * (int)size), most = (is_signed ? span / 2 : span) - 1;
    if (value > most)
        value -= span;
    return (float)(format <= BEM_SNORM16 ? fmax(value / most, -1) : value);
}

void bem_read_attribute(const struct bem_mesh *mesh, const struct bem_attribute *attribute,
                        const uint8_t *stream, uint32_t width, float *values)
{
    size_t stride = mesh->streams[attribute->stream].stride;
    size_t size = bem_format_size(attribute->format);
    for (size_t vertex = 0; vertex < mesh->vertex_count; vertex++) {
        const uint8_t *bytes = stream + vertex * stride + attribute->offset;
        for (size_t i = 0; i < width; i++)
            *values++ =
                i < attribute->dimension ? load_number(bytes + i * size, attribute->format) : 0;
    }
}

void bem_read_indices(const struct bem_mesh *mesh, const struct bem_buffer *joined,
                      uint32_t *indices)
{
    for (size_t at = 0; at < joined->size; at += mesh->index_size) {
        const uint8_t *bytes = joined->bytes + at;
        uint32_t index = mesh->index_size == 2 ? load_u16(bytes) : load_u32(bytes);
        *indices++ = MIN(index, mesh->vertex_count - 1);
    }
}
