/* spec/runtime.md 1.6: one character of a preview pack, which adds a skeleton to the records. */
#include "core/text.h"
#include "rig/transform.h"
#include "runtime/profile/native.h"

#include <math.h>

struct node {
    const char *name, *parent_id; /* the latter is NULL for a root */
    uint32_t parent;
    struct transform local;
    const char *path; /* from below the root; NULL until it is placed */
    uint32_t root;
    struct matrix to_root;
};

struct skeleton {
    struct node *nodes;
    uint32_t count;
    struct names ids;
};

static void read_vector(const struct profile_reader *fields, struct field field, double *values,
                        size_t count)
{
    static const char *const keys[] = {"X", "Y", "Z", "W"};
    for (size_t i = 0; i < count; i++) {
        struct field item = member(&field, keys[i]);
        bool sound = cJSON_IsNumber(item.json) && fabs(item.json->valuedouble) < 0x1p127;
        values[i] = profile_require(fields, item, sound, "an f32") ? item.json->valuedouble : 0;
    }
}

static void read_node(const struct profile_reader *fields, const struct field *record,
                      struct node *node)
{
    struct field parent = member(record, "parent"), id = member(&parent, "id");
    node->name = profile_text(fields, member(record, "name"));
    profile_require(fields, member(record, "name"), *node->name && !strchr(node->name, '/'),
                    "a name without /");
    node->parent_id = cJSON_IsNull(id.json) ? NULL : profile_text(fields, id);
    node->local = IDENTITY_TRANSFORM;
    read_vector(fields, member(record, "position"), node->local.position, 3);
    read_vector(fields, member(record, "rotation"), node->local.rotation, 4);
    read_vector(fields, member(record, "scale"), node->local.scale, 3);
}

/* Finds the node's path and matrix. Parents may follow their children, and `room`, the bytes left
 * for the path, also ends a cycle. */
static bool place_node(struct skeleton *skeleton, struct arena *arena, uint32_t index, size_t room)
{
    struct node *node = &skeleton->nodes[index];
    if (node->path)
        return strlen(node->path) <= room;
    if (node->parent == NONE) {
        node->path = "";
        node->root = index;
        node->to_root = IDENTITY_MATRIX;
        return true;
    }
    size_t length = strlen(node->name) + 1;
    if (length > room || !place_node(skeleton, arena, node->parent, room - length))
        return false;
    const struct node *parent = &skeleton->nodes[node->parent];
    struct matrix local = transform_matrix(&node->local);
    node->path = format_string(arena, "%s%s%s", parent->path, *parent->path ? "/" : "", node->name);
    node->root = parent->root;
    node->to_root = matrix_product(&parent->to_root, &local);
    return true;
}

static bool read_skeleton(struct skeleton *skeleton, const struct profile_reader *fields,
                          struct field list)
{
    skeleton->count = field_size(&list);
    skeleton->nodes = NEW(fields->arena, struct node, skeleton->count);
    if (!skeleton->nodes)
        return false;
    JSON_FOR_EACH (item, &list) {
        struct field id = member(&item, "id");
        profile_require(fields, id, names_add(&skeleton->ids, profile_text(fields, id), item.index),
                        "unique");
        read_node(fields, &item, &skeleton->nodes[item.index]);
    }
    JSON_FOR_EACH (item, &list) {
        struct node *node = &skeleton->nodes[item.index];
        node->parent = node->parent_id ? names_find(&skeleton->ids, node->parent_id) : NONE;
        profile_require(fields, member(&item, "parent"), !node->parent_id || node->parent != NONE,
                        "a node of the skeleton");
    }
    JSON_FOR_EACH (item, &list) {
        if (!list.job->failed)
            profile_require(fields, member(&item, "parent"),
                            place_node(skeleton, fields->arena, item.index, PROFILE_MAX_TEXT),
                            "on the way to a root, by a path of at most 1024 bytes");
    }
    return !list.job->failed;
}

/* runtime.md 1.6: a renderer's matrix is that of the last of its transform_ids, which lies at its
 * path. `owners` records, for that node's root, which resource it is. */
