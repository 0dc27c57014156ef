#include "repair/export/glb.h"

#include "core/text.h"
#include "gltf/gltf.h"
#include "repair/export/export.h"

#include <sha2.h>

enum { HEADER_SIZE = 12, CHUNK_HEADER_SIZE = 8, CHUNK_JSON = 0x4E4F534A, CHUNK_BIN = 0x004E4942 };

static const char *const LIST_NAMES[GLB_LISTS] = {"nodes",      "meshes",    "skins",
                                                  "materials",  "textures",  "images",
                                                  "animations", "accessors", "bufferViews"};

bool starts_an_export(const char *head)
{
    return starts_with(head, GLB_MAGIC) && starts_with(head + HEADER_SIZE + CHUNK_HEADER_SIZE,
                                                       "{\"asset\":{\"generator\":\"modref ");
}

void glb_start(struct glb *glb, struct arena *arena)
{
    *glb = (struct glb){.arena = arena,
                        .json = json_new_object(arena),
                        .pieces.job = arena->job,
                        .digests.arena = arena};
    cJSON *asset = json_add_object(glb->json, "asset");
    json_add_string(asset, "generator", format_string(arena, "modref %s", modref_version()));
    json_add_string(asset, "version", "2.0");
}

/* glTF forbids an empty list, so each is made with its first item. */
cJSON *glb_add(struct glb *glb, enum glb_list list, uint32_t *index)
{
    if (!glb->lists[list])
        glb->lists[list] = json_add_array(glb->json, LIST_NAMES[list]);
    if (index)
        *index = glb->counts[list];
    glb->counts[list]++;
    return json_add_object(glb->lists[list], NULL);
}

static uint64_t padded(uint64_t size)
{
    return (size + 3) / 4 * 4;
}

uint32_t glb_add_view(struct glb *glb, const uint8_t *bytes, size_t size, enum glb_target target)
{
    uint32_t index;
    cJSON *json = glb_add(glb, GLB_VIEWS, &index);
    json_add_count(json, "buffer", 0);
    json_add_count(json, "byteOffset", glb->buffer_size);
    json_add_count(json, "byteLength", size);
    if (target != GLB_NO_TARGET)
        json_add_count(json, "target", target);
    struct glb_view *view = LIST_ADD(glb->arena, glb->views);
    if (view)
        *view = (struct glb_view){bytes, size, (size_t)glb->buffer_size};
    glb->buffer_size += padded(size);
    return index;
}

/* Little-endian, in glb->pieces. NULL if the job has failed. */
static uint8_t *encode(struct glb *glb, const struct glb_array *array, size_t *size)
{
    size_t count = array->count * array->width, each = array->component == GLB_U16 ? 2 : 4;
    uint8_t *bytes = glb->arena->job->failed ? NULL : arena_alloc(&glb->pieces, count, each);
    for (size_t i = 0; bytes && i < count; i++) {
        if (array->component == GLB_F32)
            store_f32(&bytes[4 * i], ((const float *)array->numbers)[i]);
        else if (array->component == GLB_U32)
            store_u32(&bytes[4 * i], ((const uint32_t *)array->numbers)[i]);
        else
            store_u16(&bytes[2 * i], (uint16_t)((const uint32_t *)array->numbers)[i]);
    }
    *size = count * each;
    return bytes;
}

static void add_bounds(cJSON *accessor, const struct glb_array *array, bool includes_zero)
{
    const float *numbers = array->numbers;
    cJSON *lows = json_add_array(accessor, "min"), *highs = json_add_array(accessor, "max");
    for (size_t axis = 0; axis < array->width; axis++) {
        float low = includes_zero ? 0 : numbers[axis], high = low;
        for (size_t i = 0; i < array->count; i++) {
            low = MIN(low, numbers[i * array->width + axis]);
            high = MAX(high, numbers[i * array->width + axis]);
        }
        /* In full, since readers compare these with the items as f64. */
        json_add_f64(lows, NULL, low);
        json_add_f64(highs, NULL, high);
    }
}

static cJSON *add_accessor(struct glb *glb, const struct glb_array *array, size_t count,
                           uint32_t *index)
{
    static const char *const types[] = {[1] = "SCALAR", "VEC2", "VEC3", "VEC4", [16] = "MAT4"};
    cJSON *json = glb_add(glb, GLB_ACCESSORS, index);
    json_add_count(json, "componentType", array->component);
    json_add_count(json, "count", count);
    json_add_string(json, "type", types[array->width]);
    return json;
}

