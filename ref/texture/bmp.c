/* Uncompressed Windows bitmaps of 24 or 32 bits a pixel. */
#include "texture/texture_reader.h"

enum {
    AT_PIXEL_OFFSET = 10,
    AT_INFO_SIZE = 14,
    AT_WIDTH = 18,
    AT_HEIGHT = 22,
    AT_BITS = 28,
    AT_COMPRESSION = 30,
    AT_MASKS = 54,
    INFO_SIZE = 40,
    INFO_SIZE_WITH_ALPHA = 56,
    PLAIN = 0,
    MASKED = 3
};

static bool read_masks(struct texture_reader *reader, struct packing *packing)
{
    size_t count = load_u32(reader->bytes + AT_INFO_SIZE) >= INFO_SIZE_WITH_ALPHA ? 4 : 3;
    if (!texture_has_bytes(reader, "channel masks", AT_MASKS + 4 * count))
        return false;
    for (size_t i = 0; i < count; i++)
        packing->masks[i] = load_u32(reader->bytes + AT_MASKS + 4 * i);
    return true;
}

bool read_bmp(struct texture_reader *reader)
{
    if (!texture_has_bytes(reader, "BMP header", AT_MASKS))
        return false;
    const uint8_t *header = reader->bytes;
    uint32_t bits = load_u16(header + AT_BITS), compression = load_u32(header + AT_COMPRESSION);
    if (load_u32(header + AT_INFO_SIZE) < INFO_SIZE || (bits != 24 && bits != 32) ||
        (compression != PLAIN && compression != MASKED))
        return texture_refuse(reader, "only uncompressed BMPs of 24 or 32 bits are supported");
    struct packing packing = {bits / 8, {0xff0000, 0xff00, 0xff, 0}};
    if (compression == MASKED && !read_masks(reader, &packing))
        return false;

    uint32_t signed_height = load_u32(header + AT_HEIGHT);
    struct packed_rows rows = {.width = load_u32(header + AT_WIDTH),
                               .offset = load_u32(header + AT_PIXEL_OFFSET),
                               .bottom_first = signed_height <= INT32_MAX};
    rows.height = rows.bottom_first ? signed_height : 0 - signed_height;
    rows.pitch = ((uint64_t)rows.width * packing.bytes + 3) / 4 * 4;
    return texture_read_rows(reader, &rows, &packing);
}
