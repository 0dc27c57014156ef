/* spec/bem.md 2.4: reading a payload as a stream, raw or through Zstandard. */
#include "bem/payload.h"

#include "core/text.h"

#include <sha2.h>
#include <zstd.h>
#include <zstd_errors.h>

enum { BLOCK_HEADER_SIZE = 3, RUN_LENGTH_BLOCK = 1, LARGEST_BLOCK = 128 * 1024 };

struct bem_decoder {
    ZSTD_DCtx *context;
    ZSTD_inBuffer input;
    bool frame_ended;
    /* The walk over the blocks' headers, which may lie across two reads. */
    struct block_walk {
        uint64_t next_byte; /* in the stored bytes; UINT64_MAX outside the blocks */
        uint32_t header, header_bytes, largest_allowed;
    } walk;
    /* Each has room for a chunk, or for the largest payload so far if that is less. */
    struct chunk {
        uint8_t *bytes;
        size_t size;
    } stored, decoded;
};

static struct bem_payload *payload_of(const struct payload_reader *reader)
{
    return &reader->container->payloads[reader->id];
}

static uint8_t *use_chunk(const struct chunk *chunk, size_t size)
{
    return fence_after(chunk->bytes, size, chunk->size);
}

/* Reports, marks the reader as unsound, and gives false. */
static bool report_undecodable(struct payload_reader *reader, enum payload_fault fault,
                               const char *what)
{
    bool is_about_frame = fault == PAYLOAD_BAD_FRAME || fault == PAYLOAD_AFTER_FRAME;
    payload_of(reader)->fault = fault;
    report(reader->container->job, is_about_frame ? BEM_ZSTD_FRAME : BEM_ZSTD_DATA,
           at_offset(payload_of(reader)->offset), "payload %u %s", reader->id, what);
    return reader->sound = false;
}

static bool read_stored(struct payload_reader *reader, void *buffer, size_t size)
{
    reader->sound = source_read(&reader->stored, reader->stored_position, buffer, size);
    reader->stored_position += size;
    /* Damage to the bundle around a package is the bundle's to report. */
    if (!reader->sound && payload_of(reader)->name) {
        payload_of(reader)->fault = PAYLOAD_BAD_ENTRY;
        bem_report_damage(reader->container, payload_of(reader)->name);
    }
    return reader->sound;
}

static uint64_t stored_left(const struct payload_reader *reader)
{
    return reader->stored.size - reader->stored_position;
}

/* bem.md 2.4: no block states more than the window or 128 KiB. This looks at the headers in the
 * bytes last read. */
static bool check_block_sizes(struct payload_reader *reader)
{
    struct bem_decoder *decoder = reader->container->decoder;
    struct block_walk *walk = &decoder->walk;
    uint64_t first = reader->stored_position - decoder->input.size;
    while (walk->next_byte < reader->stored_position) {
        walk->header |= (uint32_t)decoder->stored.bytes[walk->next_byte++ - first]
                        << 8 * walk->header_bytes++;
        if (walk->header_bytes < BLOCK_HEADER_SIZE)
            continue;
        bool is_last = walk->header & 1;
        uint32_t type = walk->header >> 1 & 3, size = walk->header >> 3;
        if (size > walk->largest_allowed) {
            return report_undecodable(
                reader, PAYLOAD_LARGE_BLOCK,
                format_string(&reader->scratch,
                              "has a block of %s bytes, where its frame allows %s", grouped(size),
                              grouped(walk->largest_allowed)));
        }
        walk->next_byte =
            is_last ? UINT64_MAX : walk->next_byte + (type == RUN_LENGTH_BLOCK ? 1 : size);
        walk->header = walk->header_bytes = 0;
    }
    return true;
}

static bool refill(struct payload_reader *reader)
{
    struct bem_decoder *decoder = reader->container->decoder;
    size_t size = (size_t)MIN(stored_left(reader), PAYLOAD_CHUNK);
    decoder->input = (ZSTD_inBuffer){use_chunk(&decoder->stored, size), size, 0};
    return read_stored(reader, decoder->stored.bytes, size) && check_block_sizes(reader);
}

struct frame_header {
    size_t size;
    uint64_t content_size, window;
};

/* RFC 8878 3.1.1.1. libzstd would refuse a window that is merely too large for it. False if the
 * header is cut short, sets its reserved bit or has no content size. */
