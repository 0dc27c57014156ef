/* Writing a GLB with one buffer. */
#include "import/fbx/converter.h"

void glb_start(struct converter *converter)
{
    converter->buffer.arena = converter->node_names.arena = converter->arena;
    converter->root = json_new_object(converter->arena);
    json_add_string(json_add_object(converter->root, "asset"), "version", "2.0");
    converter->accessors = json_add_array(converter->root, "accessors");
    converter->views = json_add_array(converter->root, "bufferViews");
    converter->meshes = json_add_array(converter->root, "meshes");
    converter->skins = json_add_array(converter->root, "skins");
}

void put_u32(struct converter *converter, uint32_t number)
{
    uint8_t bytes[4];
    store_u32(bytes, number);
    text_add_bytes(&converter->buffer, bytes, sizeof bytes);
}

void put_f32(struct converter *converter, double number)
{
    put_u32(converter, f32_bits((float)number));
}

void put_vector(struct converter *converter, struct aiVector3D vector, double unit)
{
    put_f32(converter, vector.x * unit);
    put_f32(converter, vector.y * unit);
    put_f32(converter, vector.z * unit);
}

void add_accessor(struct converter *converter, cJSON *owner, const char *key, enum item_type type)
{
    enum { U32 = 5125, F32 = 5126 };
    static const struct {
        const char *name;
        unsigned width, component;
    } types[] = {[U32_SCALARS] = {"SCALAR", 1, U32}, [U32_VEC4S] = {"VEC4", 4, U32},
                 [SCALARS] = {"SCALAR", 1, F32},     [VEC2S] = {"VEC2", 2, F32},
                 [VEC3S] = {"VEC3", 3, F32},         [VEC4S] = {"VEC4", 4, F32},
                 [MAT4S] = {"MAT4", 16, F32}};
    size_t size = converter->buffer.length - converter->unclaimed;
    cJSON *view = json_add_object(converter->views, NULL);
    json_add_count(view, "buffer", 0);
    json_add_count(view, "byteOffset", converter->unclaimed);
    json_add_count(view, "byteLength", size);
    cJSON *accessor = json_add_object(converter->accessors, NULL);
    json_add_count(accessor, "bufferView", converter->accessor_count);
    json_add_count(accessor, "componentType", types[type].component);
    json_add_count(accessor, "count", size / 4 / types[type].width);
    json_add_string(accessor, "type", types[type].name);
    json_add_count(owner, key, converter->accessor_count++);
    converter->unclaimed = converter->buffer.length;
}

static void write_words(FILE *stream, uint32_t first, uint32_t second)
{
    uint8_t bytes[8];
    store_u32(bytes, first);
    store_u32(bytes + 4, second);
    fwrite(bytes, 1, sizeof bytes, stream);
}

bool glb_write(struct converter *converter, FILE *stream)
{
    enum { HEADERS_SIZE = 28, JSON = 0x4E4F534A, BIN = 0x004E4942 };
    size_t size = converter->buffer.length;
    json_add_count(json_add_object(json_add_array(converter->root, "buffers"), NULL), "byteLength",
                   size);
    const char *text = json_print(converter->arena, converter->root);
    if (!text || converter->arena->job->failed)
        return false;
    size_t padding = -strlen(text) % 4, text_size = strlen(text) + padding;
    if (HEADERS_SIZE + text_size + size > UINT32_MAX)
        return job_fail(converter->arena->job, "it holds more than the 4 GiB that a GLB can");
    fputs("glTF", stream);
    write_words(stream, 2, (uint32_t)(HEADERS_SIZE + text_size + size));
    write_words(stream, (uint32_t)text_size, JSON);
    fprintf(stream, "%s%.*s", text, (int)padding, "   ");
    write_words(stream, (uint32_t)size, BIN);
    fwrite(text_string(&converter->buffer), 1, size, stream);
    return true;
}
