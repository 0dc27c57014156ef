/* Linear blend skinning over the caller's buffers, as spec/posing.md 7 defines it. This is the code
 * that poses a model, so it gives the same bits.
 *
 *   modref_skin_job job = {.vertex_count = count, .positions = rest, .influences = 4,
 *                          .joints = joints, .weights = weights, .matrices = matrices,
 *                          .matrix_count = bone_count, .out_positions = posed};
 *   bool done = modref_skin(&job);
 */
#ifndef MODREF_SKIN_H
#define MODREF_SKIN_H

#include "modref.h"

#ifdef __cplusplus
extern "C" {
#endif

enum { MODREF_MOST_INFLUENCES = 16 };

/* Vectors are packed x, y, z. No buffer needs more alignment than its type has, and an output must
 * not overlap another buffer. */
typedef struct modref_skin_job {
    uint32_t vertex_count;
    const float *positions; /* at rest */
    const float *normals;   /* at rest, or NULL */

    /* Each vertex has `influences` joints and as many weights, which are used as they are and
     * should sum to 1. Weights of 0 come last, and their joints must still be in range. A vertex
     * whose weights are all 0 does not move. */
    uint32_t influences; /* 1 to MODREF_MOST_INFLUENCES */
    const uint16_t *joints;
    const float *weights;

    /* For each joint, world * inverse bind as a column-major 4x4. The fourth row is ignored. */
    const float (*matrices)[16];
    uint32_t matrix_count;

    float *out_positions;
    float *out_normals; /* NULL exactly if `normals` is */
} modref_skin_job;

/* Allocates nothing and writes only the outputs, so threads may share the rest. False, with nothing
 * written, if the job breaks a rule above or has a weight that is negative or not finite. */
MODREF_API bool modref_skin(const modref_skin_job *job);

#ifdef __cplusplus
}
#endif
#endif
