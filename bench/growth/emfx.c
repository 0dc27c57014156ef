/* Actors and motions, in the oldest and shortest forms of spec/emfx.md. */
#include "growth/inputs.h"
#include "packages/tube.h"

enum { NODE = 0, MESH = 1, SKIN = 2, MATERIAL = 3, TRACK = 200, FPS = 15 };

#define ADD_U32(file, ...)                                                                         \
    add_words(file, (uint32_t[]){__VA_ARGS__}, sizeof((uint32_t[]){__VA_ARGS__}) / 4)
#define ADD_F32(file, ...)                                                                         \
    add_floats(file, (float[]){__VA_ARGS__}, sizeof((float[]){__VA_ARGS__}) / 4)

static void add_words(struct text *file, const uint32_t *words, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        uint8_t bytes[4];
        store_u32(bytes, words[i]);
        text_add_bytes(file, bytes, sizeof bytes);
    }
}

static void add_floats(struct text *file, const float *values, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        uint8_t bytes[4];
        store_f32(bytes, values[i]);
        text_add_bytes(file, bytes, sizeof bytes);
    }
}

static void add_name(struct text *file, const char *prefix, uint32_t number)
{
    const char *name = format_string(file->arena, "%s%u", prefix, number);
    ADD_U32(file, (uint32_t)strlen(name));
    text_add(file, "%s", name);
}

static size_t begin_chunk(struct text *file, uint32_t type, uint32_t version)
{
    ADD_U32(file, type, 0, version);
    return file->length;
}

static void end_chunk(struct text *file, size_t body)
{
    if (!file->arena->job->failed)
        store_u32((uint8_t *)file->bytes + body - 8, (uint32_t)(file->length - body));
}

static float bone_length(const struct tube_actor *actor, uint32_t bone)
{
    return bone ? actor->height / (float)actor->bones : 0;
}

static void add_node(struct text *file, const struct tube_actor *actor, uint32_t node)
{
    size_t body = begin_chunk(file, NODE, 1);
    bool is_bone = node < actor->bones;
    ADD_F32(file, 0, 0, 0, 1, 0, 0, 0, 1, 0, is_bone ? bone_length(actor, node) : 0, 0, 1, 1, 1, 0,
            0, 0);
    ADD_U32(file, 0, is_bone ? node - 1 : UINT32_MAX);
    add_name(file, is_bone ? actor->prefix : "part", is_bone ? node : node - actor->bones);
    end_chunk(file, body);
}

static void add_mesh(struct text *file, const struct tube_actor *actor, uint32_t node)
{
    uint32_t count = actor->vertices;
    size_t body = begin_chunk(file, MESH, 1);
    ADD_U32(file, node, count, count, 6 * count, 1, 4, 0);
    for (uint32_t type = 0; type <= 1; type++) {
        ADD_U32(file, type, 12, 0);
        for (uint32_t i = 0; i < count; i++) {
            struct tube_vertex vertex = tube_vertex(i, count);
            for (int axis = 0; axis < 3; axis++)
                ADD_F32(file, type ? vertex.normal[axis] : vertex.position[axis] * actor->height);
        }
    }
    ADD_U32(file, 3, 8, 0);
    for (uint32_t i = 0; i < count; i++)
        ADD_F32(file, (float)(i % TUBE_AROUND) / TUBE_AROUND, tube_vertex(i, count).position[1]);
    ADD_U32(file, 5, 4, 0);
    for (uint32_t i = 0; i < count; i++)
        ADD_U32(file, i);
    ADD_U32(file, 6 * count, count, 0, 0);
    for (uint32_t i = 0; i < 6 * count; i++)
        ADD_U32(file, tube_index(i, count));
    end_chunk(file, body);
}

/* Each vertex follows the bone at its height and the one below, half each. */
static void add_skin(struct text *file, const struct tube_actor *actor, uint32_t node)
{
    uint32_t count = actor->vertices;
    size_t body = begin_chunk(file, SKIN, 2);
    ADD_U32(file, node, actor->bones, 0);
    for (uint32_t bone = 0; bone < actor->bones; bone++) {
        ADD_F32(file, 0.5F);
        ADD_U32(file, bone);
    }
    for (uint32_t i = 0; i < count; i++)
        ADD_U32(file, (uint32_t)(tube_vertex(i, count).position[1] * (float)(actor->bones - 1)), 2);
    end_chunk(file, body);
}

void add_actor_file(struct text *file, const struct tube_actor *actor)
{
    text_add_bytes(file, "XAC \1\0\0\0", 8);
    for (uint32_t node = 0; node < actor->bones + actor->meshes; node++)
        add_node(file, actor, node);
    size_t body = begin_chunk(file, MATERIAL, 1);
    add_words(file, (uint32_t[21]){0}, 21);
    add_name(file, "tube.surface", 0);
    end_chunk(file, body);
    for (uint32_t mesh = 0; mesh < actor->meshes; mesh++) {
        add_mesh(file, actor, actor->bones + mesh);
        add_skin(file, actor, actor->bones + mesh);
    }
}

void add_motion_file(struct text *file, const struct tube_actor *actor, uint32_t keys)
{
    text_add_bytes(file, "XSM \1\0\0\0", 8);
    for (uint32_t bone = 0; bone < actor->bones; bone++) {
        size_t body = begin_chunk(file, TRACK, 1);
        for (int rotation = 0; rotation < 4; rotation++)
            ADD_F32(file, 0, 0, 0, 1);
        for (int pose_and_bind = 0; pose_and_bind < 2; pose_and_bind++)
            ADD_F32(file, 0, bone_length(actor, bone), 0, 1, 1, 1);
        ADD_U32(file, 0, keys, 0, 0);
        add_name(file, actor->prefix, bone);
        for (uint32_t key = 0; key < keys; key++)
            ADD_F32(file, sinf((float)(bone + key)) / 100, 0, 0, 1, (float)key / FPS);
        end_chunk(file, body);
    }
}