static bool read_frame_header(const uint8_t *frame, size_t size, struct frame_header *header)
{
    if (size < 5)
        return false;
    uint8_t descriptor = frame[4];
    bool is_single_segment = descriptor & 0x20;
    size_t id_size = (const size_t[]){0, 1, 2, 4}[descriptor & 3];
    size_t content_size_size = (const size_t[]){is_single_segment, 2, 4, 8}[descriptor >> 6];
    header->size = 5 + (size_t)!is_single_segment + id_size + content_size_size;
    if (header->size > size || descriptor & 0x08 || content_size_size == 0)
        return false;
    uint8_t stated[8] = {0};
    memcpy(stated, frame + header->size - content_size_size, content_size_size);
    header->content_size = load_u64(stated) + (content_size_size == 2 ? 256 : 0);
    uint64_t base = (uint64_t)1 << (10 + (frame[5] >> 3));
    header->window = is_single_segment ? header->content_size : base + base / 8 * (frame[5] & 7);
    return true;
}

static bool decompress(struct payload_reader *reader, ZSTD_outBuffer *output);

/* bem.md 2.4: a compressed payload is a Zstandard frame whose header states the size that the
 * directory gives. */
static bool start_frame(struct payload_reader *reader)
{
    struct bem_decoder *decoder = reader->container->decoder;
    decoder->walk.next_byte = UINT64_MAX;
    if (!refill(reader))
        return false;
    size_t size = decoder->input.size;
    struct frame_header header;
    if (size < 4 || load_u32(decoder->stored.bytes) != ZSTD_MAGICNUMBER)
        return report_undecodable(reader, PAYLOAD_BAD_FRAME, "is not a Zstandard frame");
    if (!read_frame_header(decoder->stored.bytes, size, &header))
        return report_undecodable(reader, PAYLOAD_BAD_FRAME,
                                  "has no frame header with a content size");
    if (header.content_size != reader->remaining) {
        return report_undecodable(
            reader, PAYLOAD_BAD_FRAME,
            format_string(&reader->scratch, "has %s bytes by its frame, but %s by the directory",
                          grouped(header.content_size), grouped(reader->remaining)));
    }
    if (header.window > reader->container->job->options.limits[MODREF_LIMIT_ZSTD_WINDOW]) {
        return reader->sound = job_over_limit(
                   reader->container->job,
                   "payload %u needs a Zstandard window of %s, over the limit (--max-window)",
                   reader->id, size_text(header.window));
    }
    decoder->walk = (struct block_walk){
        .next_byte = header.size, .largest_allowed = (uint32_t)MIN(header.window, LARGEST_BLOCK)};
    ZSTD_DCtx_reset(decoder->context, ZSTD_reset_session_only);
    if (!check_block_sizes(reader))
        return false;
    /* The header goes in alone: given a whole frame, libzstd does not limit what a block decodes
     * to.
     */
    decoder->input.size = header.size;
    bool is_started = decompress(reader, &(ZSTD_outBuffer){decoder->decoded.bytes, 0, 0});
    decoder->input.size = size;
    return is_started;
}

/* bem.md 2.4: the frame decodes without a dictionary and is not cut short. This is one call of the
 * decoder, which must get somewhere. */
static bool decompress(struct payload_reader *reader, ZSTD_outBuffer *output)
{
    struct bem_decoder *decoder = reader->container->decoder;
    if (decoder->input.pos == decoder->input.size && !refill(reader))
        return false;
    size_t progress = decoder->input.pos + output->pos;
    size_t status = ZSTD_decompressStream(decoder->context, output, &decoder->input);
    if (ZSTD_getErrorCode(status) == ZSTD_error_memory_allocation)
        return reader->sound = job_out_of_memory(reader->container->job);
    if (ZSTD_getErrorCode(status) == ZSTD_error_frameParameter_windowTooLarge)
        return reader->sound =
                   job_over_limit(reader->container->job,
                                  "payload %u needs a larger window than libzstd has", reader->id);
    if (ZSTD_isError(status)) {
        return report_undecodable(
            reader, PAYLOAD_BAD_DATA,
            format_string(&reader->scratch, "does not decode: %s", ZSTD_getErrorName(status)));
    }
    decoder->frame_ended = status == 0;
    if (!decoder->frame_ended && progress == decoder->input.pos + output->pos)
        return report_undecodable(reader, PAYLOAD_BAD_FRAME, "ends inside its Zstandard frame");
    return true;
}

/* bem.md 2.4: the frame decodes to no less than the size that it states. */
static bool read_frame(struct payload_reader *reader, void *buffer, size_t size)
{
    ZSTD_outBuffer output = {buffer, size, 0};
    while (output.pos < size) {
        if (reader->container->decoder->frame_ended)
            return report_undecodable(reader, PAYLOAD_BAD_DATA,
                                      "decodes to less than its frame states");
        if (!decompress(reader, &output))
            return false;
    }
    return true;
}

