/* An actor's skin, and the weights of its meshes. */
#include "repair/export/exporter.h"

enum { SET_WIDTH = 4, WEIGHT_STEPS = 1 << 24 };

static bool has_weightless_vertex(const struct mesh *mesh)
{
    for (size_t vertex = 0; vertex < mesh->vertex_count; vertex++) {
        if (mesh->skin.weights[vertex * mesh->skin.width] == 0)
            return true;
    }
    return false;
}

/* Every node is a joint, so that an importer makes one armature with every bone. */
static void add_joints(struct exporter *exporter, struct exported_actor *actor,
                       bool needs_still_joint)
{
    const struct skeleton *skeleton = &actor->model->skeleton;
    float(*matrices)[16] =
        arena_alloc(exporter->arena, (uint64_t)skeleton->count + 1, sizeof *matrices);
    if (!matrices)
        return;
    cJSON *skin = glb_add(&exporter->glb, GLB_SKINS, &actor->skin);
    json_add_string(skin, "name", exported_name(exporter, actor->actor->name));
    cJSON *joints = json_add_array(skin, "joints");
    uint32_t count = 0;
    for (uint32_t node = 0; node < skeleton->count; node++) {
        if (actor->nodes[node].last == NONE)
            continue;
        if (!convert_matrix(exporter, &skeleton->inverse_bind[node], matrices[count])) {
            convert_matrix(exporter, &IDENTITY_MATRIX, matrices[count]);
            leave_out(exporter, "its inverse does not fit glTF's 32-bit numbers",
                      "the bind pose of %s", skeleton->nodes[node].name);
        }
        json_add_count(joints, NULL, actor->nodes[node].last);
        actor->nodes[node].joint = count++;
    }
    if (needs_still_joint) {
        convert_matrix(exporter, &IDENTITY_MATRIX, matrices[count]);
        json_add_count(joints, NULL, add_node(exporter, "(no weight)", actor->top));
        actor->still_joint = count++;
    }
    json_add_count(skin, "inverseBindMatrices",
                   glb_add_array(&exporter->glb, (struct glb_array){.component = GLB_F32,
                                                                    .numbers = matrices,
                                                                    .count = count,
                                                                    .width = 16}));
}

void add_skin(struct exporter *exporter, struct exported_actor *actor)
{
    bool is_skinned = false, needs_still_joint = false;
    for (uint32_t i = 0; i < actor->model->mesh_count; i++) {
        const struct mesh *mesh = &actor->model->meshes[i];
        if (mesh_is_exported(mesh) && mesh->skin.width > 0) {
            is_skinned = true;
            needs_still_joint |= has_weightless_vertex(mesh);
        }
    }
    actor->skin = NONE;
    if (is_skinned)
        add_joints(exporter, actor, needs_still_joint);
}

struct vertex_weights {
    uint32_t count;
    uint32_t joints[MAX_INFLUENCES];
    float weights[MAX_INFLUENCES];
};

/* glTF wants each joint once. The heaviest come first, for engines that read only four. */
static void add_influence(struct vertex_weights *vertex, uint32_t joint, float weight)
{
    uint32_t at = 0;
    while (at < vertex->count && vertex->joints[at] != joint)
        at++;
    weight += vertex->weights[at];
    vertex->count = MAX(vertex->count, at + 1);
    for (; at > 0 && vertex->weights[at - 1] < weight; at--) {
        vertex->joints[at] = vertex->joints[at - 1];
        vertex->weights[at] = vertex->weights[at - 1];
    }
    vertex->joints[at] = joint;
    vertex->weights[at] = weight;
}

/* Weights in steps of 2^-24 sum to exactly 1, in whatever order a reader adds them. */
static struct vertex_weights weights_of(const struct exported_actor *actor, const struct skin *skin,
                                        size_t index)
{
    struct vertex_weights vertex = {.joints = {actor->still_joint}};
    for (size_t slot = index * skin->width; slot < (index + 1) * skin->width; slot++) {
        float weight = (float)(uint32_t)(skin->weights[slot] * WEIGHT_STEPS) / WEIGHT_STEPS;
        if (weight > 0)
            add_influence(&vertex, actor->nodes[skin->nodes[slot]].joint, weight);
    }
    vertex.weights[0] = 1;
    for (uint32_t i = 1; i < vertex.count; i++)
        vertex.weights[0] -= vertex.weights[i];
    return vertex;
}

void add_weights(struct exporter *exporter, cJSON *attributes, const struct exported_actor *actor,
                 const struct mesh *mesh)
{
    struct arena scratch = {.job = exporter->job};
    uint32_t *joints = NEW(&scratch, uint32_t, (uint64_t)SET_WIDTH * mesh->vertex_count);
    float *weights = NEW(&scratch, float, (uint64_t)SET_WIDTH * mesh->vertex_count);
    for (size_t set = 0, most = 1; joints && weights && set * SET_WIDTH < most; set++) {
        for (size_t i = 0; i < mesh->vertex_count; i++) {
            struct vertex_weights vertex = weights_of(actor, &mesh->skin, i);
            most = MAX(most, vertex.count);
            memcpy(&joints[SET_WIDTH * i], &vertex.joints[SET_WIDTH * set],
                   SET_WIDTH * sizeof *joints);
            memcpy(&weights[SET_WIDTH * i], &vertex.weights[SET_WIDTH * set],
                   SET_WIDTH * sizeof *weights);
        }
        struct glb_array array = {GLB_U16,   joints,       mesh->vertex_count,
                                  SET_WIDTH, GLB_VERTICES, false};
        json_add_count(attributes, format_string(exporter->arena, "JOINTS_%zu", set),
                       glb_add_array(&exporter->glb, array));
        array.component = GLB_F32;
        array.numbers = weights;
        json_add_count(attributes, format_string(exporter->arena, "WEIGHTS_%zu", set),
                       glb_add_array(&exporter->glb, array));
    }
    arena_clear(&scratch);
}
