#include "emfx/container.h"

#include "core/json_write.h"
#include "core/text.h"
#include "emfx/emfx.h"

enum { VERSION_AT = 4, BYTE_ORDER_AT = 6, CHUNK_LENGTH_AT = 4 };

struct container container_load(const struct source *source, struct arena *arena,
                                struct arena *scratch)
{
    struct container file = {.in = {.job = source->job}, .arena = arena, .scratch = scratch};
    file.in.bytes = source_load_binary(source, scratch, 0, source->size);
    if (file.in.bytes)
        file.in.end = (size_t)source->size;
    else
        job_fail(source->job, "the file cannot be read: its archive is damaged");
    return file;
}

/* emfx.md 1.3: a file starts with its signature, the version 1.0 and a byte order of 0 or 1. */
static void read_header(struct container *file, const char *magic)
{
    struct cursor *in = &file->in;
    size_t start = in->at;
    in->inside = "the header";
    skip(in, EMFX_MAGIC_SIZE);
    if (reading(in) && memcmp(in->bytes + start, magic, EMFX_MAGIC_SIZE) != 0) {
        stop(in, EMFX_SIGNATURE, start, "the file does not start with \"%s\", so it is not %s",
             magic, equal(magic, XAC_MAGIC) ? "an actor" : "a motion");
    }
    unsigned major = next_u8(in), minor = next_u8(in);
    if (major != 1 || minor != 0)
        stop(in, EMFX_VERSION, start + VERSION_AT, "the version is %u.%u, not 1.0", major, minor);
    unsigned byte_order = next_u8(in);
    if (byte_order > 1) {
        stop(in, EMFX_BYTE_ORDER, start + BYTE_ORDER_AT,
             "the byte order is %u, which is neither 0 (little) nor 1 (big)", byte_order);
    }
    in->big_endian = byte_order == 1;
    file->order_byte = next_u8(in);
}

static void tally_chunk(struct container *file, uint32_t type, uint32_t version)
{
    /* Real files have a dozen kinds; a file of nothing but new ones must not fill the memory. */
    enum { MOST_TALLIES = 64 };
    char label[NUMBER_SIZE];
    snprintf(label, sizeof label, "%" PRIu32 ".%" PRIu32, type, version);
    for (size_t i = 0; i < file->tallies.count; i++) {
        if (equal(file->tallies.items[i].label, label)) {
            file->tallies.items[i].count++;
            return;
        }
    }
    struct chunk_tally *tally =
        file->tallies.count < MOST_TALLIES ? LIST_ADD(file->scratch, file->tallies) : NULL;
    if (tally)
        *tally = (struct chunk_tally){copy_string(file->scratch, label), 1};
}

struct chunk {
    size_t offset;
    uint32_t type, length, version;
};

static struct chunk next_chunk_header(struct cursor *in)
{
    struct chunk chunk = {.offset = in->at};
    chunk.type = next_u32(in);
    chunk.length = next_u32(in);
    chunk.version = next_u32(in);
    return chunk;
}

/* emfx.md 1.4: a header is plausible if its type is below 256 and its version is 1 to 255. */
static bool is_plausible(struct chunk chunk)
{
    return chunk.type <= UINT8_MAX && chunk.version >= 1 && chunk.version <= UINT8_MAX;
}

static bool chunk_follows(struct cursor in)
{
    return in.end - in.at >= CHUNK_HEADER_SIZE && is_plausible(next_chunk_header(&in));
}

/* emfx.md 1.4: the declared end is taken, unless a chunk follows the fields and none follows that.
 */
static bool has_spare_bytes(struct cursor in, size_t spare)
{
    if (!spare || spare > in.end - in.at)
        return false;
    struct cursor declared = in;
    declared.at += spare;
    return declared.at == in.end || chunk_follows(declared) || !chunk_follows(in);
}

/* emfx.md 1.4: a known chunk ends where its fields do, unless it declares spare bytes after them.
 * Those and any other wrong length are a note, but for the two lengths that exporters miswrite. */
static void read_by_structure(struct container *file, const struct chunk *chunk,
                              const struct chunk_kind *kind)
{
    struct cursor *in = &file->in;
    in->inside = kind->what;
    kind->read(file, chunk->version);
    size_t size = in->at - chunk->offset - CHUNK_HEADER_SIZE;
    if (!reading(in) || size == chunk->length)
        return;
    struct place place = at_offset(chunk->offset + CHUNK_LENGTH_AT);
    size_t spare = chunk->length - MIN(size, chunk->length);
    if (has_spare_bytes(*in, spare)) {
        report(in->job, EMFX_CHUNK_LENGTH, place, "%s has %s spare bytes after its fields",
               kind->what, grouped(spare));
        skip(in, spare);
    } else if (!kind->length_lies) {
        report(in->job, EMFX_CHUNK_LENGTH, place, "%s declares %s bytes and takes %s", kind->what,
               grouped(chunk->length), grouped(size));
        file->may_be_lost = true;
    }
}

