#include "core/archive.h"

#include "core/files.h"
#include "core/text.h"

#include <zip.h>

enum { SKIP_CHUNK = 16384, UNIX_KIND_MASK = 0170000, UNIX_LINK = 0120000, DAMAGE_SIZE = 160 };

struct reader {
    struct archive *archive;
    const struct source *source;
    uint64_t source_position;
    zip_error_t source_error;
    zip_t *zip;
    /* One entry is open at a time, so memory does not grow with their number. */
    zip_file_t *file;
    const struct entry_origin *open_entry;
    uint64_t position;
    char damage[DAMAGE_SIZE];
};

/* What an entry's source points to. */
struct entry_origin {
    struct reader *reader;
    uint64_t index;
    bool is_stored, is_plain;
};

bool has_zip_signature(const uint8_t first_bytes[4])
{
    return memcmp(first_bytes, "PK\3\4", 4) == 0;
}

static zip_int64_t serve_libzip(void *user, void *data, zip_uint64_t length, zip_source_cmd_t call)
{
    struct reader *reader = user;
    uint64_t size = reader->source->size;
    switch (call) {
    case ZIP_SOURCE_READ:
        length = MIN(length, size - reader->source_position);
        if (!source_read(reader->source, reader->source_position, data, (size_t)length)) {
            zip_error_set(&reader->source_error, ZIP_ER_READ, 0);
            return -1;
        }
        reader->source_position += length;
        return (zip_int64_t)length;
    case ZIP_SOURCE_SEEK: {
        zip_int64_t position = zip_source_seek_compute_offset(reader->source_position, size, data,
                                                              length, &reader->source_error);
        if (position < 0)
            return -1;
        reader->source_position = (uint64_t)position;
        return 0;
    }
    case ZIP_SOURCE_TELL:
        return (zip_int64_t)reader->source_position;
    case ZIP_SOURCE_STAT:
        zip_stat_init(data);
        ((zip_stat_t *)data)->size = size;
        ((zip_stat_t *)data)->valid = ZIP_STAT_SIZE;
        return sizeof(zip_stat_t);
    case ZIP_SOURCE_ERROR:
        return zip_error_to_data(&reader->source_error, data, length);
    case ZIP_SOURCE_SUPPORTS:
        return ZIP_SOURCE_SUPPORTS_SEEKABLE;
    default:
        return 0;
    }
}

static void close_entry(struct reader *reader)
{
    if (reader->file)
        zip_fclose(reader->file);
    reader->file = NULL;
    reader->open_entry = NULL;
}

static bool damaged(struct reader *reader, const char *why)
{
    snprintf(reader->damage, sizeof reader->damage, "%s", why);
    reader->archive->damage = reader->damage;
    close_entry(reader);
    return false;
}

static bool read_on(struct reader *reader, void *buffer, size_t size)
{
    zip_int64_t count = zip_fread(reader->file, buffer, size);
    /* libzip hands out what it has, and reports the fault on the next call. */
    if (count >= 0 && (size_t)count < size && zip_fread(reader->file, buffer, 1) == 0)
        return damaged(reader, "it is shorter than its stated size");
    if (count != (zip_int64_t)size)
        return damaged(reader, zip_file_strerror(reader->file));
    reader->position += size;
    return true;
}

static bool move_to(struct reader *reader, const struct entry_origin *entry, uint64_t offset)
{
    if (reader->open_entry != entry || offset < reader->position) {
        close_entry(reader);
        reader->file = zip_fopen_index(reader->zip, entry->index, 0);
        if (!reader->file)
            return damaged(reader, zip_strerror(reader->zip));
        reader->open_entry = entry;
        reader->position = 0;
    }
    uint64_t gap = offset - reader->position;
    if (entry->is_stored && gap > SKIP_CHUNK) {
        reader->position = offset;
        return zip_fseek(reader->file, (zip_int64_t)offset, SEEK_SET) == 0 ||
               damaged(reader, zip_file_strerror(reader->file));
    }
    if (!job_charge_decoded(reader->source->job, gap))
        return false;
    for (uint8_t skipped[SKIP_CHUNK]; reader->position < offset;) {
        if (!read_on(reader, skipped, (size_t)MIN(offset - reader->position, SKIP_CHUNK)))
            return false;
    }
    return true;
}

static bool read_entry(const struct source *source, uint64_t offset, void *buffer, size_t size)
{
    const struct entry_origin *entry = source->origin;
    struct reader *reader = entry->reader;
    if (!entry->is_plain)
        return damaged(reader, "it is encrypted, or neither stored nor deflated");
    if (!move_to(reader, entry, offset) || !read_on(reader, buffer, size))
        return false;
    if (reader->position < source->size)
        return true;
    /* libzip compares the CRC only when it is asked for a byte past the end. */
    uint8_t extra;
    zip_int64_t count = zip_fread(reader->file, &extra, 1);
    return count == 0 || damaged(reader, count > 0 ? "it is longer than its stated size"
                                                   : zip_file_strerror(reader->file));
}

static void list_entry(struct reader *reader, struct arena *arena, uint64_t index)
{
    zip_stat_t facts = {.name = ""};
    zip_uint32_t attributes = 0;
    zip_uint8_t system = 0;
    zip_stat_index(reader->zip, index, ZIP_FL_ENC_RAW, &facts);
    zip_file_get_external_attributes(reader->zip, index, 0, &system, &attributes);
    const char *path = forward_slashes(arena, facts.name);
    if (ends_with(path, "/") || starts_with(path, "__MACOSX/"))
        return;
    struct entry_origin *origin = NEW(arena, struct entry_origin, 1);
    if (!origin)
        return;
    bool is_stored = facts.comp_method == ZIP_CM_STORE;
    bool is_plain = (is_stored || facts.comp_method == ZIP_CM_DEFLATE) &&
                    facts.encryption_method == ZIP_EM_NONE;
    *origin = (struct entry_origin){reader, index, is_stored, is_plain};
    reader->archive->entries[reader->archive->count++] = (struct archive_entry){
        .path = path,
        .size = facts.size,
        .is_link = system == ZIP_OPSYS_UNIX && (attributes >> 16 & UNIX_KIND_MASK) == UNIX_LINK,
        .is_plain = is_plain,
        .source = {arena->job, facts.size, read_entry, origin, 0},
    };
}

static void close_reader(void *object)
{
    struct reader *reader = object;
    close_entry(reader);
    zip_discard(reader->zip);
}

bool archive_open(struct archive *archive, struct arena *arena, const struct source *source)
{
    *archive = (struct archive){.damage = ""};
    struct reader *reader = NEW(arena, struct reader, 1);
    if (!reader)
        return false;
    *reader = (struct reader){.archive = archive, .source = source};

    /* ZIP_CHECKCONS would refuse sound archives that use data descriptors or Zip64. */
    zip_error_t error;
    zip_error_init(&error);
    zip_source_t *bridge = zip_source_function_create(serve_libzip, reader, &error);
    reader->zip = zip_open_from_source(bridge, ZIP_RDONLY, &error);
    if (!reader->zip) {
        zip_source_free(bridge);
        damaged(reader, zip_error_strerror(&error));
    }
    zip_error_fini(&error);
    if (!reader->zip || !arena_adopt(arena, reader, close_reader))
        return false;

    uint64_t listed = (uint64_t)zip_get_num_entries(reader->zip, 0);
    archive->entries = NEW(arena, struct archive_entry, listed);
    for (uint64_t i = 0; i < listed && !arena->job->failed; i++)
        list_entry(reader, arena, i);
    return !arena->job->failed;
}
