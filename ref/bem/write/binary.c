/* Writing the binary container (spec/bem.md 2.2 to 2.4). */
#include "bem/payload.h"
#include "bem/writer.h"
#include "core/output.h"

#include <zstd.h>

struct writer {
    struct bem_container *container;
    struct output *output;
    ZSTD_CCtx *context;
    uint8_t *buffer;
    uint64_t start;  /* of the payload being written */
    uint64_t stored; /* its bytes so far */
};

/* Stops at `most` bytes, so that a payload that does not shrink can be written over. */
static void put(struct writer *writer, const void *bytes, size_t size, uint64_t most)
{
    size = (size_t)MIN(size, most - writer->stored);
    output_write_at(writer->output, writer->start + writer->stored, bytes, size);
    writer->stored += size;
}

static void compress_chunk(struct writer *writer, ZSTD_inBuffer input, bool is_last, uint64_t most)
{
    size_t pending;
    do {
        ZSTD_outBuffer output = {writer->buffer, PAYLOAD_CHUNK, 0};
        pending = ZSTD_compressStream2(writer->context, &output, &input,
                                       is_last ? ZSTD_e_end : ZSTD_e_continue);
        if (ZSTD_isError(pending)) {
            job_fail(writer->container->job, "cannot compress: %s", ZSTD_getErrorName(pending));
            return;
        }
        put(writer, output.dst, output.pos, most);
    } while (is_last ? pending > 0 : input.pos < input.size);
}

static void copy_payload(struct writer *writer, uint32_t id, bool compress)
{
    uint64_t size = writer->container->payloads[id].size;
    writer->stored = 0;
    ZSTD_CCtx_reset(writer->context, ZSTD_reset_session_only);
    ZSTD_CCtx_setPledgedSrcSize(writer->context, size);
    struct payload_reader reader;
    payload_open(&reader, writer->container, id);
    size_t count;
    for (const uint8_t *bytes; (bytes = payload_next(&reader, 1, &count));) {
        if (compress)
            compress_chunk(writer, (ZSTD_inBuffer){bytes, count, 0}, reader.remaining == 0, size);
        else
            put(writer, bytes, count, size);
    }
    payload_close(&reader);
}

size_t bem_front_size(const struct bem_container *container)
{
    return BEM_HEADER_SIZE + container->manifest_size +
           (size_t)container->payload_count * BEM_ENTRY_SIZE;
}

void bem_put_header(uint8_t *front, const struct bem_container *container, uint64_t file_size)
{
    memcpy(front, BEM_MAGIC, sizeof BEM_MAGIC);
    store_u16(front + 8, 1);
    store_u16(front + 10, (uint16_t)container->minor);
    store_u32(front + 12, BEM_HEADER_SIZE);
    store_u64(front + 16, file_size);
    store_u64(front + 24, container->manifest_size);
    store_u32(front + 32, container->payload_count);
    memcpy(front + BEM_HEADER_SIZE, container->manifest_text, container->manifest_size);
}

void bem_put_entry(uint8_t *front, const struct bem_container *container, uint32_t id,
                   bool compressed, uint64_t offset, uint64_t stored_size)
{
    uint8_t *entry =
        front + BEM_HEADER_SIZE + container->manifest_size + (size_t)id * BEM_ENTRY_SIZE;
    store_u32(entry, compressed ? BEM_CODEC_ZSTD : BEM_CODEC_RAW);
    store_u64(entry + 8, offset);
    store_u64(entry + 16, stored_size);
    store_u64(entry + 24, container->payloads[id].size);
}

static void write_payload(struct writer *writer, uint32_t id, uint8_t *front)
{
    uint64_t size = writer->container->payloads[id].size;
    copy_payload(writer, id, true);
    bool shrank = writer->stored < size;
    if (!shrank)
        copy_payload(writer, id, false);
    bem_put_entry(front, writer->container, id, shrank, writer->start, writer->stored);
    writer->start += writer->stored;
}

static void free_context(void *context)
{
    ZSTD_freeCCtx(context);
}

struct output *bem_write_binary(struct bem_container *container, const char *path)
{
    size_t front_size = bem_front_size(container);
    struct writer writer = {container, output_create(container->job, path), ZSTD_createCCtx(),
                            .start = front_size};
    arena_adopt(container->arena, writer.context, free_context);
    writer.buffer = NEW(container->arena, uint8_t, PAYLOAD_CHUNK);
    uint8_t *front = NEW(container->arena, uint8_t, front_size);
    if (container->job->failed)
        return NULL;
    ZSTD_CCtx_setParameter(writer.context, ZSTD_c_checksumFlag, 1);
    for (uint32_t id = 0; id < container->payload_count; id++)
        write_payload(&writer, id, front);
    bem_put_header(front, container, writer.start);
    output_write_at(writer.output, 0, front, front_size);
    return output_close(writer.output) ? writer.output : NULL;
}
