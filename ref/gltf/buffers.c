/* Buffers and their views (spec/gltf.md 2). */
#include "gltf/reader.h"

struct loader {
    struct arena *arena;
    struct gltf_folder *folder;
    struct names identities; /* to a place in `files` */
    LIST(struct gltf_bytes) files;
    uint64_t loaded;
};

/* As much as the first buffer in a file needs; all of it once a second needs more. However many
 * buffers name a file, it is thus read twice at most. */
static struct gltf_bytes load_buffer_file(struct loader *loader, struct gltf_resource file,
                                          uint64_t length)
{
    bool is_new = names_add(&loader->identities, file.identity, (uint32_t)loader->files.count);
    if (loader->arena->job->failed || (is_new && !LIST_ADD(loader->arena, loader->files)))
        return (struct gltf_bytes){0};
    struct gltf_bytes *known = &loader->files.items[names_find(&loader->identities, file.identity)];
    struct arena scratch = {.job = loader->arena->job};
    struct source source;
    if ((is_new || known->size < length) && source_open_file(&source, &scratch, file.path)) {
        uint64_t size = is_new ? MIN(length, source.size) : source.size;
        loader->loaded += size - known->size;
        *known = (struct gltf_bytes){source_load_binary(&source, loader->arena, 0, size), size};
    }
    arena_clear(&scratch);
    return *known;
}

/* gltf.md 2.2: a buffer has at least its byteLength. Only the first of a GLB may lack a uri. */
static struct gltf_bytes read_buffer(struct loader *loader, struct field buffer,
                                     struct gltf_bytes binary)
{
    struct field length = gltf_required(&buffer, "byteLength");
    uint32_t size = gltf_integer(length, 0);
    bool may_be_chunk = buffer.index == 0 && binary.start;
    struct field uri = (may_be_chunk ? gltf_member : gltf_required)(&buffer, "uri");
    const char *text = gltf_text(uri, NULL);
    struct gltf_resource found = {.bytes = binary};
    if (text)
        found = gltf_locate(loader->arena, loader->folder, text);
    if (found.fault)
        gltf_refuse(uri, "is \"%.100s\", and %s", text, found.fault);
    if (found.path)
        found.bytes = load_buffer_file(loader, found, size);
    if (found.bytes.size < size)
        gltf_refuse(length, "is %s, but there are %s bytes", grouped(size),
                    grouped(found.bytes.size));
    return (struct gltf_bytes){found.bytes.start, size};
}

bool gltf_read_buffers(struct gltf_reader *reader, struct gltf_document *document,
                       struct gltf_folder *folder, struct gltf_bytes binary, uint64_t *loaded)
{
    struct loader loader = {reader->arena, folder, {.arena = reader->arena}, {0}, 0};
    document->buffer_bytes = NEW(reader->arena, struct gltf_bytes, document->buffers.count);
    for (uint32_t i = 0; i < document->buffers.count && !reader->job->failed; i++) {
        document->buffer_bytes[i] =
            read_buffer(&loader, gltf_item(reader->job, &document->buffers, i), binary);
    }
    *loaded += loader.loaded;
    return !reader->job->failed;
}

/* gltf.md 2.3: a view lies inside its buffer. */
bool gltf_open_view(struct gltf_reader *reader, struct field index, struct gltf_bytes *bytes,
                    uint32_t *stride)
{
    struct field view = gltf_follow(index, &reader->document->views);
    struct field buffer = gltf_follow(gltf_required(&view, "buffer"), &reader->document->buffers);
    uint64_t offset = gltf_integer(gltf_member(&view, "byteOffset"), 0);
    uint64_t size = gltf_integer(gltf_required(&view, "byteLength"), 0);
    if (stride)
        *stride = gltf_integer(gltf_member(&view, "byteStride"), 0);
    *bytes = (struct gltf_bytes){0};
    if (reader->job->failed)
        return false;
    struct gltf_bytes whole = reader->document->buffer_bytes[buffer.index];
    if (offset + size > whole.size) {
        return gltf_refuse(view, "ends at byte %s of a buffer of %s", grouped(offset + size),
                           grouped(whole.size));
    }
    *bytes = (struct gltf_bytes){whole.start + offset, size};
    return true;
}
