/* The two containers (spec/bem.md 2), with any field that a case overrides. */
#include "model.h"

#include "builder/compress.h"
#include "builder/tree.h"
#include "builder/words.h"
#include "builder/zip.h"

enum { HEADER_SIZE = 40, ENTRY_SIZE = 32, WORTH_COMPRESSING = 512 };

typedef struct {
    const cJSON *overrides;
    bytes stored;
    bool compressed;
} slot;

static slot store(const bytes *content, const cJSON *overrides)
{
    const char *head = tree_bracketed(at(overrides, "head")),
               *data = tree_bracketed(at(overrides, "data"));
    slot s = {overrides, *content,
              tree_integer(overrides, "/zstd", head || content->size >= WORTH_COMPRESSING)};
    if (head || data) {
        s.stored = (bytes){0};
        put_notation(&s.stored, data ? data : head);
        if (head)
            put_zstd_blocks(&s.stored, content);
    } else if (s.compressed) {
        bool in_runs = content->data && tree_integer(overrides, "/runs", false);
        s.stored = in_runs ? zstd_frame_of_runs(content) : zstd_frame(content);
    }
    if (at(overrides, "edit")) {
        patch *edit = NULL;
        add_patch(&edit, tree_bracketed(at(overrides, "edit")));
        apply_patches(edit, &s.stored);
    }
    return s;
}

/* `keep` cuts the file short, and may name where the directory and the payloads begin. */
static size_t kept_length(const package *p, size_t directory, size_t payloads, size_t end)
{
    const char *text = tree_text(p->layout, "/keep", "$true");
    text = substitute(text, "directory", text_format("%zu", directory));
    text = substitute(text, "payloads", text_format("%zu", payloads));
    return (size_t)evaluate(substitute(text, "true", text_format("%zu", end)));
}

bytes binary_container(const package *p, const model *m, const bytes *manifest)
{
    slot *slots = scratch(m->count * sizeof *slots);
    size_t directory = HEADER_SIZE + manifest->size, first = directory + ENTRY_SIZE * m->count;
    size_t end = first;
    bytes entries = {0};
    for (size_t id = 0; id < m->count; id++) {
        const slot *s = &slots[id];
        slots[id] = store(&m->payloads[id], storage_of(p, m, id));
        end += tree_override(s->overrides, "/gap", 0);
        put_u32(&entries, tree_override(s->overrides, "/codec", s->compressed));
        put_u32(&entries, tree_override(s->overrides, "/reserved", 0));
        put_u64(&entries, tree_override(s->overrides, "/offset", end));
        put_u64(&entries, tree_override(s->overrides, "/stored", s->stored.size));
        put_u64(&entries, tree_override(s->overrides, "/decoded", m->payloads[id].size));
        end += s->stored.size;
    }
    size_t length = kept_length(p, directory, first, end);

    bytes file = {0};
    reserve(&file, length > end ? length : end);
    put_notation(&file, "'BEM' 0 'PKG' 0");
    put_u16(&file, tree_override(p->layout, "/major", 1));
    put_u16(&file, tree_override(p->layout, "/minor", (uint64_t)m->minor));
    put_u32(&file, tree_override(p->layout, "/header_size", HEADER_SIZE));
    put_u64(&file, tree_override(p->layout, "/length", length));
    put_u64(&file, tree_override(p->layout, "/manifest_size", manifest->size));
    put_u32(&file, tree_override(p->layout, "/count", m->count));
    put_u32(&file, tree_override(p->layout, "/flags", 0));
    put(&file, manifest->data, manifest->size);
    put(&file, entries.data, entries.size);
    for (size_t id = 0; id < m->count; id++) {
        put_zeros(&file, tree_override(slots[id].overrides, "/gap", 0));
        put(&file, slots[id].stored.data, slots[id].stored.size);
    }
    if (length > end)
        put_zeros(&file, length - end);
    file.size = length;
    return file;
}

static input **add_entry(input **link, const char *name, const bytes *content, cJSON *entry)
{
    if (tree_integer(entry, "/omit", false))
        return link;
    *link = scratch(sizeof **link);
    **link = (input){.name = name, .entry = entry};
    put(&(*link)->content, content->data, content->size);
    return &(*link)->next;
}

bytes zip_container(const package *p, const model *m, const bytes *manifest)
{
    const char *folder = tree_text(p->layout, "/folder", "");
    const char *prefix = tree_text(p->layout, "/prefix", "payloads/");
    int digits = (int)tree_integer(p->layout, "/digits", 4);
    input *files = NULL, **link = &files;
    cJSON *entry = at(p->stored, "manifest");
    link = add_entry(link, text_format("%smanifest.json", folder), manifest,
                     entry ? entry : cJSON_CreateObject());
    for (size_t id = 0; id < m->count; id++)
        link = add_entry(link, text_format("%s%s%0*zu.bin", folder, prefix, digits, id),
                         &m->payloads[id], storage_of(p, m, id));
    cJSON_ArrayForEach (entry, p->extras) {
        bytes content = {0};
        if (at(entry, "content"))
            put_notation(&content, tree_bracketed(at(entry, "content")));
        link = add_entry(link, "", &content, entry);
    }
    return zip_archive(files);
}
