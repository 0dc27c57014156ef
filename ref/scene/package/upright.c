#include "scene/package/upright.h"

#include "core/job.h"

#include <math.h>

/* One way of fitting must be clearly the better, so that a faulty mesh is not turned by chance. */
#define CLEARLY_NEARER 0.6

const struct matrix Z_UP_TO_Y_UP = {{{1, 0, 0, 0}, {0, 0, 1, 0}, {0, -1, 0, 0}}};

/* How often Z_UP_TO_Y_UP must be applied to bring a direction nearest to +Y. */
static int turns_to_stand(double y, double z)
{
    if (fabs(z) > fabs(y))
        return z > 0 ? 1 : 3;
    return y < 0 ? 2 : 0;
}

/* bem-motion.md 2.4: a rig's up is from its left foot to its left thigh. Without those, it is +Z if
 * its nodes and skinned meshes are tall in Z. */
static int turns_of_rig(const struct rig *rig)
{
    const struct skeleton *skeleton = &rig->model.skeleton;
    const struct rig_family *family = family_of(skeleton);
    const char *const *leg = (family ? family : &ENDFIELD_FAMILY)->left_leg;
    uint32_t thigh = names_find(&rig->normalised_nodes, leg[0]);
    uint32_t foot = names_find(&rig->normalised_nodes, leg[LEG_BONES - 1]);
    if (thigh != NONE && foot != NONE) {
        const struct matrix *high = &skeleton->bind_world[thigh],
                            *low = &skeleton->bind_world[foot];
        return turns_to_stand(high->at[1][3] - low->at[1][3], high->at[2][3] - low->at[2][3]);
    }
    struct box box = EMPTY_BOX;
    for (uint32_t node = 0; node < skeleton->count; node++)
        box_add(&box, &skeleton->bind_world[node], (float[3]){0}, 1);
    for (uint32_t i = 0; i < rig->model.mesh_count; i++) {
        const struct mesh *mesh = &rig->model.meshes[i];
        box_add(&box, mesh->skin.width ? &IDENTITY_MATRIX : &skeleton->bind_world[mesh->node],
                mesh->positions, mesh->vertex_count);
    }
    return box_is_tall_in_z(&box);
}

/* The same for an axis of the package, as it lies on the rig. */
static int turns_of_axis(const struct stance *stance, enum up_axis up)
{
    struct matrix space = stance_mesh_space(stance, NONE, true);
    int column = up == UP_Y ? 1 : 2;
    return turns_to_stand(space.at[1][column], space.at[2][column]);
}

static void *copy_items(struct arena *arena, const void *items, uint32_t count, size_t size)
{
    void *copy = items ? arena_alloc(arena, count, size) : NULL;
    return copy ? memcpy(copy, items, count * size) : NULL;
}

static float *turned_copy(struct arena *arena, const float *vectors, uint32_t count,
                          const struct matrix *turn)
{
    float *copy = copy_items(arena, vectors, count, sizeof(float[3]));
    if (copy)
        move_points(turn, copy, count);
    return copy;
}

static float *turned_tangents(struct arena *arena, const struct mesh *mesh,
                              const struct matrix *turn)
{
    float *tangents = copy_items(arena, mesh->tangents, mesh->vertex_count, sizeof(float[4]));
    for (size_t vertex = 0; tangents && vertex < mesh->vertex_count; vertex++)
        move_directions(turn, &tangents[4 * vertex], 1);
    return tangents;
}

static void turn_part(struct morph_part *part, struct arena *arena, const struct matrix *turn)
{
    part->deltas = copy_items(arena, part->deltas, part->delta_count, sizeof *part->deltas);
    for (uint32_t i = 0; part->deltas && i < part->delta_count; i++) {
        move_directions(turn, part->deltas[i].position, 1);
        move_directions(turn, part->deltas[i].normal, 1);
    }
}

static struct morph *turned_morphs(struct arena *arena, const struct model *model,
                                   const struct matrix *turn)
{
    struct morph *morphs = copy_items(arena, model->morphs, model->morph_count, sizeof *morphs);
    for (uint32_t i = 0; morphs && i < model->morph_count; i++) {
        struct morph *morph = &morphs[i];
        morph->parts = copy_items(arena, morph->parts, morph->part_count, sizeof *morph->parts);
        for (uint32_t k = 0; morph->parts && k < morph->part_count; k++) {
            if (model->meshes[morph->parts[k].mesh].skin.width)
                turn_part(&morph->parts[k], arena, turn);
        }
    }
    return morphs;
}

