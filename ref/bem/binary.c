/* spec/bem.md 2.1 to 2.3: the binary container. Its first error ends the reading. */
#include "bem/package.h"
#include "core/text.h"

struct header {
    uint16_t major, minor;
    uint32_t header_size;
    uint64_t file_size, manifest_size;
    uint32_t payload_count, flags;
};

/* Reports, and gives true only if skip_validation lets the reading go on. */
#define report_and_may_continue(job, rule, offset, ...)                                            \
    (report(job, rule, at_offset(offset), __VA_ARGS__), waived(job, rule))

/* bem.md 2.1: a file has at least 4 bytes and starts with a signature. With the binary signature it
 * has at least 40. */
static bool read_header(const struct source *source, struct header *header)
{
    struct job *job = source->job;
    uint8_t bytes[BEM_HEADER_SIZE];
    memset(bytes, 0xFF, sizeof bytes);
    if (!source_read(source, 0, bytes, (size_t)MIN(source->size, sizeof bytes)))
        return false;
    *header = (struct header){load_u16(bytes + 8),  load_u16(bytes + 10), load_u32(bytes + 12),
                              load_u64(bytes + 16), load_u64(bytes + 24), load_u32(bytes + 32),
                              load_u32(bytes + 36)};
    bool has_magic = memcmp(bytes, BEM_MAGIC, BEM_MAGIC_SIZE) == 0;
    if (source->size < 4 || (has_magic && source->size < BEM_HEADER_SIZE)) {
        return report_and_may_continue(job, BEM_FILE_SIZE, source->size,
                                       "the file ends after %" PRIu64 " bytes, inside the header",
                                       source->size);
    }
    return has_magic || report_and_may_continue(
                            job, BEM_SIGNATURE, 0,
                            "the file starts with %02X %02X %02X %02X, which is no signature "
                            "of a package",
                            bytes[0], bytes[1], bytes[2], bytes[3]);
}

/* bem.md 2.2, checks 1 to 3: the file is at most 2 GiB, its version is 1.0 to 1.5, the header size
 * is 40 and the flags are 0. */
static bool check_identity(struct job *job, const struct header *header, uint64_t size)
{
    if (size > 2 * GIB &&
        !report_and_may_continue(job, BEM_FILE_LIMIT, 16, "the file has %s bytes", grouped(size)))
        return false;
    if (!bem_check_version(job, at_offset(8), header->major, header->minor))
        return false;
    if (header->header_size != BEM_HEADER_SIZE)
        return report_and_may_continue(job, BEM_HEADER, 12, "the header size is %u, not 40",
                                       header->header_size);
    return header->flags == 0 ||
           report_and_may_continue(job, BEM_HEADER, 36, "the flags are 0x%X, not 0", header->flags);
}

/* bem.md 2.2, checks 4 to 6: the header states the file's true length, a manifest that is not empty
 * and the directory fit inside it, and both are within their limits. */
static bool check_sizes(struct bem_container *container, const struct header *header, uint64_t size)
{
    struct job *job = container->job;
    if (header->file_size != size) {
        return report_and_may_continue(job, BEM_SIZES, 16,
                                       "the header states %s bytes, but the file has %s",
                                       grouped(header->file_size), grouped(size));
    }
    uint64_t room = size - BEM_HEADER_SIZE;
    if (header->manifest_size == 0 || header->manifest_size > room) {
        return report_and_may_continue(job, BEM_SIZES, 24,
                                       "the manifest size is %s, where 1 to %s would fit",
                                       grouped(header->manifest_size), grouped(room));
    }
    if (header->payload_count > (room - header->manifest_size) / BEM_ENTRY_SIZE) {
        return report_and_may_continue(job, BEM_SIZES, 32,
                                       "a directory of %s entries runs past the end of the file",
                                       grouped(header->payload_count));
    }
    if (!bem_check_manifest_size(container, header->manifest_size, at_offset(24)))
        return false;
    uint32_t most = bem_limits_of(header->minor).payloads;
    return header->payload_count <= most ||
           report_and_may_continue(job, BEM_ENTRY_LIMIT, 32,
                                   "there are %s payloads; version 1.%u allows %s",
                                   grouped(header->payload_count), header->minor, grouped(most));
}

