#include "texture/texture_reader.h"

#include "core/text.h"

bool texture_refuse(struct texture_reader *reader, const char *format, ...)
{
    struct text text = {.arena = reader->arena};
    va_list arguments;
    va_start(arguments, format);
    text_add_list(&text, format, arguments);
    va_end(arguments);
    reader->fault = text_string(&text);
    return false;
}

bool texture_has_bytes(struct texture_reader *reader, const char *what, uint64_t end)
{
    return end <= reader->size ||
           texture_refuse(reader, "the file ends at byte %s, but needs %s for its %s",
                          grouped(reader->size), grouped(end), what);
}

bool texture_sides_fit(struct texture_reader *reader, uint32_t width, uint32_t height)
{
    uint64_t pixels = (uint64_t)width * height;
    if (pixels && MAX(width, height) <= TEXTURE_FILE_MAX_SIDE && pixels <= TEXTURE_FILE_MAX_PIXELS)
        return true;
    return texture_refuse(reader,
                          "the picture is %" PRIu32 "x%" PRIu32 ", but a side must be 1 to %d and "
                          "the whole at most %s pixels",
                          width, height, TEXTURE_FILE_MAX_SIDE, grouped(TEXTURE_FILE_MAX_PIXELS));
}

static uint8_t unpack_channel(uint32_t word, uint32_t mask, uint8_t absent)
{
    return (uint8_t)(mask ? ((uint64_t)(word & mask) * 255 + mask / 2) / mask : absent);
}

struct rgba unpack_pixel(const struct packing *packing, const uint8_t *bytes)
{
    uint32_t word = 0;
    for (uint32_t i = 0; i < packing->bytes; i++)
        word |= (uint32_t)bytes[i] << 8 * i;
    const uint32_t *masks = packing->masks;
    return (struct rgba){unpack_channel(word, masks[0], 0), unpack_channel(word, masks[1], 0),
                         unpack_channel(word, masks[2], 0), unpack_channel(word, masks[3], 255)};
}

bool texture_read_rows(struct texture_reader *reader, const struct packed_rows *rows,
                       const struct packing *packing)
{
    if (!texture_sides_fit(reader, rows->width, rows->height) ||
        !texture_has_bytes(reader, "pixels", rows->offset + rows->pitch * rows->height) ||
        !image_create(reader->image, reader->arena, rows->width, rows->height))
        return false;
    for (uint32_t y = 0; y < rows->height; y++) {
        const uint8_t *stored = reader->bytes + rows->offset + rows->pitch * y;
        struct rgba *row =
            image_at(reader->image, 0, rows->bottom_first ? rows->height - 1 - y : y);
        for (uint32_t x = 0; x < rows->width; x++)
            row[x] = unpack_pixel(packing, stored + (size_t)x * packing->bytes);
    }
    return true;
}
