/* The order of a diagnosis, and how a fault is recorded. */
#include "core/job.h"
#include "scene/diagnosis/survey.h"

struct fault_location *add_fault(const struct examination *exam, enum rule_id rule, double figure,
                                 uint32_t node, const char *format, ...)
{
    struct text message = {.arena = exam->arena};
    va_list arguments;
    va_start(arguments, format);
    text_add_list(&message, format, arguments);
    va_end(arguments);
    bool *marks = NEW(exam->arena, bool, exam->own->vertex_count);
    struct fault_location *fault = marks ? LIST_ADD(exam->arena, exam->diagnoses->faults) : NULL;
    if (fault) {
        *fault = (struct fault_location){METRIC_DIAGNOSIS,
                                         rule,
                                         text_string(&message),
                                         .motion = NONE,
                                         .mesh = NONE,
                                         .node = node,
                                         .figure = rounded(figure, 3),
                                         .marks = marks,
                                         .first_marks = exam->own->first_vertex};
    }
    return fault;
}

void mark_vertex(const struct examination *exam, struct fault_location *fault, uint32_t vertex)
{
    if (!fault)
        return;
    const struct survey *own = exam->own;
    fault->marks[vertex] = true;
    fault->is_in_leg |= own->bones[vertex] == NONE ||
                        leg_of(own->anatomy, own->bones[vertex]) != NO_SIDE ||
                        (fault->node != NONE && leg_of(own->anatomy, fault->node) != NO_SIDE);
    for (uint32_t mesh = 0; fault->mesh == NONE; mesh++) {
        if (vertex < own->first_vertex[mesh + 1])
            fault->mesh = mesh;
    }
}

void mark_part(const struct examination *exam, struct fault_location *fault, uint32_t part)
{
    for (uint32_t vertex = 0; vertex < exam->own->vertex_count; vertex++) {
        if (part_at(exam->own, vertex) == part)
            mark_vertex(exam, fault, vertex);
    }
}

bool has_fault(const struct examination *exam, enum rule_id rule)
{
    for (size_t i = 0; i < exam->diagnoses->faults.count; i++) {
        if (exam->diagnoses->faults.items[i].rule == rule)
            return true;
    }
    return false;
}

const char *vertices_text(const struct examination *exam, uint32_t count, const char *one,
                          const char *many)
{
    return format_string(exam->scratch, count == 1 ? "%s vertex %s" : "%s vertices %s",
                         grouped(count), count == 1 ? one : many);
}

const char *near_text(const struct examination *exam, uint32_t node)
{
    return node == NONE ? ""
                        : format_string(exam->scratch, ", near %s", bone_name(exam->own, node));
}

/* motion.md 3.5 and 3.6: where a mesh as a whole is out of place, nothing is said of its parts. */
static void diagnose_shape(const struct examination *exam, const struct patient *patient)
{
    if (patient->has_other_skeleton) {
        diagnose_skeleton_placement(exam);
        return;
    }
    struct landmarks landmarks = {0};
    bool compares_limbs =
        exam->baseline && !exam->own->lacks_weights && !exam->baseline->lacks_weights;
    if (exam->baseline) {
        landmarks = find_landmarks(exam);
        if (diagnose_placement(exam, &landmarks))
            return;
    }
    if (compares_limbs)
        diagnose_bind_pose(exam, &landmarks);
    diagnose_spikes(exam, &landmarks);
    diagnose_far_weights(exam);
    if (compares_limbs)
        diagnose_following(exam);
    diagnose_eyes(exam);
}

bool diagnose(struct diagnoses *diagnoses, struct arena *arena, const struct patient *patient)
{
    struct arena scratch = {.job = arena->job};
    const struct survey *measure = patient->baseline ? patient->baseline : patient->own;
    struct examination exam = {arena,
                               &scratch,
                               diagnoses,
                               patient->own,
                               patient->baseline,
                               measure->anatomy->size,
                               measure->layout->family->centimetres};
    diagnose_surface(&exam);
    if (!patient->lacks_bones) {
        diagnose_unweighted(&exam);
        diagnose_shape(&exam, patient);
    }
    diagnose_palettes(&exam);
    diagnose_morphs(&exam);
    arena_clear(&scratch);
    return !arena->job->failed;
}
