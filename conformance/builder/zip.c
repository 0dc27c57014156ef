#include "zip.h"

#include "compress.h"
#include "tree.h"
#include "words.h"

#include <string.h>
#include <zlib.h>

enum { UNIX = 3, DEFLATED = 8, HAS_DESCRIPTOR = 0x8, UTF8_NAME = 0x800, JANUARY_1980 = 0x21 };

typedef struct {
    bytes name, extra, comment, stored;
    uint64_t flags, method, crc, size, attributes, origin, offset;
    bool zip64;
} member;

static bytes bytes_at(const cJSON *entry, const char *pointer)
{
    bytes given = {0};
    if (tree_find(entry, pointer))
        put_notation(&given, tree_bracketed(tree_find(entry, pointer)));
    return given;
}

static member describe(const input *file, size_t offset)
{
    bytes content = render_input(file);
    member m = {.extra = bytes_at(file->entry, "/extra"),
                .comment = bytes_at(file->entry, "/comment"),
                .flags = tree_override(file->entry, "/flags", UTF8_NAME),
                .method = tree_override(file->entry, "/method", 0),
                .crc = tree_override(file->entry, "/crc", crc32_z(0, content.data, content.size)),
                .size = tree_override(file->entry, "/size", content.size),
                .attributes = tree_override(file->entry, "/mode", 0) << 16,
                .offset = offset,
                .zip64 = tree_integer(file->entry, "/zip64", false)};
    m.origin = tree_override(file->entry, "/origin", m.attributes ? UNIX : 0);
    put_text(&m.name, tree_text(file->entry, "/name", file->name));
    if (tree_find(file->entry, "/data"))
        m.stored = bytes_at(file->entry, "/data");
    else
        m.stored = m.method == DEFLATED ? deflate_stream(&content) : content;
    return m;
}

/* The fields that the local header and the directory share. */
static void put_shared_fields(bytes *to, const member *m, bool sizes_follow_data)
{
    put_u16(to, m->zip64 ? 45 : 20);
    put_u16(to, m->flags);
    put_u16(to, m->method);
    put_u16(to, 0);
    put_u16(to, JANUARY_1980);
    put_u32(to, sizes_follow_data ? 0 : m->crc);
    put_u32(to, sizes_follow_data ? 0 : m->zip64 ? UINT32_MAX : m->stored.size);
    put_u32(to, sizes_follow_data ? 0 : m->zip64 ? UINT32_MAX : m->size);
    put_u16(to, m->name.size);
    put_u16(to, m->extra.size + (m->zip64 ? 20 : 0));
}

static void put_name_and_extra(bytes *to, const member *m)
{
    put(to, m->name.data, m->name.size);
    put(to, m->extra.data, m->extra.size);
    if (!m->zip64)
        return;
    put_notation(to, "u16 1 16");
    put_u64(to, m->size);
    put_u64(to, m->stored.size);
}

static void put_local(bytes *to, const member *m)
{
    put_text(to, "PK\3\4");
    put_shared_fields(to, m, m->flags & HAS_DESCRIPTOR);
    put_name_and_extra(to, m);
    put(to, m->stored.data, m->stored.size);
    if (m->flags & HAS_DESCRIPTOR) {
        put_text(to, "PK\7\10");
        put_u32(to, m->crc);
        put_u32(to, m->stored.size);
        put_u32(to, m->size);
    }
}

static void put_central(bytes *to, const member *m)
{
    put_text(to, "PK\1\2");
    put_u8(to, 45);
    put_u8(to, m->origin);
    put_shared_fields(to, m, false);
    put_u16(to, m->comment.size);
    put_zeros(to, 4);
    put_u32(to, m->attributes);
    put_u32(to, m->offset);
    put_name_and_extra(to, m);
    put(to, m->comment.data, m->comment.size);
}

static void put_zip64_end(bytes *to, size_t count, size_t directory_size)
{
    size_t start = to->size;
    put_notation(to, "'PK' 6 6 u64 44 u16 45 45 u32 0 0");
    put_u64(to, count);
    put_u64(to, count);
    put_u64(to, directory_size);
    put_u64(to, start - directory_size);
    put_notation(to, "'PK' 6 7 u32 0");
    put_u64(to, start);
    put_u32(to, 1);
}

bytes zip_archive(const input *files)
{
    bytes archive = {0}, directory = {0};
    size_t count = 0;
    bool zip64 = false;
    for (const input *file = files; file; file = file->next, count++) {
        member m = describe(file, archive.size);
        put_local(&archive, &m);
        put_central(&directory, &m);
        zip64 |= m.zip64;
    }
    size_t start = archive.size;
    put(&archive, directory.data, directory.size);
    if (zip64)
        put_zip64_end(&archive, count, directory.size);
    put_notation(&archive, "'PK' 5 6 u32 0");
    put_u16(&archive, count);
    put_u16(&archive, count);
    put_u32(&archive, directory.size);
    put_u32(&archive, zip64 ? UINT32_MAX : start);
    put_u16(&archive, 0);
    return archive;
}

static void step_entry(draft *c, const char *arguments)
{
    tree_merge(current_input(c)->entry, tree_parse(arguments));
}

static void step_zip(draft *c, const char *arguments)
{
    const char *name = need_word(&arguments);
    bytes archive = zip_archive(take_inputs(c, *arguments ? arguments : "*"));
    case_file(c, name, &archive);
}

const step zip_steps[] = {{"entry", step_entry}, {"zip", step_zip}, {NULL, NULL}};