/* A last node above all roots holds the turn, so that motions play as they did. */
static bool turn_skeleton(struct skeleton *turned, struct arena *arena, const struct matrix *turn,
                          int turns)
{
    const double half = sqrt(0.5), rotations[][4] = {{-half, 0, 0, half}, {1}, {half, 0, 0, half}};
    const struct skeleton given = *turned;
    *turned = (struct skeleton){.nodes = NEW(arena, struct node, given.count + 1),
                                .count = given.count + 1};
    if (!turned->nodes)
        return false;
    for (uint32_t node = 0; node < given.count; node++) {
        turned->nodes[node] = given.nodes[node];
        if (given.nodes[node].parent == NONE)
            turned->nodes[node].parent = given.count;
    }
    struct node *top = &turned->nodes[given.count];
    *top = (struct node){"(upright)", NONE, IDENTITY_TRANSFORM};
    memcpy(top->bind.rotation, rotations[turns - 1], sizeof top->bind.rotation);
    uint32_t looped;
    struct matrix back;
    matrix_invert(turn, &back);
    if (!skeleton_prepare(turned, arena, &looped))
        return false;
    for (uint32_t node = 0; node < given.count; node++)
        turned->inverse_bind[node] = matrix_product(&given.inverse_bind[node], &back);
    return true;
}

static bool turn_rig(struct stance *stance, struct arena *arena, int turns)
{
    const struct rig *given = stance->rig;
    for (int i = 0; i < turns; i++)
        stance->turn = matrix_product(&Z_UP_TO_Y_UP, &stance->turn);
    struct rig *turned = NEW(arena, struct rig, 1);
    struct mesh *meshes = NEW(arena, struct mesh, given->model.mesh_count);
    if (!turned || !meshes)
        return false;
    *turned = *given;
    turned->model.meshes = meshes;
    turned->model.morphs = turned_morphs(arena, &given->model, &stance->turn);
    stance->rig = turned;
    for (uint32_t i = 0; i < given->model.mesh_count; i++) {
        struct mesh *mesh = &meshes[i];
        *mesh = given->model.meshes[i];
        /* A mesh without a skin is carried by its node. */
        if (mesh->skin.width) {
            mesh->positions =
                turned_copy(arena, mesh->positions, mesh->vertex_count, &stance->turn);
            mesh->normals = turned_copy(arena, mesh->normals, mesh->vertex_count, &stance->turn);
            mesh->tangents = turned_tangents(arena, mesh, &stance->turn);
        }
    }
    return turn_skeleton(&turned->model.skeleton, arena, &stance->turn, turns) &&
           !arena->job->failed;
}

/* bem-motion.md 2.4: some exporters bake a rig's meshes into Y-up. Only then are the package's
 * meshes turned on their way into that space: in a Z-up space, the game would not turn them. */
static bool needs_turning(const struct stance *unturned, const struct survey *survey,
                          enum up_axis up)
{
    if (turns_of_axis(unturned, UP_Y) != turns_of_rig(unturned->rig) ||
        survey->misfit < CLEARLY_NEARER * survey->turned_misfit)
        return false;
    if (survey->turned_misfit < CLEARLY_NEARER * survey->misfit)
        return true;
    return up == UP_UNSTATED ? !unturned->rig_knows_meshes && survey->is_tall_in_z : up == UP_Z;
}

bool find_stance(struct stance *stance, struct arena *arena, const struct stance_request *request)
{
    const struct rig *rig = request->rig;
    struct survey survey;
    *stance = (struct stance){.rig = rig, .turn = IDENTITY_MATRIX};
    if (!rig->path && request->keeps_axes)
        return true;
    if (!survey_package(&survey, arena->job, request->input, request->resource, rig))
        return false;
    stance->rig_knows_meshes = survey.misfit + survey.turned_misfit > 0;
    stance->turns_meshes = needs_turning(stance, &survey, request->up);
    int turns = request->up == UP_UNSTATED ? turns_of_rig(rig) : turns_of_axis(stance, request->up);
    return !turns || request->keeps_axes || turn_rig(stance, arena, turns);
}

/* bem-motion.md 2.3: a replacing mesh is in the space of its original. */
struct matrix stance_mesh_space(const struct stance *stance, uint32_t original, bool is_skinned)
{
    struct matrix space = *rig_mesh_space(stance->rig, original, is_skinned);
    if (stance->turns_meshes)
        space = matrix_product(&space, &Z_UP_TO_Y_UP);
    return is_skinned ? matrix_product(&stance->turn, &space) : space;
}
