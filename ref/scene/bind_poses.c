/* Bind poses (spec/bem-motion.md 1.3). A file has one for each joint of each mesh, from that mesh's
 * space; a model has one for each node, from one space for all. */
#include "core/text.h"
#include "scene/rig_gltf.h"

#include <math.h>

struct bind_pose {
    bool is_set;
    struct matrix inverse;
};

struct binder {
    struct arena *arena;
    const struct matrix *rest; /* for each node of the file */
    LIST(struct node) nodes;
    LIST(struct bind_pose) poses; /* for each node */

    /* Of the last skinned mesh: its node's matrix, and its space. */
    const struct matrix *last_place;
    struct matrix last_space;
};

static bool matrices_agree(const struct matrix *a, const struct matrix *b)
{
    for (int row = 0; row < 3; row++) {
        for (int column = 0; column < 4; column++) {
            double x = a->at[row][column], y = b->at[row][column];
            if (!(fabs(x - y) <= 1e-5 * fmax(1, fabs(x))))
                return false;
        }
    }
    return true;
}

/* NONE if the job has failed. */
static uint32_t add_node(struct binder *binder, struct node node)
{
    if (binder->nodes.count > UINT16_MAX)
        job_over_limit(binder->arena->job, "its meshes have more than 65,536 different bind poses");
    struct node *added = LIST_ADD(binder->arena, binder->nodes);
    if (!added || !LIST_ADD(binder->arena, binder->poses) || binder->arena->job->failed)
        return NONE;
    *added = node;
    return (uint32_t)binder->nodes.count - 1;
}

/* The map that stands a mesh on the skeleton at rest. Meshes that share a bone or a place must get
 * the same one, even if the skeleton does not rest in its bind pose. */
static struct matrix space_of(const struct binder *binder, const struct gltf_mesh *mesh,
                              const struct matrix *place)
{
    const struct gltf_joint *anchor = mesh->joints, *end = anchor + mesh->joint_count;
    while (anchor < end && !binder->poses.items[anchor->node].is_set)
        anchor++;
    struct matrix bone;
    if (anchor == end) {
        if (binder->last_place && matrices_agree(place, binder->last_place))
            return binder->last_space;
        anchor = mesh->joints;
        bone = binder->rest[anchor->node];
    } else if (!matrix_invert(&binder->poses.items[anchor->node].inverse, &bone)) {
        return IDENTITY_MATRIX;
    }
    struct matrix space = matrix_product(&bone, &anchor->inverse_bind);
    return matrices_agree(&space, &IDENTITY_MATRIX) ? IDENTITY_MATRIX : space;
}

/* Where meshes disagree on a bone's bind pose, a child of the bone holds the later one. */
static uint32_t bind_joint(struct binder *binder, struct rig_part *part,
                           const struct gltf_joint *joint, const struct matrix *into_mesh)
{
    uint32_t node = joint->node;
    const char *name = binder->nodes.items[node].name;
    struct matrix inverse = matrix_product(&joint->inverse_bind, into_mesh);
    const struct bind_pose *known = &binder->poses.items[node];
    if (known->is_set && !matrices_agree(&known->inverse, &inverse)) {
        const char *twin = format_string(binder->arena, "%s (%s)", name, part->name);
        node = add_node(binder, (struct node){twin, node, IDENTITY_TRANSFORM});
    }
    if (node != NONE && !binder->poses.items[node].is_set)
        binder->poses.items[node] = (struct bind_pose){true, inverse};
    names_add(&part->bones, name, node);
    return node;
}

static void bind_mesh(struct binder *binder, struct mesh *mesh, struct rig_part *part,
                      const struct gltf_mesh *source)
{
    struct matrix into_mesh;
    part->space = space_of(binder, source, &binder->rest[mesh->node]);
    if (!matrix_invert(&part->space, &into_mesh))
        part->space = into_mesh = IDENTITY_MATRIX;
    binder->last_place = &binder->rest[mesh->node];
    binder->last_space = part->space;
    move_points(&part->space, mesh->positions, mesh->vertex_count);
    if (mesh->normals)
        move_normals(&part->space, mesh->normals, mesh->vertex_count);

    uint16_t *nodes = NEW(binder->arena, uint16_t, source->joint_count);
    for (uint32_t i = 0; nodes && i < source->joint_count; i++)
        nodes[i] = (uint16_t)bind_joint(binder, part, &source->joints[i], &into_mesh);
    for (size_t slot = 0; nodes && slot < (size_t)mesh->vertex_count * mesh->skin.width; slot++)
        mesh->skin.nodes[slot] = nodes[mesh->skin.nodes[slot]];
    arena_release(binder->arena, nodes);
}

/* A normal has unit length again after its move, so its deltas lose the space's scale too. */
static void move_morph(const struct rig *rig, const struct morph *morph)
{
    for (uint32_t k = 0; k < morph->part_count; k++) {
        const struct morph_part *part = &morph->parts[k];
        const struct matrix *space = &rig->parts[part->mesh].space;
        struct matrix unscaled = without_scale(*space, space);
        for (uint32_t i = 0; i < part->delta_count; i++) {
            move_directions(space, part->deltas[i].position, 1);
            move_directions(&unscaled, part->deltas[i].normal, 1);
        }
    }
}

struct matrix without_scale(struct matrix space, const struct matrix *scaled)
{
    const double x = scaled->at[0][0], y = scaled->at[1][0], z = scaled->at[2][0];
    double scale = sqrt(x * x + y * y + z * z);
    for (int row = 0; scale > 0 && row < 3; row++) {
        for (int column = 0; column < 3; column++)
            space.at[row][column] /= scale;
    }
    return space;
}

bool rig_bind_meshes(struct rig *rig, struct arena *arena, const struct gltf_mesh *meshes)
{
    struct skeleton *skeleton = &rig->model.skeleton;
    struct binder binder = {.arena = arena, .rest = skeleton->bind_world};
    for (uint32_t node = 0; node < skeleton->count; node++)
        add_node(&binder, skeleton->nodes[node]);
    /* A mesh hangs on a node. */
    if (!binder.nodes.items || !binder.poses.items || !binder.rest)
        return !arena->job->failed;
    for (uint32_t i = 0; i < rig->model.mesh_count && !arena->job->failed; i++) {
        rig->parts[i] = (struct rig_part){meshes[i].name, IDENTITY_MATRIX, {.arena = arena}};
        if (meshes[i].joint_count > 0)
            bind_mesh(&binder, &rig->model.meshes[i], &rig->parts[i], &meshes[i]);
    }
    *skeleton =
        (struct skeleton){.nodes = binder.nodes.items, .count = (uint32_t)binder.nodes.count};
    uint32_t looped;
    if (arena->job->failed || !skeleton_prepare(skeleton, arena, &looped))
        return false;
    for (uint32_t node = 0; node < skeleton->count; node++) {
        if (binder.poses.items[node].is_set) {
            skeleton->inverse_bind[node] = binder.poses.items[node].inverse;
            skeleton->singular[node] = false;
        }
    }
    for (uint32_t i = 0; i < rig->model.morph_count; i++)
        move_morph(rig, &rig->model.morphs[i]);
    return true;
}
