/* spec/bem.md 2.5: the bytes of a ZIP's entry, as a source. */
#include "core/archive.h"

#include <zlib.h>

enum { INPUT_CHUNK = 65536, SKIP_CHUNK = 16384, LARGEST_STEP = 1 << 30 };

/* One entry is open at a time, so memory does not grow with their number. */
struct extractor {
    struct archive *archive;
    const struct source *file;
    const struct archive_entry *open_entry;
    uint64_t data_offset, stored_position, position;
    z_stream stream;
    bool stream_ended;
    uint8_t input[INPUT_CHUNK];
};

/* What an entry's source points to. */
struct entry_origin {
    struct extractor *extractor;
    const struct archive_entry *entry;
    /* The CRC of the first `summed` bytes. It outlasts going back, so no byte is summed twice. */
    struct running_crc {
        uint64_t summed;
        uint32_t value;
    } * crc;
};

static bool damaged(struct extractor *extractor, const char *why)
{
    extractor->archive->damage = why;
    extractor->open_entry = NULL;
    return false;
}

/* bem.md 2.5: an entry that is extracted is stored or deflated, is not encrypted, and has no folder
 * attribute. Its data follows its local header, of which only the signature and two lengths count.
 */
static bool open_entry(struct extractor *extractor, const struct archive_entry *entry)
{
    uint64_t file_size = extractor->file->size;
    uint8_t header[ZIP_LOCAL_HEADER_SIZE] = {0};
    extractor->open_entry = NULL;
    if (!entry->is_plain)
        return damaged(extractor, "it is encrypted, or neither stored nor deflated");
    if (entry->has_folder_attribute)
        return damaged(extractor, "its attributes say that it is a folder");
    if (entry->header_offset + sizeof header <= file_size &&
        !source_read(extractor->file, entry->header_offset, header, sizeof header))
        return false;
    if (!has_zip_signature(header))
        return damaged(extractor, "it has no local header");
    uint64_t start =
        entry->header_offset + sizeof header + load_u16(header + 26) + load_u16(header + 28);
    if (start > file_size || entry->stored_size > file_size - start)
        return damaged(extractor, "it runs past the end of the file");
    if (entry->method == ZIP_STORED && entry->stored_size != entry->size)
        return damaged(extractor, "it is stored, but its two sizes differ");
    inflateReset(&extractor->stream);
    extractor->stream.avail_in = 0;
    extractor->stream_ended = false;
    extractor->open_entry = entry;
    extractor->data_offset = start;
    extractor->stored_position = extractor->position = 0;
    return true;
}

/* Inflates until the buffer is full or the stream ends; stream.avail_out is the room left. */
static bool inflate_into(struct extractor *extractor, uint8_t *buffer, size_t size)
{
    z_stream *stream = &extractor->stream;
    stream->next_out = buffer;
    stream->avail_out = (uInt)size;
    while (stream->avail_out && !extractor->stream_ended) {
        if (!stream->avail_in) {
            uint64_t left = extractor->open_entry->stored_size - extractor->stored_position;
            stream->next_in = extractor->input;
            stream->avail_in = (uInt)MIN(left, sizeof extractor->input);
            if (!source_read(extractor->file, extractor->data_offset + extractor->stored_position,
                             extractor->input, stream->avail_in))
                return false;
            extractor->stored_position += stream->avail_in;
        }
        int status = inflate(stream, Z_NO_FLUSH);
        if (status == Z_MEM_ERROR)
            return job_out_of_memory(extractor->file->job);
        if (status != Z_OK && status != Z_STREAM_END)
            return damaged(extractor, "its Deflate data is damaged or cut short");
        extractor->stream_ended = status == Z_STREAM_END;
    }
    return true;
}

/* bem.md 2.5: an entry extracts to no less than its stated size. */
static bool read_on(const struct entry_origin *origin, uint8_t *buffer, size_t size)
{
    struct extractor *extractor = origin->extractor;
    uint64_t start = extractor->position;
    if (origin->entry->method == ZIP_STORED) {
        if (!source_read(extractor->file, extractor->data_offset + start, buffer, size))
            return false;
    } else if (!inflate_into(extractor, buffer, size)) {
        return false;
    } else if (extractor->stream.avail_out) {
        return damaged(extractor, "it is shorter than its stated size");
    }
    extractor->position += size;
    struct running_crc *crc = origin->crc;
    if (start <= crc->summed && crc->summed < extractor->position) {
        crc->value = (uint32_t)crc32(crc->value, buffer + (size_t)(crc->summed - start),
                                     (uInt)(extractor->position - crc->summed));
        crc->summed = extractor->position;
    }
    return true;
}

/* A long way ahead in a stored entry is a jump, which leaves its CRC unchecked. */
static bool move_to(const struct entry_origin *origin, uint64_t offset)
{
    struct extractor *extractor = origin->extractor;
    if ((extractor->open_entry != origin->entry || offset < extractor->position) &&
        !open_entry(extractor, origin->entry))
        return false;
    uint64_t gap = offset - extractor->position;
    if (origin->entry->method == ZIP_STORED && gap > SKIP_CHUNK) {
        extractor->position = offset;
        return true;
    }
    if (!job_charge_decoded(extractor->file->job, gap))
        return false;
    for (uint8_t skipped[SKIP_CHUNK]; extractor->position < offset;) {
        if (!read_on(origin, skipped, (size_t)MIN(offset - extractor->position, SKIP_CHUNK)))
            return false;
    }
    return true;
}

/* bem.md 2.5: an entry extracts to no more than its stated size, and to its stated CRC. */
static bool check_end(const struct entry_origin *origin)
{
    struct extractor *extractor = origin->extractor;
    const struct archive_entry *entry = origin->entry;
    uint8_t surplus;
    if (entry->method == ZIP_DEFLATED && !inflate_into(extractor, &surplus, 1))
        return false;
    if (entry->method == ZIP_DEFLATED && extractor->stream.avail_out == 0)
        return damaged(extractor, "it is longer than its stated size");
    return origin->crc->summed < entry->size || origin->crc->value == entry->crc ||
           damaged(extractor, "its CRC is wrong");
}

static bool read_entry(const struct source *source, uint64_t offset, void *buffer, size_t size)
{
    const struct entry_origin *origin = source->origin;
    if (!move_to(origin, offset))
        return false;
    for (size_t done = 0, step; done < size; done += step) {
        step = MIN(size - done, LARGEST_STEP);
        if (!read_on(origin, (uint8_t *)buffer + done, step))
            return false;
    }
    return origin->extractor->position < origin->entry->size || check_end(origin);
}

static void end_stream(void *stream)
{
    inflateEnd(stream);
}

bool archive_attach_sources(struct archive *archive, struct arena *arena,
                            const struct source *source)
{
    uint32_t count = archive->count + archive->ignored_count;
    struct extractor *extractor = NEW(arena, struct extractor, 1);
    struct entry_origin *origins = NEW(arena, struct entry_origin, count);
    struct running_crc *crcs = NEW(arena, struct running_crc, count);
    if (!extractor || !origins || !crcs)
        return false;
    extractor->archive = archive;
    extractor->file = source;
    bool is_started = inflateInit2(&extractor->stream, -MAX_WBITS) == Z_OK;
    for (uint32_t i = 0; i < count; i++) {
        struct archive_entry *entry = &archive->entries[i];
        origins[i] = (struct entry_origin){extractor, entry, &crcs[i]};
        entry->source = (struct source){arena->job, entry->size, read_entry, &origins[i], 0};
    }
    return arena_adopt(arena, is_started ? &extractor->stream : NULL, end_stream);
}
