/* DirectDraw Surface files. Only the first level of the first surface is read. */
#include "texture/texture.h"
#include "texture/texture_reader.h"

enum {
    AT_HEIGHT = 12,
    AT_WIDTH = 16,
    AT_PIXEL_FLAGS = 80,
    AT_FOURCC = 84,
    AT_BITS = 88,
    AT_MASKS = 92,
    HEADER_SIZE = 128,
    DX10_HEADER_SIZE = 148,
    FOURCC_SIZE = 4,
    HAS_ALPHA = 0x3,
    HAS_FOURCC = 0x4,
    IS_RGB = 0x40,
    IS_LUMINANCE = 0x20000
};

static const struct {
    char fourcc[FOURCC_SIZE + 1];
    enum texture_format format;
} FOURCC_FORMATS[] = {
    {"DXT1", TEXTURE_BC1}, {"DXT5", TEXTURE_BC3}, {"ATI1", TEXTURE_BC4},
    {"BC4U", TEXTURE_BC4}, {"ATI2", TEXTURE_BC5}, {"BC5U", TEXTURE_BC5},
};

/* Typeless, unsigned normalised and sRGB forms have the same bytes, and neighbouring numbers. */
static const struct {
    uint32_t first, last;
    enum texture_format format;
} DXGI_FORMATS[] = {
    {27, 29, TEXTURE_RGBA32}, {60, 61, TEXTURE_R8},  {70, 72, TEXTURE_BC1}, {76, 78, TEXTURE_BC3},
    {79, 80, TEXTURE_BC4},    {82, 83, TEXTURE_BC5}, {97, 99, TEXTURE_BC7},
};
enum { DXGI_BGRA = 87, DXGI_BGRX = 88, DXGI_BGRA_SRGB = 91, DXGI_BGRX_SRGB = 93 };

static bool take_bytes(void *user, uint8_t *bytes, size_t size)
{
    const uint8_t **next = user;
    memcpy(bytes, *next, size);
    *next += size;
    return true;
}

static bool read_level(struct texture_reader *reader, size_t offset, enum texture_format format)
{
    uint32_t width = load_u32(reader->bytes + AT_WIDTH);
    uint32_t height = load_u32(reader->bytes + AT_HEIGHT);
    const uint8_t *next = reader->bytes + offset;
    return texture_sides_fit(reader, width, height) &&
           texture_has_bytes(reader, "pixels",
                             offset + texture_level_size(format, width, height)) &&
           texture_decode_shrunk(reader->image, reader->arena,
                                 &(struct texture_stream){format, width, height, take_bytes, &next},
                                 shift_to_fit(width, height, reader->longest_side));
}

static bool read_packed(struct texture_reader *reader, size_t offset, const struct packing *packing)
{
    struct packed_rows rows = {.width = load_u32(reader->bytes + AT_WIDTH),
                               .height = load_u32(reader->bytes + AT_HEIGHT),
                               .offset = offset};
    rows.pitch = (uint64_t)rows.width * packing->bytes;
    return texture_read_rows(reader, &rows, packing);
}

static bool read_masked(struct texture_reader *reader)
{
    uint32_t bits = load_u32(reader->bytes + AT_BITS);
    uint32_t flags = load_u32(reader->bytes + AT_PIXEL_FLAGS);
    if (bits == 0 || bits > 32 || bits % 8)
        return texture_refuse(reader, "a DDS of %" PRIu32 " bits a pixel is not supported", bits);
    struct packing packing = {.bytes = bits / 8};
    for (size_t i = 0; i < COUNT_OF(packing.masks); i++)
        packing.masks[i] = load_u32(reader->bytes + AT_MASKS + 4 * i);
    if (flags & IS_LUMINANCE)
        packing.masks[1] = packing.masks[2] = packing.masks[0];
    if (!(flags & HAS_ALPHA))
        packing.masks[3] = 0;
    return read_packed(reader, HEADER_SIZE, &packing);
}

static bool read_dx10(struct texture_reader *reader)
{
    static const struct packing bgra = {4, {0xff0000, 0xff00, 0xff, 0xff000000}};
    static const struct packing bgrx = {4, {0xff0000, 0xff00, 0xff}};
    if (!texture_has_bytes(reader, "DX10 header", DX10_HEADER_SIZE))
        return false;
    uint32_t dxgi = load_u32(reader->bytes + HEADER_SIZE);
    if (dxgi == DXGI_BGRA || dxgi == DXGI_BGRA_SRGB)
        return read_packed(reader, DX10_HEADER_SIZE, &bgra);
    if (dxgi == DXGI_BGRX || dxgi == DXGI_BGRX_SRGB)
        return read_packed(reader, DX10_HEADER_SIZE, &bgrx);
    for (size_t i = 0; i < COUNT_OF(DXGI_FORMATS); i++) {
        if (dxgi >= DXGI_FORMATS[i].first && dxgi <= DXGI_FORMATS[i].last)
            return read_level(reader, DX10_HEADER_SIZE, DXGI_FORMATS[i].format);
    }
    return texture_refuse(reader, "DXGI format %" PRIu32 " is not supported", dxgi);
}

bool read_dds(struct texture_reader *reader)
{
    if (!texture_has_bytes(reader, "DDS header", HEADER_SIZE))
        return false;
    const uint8_t *fourcc = reader->bytes + AT_FOURCC;
    uint32_t flags = load_u32(reader->bytes + AT_PIXEL_FLAGS);
    /* Some writers leave a code in the field without flagging it. */
    if (load_u32(fourcc) == 0 || (!(flags & HAS_FOURCC) && flags & (IS_RGB | IS_LUMINANCE)))
        return read_masked(reader);
    if (memcmp(fourcc, "DX10", FOURCC_SIZE) == 0)
        return read_dx10(reader);
    for (size_t i = 0; i < COUNT_OF(FOURCC_FORMATS); i++) {
        if (memcmp(fourcc, FOURCC_FORMATS[i].fourcc, FOURCC_SIZE) == 0)
            return read_level(reader, HEADER_SIZE, FOURCC_FORMATS[i].format);
    }
    return texture_refuse(reader, "the DDS format \"%.4s\" is not supported", (const char *)fourcc);
}
