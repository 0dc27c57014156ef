/* Edits of a ZIP archive's entries. It is written again with true sizes and checksums. */
#include "mutator/mutator.h"

#include <zip.h>
#include <zlib.h>

enum { MAX_ENTRIES = 48, NAME_SIZE = 128, STORED = 0, DEFLATED = 8, ZIP64_BLOCK = 1 };

struct entry {
    char name[NAME_SIZE];
    struct bytes content;
    bool deflated, is_link;
    bool lies; /* one of its header fields is to be wrong */
    bool has_extra_field;
};

struct entries {
    struct entry items[MAX_ENTRIES];
    uint32_t count;
};

static void read_entries(struct entries *entries, struct bytes input)
{
    zip_source_t *source = zip_source_buffer_create(input.data, input.size, 0, NULL);
    zip_t *archive = zip_open_from_source(source, ZIP_RDONLY, NULL);
    if (!archive) {
        zip_source_free(source);
        return;
    }
    zip_stat_t facts;
    while (entries->count < MAX_ENTRIES - 1 &&
           zip_stat_index(archive, entries->count, ZIP_FL_ENC_RAW, &facts) == 0) {
        zip_file_t *file = zip_fopen_index(archive, entries->count, 0);
        struct entry *entry = &entries->items[entries->count++];
        snprintf(entry->name, NAME_SIZE, "%s", facts.name);
        entry->deflated = facts.comp_method == DEFLATED;
        bytes_resize(&entry->content, (size_t)MIN(facts.size, DRAFT_PAYLOAD_SIZE));
        if (file) {
            zip_fread(file, entry->content.data, entry->content.size);
            zip_fclose(file);
        }
    }
    zip_discard(archive);
}

static struct bytes stored_form(const struct entry *entry)
{
    struct bytes stored = {0};
    if (!entry->deflated) {
        bytes_add(&stored, entry->content.data, entry->content.size);
        return stored;
    }
    uLongf size = compressBound((uLong)entry->content.size);
    bytes_resize(&stored, size);
    compress2(stored.data, &size, entry->content.data, (uLong)entry->content.size, 1);
    /* Without zlib's 2-byte header and 4-byte trailer. */
    stored.size = size - 6;
    memmove(stored.data, stored.data + 2, stored.size);
    return stored;
}

/* Blocks of Zip64 values, of a Unicode path or of a time. Half have a size that is nearly true. */
static struct bytes make_extra_field(struct dice *dice, uint8_t *shared)
{
    static const uint16_t kinds[] = {ZIP64_BLOCK, ZIP64_BLOCK, 0x7075, 0x5455};
    struct bytes extra = {0};
    for (uint32_t left = 1 + roll(dice, 2); left > 0; left--) {
        uint16_t kind = ONE_OF(dice, kinds);
        uint32_t values = roll(dice, 3);
        bytes_add_number(&extra, kind, 2);
        bytes_add_number(&extra, 8 * values + (ONE_IN(dice, 2) ? roll(dice, 13) - 6 : 0), 2);
        for (uint8_t *size = shared + 18; values > 0; values--, size -= 4) {
            bytes_add_number(&extra, load_u32(size), 8);
            if (kind == ZIP64_BLOCK)
                store_u32(size, UINT32_MAX);
        }
    }
    store_u16(shared + 24, (uint16_t)extra.size);
    return extra;
}

static void write_entry(struct dice *dice, struct bytes *file, struct bytes *directory,
                        const struct entry *entry)
{
    static const uint8_t field_places[][2] = {{2, 2}, {4, 2}, {10, 4}, {14, 4}, {18, 4}};
    struct bytes stored = stored_form(entry);
    size_t name_length = strlen(entry->name);
    uint8_t shared[26] = {20}; /* what the local and the central header have in common */
    store_u16(shared + 4, entry->deflated ? DEFLATED : STORED);
    store_u32(shared + 10, (uint32_t)crc32(0, entry->content.data, (uInt)entry->content.size));
    store_u32(shared + 14, (uint32_t)stored.size);
    store_u32(shared + 18, (uint32_t)entry->content.size);
    store_u16(shared + 22, (uint16_t)name_length);
    struct bytes extra =
        entry->has_extra_field ? make_extra_field(dice, shared) : (struct bytes){0};
    if (entry->lies) {
        const uint8_t *field = ONE_OF(dice, field_places);
        edit_integer(dice, shared + field[0], field[1]);
    }
    bytes_add(directory, "PK\1\2\24\3", 6);
    bytes_add(directory, shared, sizeof shared);
    bytes_add_number(directory, 0, 6);
    bytes_add_number(directory, (entry->is_link ? 0120777U : 0100644U) << 16, 4);
    bytes_add_number(directory, file->size, 4);
    bytes_add(directory, entry->name, name_length);
    bytes_add(directory, extra.data, extra.size);

    bytes_add(file, "PK\3\4", 4);
    bytes_add(file, shared, sizeof shared);
    bytes_add(file, entry->name, name_length);
    bytes_add(file, extra.data, extra.size);
    bytes_add(file, stored.data, stored.size);
    bytes_free(&extra);
    bytes_free(&stored);
}

