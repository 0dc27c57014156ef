#include "texture/texture_reader.h"

#include "core/text.h"

#define ZLIB_CONST
#include <zlib.h>

enum { GZIP_ONLY = 16 + MAX_WBITS, GZIP_FRAME_SIZE = 18, DEFLATE_BEST_RATIO = 1032 };

static bool starts_with_bytes(const struct texture_reader *reader, const char *signature)
{
    size_t length = strlen(signature);
    return reader->size >= length && memcmp(reader->bytes, signature, length) == 0;
}

static void *allocate_for_zlib(void *arena, unsigned count, unsigned size)
{
    return arena_alloc(arena, count, size);
}

static void release_for_zlib(void *arena, void *memory)
{
    arena_release(arena, memory);
}

/* A gzip file ends with its inflated size, so one that is too large is refused before any work. */
static bool inflate_file(struct texture_reader *reader, struct arena *scratch)
{
    if (!texture_has_bytes(reader, "gzip frame", GZIP_FRAME_SIZE))
        return false;
    uint32_t size = load_u32(reader->bytes + reader->size - 4);
    if (size / DEFLATE_BEST_RATIO > reader->size)
        return texture_refuse(reader, "the gzip stream is cut short or damaged");
    if (MAX(size, reader->size) > TEXTURE_FILE_MAX_BYTES) {
        return texture_refuse(reader,
                              "the gzip stream is damaged, or holds more than the limit of %s",
                              size_text(TEXTURE_FILE_MAX_BYTES));
    }
    uint8_t *inflated = NEW(scratch, uint8_t, size);
    z_stream stream = {.next_in = reader->bytes,
                       .avail_in = (uInt)reader->size,
                       .next_out = inflated,
                       .avail_out = size,
                       .zalloc = allocate_for_zlib,
                       .zfree = release_for_zlib,
                       .opaque = scratch};
    if (!inflated || inflateInit2(&stream, GZIP_ONLY) != Z_OK)
        return false;
    int status = inflate(&stream, Z_FINISH);
    inflateEnd(&stream);
    if (status != Z_STREAM_END)
        return texture_refuse(reader, "the gzip stream is cut short or damaged");
    reader->bytes = inflated;
    reader->size = stream.total_out;
    return true;
}

static bool read_by_content(struct texture_reader *reader)
{
    if (starts_with_bytes(reader, "DDS "))
        return read_dds(reader);
    if (starts_with_bytes(reader, "BM"))
        return read_bmp(reader);
    if (looks_like_tga(reader->bytes, reader->size))
        return read_tga(reader);
    return texture_refuse(reader, "the file is no DDS, BMP, or true-colour or grey TGA");
}

static bool shrink_to_fit(const struct texture_reader *reader)
{
    struct image large = *reader->image;
    unsigned shift = shift_to_fit(large.width, large.height, reader->longest_side);
    if (!shift)
        return true;
    bool is_shrunk = image_shrink(reader->image, reader->arena, &large, shift);
    arena_release(reader->arena, large.pixels);
    return is_shrunk;
}

bool texture_file_decode(struct image *image, struct arena *arena, const uint8_t *bytes,
                         size_t size, uint32_t longest_side, const char **fault)
{
    struct arena scratch = {.job = arena->job};
    struct texture_reader reader = {arena, bytes, size, image, NULL, longest_side};
    *image = (struct image){0};
    bool gzipped = starts_with_bytes(&reader, "\x1f\x8b");
    bool decoded = (!gzipped || inflate_file(&reader, &scratch)) && read_by_content(&reader) &&
                   shrink_to_fit(&reader);
    arena_clear(&scratch);
    if (!decoded) {
        arena_release(arena, image->pixels);
        *image = (struct image){0};
    }
    *fault = arena->job->failed ? arena->job->failure : reader.fault;
    return decoded;
}

enum texture_head texture_file_head(struct job *job, const uint8_t *head, size_t size)
{
    enum { AT_HEIGHT = 12, AT_WIDTH = 16, AT_LEVELS = 28, NEEDED = 32, BLOCK_SIDE = 4 };
    struct arena scratch = {.job = job};
    uint8_t start[NEEDED] = {0};
    z_stream stream = {.next_in = head,
                       .avail_in = (uInt)size,
                       .next_out = start,
                       .avail_out = NEEDED,
                       .zalloc = allocate_for_zlib,
                       .zfree = release_for_zlib,
                       .opaque = &scratch};
    if (!starts_with_bytes(&(struct texture_reader){.bytes = head, .size = size}, "\x1f\x8b")) {
        memcpy(start, head, MIN(size, NEEDED));
    } else if (inflateInit2(&stream, GZIP_ONLY) == Z_OK) {
        inflate(&stream, Z_SYNC_FLUSH);
        inflateEnd(&stream);
    }
    if (memcmp(start, "DDS ", 4) != 0) {
        return memcmp(start, "BM", 2) == 0 || looks_like_tga(start, NEEDED) ? TEXTURE_HEAD_SOUND
                                                                            : TEXTURE_HEAD_UNKNOWN;
    }
    uint32_t side = MAX(load_u32(start + AT_WIDTH), load_u32(start + AT_HEIGHT));
    return load_u32(start + AT_LEVELS) <= 1 && side > BLOCK_SIDE ? TEXTURE_HEAD_NO_MIPS
                                                                 : TEXTURE_HEAD_SOUND;
}
