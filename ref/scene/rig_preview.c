#include "scene/rig_preview.h"

#include "core/text.h"
#include "scene/rig_gltf.h"

static struct matrix matrix_of(const struct game_matrix *columns)
{
    struct matrix matrix;
    for (int row = 0; row < 3; row++) {
        for (int column = 0; column < 4; column++)
            matrix.at[row][column] = columns->elements[4 * column + row];
    }
    return matrix;
}

/* Node 0 is the root, and node i + 1 is transform i. The root stands in for a bone outside it. */
static uint32_t node_at(const struct game_resource *resource, const char *path)
{
    const struct game_transform *transform = resource_transform(resource, path);
    return transform ? (uint32_t)(transform - resource->transforms.items) + 1 : 0;
}

/* It leaves room for one more node for each renderer. */
static bool read_skeleton(struct skeleton *skeleton, struct arena *arena,
                          const struct game_resource *resource)
{
    uint32_t count = (uint32_t)resource->transforms.count + 1, looped;
    *skeleton = (struct skeleton){
        .nodes = NEW(arena, struct node, count + resource->renderers.count), .count = count};
    if (!skeleton->nodes)
        return false;
    skeleton->nodes[0] = (struct node){resource->name, NONE, IDENTITY_TRANSFORM};
    for (uint32_t i = 1; i < count; i++) {
        const struct game_transform *given = &resource->transforms.items[i - 1];
        struct node *node = &skeleton->nodes[i];
        *node = (struct node){leaf_name(given->path), given->parent == NONE ? 0 : given->parent + 1,
                              IDENTITY_TRANSFORM};
        for (int k = 0; given->has_position && k < 4; k++)
            node->bind.rotation[k] = given->rotation[k];
        for (int k = 0; given->has_position && k < 3; k++) {
            node->bind.position[k] = given->position[k];
            node->bind.scale[k] = given->scale[k];
        }
    }
    return skeleton_prepare(skeleton, arena, &looped);
}

static void read_joints(struct gltf_mesh *mesh, struct arena *arena,
                        const struct game_resource *resource, const struct game_renderer *renderer)
{
    size_t count = MIN(renderer->bones.list.count, renderer->mesh.bind_poses.count);
    *mesh = (struct gltf_mesh){renderer->mesh.asset.name, 0, NEW(arena, struct gltf_joint, count)};
    for (size_t i = 0; mesh->joints && i < count; i++) {
        struct gltf_joint joint = {node_at(resource, renderer->bones.list.items[i]),
                                   matrix_of(&renderer->mesh.bind_poses.items[i])};
        if (joint.node && matrix_invert(&joint.inverse_bind, &(struct matrix){0}))
            mesh->joints[mesh->joint_count++] = joint;
    }
}

/* Puts the bones of a mesh that have no place yet where its bind poses have them. */
static void place_bones(struct matrix *world, bool *is_placed, const struct gltf_mesh *mesh,
                        struct matrix space)
{
    const struct gltf_joint *joint = mesh->joints, *end = joint + mesh->joint_count;
    while (joint < end && !is_placed[joint->node])
        joint++;
    if (joint < end)
        space = matrix_product(&world[joint->node], &joint->inverse_bind);
    for (joint = mesh->joints; joint < end; joint++) {
        struct matrix bone;
        if (!is_placed[joint->node] && matrix_invert(&joint->inverse_bind, &bone))
            world[joint->node] = matrix_product(&space, &bone);
        is_placed[joint->node] = true;
    }
}

/* bem-motion.md 1.5: a part without weights cannot follow the skeleton, so the skeleton rests in
 * the bind pose. */
static bool rest_in_bind_pose(struct model *model, struct arena *arena,
                              const struct gltf_mesh *meshes)
{
    struct skeleton *skeleton = &model->skeleton;
    struct matrix *world = NEW(arena, struct matrix, skeleton->count);
    bool *is_placed = NEW(arena, bool, skeleton->count);
    if (!world || !is_placed)
        return false;
    for (uint32_t i = 0; i < model->mesh_count; i++)
        place_bones(world, is_placed, &meshes[i], skeleton->bind_world[model->meshes[i].node]);
    world[0] = IDENTITY_MATRIX;
    for (uint32_t i = 1; i < skeleton->count; i++) {
        struct node *node = &skeleton->nodes[i];
        struct matrix local;
        if (is_placed[i] && matrix_invert(&world[node->parent], &local)) {
            local = matrix_product(&local, &world[i]);
            matrix_decompose(&local, &node->bind);
        }
        local = transform_matrix(&node->bind);
        world[i] = matrix_product(&world[node->parent], &local);
    }
    return true;
}

/* bem-motion.md 1.5: such a part hangs from its first bone, so that a root offset moves it. */
static bool hang_from_bones(struct model *model, struct arena *arena,
                            const struct gltf_mesh *meshes)
{
    struct skeleton *skeleton = &model->skeleton;
    for (uint32_t i = 0; i < model->mesh_count; i++) {
        if (!meshes[i].joint_count)
            continue;
        skeleton->nodes[skeleton->count] =
            (struct node){mesh_name(model, i), meshes[i].joints[0].node, IDENTITY_TRANSFORM};
        model->meshes[i].node = skeleton->count++;
        model->meshes[i].lacks_weights = true;
    }
    uint32_t looped;
    return skeleton_prepare(skeleton, arena, &looped);
}

static struct rig *read_bones(struct arena *arena, const struct game_resource *resource)
{
    uint32_t count = (uint32_t)resource->renderers.count;
    struct rig *rig = NEW(arena, struct rig, 1);
    struct gltf_mesh *joints = NEW(arena, struct gltf_mesh, count);
    if (!rig || !joints)
        return NULL;
    *rig = (struct rig){.model = {.meshes = NEW(arena, struct mesh, count), .mesh_count = count},
                        .parts = NEW(arena, struct rig_part, count),
                        .file_node_count = (uint32_t)resource->transforms.count + 1,
                        .has_top_node = true};
    if (!rig->model.meshes || !rig->parts || !read_skeleton(&rig->model.skeleton, arena, resource))
        return NULL;
    for (uint32_t i = 0; i < count; i++) {
        rig->model.meshes[i].node = node_at(resource, resource->renderers.items[i].path);
        read_joints(&joints[i], arena, resource, &resource->renderers.items[i]);
    }
    return rest_in_bind_pose(&rig->model, arena, joints) &&
                   hang_from_bones(&rig->model, arena, joints) &&
                   rig_bind_meshes(rig, arena, joints)
               ? rig
               : NULL;
}

struct rig *rig_from_preview(struct arena *arena, const char *path, const char *resource,
                             bool is_moved)
{
    const char *pack = preview_pack_with(arena, path, resource);
    struct arena scratch = {.job = arena->job};
    const cJSON *json = pack ? json_load(&scratch, pack, PROFILE_MAX_SIZE) : NULL;
    struct field root = field_root(arena->job, json);
    struct game_profile profile;
    const struct game_resource *model = json && preview_pack_load(&profile, arena, json, pack)
                                            ? profile_resource_named(&profile, resource)
                                            : NULL;
    struct rig *rig = model ? read_bones(arena, model) : NULL;
    if (rig) {
        rig->path = path;
        rig->lacks_shapes = is_moved;
    }
    bool is_read =
        rig &&
        (is_moved || preview_read_shapes(rig, &(struct profile_reader){arena, pack}, &root, model));
    arena_clear(&scratch);
    return is_read && rig_index(rig, arena) ? rig : NULL;
}
