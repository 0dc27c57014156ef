#include "scene/rig.h"

#include "core/text.h"
#include "emfx/emfx.h"

bool rig_index(struct rig *rig, struct arena *arena)
{
    const struct model *model = &rig->model;
    rig->nodes = rig->normalised_nodes = rig->meshes = (struct names){.arena = arena};
    for (uint32_t node = 0; node < model->skeleton.count; node++) {
        const char *name = model->skeleton.nodes[node].name;
        names_add(&rig->nodes, name, node);
        names_add(&rig->normalised_nodes, normalised_name(arena, name), node);
    }
    /* The first to take a name keeps it, so a mesh's own name goes before its node's. */
    for (int by_node = 0; by_node < 2; by_node++) {
        for (uint32_t mesh = 0; mesh < model->mesh_count; mesh++) {
            const char *name = by_node ? mesh_name(model, mesh) : rig->parts[mesh].name;
            if (mesh_is_visible(&model->meshes[mesh]))
                names_add(&rig->meshes, name, mesh);
        }
    }
    return !arena->job->failed;
}

struct rig *rig_from_actor(struct arena *arena, const char *path)
{
    struct rig *rig = NEW(arena, struct rig, 1);
    struct job *child = rig ? job_new_child(arena, "") : NULL;
    if (!child)
        return NULL;
    bool is_read = xac_read_file(&rig->model, &child->arena, path);
    if (job_hand_over(child, "the rig") && !is_read)
        job_fail(arena->job, "the rig %s cannot be read: %s", path, job_first_fault(child));
    rig->path = path;
    rig->file_node_count = rig->model.skeleton.count;
    rig->parts = is_read ? NEW(arena, struct rig_part, rig->model.mesh_count) : NULL;
    if (!rig->parts)
        return NULL;
    for (uint32_t mesh = 0; mesh < rig->model.mesh_count; mesh++)
        rig->parts[mesh] = (struct rig_part){mesh_name(&rig->model, mesh), IDENTITY_MATRIX, {0}};
    return rig_index(rig, arena) ? rig : NULL;
}

/* bem-motion.md 3.1: a bone is sought among those of its donor's original, else among all nodes,
 * else by normalised name. */
uint32_t rig_find_bone(const struct rig *rig, struct arena *scratch, uint32_t mesh,
                       const char *name)
{
    uint32_t node = mesh == NONE ? NONE : names_find(&rig->parts[mesh].bones, name);
    if (node == NONE)
        node = names_find(&rig->nodes, name);
    if (node == NONE)
        node = names_find(&rig->normalised_nodes, normalised_name(scratch, name));
    return node;
}

/* How many segments, from the last one back, name a node and its ancestors. */
static size_t matching_segments(const struct skeleton *skeleton, uint32_t node, const char *path,
                                size_t end)
{
    size_t count = 0;
    for (; node != NONE; node = skeleton->nodes[node].parent) {
        const char *name = skeleton->nodes[node].name;
        size_t length = strlen(name), start = end - length;
        if (length > end || memcmp(path + start, name, length) != 0 ||
            (start > 0 && path[start - 1] != '/'))
            break;
        count++;
        if (start == 0)
            break;
        end = start - 1;
    }
    return count;
}

/* spec/bem-motion.md 3.4: exporters add and drop nodes at the top, so paths match from the end. */
size_t rig_match_path(const struct rig *rig, const char *path, uint32_t *found)
{
    size_t most = 0, length = strlen(path);
    for (uint32_t node = 0; node < rig->model.skeleton.count; node++) {
        size_t count = matching_segments(&rig->model.skeleton, node, path, length);
        if (count > most) {
            most = count;
            *found = node;
        }
    }
    return most;
}

uint32_t rig_find_path(const struct rig *rig, const char *path)
{
    uint32_t node = NONE;
    rig_match_path(rig, path, &node);
    return node;
}

/* bem-motion.md 2.3: a replacing mesh is in the space of its original. Without one, a skinned mesh
 * is in that of the rig's first skinned mesh. */
const struct matrix *rig_mesh_space(const struct rig *rig, uint32_t mesh, bool is_skinned)
{
    for (uint32_t i = 0; mesh == NONE && is_skinned && i < rig->model.mesh_count; i++) {
        if (rig->model.meshes[i].skin.width > 0 || rig->parts[i].bones.root)
            mesh = i;
    }
    return mesh == NONE ? &IDENTITY_MATRIX : &rig->parts[mesh].space;
}

uint32_t rig_find_mesh(const struct rig *rig, const char *name)
{
    return names_find(&rig->meshes, name);
}

void move_points(const struct matrix *space, float *points, uint32_t count)
{
    for (; count > 0; count--, points += 3) {
        double moved[3];
        matrix_apply(space, (double[]){points[0], points[1], points[2]}, moved);
        for (int axis = 0; axis < 3; axis++)
            points[axis] = (float)moved[axis];
    }
}

void move_directions(const struct matrix *space, float *directions, uint32_t count)
{
    struct matrix linear = *space;
    for (int row = 0; row < 3; row++)
        linear.at[row][3] = 0;
    move_points(&linear, directions, count);
}

void move_normals(const struct matrix *space, float *normals, uint32_t count)
{
    move_directions(space, normals, count);
    for (; count > 0; count--, normals += 3) {
        double normal[3] = {normals[0], normals[1], normals[2]};
        vector_normalise(normal);
        for (int axis = 0; axis < 3; axis++)
            normals[axis] = (float)normal[axis];
    }
}