static void place_renderer(const struct native_reader *reader, const struct field *record,
                           const struct skeleton *skeleton, struct game_renderer *renderer,
                           uint32_t *owners, uint32_t resource)
{
    const struct profile_reader *fields = reader->fields;
    struct field ids = profile_list(fields, member(record, "transform_ids"));
    uint32_t index = NONE;
    JSON_FOR_EACH (id, &ids)
        index = names_find(&skeleton->ids, profile_text(fields, id));
    const struct node *node = index == NONE ? NULL : &skeleton->nodes[index];
    if (!node || !equal(node->path, renderer->path)) {
        profile_require(fields, ids, false, "the nodes of the skeleton that lead to path");
        return;
    }
    owners[node->root] = resource + 1;
    renderer->has_matrix = true;
    for (size_t i = 0; i < 16; i++) {
        double value = i % 4 < 3 ? node->to_root.at[i % 4][i / 4] : i == 15;
        renderer->matrix.elements[i] = fabs(value) < 0x1p127 ? (float)value : NAN;
    }
}

/* `owners` holds, for each root node, one more than its resource's position, or 0. */
static void add_transforms(struct game_profile *profile, struct arena *arena,
                           const struct skeleton *skeleton, const uint32_t *owners)
{
    for (size_t i = 0; i < skeleton->count; i++) {
        const struct node *node = &skeleton->nodes[i];
        uint32_t owner = owners[node->root];
        struct game_transform *transform =
            owner && *node->path
                ? resource_add_transform(&profile->resources.items[owner - 1], arena, node->path)
                : NULL;
        if (!transform)
            continue;
        transform->repeats += transform->has_position;
        transform->has_position = true;
        for (size_t k = 0; k < 4; k++)
            transform->rotation[k] = (float)node->local.rotation[k];
        for (size_t k = 0; k < 3; k++) {
            transform->position[k] = (float)node->local.position[k];
            transform->scale[k] = (float)node->local.scale[k];
        }
    }
}

static void read_colour_spaces(struct game_profile *profile, const struct profile_reader *fields,
                               struct field list)
{
    struct names spaces = {.arena = fields->arena};
    JSON_FOR_EACH (item, &list) {
        struct field srgb = member(&item, "srgb");
        const char *name = profile_text(fields, member(&item, "name"));
        if (srgb.json && !cJSON_IsNull(srgb.json))
            names_add(&spaces, name, profile_flag(fields, srgb, false) ? SPACE_SRGB : SPACE_LINEAR);
    }
    for (size_t i = 0; i < profile->resources.count; i++)
        resource_set_colour_spaces(&profile->resources.items[i], &spaces);
}

void preview_pack_read(struct game_profile *profile, const struct profile_reader *fields,
                       const struct field *root)
{
    struct native_reader reader = {.fields = fields, .profile = profile};
    struct skeleton skeleton = {.ids = {.arena = fields->arena}};
    profile_schema(fields, member(root, "schema"));
    profile->id = profile_text(fields, member(root, "character"));
    profile_word(fields, member(root, "geometryScope"), WORDS("head", "character"),
                 "head or character");
    struct field meshes = profile_list(fields, member(root, "meshes"));
    JSON_FOR_EACH (item, &meshes)
        native_read_mesh(&reader, &item);
    if (!read_skeleton(&skeleton, fields, profile_list(fields, member(root, "skeleton"))))
        return;

    uint32_t *owners = NEW(fields->arena, uint32_t, skeleton.count);
    struct field renderers = profile_list(fields, member(root, "renderers"));
    JSON_FOR_EACH (item, &renderers) {
        struct game_resource *resource = native_resource(&reader, &item);
        if (!resource || !native_is_described(&reader, &item, resource))
            continue;
        struct field field = member(&item, "previewMesh");
        uint32_t mesh = profile_count(fields, field);
        profile_require(fields, field, mesh < reader.meshes.count, "a position in meshes");
        struct game_renderer *renderer = native_read_renderer(&reader, &item, resource, mesh);
        if (renderer)
            place_renderer(&reader, &item, &skeleton, renderer, owners,
                           (uint32_t)(resource - profile->resources.items));
    }
    if (root->job->failed)
        return;
    add_transforms(profile, fields->arena, &skeleton, owners);
    read_colour_spaces(profile, fields, profile_list(fields, member(root, "textures")));
    arena_release(fields->arena, skeleton.nodes);
}
