/* From the scene's left-handed space and unit to glTF's right-handed metres. */
#include "repair/export/exporter.h"

#include <float.h>
#include <math.h>

static bool fits_f32(double value)
{
    return fabs(value) <= FLT_MAX;
}

float finite_or(struct exporter *exporter, double value, float otherwise)
{
    exporter->non_finite += !fits_f32(value);
    /* The sum turns -0 into 0. */
    return fits_f32(value) ? (float)value + 0.0F : otherwise;
}

static double mirror(const struct exporter *exporter, int axis)
{
    return axis == exporter->mirrored_axis ? -1 : 1;
}

void convert_vector(struct exporter *exporter, const float vector[3], double unit, float out[3])
{
    for (int axis = 0; axis < 3; axis++)
        out[axis] = finite_or(exporter, vector[axis] * unit * mirror(exporter, axis), 0);
}

/* In a mirror a turn has the mirrored axis, and goes the other way round. */
static void convert_rotation(struct exporter *exporter, const double rotation[4], float out[4])
{
    double turn[4];
    for (int i = 0; i < 4; i++)
        turn[i] = finite_or(exporter, rotation[i] * (i < 3 ? -mirror(exporter, i) : 1), 0);
    quaternion_normalise(turn);
    for (int i = 0; i < 4; i++)
        out[i] = (float)turn[i];
}

uint32_t convert_channel(struct exporter *exporter, const struct transform *transform,
                         enum channel_kind kind, float out[4])
{
    if (kind == CHANNEL_ROTATION || kind == CHANNEL_SCALE_ROTATION) {
        convert_rotation(exporter,
                         kind == CHANNEL_ROTATION ? transform->rotation : transform->scale_rotation,
                         out);
        return 4;
    }
    for (int axis = 0; axis < 3; axis++) {
        out[axis] =
            kind == CHANNEL_SCALE
                ? finite_or(exporter, transform->scale[axis], 1)
                : finite_or(exporter,
                            transform->position[axis] * exporter->metres * mirror(exporter, axis),
                            0);
    }
    return 3;
}

bool convert_matrix(const struct exporter *exporter, const struct matrix *matrix, float out[16])
{
    for (int column = 0; column < 4; column++) {
        for (int row = 0; row < 3; row++) {
            double value = matrix->at[row][column] * mirror(exporter, row) *
                           (column < 3 ? mirror(exporter, column) : exporter->metres);
            if (!fits_f32(value))
                return false;
            out[4 * column + row] = (float)value;
        }
        out[4 * column + 3] = column == 3 ? 1 : 0;
    }
    return true;
}
