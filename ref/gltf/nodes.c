/* The tree of nodes (spec/gltf.md 4.1 and 4.2). */
#include "gltf/reader.h"

#include <math.h>

/* How far a matrix may be from the transform made of it, as a share of a column's length. */
static const double MOST_SHEAR = 0.01;

static double dot(const double a[3], const double b[3])
{
    return a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
}

/* An axis that is scaled to nothing points any way that is at right angles to the others. */
static void complete_axis(double axes[3][3], int axis)
{
    double best[3] = {0};
    for (int unit = 0; unit < 3; unit++) {
        double rest[3];
        for (int i = 0; i < 3; i++) {
            rest[i] = i == unit;
            for (int other = 0; other < 3; other++)
                rest[i] -= axes[other][unit] * axes[other][i];
        }
        if (dot(rest, rest) > dot(best, best))
            memcpy(best, rest, sizeof best);
    }
    vector_normalise(best);
    memcpy(axes[axis], best, sizeof best);
}

/* Row i of `products` is 4 q[i] q, and the row of the largest q[i] loses least to rounding. */
static void rotation_of(double axes[3][3], double rotation[4])
{
    const double *x = axes[0], *y = axes[1], *z = axes[2];
    const double products[4][4] = {{1 + x[0] - y[1] - z[2], x[1] + y[0], z[0] + x[2], y[2] - z[1]},
                                   {x[1] + y[0], 1 - x[0] + y[1] - z[2], y[2] + z[1], z[0] - x[2]},
                                   {z[0] + x[2], y[2] + z[1], 1 - x[0] - y[1] + z[2], x[1] - y[0]},
                                   {y[2] - z[1], z[0] - x[2], x[1] - y[0], 1 + x[0] + y[1] + z[2]}};
    int largest = 3;
    for (int i = 0; i < 3; i++)
        largest = products[i][i] > products[largest][largest] ? i : largest;
    memcpy(rotation, products[largest], sizeof products[0]);
    quaternion_normalise(rotation);
}

/* gltf.md 4.2: a matrix is a translation, a rotation and a scale. A mirror negates X's scale. */
static struct transform decompose(struct field field)
{
    double columns[16] = {0}, axes[3][3];
    struct transform local = IDENTITY_TRANSFORM;
    gltf_numbers(field, columns, 16);
    for (int axis = 0; axis < 3; axis++) {
        memcpy(axes[axis], &columns[4 * axis], sizeof axes[0]);
        local.position[axis] = columns[12 + axis];
        local.scale[axis] = sqrt(dot(axes[axis], axes[axis]));
        vector_normalise(axes[axis]);
    }
    for (int axis = 0; axis < 3; axis++) {
        if (local.scale[axis] == 0)
            complete_axis(axes, axis);
    }
    double *x = axes[0], *y = axes[1], *z = axes[2];
    double across[3] = {y[1] * z[2] - y[2] * z[1], y[2] * z[0] - y[0] * z[2],
                        y[0] * z[1] - y[1] * z[0]};
    double sign = dot(x, across) < 0 ? -1 : 1;
    local.scale[0] *= sign;
    for (int i = 0; i < 3; i++)
        x[i] *= sign;
    rotation_of(axes, local.rotation);
    if (fmax(fabs(dot(x, y)), fmax(fabs(dot(y, z)), fabs(dot(z, x)))) > MOST_SHEAR)
        gltf_refuse(field, "shears, so it is no translation, rotation and scale");
    return local;
}

static struct transform read_transform(const struct field *node)
{
    struct field matrix = gltf_member(node, "matrix");
    if (matrix.json)
        return decompose(matrix);
    struct transform local = IDENTITY_TRANSFORM;
    gltf_numbers(gltf_member(node, "translation"), local.position, 3);
    gltf_numbers(gltf_member(node, "rotation"), local.rotation, 4);
    gltf_numbers(gltf_member(node, "scale"), local.scale, 3);
    return local;
}

struct tree {
    struct gltf_reader *reader;
    struct gltf_document *document;
    struct skeleton *skeleton;
};