/* bem.md 2.3: a payload is raw or Zstandard, follows the one before without a gap, and has 1 byte
 * to 512 MiB. `at` is where the entry lies, and `start` where its payload must. */
static bool read_entry(const struct source *source, const uint8_t *entry, uint32_t id, uint64_t at,
                       uint64_t start, struct bem_payload *payload)
{
    struct job *job = source->job;
    uint32_t codec = load_u32(entry), reserved = load_u32(entry + 4);
    uint64_t offset = load_u64(entry + 8), stored = load_u64(entry + 16),
             size = load_u64(entry + 24);
    if (codec > BEM_CODEC_ZSTD)
        return report_and_may_continue(job, BEM_ENTRY, at, "payload %u has the unknown codec %u",
                                       id, codec);
    if (reserved != 0)
        return report_and_may_continue(job, BEM_ENTRY, at + 4,
                                       "payload %u has %u in its reserved field", id, reserved);
    if (offset != start) {
        return report_and_may_continue(job, BEM_ENTRY, at + 8,
                                       "payload %u starts at %" PRIu64 ", not at %" PRIu64, id,
                                       offset, start);
    }
    if (stored == 0 || size == 0)
        return report_and_may_continue(job, BEM_ENTRY, at + (stored ? 24 : 16),
                                       "payload %u has a size of 0", id);
    if (stored > source->size - start)
        return report_and_may_continue(job, BEM_ENTRY, at + 16,
                                       "payload %u runs past the end of the file", id);
    if (MAX(stored, size) > 512 * MIB &&
        !report_and_may_continue(job, BEM_PAYLOAD_LIMIT, at + 16, "payload %u has %s bytes", id,
                                 grouped(MAX(stored, size))))
        return false;
    /* bem.md 2.3: the two sizes of a raw payload are equal. */
    if (codec == BEM_CODEC_RAW && stored != size) {
        return report_and_may_continue(job, BEM_RAW_SIZE, at + 24,
                                       "raw payload %u stores %s bytes but declares %s", id,
                                       grouped(stored), grouped(size));
    }
    *payload = (struct bem_payload){.size = size,
                                    .compressed = codec == BEM_CODEC_ZSTD,
                                    .stored = source_slice(source, offset, stored),
                                    .offset = offset};
    return true;
}

/* bem.md 2.3: the directory follows the manifest, and the file ends with the last payload. */
static bool read_directory(struct bem_container *container, const struct source *source,
                           uint32_t count)
{
    uint64_t at = BEM_HEADER_SIZE + container->manifest_size;
    uint64_t end = at + (uint64_t)count * BEM_ENTRY_SIZE;
    container->payloads = NEW(container->arena, struct bem_payload, count);
    for (uint32_t id = 0; id < count; id++, at += BEM_ENTRY_SIZE) {
        uint8_t entry[BEM_ENTRY_SIZE];
        if (!source_read(source, at, entry, sizeof entry) ||
            !read_entry(source, entry, id, at, end, &container->payloads[id]))
            return false;
        end += container->payloads[id].stored.size;
    }
    container->payload_count = count;
    return end == source->size ||
           report_and_may_continue(container->job, BEM_TRAILING, end,
                                   "%s bytes follow the last payload", grouped(source->size - end));
}

bool bem_read_binary(struct bem_container *container, const struct source *source)
{
    struct header header;
    if (!read_header(source, &header) || !check_identity(container->job, &header, source->size) ||
        !check_sizes(container, &header, source->size))
        return false;
    container->minor = header.minor;
    container->manifest_size = (size_t)header.manifest_size;
    container->manifest_text =
        (char *)source_load(source, container->arena, BEM_HEADER_SIZE, header.manifest_size);
    return container->manifest_text && read_directory(container, source, header.payload_count) &&
           bem_check_total_size(container) && bem_parse_manifest(container, BEM_HEADER_SIZE, NULL);
}
