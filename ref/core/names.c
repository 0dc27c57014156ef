#include "core/names.h"

/* An AA tree (Andersson, 1993). */
struct name_node {
    struct name_node *left, *right;
    const char *name;
    uint32_t number, level;
};

static struct name_node *rebalance(struct name_node *node)
{
    struct name_node *left = node->left;
    if (left && left->level == node->level) {
        node->left = left->right;
        left->right = node;
        node = left;
    }
    struct name_node *right = node->right;
    if (right && right->right && right->right->level == node->level) {
        node->right = right->left;
        right->left = node;
        right->level++;
        node = right;
    }
    return node;
}

static struct name_node *insert(struct name_node *node, struct name_node *leaf)
{
    if (!node)
        return leaf;
    if (strcmp(leaf->name, node->name) < 0)
        node->left = insert(node->left, leaf);
    else
        node->right = insert(node->right, leaf);
    return rebalance(node);
}

static const struct name_node *find(const struct name_node *node, const char *name)
{
    while (node) {
        int order = strcmp(name, node->name);
        if (order == 0)
            break;
        node = order < 0 ? node->left : node->right;
    }
    return node;
}

bool names_add(struct names *names, const char *name, uint32_t number)
{
    if (find(names->root, name))
        return false;
    struct name_node *leaf = NEW(names->arena, struct name_node, 1);
    if (leaf) {
        *leaf = (struct name_node){.name = name, .number = number};
        names->root = insert(names->root, leaf);
    }
    return true;
}

uint32_t names_find(const struct names *names, const char *name)
{
    const struct name_node *node = find(names->root, name);
    return node ? node->number : NONE;
}
