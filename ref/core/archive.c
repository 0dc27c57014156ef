/* spec/bem.md 2.5: the end records and the central directory of a ZIP. */
#include "core/archive.h"

#include "core/files.h"
#include "core/text.h"

#include <iconv.h>

enum {
    END_SIZE = 22,
    LONGEST_COMMENT = 65535,
    LOCATOR_SIZE = 20,
    ZIP64_END_SIZE = 56,
    HEADER_SIZE = 46,
    ZIP64_BLOCK = 1,
    /* Bits of the flags. */
    PATCHED = 0x20,
    STRONGLY_ENCRYPTED = 0x40,
    UTF8_NAME = 0x800,
    MASKED = 0x2000,
    /* Who made an entry, and its attributes. */
    MADE_ON_UNIX = 3,
    DOS_FOLDER = 0x10,
    UNIX_KIND_MASK = 0170000,
    UNIX_LINK = 0120000
};

struct listing {
    struct archive *archive;
    struct arena *arena, scratch;
    const struct source *source;
    uint64_t disk, directory_disk, count_on_disk, count, directory_size, directory_offset;
    uint64_t directory_end; /* where the end records begin */
    uint64_t prefix;        /* bytes before the archive, which its offsets leave out */
    iconv_t *from_gbk;      /* opened when a name first needs it */
};

bool has_zip_signature(const uint8_t first_bytes[4])
{
    return memcmp(first_bytes, "PK\3\4", 4) == 0;
}

/* Damage that ends the listing. */
static bool unreadable(struct listing *listing, const char *why)
{
    listing->archive->damage = why;
    return false;
}

/* Damage that the listing gets past, as the game's reader does. */
static void irregular(struct listing *listing, const char *why)
{
    if (!*listing->archive->damage)
        listing->archive->damage = why;
}

/* bem.md 2.5: the end record is the last signature with room for a record, and its comment ends
 * inside the file. */
static bool read_end_record(struct listing *listing)
{
    uint64_t file_size = listing->source->size;
    size_t size = (size_t)MIN(file_size, END_SIZE + LONGEST_COMMENT);
    const uint8_t *tail =
        source_load_binary(listing->source, &listing->scratch, file_size - size, size);
    for (size_t back = END_SIZE; tail && back <= size; back++) {
        const uint8_t *end = tail + size - back;
        if (memcmp(end, "PK\5\6", 4) != 0)
            continue;
        listing->disk = load_u16(end + 4);
        listing->directory_disk = load_u16(end + 6);
        listing->count_on_disk = load_u16(end + 8);
        listing->count = load_u16(end + 10);
        listing->directory_size = load_u32(end + 12);
        listing->directory_offset = load_u32(end + 16);
        listing->directory_end = file_size - back;
        if (load_u16(end + 20) > back - END_SIZE)
            irregular(listing, "the archive's comment is cut short");
        return true;
    }
    return unreadable(listing, "there is no end record, so the file may be cut short");
}

/* bem.md 2.5: a Zip64 locator counts one disk and points at the Zip64 end record just before it,
 * whose values take the place of the end record's. */
static bool read_zip64_end_record(struct listing *listing)
{
    uint8_t end[ZIP64_END_SIZE + LOCATOR_SIZE];
    const uint8_t *locator = end + ZIP64_END_SIZE;
    if (listing->directory_end < sizeof end)
        return true;
    if (!source_read(listing->source, listing->directory_end - sizeof end, end, sizeof end))
        return false;
    if (memcmp(locator, "PK\6\7", 4) != 0)
        return true;
    listing->directory_end -= sizeof end;
    if (memcmp(end, "PK\6\6", 4) != 0 || load_u64(end + 4) < ZIP64_END_SIZE - 12 ||
        load_u32(locator + 16) != 1)
        return unreadable(listing, "the Zip64 end record is damaged");
    if (load_u64(locator + 8) != listing->directory_end)
        irregular(listing, "the Zip64 locator does not point at its record");
    listing->disk = load_u32(end + 16);
    listing->directory_disk = load_u32(end + 20);
    listing->count_on_disk = load_u64(end + 24);
    listing->count = load_u64(end + 32);
    listing->directory_size = load_u64(end + 40);
    listing->directory_offset = load_u64(end + 48);
    return true;
}

/* bem.md 2.5: both disk numbers are 0, both counts are equal, and the directory ends where the end
 * records begin. */
