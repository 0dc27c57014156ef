/* glTF and FBX are right-handed. Unity, whose space a package is in, negates X on import. */
#include "core/text.h"
#include "import/assimp/importer.h"

#include <assimp/cimport.h>
#include <math.h>

static const double MIRROR[4] = {-1, 1, 1, 1};

const char *import_name(struct importer *importer, const struct aiString *name)
{
    return copy_text(importer->arena, name->data, name->length);
}

void import_vector(struct aiVector3D vector, double unit, float out[3])
{
    out[0] = (float)(0 - vector.x * unit);
    out[1] = (float)(vector.y * unit);
    out[2] = (float)(vector.z * unit);
}

void import_rotation(struct aiQuaternion rotation, float out[4])
{
    memcpy(out, (float[]){rotation.x, -rotation.y, -rotation.z, rotation.w}, 4 * sizeof *out);
}

struct matrix import_matrix(const struct aiMatrix4x4 *m, double unit)
{
    struct matrix matrix = {{{m->a1, m->a2, m->a3, m->a4 * unit},
                             {m->b1, m->b2, m->b3, m->b4 * unit},
                             {m->c1, m->c2, m->c3, m->c4 * unit}}};
    for (int row = 0; row < 3; row++) {
        for (int column = 0; column < 4; column++)
            matrix.at[row][column] *= MIRROR[row] * MIRROR[column];
    }
    return matrix;
}

struct transform import_transform(const struct aiMatrix4x4 *matrix, double unit)
{
    struct aiVector3D scale, position;
    struct aiQuaternion rotation;
    float at[3], turn[4];
    aiDecomposeMatrix(matrix, &scale, &rotation, &position);
    import_vector(position, unit, at);
    import_rotation(rotation, turn);
    return (struct transform){{at[0], at[1], at[2]},
                              {turn[0], turn[1], turn[2], turn[3]},
                              {scale.x, scale.y, scale.z},
                              {0, 0, 0, 1}};
}

bool matrices_agree(const struct matrix *a, const struct matrix *b)
{
    for (int row = 0; row < 3; row++) {
        for (int column = 0; column < 4; column++) {
            double x = a->at[row][column], y = b->at[row][column];
            if (!(fabs(x - y) <= 1e-4 * fmax(1, fabs(x))))
                return false;
        }
    }
    return true;
}
