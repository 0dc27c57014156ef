/* What the readers of the three kinds of texture file share. */
#ifndef MODREF_TEXTURE_TEXTURE_READER_H
#define MODREF_TEXTURE_TEXTURE_READER_H

#include "texture/texture.h"

struct texture_reader {
    struct arena *arena;
    const uint8_t *bytes;
    size_t size;
    struct image *image;
    const char *fault;
    uint32_t longest_side; /* a reader may already halve its picture down to this */
};

/* Records the fault and returns false. */
bool texture_refuse(struct texture_reader *reader, const char *format, ...) PRINTF_LIKE(2, 3);

/* Each refuses the file unless it holds. */
bool texture_has_bytes(struct texture_reader *reader, const char *what, uint64_t end);
bool texture_sides_fit(struct texture_reader *reader, uint32_t width, uint32_t height);

/* Uncompressed pixels: little-endian words, with a mask for each of R, G, B and A. */
struct packing {
    uint32_t bytes; /* 1 to 4 */
    uint32_t masks[4];
};

/* An empty mask gives 0, or 255 for alpha. */
struct rgba unpack_pixel(const struct packing *packing, const uint8_t *bytes);

struct packed_rows {
    uint32_t width, height;
    uint64_t offset, pitch;
    bool bottom_first;
};

bool texture_read_rows(struct texture_reader *reader, const struct packed_rows *rows,
                       const struct packing *packing);

bool read_dds(struct texture_reader *reader);
bool read_bmp(struct texture_reader *reader);
bool read_tga(struct texture_reader *reader);

/* A TGA has no signature, only a header that makes sense. */
bool looks_like_tga(const uint8_t *bytes, size_t size);

#endif
