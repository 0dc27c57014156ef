/* The kernels of rig/skin.h trust their input, so a caller's job is checked first. */
#include "modref/skin.h"

#include "rig/skin.h"

#include <math.h>

_Static_assert(sizeof(struct skin_matrix) == sizeof(float[16]), "matrices are read where they lie");
_Static_assert((int)MODREF_MOST_INFLUENCES == MAX_INFLUENCES,
               "the header states the kernels' limit");

struct extent {
    const void *start;
    uint64_t size;
};

static bool overlap(struct extent a, struct extent b)
{
    uint64_t a_start = (uintptr_t)a.start, b_start = (uintptr_t)b.start;
    return a.start && b.start && a_start < b_start + b.size && b_start < a_start + a.size;
}

static bool outputs_stand_apart(const modref_skin_job *job)
{
    enum { OUTPUTS = 2 };
    uint64_t vectors = sizeof(float[3]) * (uint64_t)job->vertex_count;
    uint64_t slots = (uint64_t)job->vertex_count * job->influences;
    const struct extent buffers[] = {
        {job->out_positions, vectors},
        {job->out_normals, vectors},
        {job->positions, vectors},
        {job->normals, vectors},
        {job->joints, slots * sizeof *job->joints},
        {job->weights, slots * sizeof *job->weights},
        {job->matrices, (uint64_t)job->matrix_count * sizeof *job->matrices}};
    for (size_t output = 0; output < OUTPUTS; output++) {
        for (size_t other = output + 1; other < COUNT_OF(buffers); other++) {
            if (overlap(buffers[output], buffers[other]))
                return false;
        }
    }
    return true;
}

static bool influences_are_sound(const modref_skin_job *job)
{
    const uint16_t *joints = job->joints;
    const float *weights = job->weights;
    for (uint32_t vertex = 0; vertex < job->vertex_count; vertex++) {
        for (uint32_t slot = 0; slot < job->influences; slot++, joints++, weights++) {
            /* Every joint has a matrix, and every weight is finite and not negative. */
            if (*joints >= job->matrix_count || !isfinite(*weights) || *weights < 0)
                return false;
            /* Weights of 0 come last: the kernels take the first for the end of the list. */
            if (slot > 0 && weights[-1] == 0 && *weights != 0)
                return false;
        }
    }
    return true;
}

static bool is_sound(const modref_skin_job *job)
{
    /* Every buffer is there, but for the normals, which go in and out together or not at all. */
    bool has_buffers = job->positions && job->joints && job->weights && job->matrices &&
                       job->out_positions && !job->normals == !job->out_normals;
    return has_buffers && job->influences >= 1 && job->influences <= MODREF_MOST_INFLUENCES &&
           outputs_stand_apart(job) && influences_are_sound(job);
}

bool modref_skin(const modref_skin_job *job)
{
    if (!job || !is_sound(job))
        return false;
    /* The kernels only read a skin. */
    const struct skin skin = {job->influences, (uint16_t *)job->joints, (float *)job->weights};
    const struct skin_matrix *matrices = (const struct skin_matrix *)job->matrices;
    skin_positions(&skin, matrices, job->positions, job->vertex_count, job->out_positions);
    if (job->normals)
        skin_normals(&skin, matrices, job->normals, job->vertex_count, job->out_normals);
    return true;
}
