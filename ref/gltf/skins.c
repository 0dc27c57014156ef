/* Joints and weights (spec/gltf.md 4.5). */
#include "gltf/reader.h"

/* gltf.md 7: what a joint counts as, with its matrix. */
enum { SET_WIDTH = 4, COST_OF_JOINT = 64 };

/* gltf.md 4.5: every joint is in the scene. Without inverseBindMatrices each is the identity. */
static bool read_joints(struct gltf_reader *reader, const struct field *skin,
                        struct gltf_mesh *mesh)
{
    struct field joints = gltf_array(gltf_required(skin, "joints"));
    struct field index = gltf_member(skin, "inverseBindMatrices");
    struct gltf_accessor matrices = {0};
    uint32_t count = field_size(&joints);
    if (count == 0 || count > GLTF_MOST_NODES)
        return gltf_refuse(joints, "must hold 1 to %s nodes", grouped(GLTF_MOST_NODES));
    if (index.json && gltf_open_accessor(&matrices, reader, index, 16, NONE) &&
        matrices.count < count)
        return gltf_refuse(index, "names %u matrices for %u joints", matrices.count, count);
    if (!gltf_spend(reader, joints, (uint64_t)COST_OF_JOINT * count) ||
        !(mesh->joints = NEW(reader->arena, struct gltf_joint, count)))
        return false;
    JSON_FOR_EACH (item, &joints) {
        uint32_t node = gltf_follow(item, &reader->document->nodes).index;
        if (node == NONE || reader->document->model_nodes[node] == NONE)
            return gltf_refuse(item, "names a node that is not in the scene");
        struct gltf_joint *joint = &mesh->joints[mesh->joint_count++];
        *joint = (struct gltf_joint){reader->document->model_nodes[node], IDENTITY_MATRIX};
        double columns[16];
        if (!index.json || !gltf_read_finite(&matrices, item.index, columns))
            continue;
        for (int i = 0; i < 12; i++)
            joint->inverse_bind.at[i % 3][i / 3] = columns[i / 3 * 4 + i % 3];
    }
    return !reader->job->failed;
}

struct weight_set {
    struct gltf_accessor joints, weights;
};

static bool open_sets(struct weight_set *sets, struct gltf_reader *reader,
                      const struct gltf_primitive *primitive)
{
    struct field attributes = member(&primitive->field, "attributes");
    for (uint32_t i = 0; i < primitive->weight_sets; i++) {
        char key[GLTF_KEY_SIZE];
        struct field joints = gltf_attribute_set(&attributes, "JOINTS", i, key);
        if (!gltf_open_accessor(&sets[i].joints, reader, joints, SET_WIDTH,
                                primitive->vertex_count) ||
            !gltf_require_indices(&sets[i].joints))
            return false;
        struct field weights = gltf_attribute_set(&attributes, "WEIGHTS", i, key);
        if (!weights.json)
            return gltf_refuse(weights, "is missing");
        if (!gltf_open_accessor(&sets[i].weights, reader, weights, SET_WIDTH,
                                primitive->vertex_count))
            return false;
    }
    return true;
}

struct vertex_weights {
    struct influence influences[MAX_INFLUENCES];
    uint32_t count;
};

/* gltf.md 4.5: of more than 16 weights, the lightest are dropped. */
static void add_influence(struct vertex_weights *vertex, struct influence influence)
{
    if (vertex->count < MAX_INFLUENCES) {
        vertex->influences[vertex->count++] = influence;
        return;
    }
    struct influence *lightest = vertex->influences;
    for (int i = 1; i < MAX_INFLUENCES; i++) {
        if (vertex->influences[i].weight < lightest->weight)
            lightest = &vertex->influences[i];
    }
    if (lightest->weight < influence.weight)
        *lightest = influence;
}

/* gltf.md 4.5: a weight that counts names a joint of the skin. */
static bool add_set(struct vertex_weights *vertex, const struct weight_set *set, uint32_t item,
                    uint32_t joint_count)
{
    double joints[SET_WIDTH], weights[SET_WIDTH];
    gltf_read_item(&set->joints, item, joints);
    gltf_read_item(&set->weights, item, weights);
    for (int i = 0; i < SET_WIDTH; i++) {
        if (!weight_counts((float)weights[i]))
            continue;
        if (joints[i] >= joint_count) {
            return gltf_refuse(set->joints.field, "names joint %u of %u, in item %u",
                               (uint32_t)joints[i], joint_count, item);
        }
        add_influence(vertex, (struct influence){(float)weights[i], (uint16_t)joints[i]});
    }
    return true;
}

static bool read_weights(struct gltf_reader *reader, struct skin *skin,
                         const struct gltf_primitive *primitive, uint32_t joint_count)
{
    struct weight_set sets[GLTF_MOST_WEIGHT_SETS];
    if (!open_sets(sets, reader, primitive))
        return false;
    for (uint32_t item = 0; item < primitive->vertex_count; item++) {
        struct vertex_weights vertex = {0};
        for (uint32_t i = 0; i < primitive->weight_sets; i++) {
            if (!add_set(&vertex, &sets[i], item, joint_count))
                return false;
        }
        skin_set_vertex(skin, primitive->first_vertex + item, vertex.influences, vertex.count);
    }
    return true;
}

/* gltf.md 4.5: a mesh is skinned if its node has a skin and some primitive has joints. */
bool gltf_read_skin(struct gltf_reader *reader, struct field skin, struct mesh *mesh,
                    struct gltf_mesh *joints, const struct gltf_primitives *primitives)
{
    uint32_t slots = 0;
    for (size_t i = 0; i < primitives->list.count; i++)
        slots = MAX(slots, SET_WIDTH * primitives->list.items[i].weight_sets);
    if (!skin.json || slots == 0)
        return true;
    if (!read_joints(reader, &skin, joints) ||
        !gltf_spend(reader, skin, 2 * (uint64_t)slots * mesh->vertex_count) ||
        !skin_start(&mesh->skin, reader->arena, mesh->vertex_count, MIN(slots, MAX_INFLUENCES)))
        return false;
    for (size_t i = 0; i < primitives->list.count; i++) {
        const struct gltf_primitive *primitive = &primitives->list.items[i];
        if (!primitive->shares_vertices &&
            !read_weights(reader, &mesh->skin, primitive, joints->joint_count))
            return false;
    }
    return true;
}
