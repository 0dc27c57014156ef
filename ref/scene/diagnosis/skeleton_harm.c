/* Whether a skeleton's deviation moves anything (spec/motion.md 3.1). */
#include "core/job.h"
#include "scene/diagnosis/diagnosis.h"

/* A motion puts a bone where the baseline has it, and the bone takes its vertices along from where
 * the actor has it. A bone that is not compared goes with its parent. */
struct error {
    struct matrix map;
    bool is_known, is_unbounded;
};

static void find_errors(struct error *errors, const struct skeleton *own,
                        const struct skeleton *baseline, const struct skeleton_comparison *bones)
{
    for (size_t i = 0; i < bones->bones.count; i++) {
        const struct bone_deviation *bone = &bones->bones.items[i];
        if (bone->node != NONE) {
            errors[bone->node] = (struct error){
                matrix_product(&baseline->bind_world[bone->reference],
                               &own->inverse_bind[bone->node]),
                !own->singular[bone->node] || bone_deviates(bone), bone->has_other_parent};
        }
    }
    for (uint32_t i = 0; i < own->count; i++) {
        uint32_t node = own->order[i], parent = own->nodes[node].parent;
        if (!errors[node].is_known)
            errors[node].map = parent == NONE ? IDENTITY_MATRIX : errors[parent].map;
        errors[node].is_unbounded |= parent != NONE && errors[parent].is_unbounded;
    }
}

static double harm_to_vertex(const struct error *errors, const struct skeleton *own,
                             const struct mesh *mesh, uint32_t vertex)
{
    struct vector at = vector_at(mesh->positions, vertex), moved = {0};
    size_t first = (size_t)vertex * mesh->skin.width;
    if (!mesh->skin.width) {
        at = transformed(&own->bind_world[mesh->node], at);
        return errors[mesh->node].is_unbounded
                   ? INFINITY
                   : apart(transformed(&errors[mesh->node].map, at), at);
    }
    for (size_t slot = first; slot < first + mesh->skin.width && mesh->skin.weights[slot] > 0;
         slot++) {
        const struct error *error = &errors[mesh->skin.nodes[slot]];
        if (error->is_unbounded)
            return INFINITY;
        moved =
            plus(moved, scaled(minus(transformed(&error->map, at), at), mesh->skin.weights[slot]));
    }
    return length_of(moved);
}

double skeleton_harm(struct arena *arena, const struct model *model,
                     const struct skeleton *baseline, const struct skeleton_comparison *bones)
{
    struct error *errors = NEW(arena, struct error, model->skeleton.count);
    if (!errors)
        return 0;
    find_errors(errors, &model->skeleton, baseline, bones);
    double most = 0;
    for (uint32_t i = 0; i < model->mesh_count; i++) {
        const struct mesh *mesh = &model->meshes[i];
        for (uint32_t vertex = 0; mesh_is_visible(mesh) && vertex < mesh->vertex_count; vertex++)
            most = fmax(most, harm_to_vertex(errors, &model->skeleton, mesh, vertex));
    }
    arena_release(arena, errors);
    return most;
}