/* bem.md 2.4: the frame decodes to no more than the size that it states, and nothing follows it. */
static bool end_frame(struct payload_reader *reader)
{
    struct bem_decoder *decoder = reader->container->decoder;
    uint8_t surplus;
    ZSTD_outBuffer output = {&surplus, 1, 0};
    while (!decoder->frame_ended) {
        if (!decompress(reader, &output))
            return false;
        if (output.pos)
            return report_undecodable(reader, PAYLOAD_BAD_DATA,
                                      "decodes to more than its frame states");
    }
    bool filled = decoder->input.pos == decoder->input.size && !stored_left(reader);
    return filled ||
           report_undecodable(reader, PAYLOAD_AFTER_FRAME, "has bytes after its Zstandard frame");
}

static void free_context(void *context)
{
    ZSTD_freeDCtx(context);
}

static bool make_room(struct arena *arena, struct chunk *chunk, uint64_t payload_size)
{
    size_t size = (size_t)MIN(payload_size, PAYLOAD_CHUNK);
    if (chunk->bytes && size <= chunk->size)
        return true;
    arena_release(arena, chunk->bytes);
    *chunk = (struct chunk){NEW(arena, uint8_t, size), size};
    return chunk->bytes != NULL;
}

/* Makes no more than the payload needs, since that is most of the cost of a small package. */
static bool prepare_decoder(struct bem_container *container, const struct bem_payload *payload)
{
    struct arena *arena = container->arena;
    if (!container->decoder)
        container->decoder = NEW(arena, struct bem_decoder, 1);
    struct bem_decoder *decoder = container->decoder;
    if (!decoder || !make_room(arena, &decoder->decoded, payload->size))
        return false;
    if (payload->compressed && !decoder->context) {
        ZSTD_DCtx *context = ZSTD_createDCtx();
        if (!arena_adopt(arena, context, free_context))
            return false;
        ZSTD_DCtx_setParameter(context, ZSTD_d_windowLogMax,
                               ZSTD_dParam_getBounds(ZSTD_d_windowLogMax).upperBound);
        decoder->context = context;
    }
    return !payload->compressed || make_room(arena, &decoder->stored, payload->stored.size);
}

bool payload_open(struct payload_reader *reader, struct bem_container *container, uint32_t id)
{
    const struct bem_payload *payload = &container->payloads[id];
    *reader = (struct payload_reader){
        container, id, {.job = container->job}, payload->stored, .remaining = payload->size};
    reader->sound =
        prepare_decoder(container, payload) &&
        (!payload->path || source_open_file(&reader->stored, &reader->scratch, payload->path));
    return reader->sound && (!payload->compressed || start_frame(reader));
}

bool payload_read(struct payload_reader *reader, void *buffer, size_t size)
{
    if (!reader->sound || size == 0)
        return reader->sound;
    reader->remaining -= size;
    if (!payload_of(reader)->compressed)
        return read_stored(reader, buffer, size);
    return read_frame(reader, buffer, size) && (reader->remaining || end_frame(reader));
}

bool payload_skip(struct payload_reader *reader, uint64_t size)
{
    for (size_t step; reader->sound && size > 0; size -= step) {
        step = (size_t)MIN(size, PAYLOAD_CHUNK);
        payload_read(reader, use_chunk(&reader->container->decoder->decoded, step), step);
    }
    return reader->sound;
}

const uint8_t *payload_next(struct payload_reader *reader, size_t record_size, size_t *count)
{
    *count = (size_t)MIN(reader->remaining, PAYLOAD_CHUNK) / record_size;
    if (!reader->sound || !*count)
        return NULL;
    uint8_t *buffer = use_chunk(&reader->container->decoder->decoded, *count * record_size);
    return payload_read(reader, buffer, *count * record_size) ? buffer : NULL;
}

bool payload_close(struct payload_reader *reader)
{
    size_t count;
    while (payload_next(reader, 1, &count))
        continue;
    arena_clear(&reader->scratch);
    return reader->sound;
}

uint8_t *bem_load_payload(struct bem_container *container, struct arena *arena, uint32_t id)
{
    uint64_t size = container->payloads[id].size;
    uint8_t *bytes = NEW(arena, uint8_t, size);
    if (!bytes)
        return NULL;
    struct payload_reader reader;
    payload_open(&reader, container, id);
    payload_read(&reader, bytes, (size_t)size);
    return payload_close(&reader) ? bytes : NULL;
}

void bem_digest_payload(struct bem_container *container, uint32_t id, char digest[DIGEST_SIZE])
{
    SHA2_CTX hash;
    SHA256Init(&hash);
    struct payload_reader reader;
    payload_open(&reader, container, id);
    size_t size;
    for (const uint8_t *bytes; (bytes = payload_next(&reader, 1, &size));)
        SHA256Update(&hash, bytes, size);
    SHA256End(&hash, digest);
    if (!payload_close(&reader))
        *digest = '\0';
}
