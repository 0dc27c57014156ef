/* spec/upload.md 1 and 4.4: texture formats, and their pixels. */
#ifndef MODREF_TEXTURE_TEXTURE_H
#define MODREF_TEXTURE_TEXTURE_H

#include "texture/image.h"

/* Numbered as in a BEM manifest. */
enum texture_format {
    TEXTURE_RGBA32 = 4,
    TEXTURE_BC1 = 10,
    TEXTURE_BC3 = 12,
    TEXTURE_BC7 = 25,
    TEXTURE_BC4 = 26,
    TEXTURE_BC5 = 27,
    TEXTURE_ASTC_4X4 = 48,
    TEXTURE_ASTC_5X5 = 49,
    TEXTURE_ASTC_6X6 = 50,
    TEXTURE_R8 = 63
};

enum { ASTC_FORMAT_COUNT = TEXTURE_ASTC_6X6 - TEXTURE_ASTC_4X4 + 1 };

static inline bool texture_is_astc(uint32_t format)
{
    return format >= TEXTURE_ASTC_4X4 && format <= TEXTURE_ASTC_6X6;
}

/* A block of `edge` by `edge` pixels takes `bytes`. */
struct texture_layout {
    const char *name;
    uint32_t edge, bytes;
    bool is_bc; /* the sides of such a texture are whole numbers of blocks */
};

/* NULL for an unknown format. The functions below take known formats only. */
const struct texture_layout *texture_layout(uint32_t format);

/* The bytes of one mip level. */
uint64_t texture_level_size(uint32_t format, uint32_t width, uint32_t height);
/* spec/bem.md 8.2: the bytes of the first `levels` levels, at most 32, saturating at UINT64_MAX. */
uint64_t texture_chain_size(uint32_t format, uint32_t width, uint32_t height, uint32_t levels);

/* False for an unknown format, and for ASTC in a build without libastcenc. */
bool texture_is_decodable(uint32_t format);

/* Decodes one level of texture_level_size() bytes into a new image. R8 and BC4 give (r,0,0,255),
 * and BC5 gives (r,g,0,255). False means that the job has failed, as it does when the format is
 * not decodable. */
bool texture_decode(struct image *image, struct arena *arena, uint32_t format, uint32_t width,
                    uint32_t height, const uint8_t *bytes);

/* Opening a decoder of ASTC takes as long as decoding a large strip, so each is kept in `arena`. */
struct texture_decoder {
    struct arena *arena;
    struct astc_codec *astc[ASTC_FORMAT_COUNT];
};

/* As texture_decode, into an image that exists. */
bool texture_decode_into(struct texture_decoder *decoder, struct image *image, uint32_t format,
                         const uint8_t *bytes);

/* A level whose bytes come in order, through `read`. */
struct texture_stream {
    uint32_t format, width, height;
    bool (*read)(void *user, uint8_t *bytes, size_t size);
    void *user;
};

/* What texture_decode and then image_shrink give, but a strip at a time, so that memory follows the
 * small picture. False if the job has failed, or `read` has. */
bool texture_decode_shrunk(struct image *image, struct arena *arena,
                           const struct texture_stream *level, unsigned shift);

/* Texture files, told by their content: DDS, TGA or BMP, each gzipped or not. */

enum {
    TEXTURE_FILE_MAX_SIDE = 16384,
    TEXTURE_FILE_MAX_PIXELS = 8192 * 8192,
    TEXTURE_FILE_MAX_BYTES = 512 << 20 /* after inflating */
};

/* What the first few thousand bytes of a file tell. */
enum texture_head {
    TEXTURE_HEAD_SOUND,
    TEXTURE_HEAD_NO_MIPS, /* a DDS larger than one block, with one level */
    TEXTURE_HEAD_UNKNOWN  /* no DDS, TGA or BMP */
};
enum texture_head texture_file_head(struct job *job, const uint8_t *head, size_t size);

/* Decodes the largest level into a new image, top row first, and halves it until no side is over
 * `longest_side`. If it cannot, *fault says why in a lower-case clause that the arena owns, and the
 * job goes on; if the job has failed, *fault is that failure. */
bool texture_file_decode(struct image *image, struct arena *arena, const uint8_t *bytes,
                         size_t size, uint32_t longest_side, const char **fault);

#endif
