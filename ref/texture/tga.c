/* Truevision TGA files in true colour or grey, plain or run-length coded. */
#include "texture/texture_reader.h"

enum {
    AT_ID_LENGTH = 0,
    AT_HAS_PALETTE = 1,
    AT_TYPE = 2,
    AT_WIDTH = 12,
    AT_HEIGHT = 14,
    AT_BITS = 16,
    AT_DESCRIPTOR = 17,
    HEADER_SIZE = 18
};
enum { TRUE_COLOUR = 2, GREY = 3, RUN_LENGTH_CODED = 8 };
enum { RIGHT_FIRST = 0x10, TOP_FIRST = 0x20 };
enum { PACKET_REPEATS = 0x80, LONGEST_PACKET = 128 };

bool looks_like_tga(const uint8_t *bytes, size_t size)
{
    if (size < HEADER_SIZE || bytes[AT_HAS_PALETTE])
        return false;
    int type = bytes[AT_TYPE] & ~RUN_LENGTH_CODED, bits = bytes[AT_BITS];
    return type == GREY ? bits == 8 : type == TRUE_COLOUR && (bits == 24 || bits == 32);
}

/* Packets may run on from one row into the next. */
static bool read_packets(struct texture_reader *reader, const struct packed_rows *rows,
                         const struct packing *packing)
{
    uint64_t total = (uint64_t)rows->width * rows->height, at = rows->offset;
    uint64_t least_size = total / LONGEST_PACKET * (1 + packing->bytes);
    if (!texture_sides_fit(reader, rows->width, rows->height) ||
        !texture_has_bytes(reader, "pixels", at + least_size) ||
        !image_create(reader->image, reader->arena, rows->width, rows->height))
        return false;
    for (uint64_t done = 0; done < total;) {
        if (!texture_has_bytes(reader, "next run of pixels", at + 1))
            return false;
        uint8_t packet = reader->bytes[at++];
        uint64_t count = MIN(packet % LONGEST_PACKET + 1U, total - done);
        uint64_t step = packet & PACKET_REPEATS ? 0 : packing->bytes;
        uint64_t end = at + step * (count - 1) + packing->bytes;
        if (!texture_has_bytes(reader, "next run of pixels", end))
            return false;
        for (uint64_t i = 0; i < count; i++, done++) {
            uint32_t x = (uint32_t)(done % rows->width), y = (uint32_t)(done / rows->width);
            *image_at(reader->image, x, rows->bottom_first ? rows->height - 1 - y : y) =
                unpack_pixel(packing, reader->bytes + at + step * i);
        }
        at = end;
    }
    return true;
}

bool read_tga(struct texture_reader *reader)
{
    static const struct packing packings[] = {[1] = {1, {0xff, 0xff, 0xff, 0}},
                                              [3] = {3, {0xff0000, 0xff00, 0xff, 0}},
                                              [4] = {4, {0xff0000, 0xff00, 0xff, 0xff000000}}};
    const uint8_t *header = reader->bytes;
    if (header[AT_DESCRIPTOR] & RIGHT_FIRST)
        return texture_refuse(reader, "a TGA stored from right to left is not supported");
    const struct packing *packing = &packings[header[AT_BITS] / 8];
    struct packed_rows rows = {.width = load_u16(header + AT_WIDTH),
                               .height = load_u16(header + AT_HEIGHT),
                               .offset = HEADER_SIZE + (uint64_t)header[AT_ID_LENGTH],
                               .bottom_first = !(header[AT_DESCRIPTOR] & TOP_FIRST)};
    rows.pitch = (uint64_t)rows.width * packing->bytes;
    return header[AT_TYPE] & RUN_LENGTH_CODED ? read_packets(reader, &rows, packing)
                                              : texture_read_rows(reader, &rows, packing);
}
