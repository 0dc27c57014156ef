/* archive_write of core/archive.h. */
#include "core/archive.h"
#include "core/output.h"

#include <zip.h>

enum { FIRST_DOS_DATE = 1 << 5 | 1 /* 1980-01-01 */, UNIX_FILE_MODE = 0100644 };

struct supply {
    const struct source *source;
    uint64_t position;
};

static zip_int64_t supply_libzip(void *user, void *data, zip_uint64_t length, zip_source_cmd_t call)
{
    struct supply *supply = user;
    switch (call) {
    case ZIP_SOURCE_READ:
        length = MIN(length, supply->source->size - supply->position);
        supply->position += length;
        return source_read(supply->source, supply->position - length, data, (size_t)length)
                   ? (zip_int64_t)length
                   : -1;
    case ZIP_SOURCE_STAT:
        *(zip_stat_t *)data = (zip_stat_t){.valid = ZIP_STAT_SIZE, .size = supply->source->size};
        return sizeof(zip_stat_t);
    case ZIP_SOURCE_ERROR:
        return zip_error_to_data(&(zip_error_t){.zip_err = ZIP_ER_READ}, data, length);
    case ZIP_SOURCE_SUPPORTS:
        return ZIP_SOURCE_SUPPORTS_READABLE;
    default:
        return 0;
    }
}

/* Given a path, libzip would make a temporary file of its own, which no guard knows of. */
struct sink {
    struct job *job;
    struct output *output;
    uint64_t position, size;
};

static zip_int64_t take_from_libzip(void *user, void *data, zip_uint64_t length,
                                    zip_source_cmd_t call)
{
    struct sink *sink = user;
    switch (call) {
    case ZIP_SOURCE_WRITE:
        output_write_at(sink->output, sink->position, data, (size_t)length);
        sink->position += length;
        sink->size = MAX(sink->size, sink->position);
        return sink->job->failed ? -1 : (zip_int64_t)length;
    case ZIP_SOURCE_SEEK_WRITE:
        sink->position = (uint64_t)zip_source_seek_compute_offset(sink->position, sink->size, data,
                                                                  length, NULL);
        return 0;
    case ZIP_SOURCE_TELL_WRITE:
        return (zip_int64_t)sink->position;
    case ZIP_SOURCE_STAT:
        *(zip_stat_t *)data = (zip_stat_t){.valid = ZIP_STAT_SIZE};
        return sizeof(zip_stat_t);
    case ZIP_SOURCE_ERROR:
        return zip_error_to_data(&(zip_error_t){.zip_err = ZIP_ER_WRITE}, data, length);
    case ZIP_SOURCE_SUPPORTS:
        return ZIP_SOURCE_SUPPORTS_WRITABLE;
    default:
        return 0;
    }
}

static bool add_entry(zip_t *zip, const char *path, struct supply *supply, bool deflate)
{
    zip_source_t *source = zip_source_function(zip, supply_libzip, supply);
    zip_int64_t added = zip_file_add(zip, path, source, ZIP_FL_ENC_UTF_8);
    if (added < 0) {
        zip_source_free(source);
        return false;
    }
    zip_uint64_t index = (zip_uint64_t)added;
    zip_set_file_compression(zip, index, deflate ? ZIP_CM_DEFLATE : ZIP_CM_STORE, deflate ? 6 : 0);
    zip_file_set_dostime(zip, index, 0, FIRST_DOS_DATE, 0);
    zip_file_set_external_attributes(zip, index, 0, ZIP_OPSYS_UNIX,
                                     (zip_uint32_t)UNIX_FILE_MODE << 16);
    return true;
}

struct output *archive_write(struct job *job, const char *path, const struct archive_entry *entries,
                             uint32_t count, bool deflate)
{
    struct supply *supplies = NEW(&job->arena, struct supply, count);
    struct sink sink = {.job = job, .output = output_create(job, path)};
    if (job->failed)
        return NULL;
    zip_source_t *bridge = zip_source_function_create(take_from_libzip, &sink, NULL);
    zip_t *zip = zip_open_from_source(bridge, ZIP_TRUNCATE, NULL);
    if (!zip)
        zip_source_free(bridge);
    bool written = zip != NULL;
    for (uint32_t i = 0; i < count && written; i++) {
        supplies[i].source = &entries[i].source;
        written = add_entry(zip, entries[i].path, &supplies[i], deflate);
    }
    if (written && zip_close(zip) == 0)
        return output_close(sink.output) ? sink.output : NULL;
    job_fail(job, "cannot write %s: %s", path, zip ? zip_strerror(zip) : "it cannot be opened");
    zip_discard(zip);
    return NULL;
}