/* emfx.md 1.4: an unknown type is skipped in silence, and an unknown version with a warning.
 * `relative` is a known version of the chunk's type, or NULL. */
static void skip_by_length(struct cursor *in, const struct chunk *chunk,
                           const struct chunk_kind *relative)
{
    size_t left = in->end - in->at;
    if (chunk->length > left) {
        stop(in, EMFX_TRUNCATED, chunk->offset,
             "chunk %" PRIu32 " (version %" PRIu32 ") declares %s bytes, but only %s are left",
             chunk->type, chunk->version, grouped(chunk->length), grouped(left));
    } else if (relative) {
        report(in->job, EMFX_CHUNK_VERSION, at_offset(chunk->offset),
               "%s has the unknown version %" PRIu32 ", and is left out", relative->what,
               chunk->version);
    }
    skip(in, chunk->length);
}

/* emfx.md 1.4: a chunk is read by its fields if its type and version are known, and is otherwise
 * skipped by its length. */
static void read_chunk(struct container *file, const struct chunk *chunk,
                       const struct chunk_kind *kinds)
{
    const struct chunk_kind *relative = NULL;
    for (const struct chunk_kind *kind = kinds; kind->what; kind++) {
        if (kind->type != chunk->type)
            continue;
        if (chunk->version >= kind->first_version && chunk->version <= kind->last_version) {
            read_by_structure(file, chunk, kind);
            return;
        }
        relative = kind;
    }
    skip_by_length(&file->in, chunk, relative);
}

static bool starts_known_type(struct cursor in, const struct chunk_kind *kinds)
{
    uint8_t padded[4] = {0};
    memcpy(padded, in.bytes + in.at, MIN(sizeof padded, in.end - in.at));
    in.bytes = padded;
    in.at = 0;
    in.end = sizeof padded;
    uint32_t type = next_u32(&in);
    while (kinds->what && kinds->type != type)
        kinds++;
    return kinds->what != NULL;
}

/* emfx.md 1.4: the chunks end where the rest is all zeros, is a scrap that starts no known chunk,
 * or starts with a header that is not plausible and whose body would not fit. */
static bool only_trailing_bytes_are_left(const struct container *file, size_t zeros_from,
                                         const struct chunk_kind *kinds)
{
    struct cursor in = file->in;
    if (file->may_be_lost)
        return false;
    if (in.at >= zeros_from)
        return true;
    if (in.end - in.at < CHUNK_HEADER_SIZE)
        return !starts_known_type(in, kinds);
    struct chunk chunk = next_chunk_header(&in);
    return !is_plausible(chunk) && chunk.length > in.end - in.at;
}

/* emfx.md 1.4: after the header come chunks, each a type, a length, a version and a body. */
bool container_walk(struct container *file, const char *magic, const struct chunk_kind *kinds)
{
    struct cursor *in = &file->in;
    read_header(file, magic);
    size_t zeros_from = in->end;
    while (zeros_from > in->at && !in->bytes[zeros_from - 1])
        zeros_from--;
    while (reading(in) && in->at < in->end) {
        if (only_trailing_bytes_are_left(file, zeros_from, kinds)) {
            report(in->job, EMFX_TRAILING_BYTES, at_offset(in->at),
                   "%s bytes follow the last chunk", grouped(in->end - in->at));
            break;
        }
        in->inside = "a chunk header";
        struct chunk chunk = next_chunk_header(in);
        if (reading(in)) {
            tally_chunk(file, chunk.type, chunk.version);
            read_chunk(file, &chunk, kinds);
        }
    }
    return reading(in);
}

void read_exporter_version(struct container *file)
{
    file->exporter[0] = next_u8(&file->in);
    file->exporter[1] = next_u8(&file->in);
    skip(&file->in, 2);
}

void read_info_strings(struct container *file)
{
    file->application = next_string(&file->in, file->scratch);
    skip_string(&file->in); /* the source file */
    skip_string(&file->in); /* the exporter's build date */
    file->name = next_string(&file->in, file->scratch);
}

void container_describe(cJSON *object, const struct container *file)
{
    json_add_string(object, "name", file->name);
    json_add_string(object, "application", file->application);
    json_add_string(object, "exporter",
                    format_string(file->scratch, "%u.%u", file->exporter[0], file->exporter[1]));
    json_add_string(object, "byte_order", file->in.big_endian ? "big" : "little");
    json_add_count(object, "order_byte", file->order_byte);
    json_add_count(object, "bytes", file->in.end);
    cJSON *chunks = json_add_object(object, "chunks");
    for (size_t i = 0; i < file->tallies.count; i++)
        json_add_count(chunks, file->tallies.items[i].label, file->tallies.items[i].count);
}