static bool place_directory(struct listing *listing)
{
    static const char split[] = "it is one part of a split archive";
    if (listing->count_on_disk != listing->count || listing->disk != listing->directory_disk ||
        listing->disk > 1)
        return unreadable(listing, split);
    if (listing->disk != 0)
        irregular(listing, split);
    if (listing->directory_size > MIN(listing->directory_end, UINT32_MAX) ||
        listing->directory_offset > listing->directory_end - listing->directory_size)
        return unreadable(listing, "the directory runs past its end record");
    if (listing->count > listing->directory_size / HEADER_SIZE)
        return unreadable(listing, "the directory is too short for its entries");
    listing->prefix = listing->directory_end - listing->directory_size - listing->directory_offset;
    if (listing->prefix)
        irregular(listing, "the directory is not where the end record says");
    return true;
}

/* bem.md 2.5: each of the size, the stored size and the offset that is 0xFFFFFFFF has its value in
 * the Zip64 block, in that order. False if the block lacks one. */
static bool widen(struct archive_entry *entry, const uint8_t *block, size_t size)
{
    uint64_t *fields[] = {&entry->size, &entry->stored_size, &entry->header_offset};
    size_t used = 0;
    for (size_t i = 0; i < COUNT_OF(fields); i++) {
        if (*fields[i] != UINT32_MAX)
            continue;
        if (size - used < 8)
            return false;
        *fields[i] = load_u64(block + used);
        used += 8;
    }
    return true;
}

/* bem.md 2.5: an extra field is a run of blocks, and then up to three spare bytes. */
static bool read_extra_field(struct listing *listing, struct archive_entry *entry,
                             const uint8_t *extra, size_t size)
{
    const uint8_t *zip64 = NULL;
    while (size >= 4 && load_u16(extra + 2) <= size - 4) {
        if (!zip64 && load_u16(extra) == ZIP64_BLOCK)
            zip64 = extra;
        size -= 4 + (size_t)load_u16(extra + 2);
        extra += 4 + load_u16(extra + 2);
    }
    if (size >= 4)
        irregular(listing, "an entry's extra field is malformed");
    return (zip64 ? widen(entry, zip64 + 4, load_u16(zip64 + 2)) : widen(entry, NULL, 0)) ||
           unreadable(listing, "an entry lacks its Zip64 values");
}

/* bem.md 2.5: every entry, even one that is never extracted, lies on the one disk, is not masked,
 * fits the file, and has sizes that agree with its method. These rules take the 32-bit fields. */
static bool check_header(struct listing *listing, const uint8_t *header)
{
    static const char sizes_differ[] = "the sizes of an entry contradict each other";
    uint16_t flags = load_u16(header + 8), disk = load_u16(header + 34);
    uint32_t stored_size = load_u32(header + 20), size = load_u32(header + 24);
    if (disk > 1 || disk < listing->disk)
        return unreadable(listing, "an entry lies in another part of a split archive");
    if (flags & MASKED)
        return unreadable(listing, "the directory is encrypted");
    if (stored_size == UINT32_MAX)
        return true;
    if ((uint64_t)load_u32(header + 42) + ZIP_LOCAL_HEADER_SIZE + stored_size >
        listing->source->size - listing->prefix)
        return unreadable(listing, "an entry runs past the end of the file");
    if (size == UINT32_MAX || size == stored_size)
        return true;
    bool is_stored = load_u16(header + 10) == ZIP_STORED, has_time = load_u16(header + 12);
    if (stored_size == 0 || (is_stored && !has_time))
        return unreadable(listing, sizes_differ);
    if (is_stored && !(flags & ZIP_ENCRYPTED))
        irregular(listing, sizes_differ);
    return true;
}

static void close_converter(void *converter)
{
    if ((intptr_t) * (iconv_t *)converter != -1)
        iconv_close(*(iconv_t *)converter);
}

/* What a Chinese Windows shows, and writes into the archives that it makes. */
static const char *decode_gbk(struct listing *listing, const char *name)
{
    if (!listing->from_gbk && (listing->from_gbk = NEW(&listing->scratch, iconv_t, 1))) {
        *listing->from_gbk = iconv_open("UTF-8", "GBK");
        arena_adopt(&listing->scratch, listing->from_gbk, close_converter);
    }
    size_t left = strlen(name), room = 3 * left;
    char *decoded = NEW(&listing->scratch, char, room + 1), *out = decoded, *in = (char *)name;
    bool is_gbk = !listing->scratch.job->failed && (intptr_t)*listing->from_gbk != -1 &&
                  iconv(*listing->from_gbk, &in, &left, &out, &room) == 0;
    return is_gbk ? decoded : name;
}