static struct bytes write_entries(struct dice *dice, const struct entries *entries)
{
    struct bytes file = {0}, directory = {0};
    for (uint32_t i = 0; i < entries->count; i++)
        write_entry(dice, &file, &directory, &entries->items[i]);
    uint8_t end[22] = {'P', 'K', 5, 6};
    store_u16(end + 8, (uint16_t)entries->count);
    store_u16(end + 10, (uint16_t)entries->count);
    store_u32(end + 12, (uint32_t)directory.size);
    store_u32(end + 16, (uint32_t)file.size);
    bytes_add(&file, directory.data, directory.size);
    bytes_add(&file, end, sizeof end);
    bytes_free(&directory);
    return file;
}

struct bytes write_model_zip(const struct draft *draft)
{
    if (draft->payload_count >= MAX_ENTRIES - 1)
        return (struct bytes){0};
    cJSON *manifest = cJSON_Duplicate(draft->manifest, true);
    const char version[] = {'1', '.', (char)('0' + draft->minor), '\0'};
    if (!loose_member(manifest, "format_version"))
        loose_set(manifest, "format_version", cJSON_CreateString(version));
    char *text = cJSON_PrintUnformatted(manifest);
    struct entries entries = {.items = {{.name = "manifest.json",
                                         .content = {(uint8_t *)text, strlen(text)},
                                         .deflated = true}},
                              .count = 1 + draft->payload_count};
    for (uint32_t i = 0; i < draft->payload_count; i++) {
        struct entry *entry = &entries.items[1 + i];
        snprintf(entry->name, NAME_SIZE, "payloads/%04" PRIu32 ".bin", i);
        entry->content = draft->payloads[i];
        entry->deflated = draft->compressed[i] || entry->content.size > KIB;
    }
    struct bytes file = write_entries(NULL, &entries);
    cJSON_free(text);
    cJSON_Delete(manifest);
    return file;
}

struct bytes write_bundle(const struct bytes *members, uint32_t count)
{
    struct entries entries = {.count = count};
    for (uint32_t i = 0; i < count; i++) {
        entries.items[i] = (struct entry){.content = members[i], .deflated = true};
        snprintf(entries.items[i].name, NAME_SIZE, "%" PRIu32 ".bem", i);
    }
    return write_entries(NULL, &entries);
}

static void rename_entry(struct entry *entry, const char *folder, const char *name)
{
    struct bytes joined = {0};
    bytes_print(&joined, "%s%s", folder, name);
    snprintf(entry->name, NAME_SIZE, "%s", (const char *)joined.data);
    bytes_free(&joined);
}

static void edit_name(struct dice *dice, struct entries *entries, struct entry *entry)
{
    static const char *const folders[] = {"a/", "b\\", "/", "../", "c:", "__MACOSX/", "payloads/"};
    static const char *const names[] = {
        "manifest.json", "0.bin", "1.bin", "payloads/1.bin", "payloads/0000.bin", "a.bem",
        "A.BEM",         "a/",    ""};
    if (ONE_IN(dice, 2)) {
        rename_entry(entry, "", ONE_OF(dice, names));
        return;
    }
    const char *folder = ONE_OF(dice, folders);
    bool all = ONE_IN(dice, 2);
    for (struct entry *each = entries->items; each < entries->items + entries->count; each++) {
        if (all || each == entry)
            rename_entry(each, folder, each->name);
    }
}

static void edit_content(struct mutator *mutator, struct bytes *content)
{
    if (!replace_bytes(content, mutate_package(mutator, *content)) &&
        !replace_bytes(content, mutate_json_text(mutator, *content)))
        edit_bytes(mutator, content);
}

static void edit_entries(struct mutator *mutator, struct entries *entries)
{
    struct dice *dice = &mutator->dice;
    struct entry *entry = &entries->items[ONE_IN(dice, 3) ? 0 : roll(dice, entries->count)];
    uint32_t kind = roll(dice, 13);
    if (kind == 0) {
        struct entry *copy = &entries->items[entries->count++];
        bytes_add(&copy->content, entry->content.data, entry->content.size);
        rename_entry(copy, ONE_IN(dice, 2) ? "" : "copy/", entry->name);
    } else if (kind == 1) {
        bytes_free(&entry->content);
        *entry = entries->items[--entries->count];
    } else if (kind == 2) {
        entry->deflated = !entry->deflated;
        entry->is_link = ONE_IN(dice, 4);
    } else if (kind < 5) {
        entry->lies = true;
    } else if (kind < 8) {
        edit_name(dice, entries, entry);
    } else if (kind == 8) {
        entry->has_extra_field = true;
    } else {
        edit_content(mutator, &entry->content);
    }
}

struct bytes mutate_archive(struct mutator *mutator, struct bytes input)
{
    struct entries entries = {0};
    read_entries(&entries, input);
    if (!entries.count)
        return (struct bytes){0};
    edit_entries(mutator, &entries);
    struct bytes output = write_entries(&mutator->dice, &entries);
    for (uint32_t i = 0; i < entries.count; i++)
        bytes_free(&entries.items[i].content);
    return output;
}
