/* The tree of nodes (spec/gltf.md 4.1 and 4.2). */
#include "gltf/reader.h"

/* How far a matrix may be from the transform made of it, as a share of a column's length. */
static const double MOST_SHEAR = 0.01;

/* gltf.md 4.2: a matrix is a translation, a rotation and a scale. A mirror negates X's scale. */
static struct transform decompose(struct field field)
{
    double columns[16] = {0};
    struct matrix matrix;
    struct transform local;
    gltf_numbers(field, columns, 16);
    for (int i = 0; i < 12; i++)
        matrix.at[i % 3][i / 3] = columns[i / 3 * 4 + i % 3];
    if (matrix_decompose(&matrix, &local) > MOST_SHEAR)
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
