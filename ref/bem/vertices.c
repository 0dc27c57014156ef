#include "bem/vertices.h"

#include "bem/packed_frame.h"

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

/* bem.md 7.8: a normal of one f32 is a packed frame. */
static bool is_packed_frame(const struct bem_attribute *attribute)
{
    return attribute && attribute->semantic == BEM_NORMAL && attribute->format == BEM_F32 &&
           attribute->dimension == 1;
}

const struct bem_attribute *bem_find_values(const struct bem_mesh *mesh, uint32_t semantic)
{
    const struct bem_attribute *own = bem_find_attribute(mesh, semantic);
    const struct bem_attribute *normal = bem_find_attribute(mesh, BEM_NORMAL);
    return !own && semantic == BEM_TANGENT && is_packed_frame(normal) ? normal : own;
}

uint32_t bem_count_values(const struct bem_attribute *attribute, uint32_t semantic)
{
    if (!is_packed_frame(attribute))
        return attribute->dimension;
    return semantic == BEM_TANGENT ? 4 : 3;
}

void bem_read_values(const struct bem_mesh *mesh, const struct bem_attribute *attribute,
                     uint32_t semantic, const uint8_t *stream, uint32_t width, float *values)
{
    if (!is_packed_frame(attribute)) {
        bem_read_attribute(mesh, attribute, stream, width, values);
        return;
    }
    size_t stride = mesh->streams[attribute->stream].stride;
    uint32_t count = bem_count_values(attribute, semantic);
    for (size_t vertex = 0; vertex < mesh->vertex_count; vertex++) {
        struct tangent_frame frame =
            bem_unpack_frame(load_u32(stream + vertex * stride + attribute->offset));
        const double *numbers = semantic == BEM_TANGENT ? frame.tangent : frame.normal;
        for (size_t i = 0; i < width; i++)
            *values++ = i < count ? (float)numbers[i] : 0;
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