uint32_t glb_add_array(struct glb *glb, struct glb_array array)
{
    size_t size;
    uint8_t *bytes = encode(glb, &array, &size);
    if (!bytes)
        return NONE;
    char digest[SHA256_DIGEST_STRING_LENGTH];
    const char *key =
        format_string(glb->arena, "%s %d %" PRIu32 " %d %d", SHA256Data(bytes, size, digest),
                      array.component, array.width, array.target, array.has_bounds);
    uint32_t index = names_find(&glb->digests, key);
    if (index != NONE) {
        arena_release(&glb->pieces, bytes);
        return index;
    }
    cJSON *json = add_accessor(glb, &array, array.count, &index);
    json_add_count(json, "bufferView", glb_add_view(glb, bytes, size, array.target));
    if (array.has_bounds)
        add_bounds(json, &array, false);
    names_add(&glb->digests, key, index);
    return index;
}

static cJSON *add_sparse_part(struct glb *glb, cJSON *sparse, const char *key,
                              const struct glb_array *array)
{
    size_t size;
    const uint8_t *bytes = encode(glb, array, &size);
    cJSON *part = json_add_object(sparse, key);
    json_add_count(part, "bufferView", glb_add_view(glb, bytes, size, GLB_NO_TARGET));
    return part;
}

uint32_t glb_add_sparse(struct glb *glb, uint32_t total, const uint32_t *indices,
                        const float *vectors, uint32_t count)
{
    struct glb_array places = {
        .component = GLB_U32, .numbers = indices, .count = count, .width = 1};
    struct glb_array values = {
        .component = GLB_F32, .numbers = vectors, .count = count, .width = 3};
    uint32_t index;
    cJSON *json = add_accessor(glb, &values, total, &index);
    add_bounds(json, &values, count < total);
    if (count > 0) {
        cJSON *sparse = json_add_object(json, "sparse");
        json_add_count(sparse, "count", count);
        json_add_count(add_sparse_part(glb, sparse, "indices", &places), "componentType", GLB_U32);
        add_sparse_part(glb, sparse, "values", &values);
    }
    return index;
}

/* Gives where the chunk's content goes. */
static uint8_t *start_chunk(uint8_t *at, uint32_t type, uint64_t size)
{
    store_u32(at, (uint32_t)size);
    store_u32(at + 4, type);
    return at + CHUNK_HEADER_SIZE;
}

static const uint8_t *join(struct glb *glb, const char *text, size_t *size)
{
    size_t length = strlen(text);
    uint64_t total = HEADER_SIZE + CHUNK_HEADER_SIZE + padded(length) +
                     (glb->buffer_size ? CHUNK_HEADER_SIZE + glb->buffer_size : 0);
    if (total > UINT32_MAX) {
        job_over_limit(glb->arena->job,
                       "it would take %s, and a GLB holds 4 GiB; give --max-side or --anim",
                       size_text(total));
        return NULL;
    }
    uint8_t *bytes = NEW(glb->arena, uint8_t, total);
    if (!bytes)
        return NULL;
    store_u32(bytes, load_u32((const uint8_t *)GLB_MAGIC));
    store_u32(bytes + 4, 2);
    store_u32(bytes + 8, (uint32_t)total);
    uint8_t *at = start_chunk(bytes + HEADER_SIZE, CHUNK_JSON, padded(length));
    for (size_t i = 0; i < padded(length); i++)
        *at++ = i < length ? (uint8_t)text[i] : ' ';
    if (glb->buffer_size)
        at = start_chunk(at, CHUNK_BIN, glb->buffer_size);
    for (size_t i = 0; i < glb->views.count; i++)
        memcpy(at + glb->views.items[i].offset, glb->views.items[i].bytes,
               glb->views.items[i].size);
    *size = (size_t)total;
    return bytes;
}

const uint8_t *glb_finish(struct glb *glb, size_t *size)
{
    if (glb->buffer_size) {
        cJSON *buffer = json_add_object(json_add_array(glb->json, "buffers"), NULL);
        json_add_count(buffer, "byteLength", glb->buffer_size);
    }
    const char *text = json_print(&glb->pieces, glb->json);
    const uint8_t *bytes = text && !glb->arena->job->failed ? join(glb, text, size) : NULL;
    arena_clear(&glb->pieces);
    return bytes;
}