/* bem.md 2.5: a name is bytes, up to the first NUL. One that is flagged as UTF-8 is well formed. */
static void read_name(struct listing *listing, const uint8_t *header, struct archive_entry *entry)
{
    const char *name =
        copy_text(&listing->scratch, (const char *)header + HEADER_SIZE, load_u16(header + 28));
    entry->path = entry->name = forward_slashes(listing->arena, name);
    if (is_utf8(name, strlen(name)))
        return;
    if (load_u16(header + 8) & UTF8_NAME)
        irregular(listing, "a name that is flagged as UTF-8 is not UTF-8");
    entry->name = forward_slashes(listing->arena, decode_gbk(listing, name));
}

/* bem.md 2.5: folders, whose names end in a slash, and all under __MACOSX/ are ignored. */
static bool list_entry(struct listing *listing, const uint8_t *header)
{
    struct archive *archive = listing->archive;
    uint16_t flags = load_u16(header + 8), method = load_u16(header + 10);
    uint32_t attributes = load_u32(header + 38);
    struct archive_entry entry = {
        .size = load_u32(header + 24),
        .is_link = header[5] == MADE_ON_UNIX && (attributes >> 16 & UNIX_KIND_MASK) == UNIX_LINK,
        .is_plain = (method == ZIP_STORED || method == ZIP_DEFLATED) &&
                    !(flags & (ZIP_ENCRYPTED | PATCHED | STRONGLY_ENCRYPTED)),
        .has_folder_attribute = attributes & DOS_FOLDER,
        .method = method,
        .crc = load_u32(header + 16),
        .header_offset = load_u32(header + 42),
        .stored_size = load_u32(header + 20),
    };
    read_name(listing, header, &entry);
    if (!check_header(listing, header) ||
        !read_extra_field(listing, &entry, header + HEADER_SIZE + load_u16(header + 28),
                          load_u16(header + 30)))
        return false;
    entry.header_offset = MIN(entry.header_offset, listing->source->size) + listing->prefix;
    bool is_ignored = ends_with(entry.path, "/") || starts_with(entry.path, "__MACOSX/");
    archive->entries[is_ignored ? listing->count - ++archive->ignored_count : archive->count++] =
        entry;
    return true;
}

/* bem.md 2.5: the directory is exactly as many headers as the end record counts. */
static bool read_directory(struct listing *listing)
{
    uint64_t left = listing->directory_size;
    const uint8_t *header =
        source_load_binary(listing->source, &listing->scratch, listing->directory_end - left, left);
    listing->archive->entries = NEW(listing->arena, struct archive_entry, listing->count);
    if (!header || !listing->archive->entries)
        return false;
    for (uint64_t i = 0; i < listing->count; i++) {
        if (left < HEADER_SIZE || memcmp(header, "PK\1\2", 4) != 0)
            return unreadable(listing, "an entry of the directory has no header");
        size_t size = (size_t)HEADER_SIZE + load_u16(header + 28) + load_u16(header + 30) +
                      load_u16(header + 32);
        if (size > left)
            return unreadable(listing, "an entry runs past the end of the directory");
        if (!list_entry(listing, header))
            return false;
        header += size;
        left -= size;
    }
    if (left)
        irregular(listing, "the directory holds more than the entries that it counts");
    return true;
}

bool archive_open(struct archive *archive, struct arena *arena, const struct source *source)
{
    *archive = (struct archive){.damage = ""};
    struct listing listing = {
        .archive = archive, .arena = arena, .scratch = {.job = arena->job}, .source = source};
    archive->is_listed = read_end_record(&listing) && read_zip64_end_record(&listing) &&
                         place_directory(&listing) && read_directory(&listing) &&
                         archive_attach_sources(archive, arena, source) && !arena->job->failed;
    arena_clear(&listing.scratch);
    if (!archive->is_listed)
        archive->count = archive->ignored_count = 0;
    return archive->is_listed && !*archive->damage;
}
