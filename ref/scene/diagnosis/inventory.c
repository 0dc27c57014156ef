/* What an actor has too many of, or has lost (spec/motion.md 3.7). */
#include "core/findings.h"
#include "scene/diagnosis/survey.h"

/* The most that a stock X4 submesh is known to have. */
enum { MOST_SUBMESH_BONES = 57 };

struct palette {
    uint32_t bones, mesh, submesh;
};

/* `seen` holds, for each node, the stamp of the last submesh that used it. */
static uint32_t count_bones(const struct mesh *mesh, const struct submesh *submesh, size_t *seen,
                            size_t stamp)
{
    const uint32_t *corners = &mesh->triangles[3 * (size_t)submesh->first_triangle];
    uint32_t bones = 0, width = mesh->skin.width;
    for (size_t i = 0; i < 3 * (size_t)submesh->triangle_count * width; i++) {
        size_t slot = (size_t)corners[i / width] * width + i % width;
        if (mesh->skin.weights[slot] > 0 && seen[mesh->skin.nodes[slot]] != stamp) {
            seen[mesh->skin.nodes[slot]] = stamp;
            bones++;
        }
    }
    return bones;
}

static struct palette largest_palette(const struct model *model, struct arena *scratch)
{
    struct palette largest = {0};
    size_t *seen = NEW(scratch, size_t, model->skeleton.count), stamp = 0;
    for (uint32_t i = 0; seen && i < model->mesh_count; i++) {
        const struct mesh *mesh = &model->meshes[i];
        for (uint32_t k = 0; mesh_is_visible(mesh) && k < mesh->submesh_count; k++) {
            uint32_t bones = count_bones(mesh, &mesh->submeshes[k], seen, ++stamp);
            bones = MAX(bones, mesh->submeshes[k].bone_count);
            if (bones > largest.bones)
                largest = (struct palette){bones, i, k};
        }
    }
    return largest;
}

/* motion.md 3.7: at most 57 bones or, where the baseline has more, a quarter more than it has. */
void diagnose_palettes(const struct examination *exam)
{
    if (exam->own->layout->family != &X4_FAMILY)
        return;
    struct palette own = largest_palette(exam->own->model, exam->scratch);
    if (own.bones <= MOST_SUBMESH_BONES)
        return;
    uint32_t usual =
        exam->baseline ? largest_palette(exam->baseline->model, exam->scratch).bones : 0;
    if (usual > MOST_SUBMESH_BONES && own.bones <= usual + usual / 4)
        return;
    const struct mesh *mesh = &exam->own->model->meshes[own.mesh];
    const struct submesh *submesh = &mesh->submeshes[own.submesh];
    struct fault_location *fault =
        add_fault(exam, MOTION_SUBMESH_BONES, own.bones, NONE,
                  "submesh %u has too many bones: %u, where stock X4 actors have at most %d",
                  own.submesh, own.bones, MOST_SUBMESH_BONES);
    for (size_t i = 0; i < 3 * (size_t)submesh->triangle_count; i++) {
        mark_vertex(exam, fault,
                    exam->own->first_vertex[own.mesh] +
                        mesh->triangles[3 * (size_t)submesh->first_triangle + i]);
    }
}

static bool moves_anything(const struct morph *morph)
{
    for (uint32_t index = 0; index < morph->part_count; index++) {
        const struct morph_part *part = &morph->parts[index];
        for (uint32_t i = 0; i < part->delta_count; i++) {
            if (length_of(vector_at(part->deltas[i].position, 0)) > 0)
                return true;
        }
    }
    return false;
}

/* motion.md 3.7: each morph target that moves the baseline has a namesake that moves the actor. */
void diagnose_morphs(const struct examination *exam)
{
    enum { LISTED = 4 };
    const struct model *own = exam->own->model;
    struct names kept = {.arena = exam->scratch};
    struct text lost = {.arena = exam->scratch};
    uint32_t count = 0;
    for (uint32_t i = 0; i < own->morph_count; i++) {
        if (own->morphs[i].part_count && moves_anything(&own->morphs[i]))
            names_add(&kept, lower_case(exam->scratch, own->morphs[i].name), 0);
    }
    for (uint32_t i = 0; exam->baseline && i < exam->baseline->model->morph_count; i++) {
        const struct morph *morph = &exam->baseline->model->morphs[i];
        if (morph->part_count && moves_anything(morph) &&
            names_add(&kept, lower_case(exam->scratch, morph->name), 0) && count++ < LISTED)
            text_add(&lost, "%s%.60s", count > 1 ? ", " : "", morph->name);
    }
    if (count) {
        add_fault(exam, MOTION_MORPHS_LOST, count, NONE,
                  "morph targets of the baseline are lost, or move nothing: %s%s",
                  text_string(&lost),
                  and_more(count > LISTED ? count - LISTED + 1 : 0,
                           count == LISTED + 1 ? "target" : "targets"));
    }
}

/* motion.md 3.7: eyes are no reference bones, but turn about where the baseline has them. */
void diagnose_eyes(const struct examination *exam)
{
    const struct survey *own = exam->own;
    uint32_t worst = NONE;
    double most = MILLIMETRE_CM / exam->centimetres;
    for (uint32_t node = 0; node < own->model->skeleton.count; node++) {
        uint32_t other = namesake(exam->baseline, own, node);
        if (other == NONE || !own->layout->is_weighted[node] || !strstr(own->names[node], "eye"))
            continue;
        double distance =
            apart(own->anatomy->bones[node].joint, exam->baseline->anatomy->bones[other].joint);
        if (distance > most) {
            most = distance;
            worst = node;
        }
    }
    if (worst != NONE) {
        add_fault(exam, MOTION_EYE_BONE, most * exam->centimetres, worst,
                  "the eye bone %s is moved by %s cm", bone_name(own, worst), in_cm(exam, most));
    }
}