/* gltf.md 4.1: a node is reached once, so it has one parent and is not its own ancestor. */
static void add_node(const struct tree *tree, struct field node, uint32_t parent)
{
    if (node.job->failed)
        return;
    if (tree->document->model_nodes[node.index] != NONE) {
        gltf_refuse(node, "has two places in the scene, or is its own ancestor");
        return;
    }
    const char *name = gltf_name(gltf_member(&node, "name"));
    uint32_t added = tree->document->model_nodes[node.index] = tree->skeleton->count++;
    tree->document->file_nodes[added] = node.index;
    tree->skeleton->nodes[added] =
        (struct node){name ? name : format_string(tree->reader->arena, "nodes[%u]", node.index),
                      parent, read_transform(&node)};
}

/* gltf.md 4.1: unless there is exactly one root, a node named ROOT is put above them. */
static uint32_t add_top_node(const struct tree *tree, uint32_t root_count)
{
    if (root_count == 1)
        return NONE;
    tree->document->file_nodes[0] = NONE;
    tree->skeleton->nodes[tree->skeleton->count++] =
        (struct node){"ROOT", NONE, IDENTITY_TRANSFORM};
    return 0;
}

static void add_listed(const struct tree *tree, const struct field *indices, uint32_t parent)
{
    JSON_FOR_EACH (index, indices)
        add_node(tree, gltf_follow(index, &tree->document->nodes), parent);
}

/* gltf.md 4.1: in a file without scenes, every node that is no child is a root. */
static void add_parentless(const struct tree *tree)
{
    const struct gltf_list *nodes = &tree->document->nodes;
    struct job *job = tree->reader->job;
    bool *is_child = NEW(tree->reader->arena, bool, nodes->count);
    uint32_t root_count = nodes->count;
    for (uint32_t i = 0; is_child && i < nodes->count; i++) {
        struct field node = gltf_item(job, nodes, i);
        struct field children = gltf_array(gltf_member(&node, "children"));
        JSON_FOR_EACH (index, &children) {
            uint32_t child = gltf_follow(index, nodes).index;
            if (child != NONE && !is_child[child]) {
                is_child[child] = true;
                root_count--;
            }
        }
    }
    uint32_t top = add_top_node(tree, root_count);
    for (uint32_t i = 0; is_child && i < nodes->count; i++) {
        if (!is_child[i])
            add_node(tree, gltf_item(job, nodes, i), top);
    }
}

static void add_roots(const struct tree *tree, const struct field *root)
{
    const struct gltf_list *scenes = &tree->document->scenes;
    struct field chosen = gltf_member(root, "scene");
    struct field scene =
        chosen.json ? gltf_follow(chosen, scenes) : gltf_item(root->job, scenes, 0);
    struct field roots = gltf_array(gltf_member(&scene, "nodes"));
    if (scene.json)
        add_listed(tree, &roots, add_top_node(tree, field_size(&roots)));
    else
        add_parentless(tree);
}

bool gltf_read_nodes(struct gltf_reader *reader, struct gltf_document *document,
                     struct skeleton *skeleton, const struct field *root)
{
    uint32_t count = document->nodes.count, looped;
    if (count > GLTF_MOST_NODES) {
        return job_over_limit(reader->job, "/nodes has more than the limit of %s items",
                              grouped(GLTF_MOST_NODES));
    }
    document->model_nodes = NEW(reader->arena, uint32_t, count);
    document->file_nodes = NEW(reader->arena, uint32_t, count + 1);
    skeleton->nodes = NEW(reader->arena, struct node, count + 1);
    if (!document->model_nodes || !document->file_nodes || !skeleton->nodes)
        return false;
    for (uint32_t i = 0; i < count; i++)
        document->model_nodes[i] = NONE;

    struct tree tree = {reader, document, skeleton};
    add_roots(&tree, root);
    for (uint32_t parent = 0; parent < skeleton->count; parent++) {
        struct field node = gltf_item(reader->job, &document->nodes, document->file_nodes[parent]);
        struct field children = gltf_array(gltf_member(&node, "children"));
        add_listed(&tree, &children, parent);
    }
    return !reader->job->failed && skeleton_prepare(skeleton, reader->arena, &looped);
}
