/* The container, the top level, and the order of reading (spec/gltf.md 1). */
#include "gltf/reader.h"

enum { GLB_HEADER_SIZE = 12, CHUNK_HEADER_SIZE = 8 };

/* gltf.md 7: the numbers that any file may yield, and those for each of its bytes. */
enum { BASE_ALLOWANCE = 16 << 20, ALLOWANCE_PER_BYTE = 16 };

struct chunks {
    struct gltf_bytes text, binary;
};

/* gltf.md 1.2: a GLB is a header and chunks. The first is JSON, and the second may be BIN. */
static bool split_glb(struct job *job, struct gltf_bytes file, struct chunks *chunks)
{
    if (file.size < GLB_HEADER_SIZE)
        return job_fail(job, "the file ends inside the GLB header");
    uint32_t version = load_u32(file.start + 4), length = load_u32(file.start + 8);
    if (version != 2)
        return job_fail(job, "it is a GLB of version %u, and only 2 is read", version);
    if (length > file.size) {
        return job_fail(job, "the file is cut short: it has %s of the %s bytes in its header",
                        grouped(file.size), grouped(length));
    }
    *chunks = (struct chunks){0};
    uint64_t at = GLB_HEADER_SIZE;
    for (int index = 0; index < 2 && at < length; index++) {
        uint64_t start = at + CHUNK_HEADER_SIZE;
        if (start > length || load_u32(file.start + at) > length - start)
            return job_fail(job, "the chunk at byte %s runs past the end of the GLB", grouped(at));
        struct gltf_bytes content = {file.start + start, load_u32(file.start + at)};
        if (memcmp(file.start + at + 4, index == 0 ? "JSON" : "BIN", 4) == 0)
            *(index == 0 ? &chunks->text : &chunks->binary) = content;
        at = start + content.size;
    }
    /* Some exporters pad the text with zeros. */
    while (chunks->text.size > 0 && chunks->text.start[chunks->text.size - 1] == 0)
        chunks->text.size--;
    return chunks->text.start || job_fail(job, "the GLB does not start with a JSON chunk");
}

/* gltf.md 1.4: these extensions are read, or change nothing that is. */
static bool is_known_extension(const char *name)
{
    return equal(name, "KHR_mesh_quantization") || equal(name, "KHR_texture_transform") ||
           equal(name, "KHR_lights_punctual") || starts_with(name, "KHR_materials_");
}

static bool check_asset(struct arena *arena, const struct field *root)
{
    struct field asset = gltf_object(gltf_required(root, "asset"));
    struct field version = gltf_required(&asset, "version");
    struct field least = gltf_member(&asset, "minVersion");
    if (!starts_with(gltf_text(version, ""), "2."))
        return gltf_refuse(version, "is %.20s, and only glTF 2 is read", gltf_text(version, ""));
    if (!equal(gltf_text(least, "2.0"), "2.0"))
        return gltf_refuse(least, "is %.20s, and only glTF 2.0 is read", gltf_text(least, ""));

    struct field required = gltf_array(gltf_member(root, "extensionsRequired"));
    struct text lacking = {.arena = arena};
    JSON_FOR_EACH (extension, &required) {
        const char *name = gltf_text(extension, "");
        if (!is_known_extension(name))
            text_add(&lacking, "%s%.100s", lacking.length ? ", " : "", name);
    }
    if (lacking.length) {
        gltf_refuse(required, "names %.600s, which modref lacks; export the rig without that",
                    text_string(&lacking));
    }
    return !arena->job->failed;
}

static bool list_objects(struct gltf_document *document, struct arena *arena,
                         const struct field *root)
{
    const struct {
        const char *key;
        struct gltf_list *list;
    } lists[] = {{"accessors", &document->accessors}, {"animations", &document->animations},
                 {"buffers", &document->buffers},     {"bufferViews", &document->views},
                 {"images", &document->images},       {"materials", &document->materials},
                 {"meshes", &document->meshes},       {"nodes", &document->nodes},
                 {"scenes", &document->scenes},       {"skins", &document->skins},
                 {"textures", &document->textures}};
    for (size_t i = 0; i < COUNT_OF(lists); i++) {
        if (!gltf_list_start(lists[i].list, arena, gltf_member(root, lists[i].key)))
            return false;
    }
    return true;
}

/* NULL if the job has failed. Places chain to the root, so it lives in the arena. */
static const struct field *parse_root(struct arena *arena, struct gltf_bytes text)
{
    struct json_fault fault;
    const cJSON *json = json_parse(arena, (const char *)text.start, (size_t)text.size, &fault);
    if (fault.kind != JSON_SOUND)
        job_fail(arena->job, "it is not valid JSON: %s", fault.message);
    struct field *root = NEW(arena, struct field, 1);
    if (root)
        *root = gltf_object(field_root(arena->job, json));
    return arena->job->failed ? NULL : root;
}

static bool read_content(struct gltf *file, struct gltf_reader *reader,
                         struct gltf_document *document, const struct field *root,
                         struct gltf_folder *folder)
{
    uint64_t whole_allowance = reader->allowance;
    if (!gltf_read_nodes(reader, document, &file->model.skeleton, root))
        return false;
    const struct gltf_mapping *mappings = gltf_read_materials(reader, file, folder);
    document->target_counts = NEW(reader->arena, uint32_t, file->model.skeleton.count);
    return mappings && document->target_counts &&
           gltf_read_meshes(reader, file, document->target_counts, mappings) &&
           gltf_list_animations(reader, file, document, whole_allowance);
}

bool gltf_read(struct gltf *file, struct arena *arena, const struct source *source,
               const char *folder)
{
    struct gltf_document *document = NEW(arena, struct gltf_document, 1);
    struct gltf_reader reader = {arena, arena->job, document, 0};
    struct gltf_folder others = {folder, {.arena = arena}};
    struct chunks chunks = {
        .text = {source_load_binary(source, arena, 0, source->size), source->size}};
    *file = (struct gltf){.document = document};
    if (!document || !chunks.text.start)
        return false;
    bool is_glb = chunks.text.size >= strlen(GLB_MAGIC) &&
                  memcmp(chunks.text.start, GLB_MAGIC, strlen(GLB_MAGIC)) == 0;
    if (is_glb && !split_glb(arena->job, chunks.text, &chunks))
        return false;
    const struct field *root = parse_root(arena, chunks.text);
    if (!root || !check_asset(arena, root) || !list_objects(document, arena, root))
        return false;
    uint64_t other_bytes = 0;
    if (!gltf_read_buffers(&reader, document, &others, chunks.binary, &other_bytes))
        return false;
    reader.allowance = BASE_ALLOWANCE + ALLOWANCE_PER_BYTE * (source->size + other_bytes);
    return read_content(file, &reader, document, root, &others);
}
