#include "gltf.h"

#include "builder/scratch.h"

enum { UNSIGNED_SHORT = 5123, FLOAT = 5126 };

typedef struct {
    cJSON *json, *accessors, *views;
    bytes buffer;
    size_t start; /* of what no accessor holds yet */
} glb;

static cJSON *add_item(cJSON *array)
{
    cJSON *item = cJSON_CreateObject();
    cJSON_AddItemToArray(array, item);
    return item;
}

static void add_number(cJSON *object, const char *key, size_t number)
{
    cJSON_AddNumberToObject(object, key, (double)number);
}

/* Makes an accessor of what has been put since the last one. */
static size_t close_accessor(glb *g, int component_type, const char *type, size_t count)
{
    size_t index = (size_t)cJSON_GetArraySize(g->accessors);
    cJSON *view = add_item(g->views), *accessor = add_item(g->accessors);
    add_number(view, "buffer", 0);
    add_number(view, "byteOffset", g->start);
    add_number(view, "byteLength", g->buffer.size - g->start);
    add_number(accessor, "bufferView", index);
    add_number(accessor, "componentType", (size_t)component_type);
    add_number(accessor, "count", count);
    cJSON_AddStringToObject(accessor, "type", type);
    put_zeros(&g->buffer, -g->buffer.size % 4);
    g->start = g->buffer.size;
    return index;
}

/* glTF wants the bounds of positions and of times. */
static size_t close_bounded(glb *g, const char *type, int width, size_t count)
{
    double least[3], most[3];
    for (size_t i = 0; i < count * (size_t)width; i++) {
        double value = get_f32(&g->buffer, g->start + 4 * i);
        size_t axis = i % (size_t)width;
        least[axis] = i == axis || value < least[axis] ? value : least[axis];
        most[axis] = i == axis || value > most[axis] ? value : most[axis];
    }
    size_t index = close_accessor(g, FLOAT, type, count);
    cJSON *accessor = cJSON_GetArrayItem(g->accessors, (int)index);
    cJSON_AddItemToObject(accessor, "min", cJSON_CreateDoubleArray(least, width));
    cJSON_AddItemToObject(accessor, "max", cJSON_CreateDoubleArray(most, width));
    return index;
}

static void put_floats(glb *g, const double *values, size_t count)
{
    for (size_t i = 0; i < count; i++)
        put_f32(&g->buffer, values[i]);
}

static void put_mirrored(glb *g, vec3 v)
{
    put_floats(g, (double[]){-v.x, v.y, v.z}, 3);
}

static void add_attributes(glb *g, cJSON *attributes, const figure *f)
{
    const figure_vertex *end = f->vertices + f->vertex_count;
    for (const figure_vertex *v = f->vertices; v < end; v++)
        put_mirrored(g, v->position);
    add_number(attributes, "POSITION", close_bounded(g, "VEC3", 3, f->vertex_count));
    for (const figure_vertex *v = f->vertices; v < end; v++)
        put_mirrored(g, v->normal);
    add_number(attributes, "NORMAL", close_accessor(g, FLOAT, "VEC3", f->vertex_count));
    for (const figure_vertex *v = f->vertices; v < end; v++)
        put_floats(g, (double[]){v->u, v->v}, 2);
    add_number(attributes, "TEXCOORD_0", close_accessor(g, FLOAT, "VEC2", f->vertex_count));
    for (const figure_vertex *v = f->vertices; v < end; v++)
        put_floats(g, v->weights, VERTEX_WEIGHTS);
    add_number(attributes, "WEIGHTS_0", close_accessor(g, FLOAT, "VEC4", f->vertex_count));
    for (const figure_vertex *v = f->vertices; v < end; v++)
        for (int i = 0; i < VERTEX_WEIGHTS; i++)
            put_u16(&g->buffer, v->weights[i] > 0 ? (uint64_t)v->bones[i] : 0);
    add_number(attributes, "JOINTS_0", close_accessor(g, UNSIGNED_SHORT, "VEC4", f->vertex_count));
}

static void add_mesh(glb *g, const figure *f)
{
    cJSON *mesh = add_item(cJSON_AddArrayToObject(g->json, "meshes"));
    cJSON_AddStringToObject(mesh, "name", f->bones[f->mesh_bone].name);
    cJSON *primitive = add_item(cJSON_AddArrayToObject(mesh, "primitives"));
    add_attributes(g, cJSON_AddObjectToObject(primitive, "attributes"), f);
    /* A mirror turns each triangle over. */
    for (size_t i = 0; i < f->index_count; i++)
        put_u16(&g->buffer, f->indices[i - i % 3 + 2 - i % 3]);
    add_number(primitive, "indices", close_accessor(g, UNSIGNED_SHORT, "SCALAR", f->index_count));
}

