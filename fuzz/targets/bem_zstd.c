/* Zstandard frames. The input is the decoded size that the directory declares, as a u32, and the
 * stored bytes. libzstd is more lenient in one call than as a stream, so the reader must accept
 * all that a stream does, and nothing that one call does not. */
#include "oracles/oracles.h"

#include "bem/payload.h"

#include <zstd.h>

static bool decodes_as_stream(struct bytes frame)
{
    ZSTD_DCtx *context = ZSTD_createDCtx();
    uint8_t chunk[4096];
    ZSTD_inBuffer from = {frame.data, 0, 0};
    size_t left = 1;
    /* Fed in pieces, because given everything at once it takes the lenient path. */
    for (bool moved = true; left && !ZSTD_isError(left) && moved;) {
        ZSTD_outBuffer to = {chunk, sizeof chunk, 0};
        size_t before = from.pos;
        from.size = MIN(frame.size, from.pos + (from.pos ? sizeof chunk : 1));
        left = ZSTD_decompressStream(context, &to, &from);
        moved = to.pos || from.pos > before;
    }
    ZSTD_freeDCtx(context);
    return left == 0;
}

void fuzz_bem_zstd(const uint8_t *data, size_t size)
{
    if (size < 4)
        return;
    struct stored_payload stored = {.decoded_size = load_u32(data), .compressed = true};
    bytes_add(&stored.bytes, data + 4, size - 4);
    struct bytes file = wrap_container(1, (struct bytes){(uint8_t[]){"{}"}, 2}, &stored, 1);

    struct job job;
    job_start(&job, fuzz_options(), "fuzz");
    struct source source = source_from_memory(&job, file.data, file.size);
    struct bem_container container;
    if (bem_read_container(&container, &job.arena, &source) && !job.failed) {
        const uint8_t *ours = bem_load_payload(&container, &job.arena, 0);
        struct bytes theirs = {0};
        bool decodes = decode_frame(&theirs, data + 4, size - 4, (size_t)stored.decoded_size);
        if (ours)
            FUZZ_REQUIRE(decodes && bytes_equal(theirs, ours, theirs.size) && !job.errors);
        else if (!job.over_limit)
            FUZZ_REQUIRE(job.errors && !(decodes && decodes_as_stream(stored.bytes)));
        bytes_free(&theirs);
    }
    job_end(&job);
    bytes_free(&file);
    bytes_free(&stored.bytes);
}