/* The joints are the bones before the mesh's own. */
static void add_skin(glb *g, const figure *f)
{
    cJSON *skin = add_item(cJSON_AddArrayToObject(g->json, "skins"));
    cJSON *joints = cJSON_AddArrayToObject(skin, "joints");
    for (int bone = 0; bone < f->mesh_bone; bone++) {
        vec3 at = bone_world(f, NULL, bone, 0).position;
        cJSON_AddItemToArray(joints, cJSON_CreateNumber(bone));
        put_floats(g, (double[]){1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, at.x, -at.y, -at.z, 1}, 16);
    }
    add_number(skin, "inverseBindMatrices", close_accessor(g, FLOAT, "MAT4", (size_t)f->mesh_bone));
}

static void add_children(cJSON *owner, const char *key, const figure *f, int parent)
{
    cJSON *children = NULL;
    for (int bone = 0; bone < (int)f->bone_count; bone++) {
        if (f->bones[bone].parent != parent)
            continue;
        children = children ? children : cJSON_AddArrayToObject(owner, key);
        cJSON_AddItemToArray(children, cJSON_CreateNumber(bone));
    }
}

static void add_nodes(glb *g, const figure *f)
{
    cJSON *nodes = cJSON_AddArrayToObject(g->json, "nodes");
    for (int bone = 0; bone < (int)f->bone_count; bone++) {
        cJSON *node = add_item(nodes);
        vec3 at = f->bones[bone].bind.position;
        cJSON_AddStringToObject(node, "name", f->bones[bone].name);
        cJSON_AddItemToObject(
            node, "translation",
            cJSON_CreateFloatArray((float[]){(float)(0 - at.x), (float)at.y, (float)at.z}, 3));
        add_children(node, "children", f, bone);
        if (bone == f->mesh_bone) {
            add_number(node, "mesh", 0);
            add_number(node, "skin", 0);
        }
    }
    add_number(g->json, "scene", 0);
    add_children(add_item(cJSON_AddArrayToObject(g->json, "scenes")), "nodes", f, NO_BONE);
}

static void add_channel(cJSON *animation, size_t node, const char *path, size_t times,
                        size_t values)
{
    cJSON *samplers = cJSON_GetObjectItem(animation, "samplers");
    cJSON *channel = add_item(cJSON_GetObjectItem(animation, "channels"));
    cJSON *target = cJSON_AddObjectToObject(channel, "target");
    add_number(channel, "sampler", (size_t)cJSON_GetArraySize(samplers));
    add_number(target, "node", node);
    cJSON_AddStringToObject(target, "path", path);
    cJSON *sampler = add_item(samplers);
    add_number(sampler, "input", times);
    add_number(sampler, "output", values);
}

static void add_animation(glb *g, cJSON *animation, const figure_motion *motion)
{
    size_t keys = motion->key_count;
    cJSON_AddArrayToObject(animation, "samplers");
    cJSON_AddArrayToObject(animation, "channels");
    for (size_t key = 0; key < keys; key++)
        put_f32(&g->buffer, (double)key / motion->fps);
    size_t times = close_bounded(g, "SCALAR", 1, keys);
    for (size_t bone = 0; bone < motion->track_count; bone++) {
        const figure_track *track = &motion->tracks[bone];
        for (const quat *q = track->rotations; q < track->rotations + keys; q++)
            put_floats(g, (double[]){q->x, -q->y, -q->z, q->w}, 4);
        add_channel(animation, bone, "rotation", times, close_accessor(g, FLOAT, "VEC4", keys));
        if (!track->positions)
            continue;
        for (size_t key = 0; key < keys; key++)
            put_mirrored(g, track->positions[key]);
        add_channel(animation, bone, "translation", times, close_accessor(g, FLOAT, "VEC3", keys));
    }
}

static bytes join_chunks(const glb *g)
{
    bytes text = {0}, file = {0};
    put_text(&text, cJSON_PrintUnformatted(g->json));
    while (text.size % 4)
        put_text(&text, " ");
    put_notation(&file, text_format("\"glTF\" u32 2 %zu %zu \"JSON\"",
                                    28 + text.size + g->buffer.size, text.size));
    put(&file, text.data, text.size);
    put_notation(&file, text_format("u32 %zu \"BIN\" u8 0", g->buffer.size));
    put(&file, g->buffer.data, g->buffer.size);
    return file;
}

bytes write_glb(const figure *f, const figure_motion *motions, const char *const *names,
                size_t motion_count)
{
    glb g = {.json = cJSON_Parse("{\"asset\":{\"version\":\"2.0\"}}")};
    g.accessors = cJSON_AddArrayToObject(g.json, "accessors");
    g.views = cJSON_AddArrayToObject(g.json, "bufferViews");
    add_nodes(&g, f);
    add_mesh(&g, f);
    add_skin(&g, f);
    cJSON *animations = cJSON_AddArrayToObject(g.json, "animations");
    for (size_t i = 0; i < motion_count; i++) {
        cJSON *animation = add_item(animations);
        cJSON_AddStringToObject(animation, "name", names[i]);
        add_animation(&g, animation, &motions[i]);
    }
    add_number(add_item(cJSON_AddArrayToObject(g.json, "buffers")), "byteLength", g.buffer.size);
    return join_chunks(&g);
}
