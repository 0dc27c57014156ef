/* An FBX node is not only T R S. Its transform is
 *
 *   T  RotationOffset  RotationPivot  PreRotation  R  PostRotation^-1  RotationPivot^-1
 *      ScalingOffset  ScalingPivot  S  ScalingPivot^-1
 *
 * and its mesh, but not its children, has a geometric transform as well. Of these Assimp gets only
 * PreRotation right: it drops the keys of a node that has a pivot, and turns PostRotation the wrong
 * way. So the others are renamed before it reads the file. It then hands them on untouched, as a
 * node's own properties, and they are applied here. */
#include "import/fbx/converter.h"

#include <assimp/cimport.h>
#include <math.h>

enum property {
    ROTATION_OFFSET,
    ROTATION_PIVOT,
    POST_ROTATION,
    SCALING_OFFSET,
    SCALING_PIVOT,
    GEOMETRIC_TRANSLATION,
    GEOMETRIC_ROTATION,
    GEOMETRIC_SCALING,
    PROPERTIES
};

static const char *const NAMES[PROPERTIES] = {
    "RotationOffset", "RotationPivot",        "PostRotation",      "ScalingOffset",
    "ScalingPivot",   "GeometricTranslation", "GeometricRotation", "GeometricScaling"};

/* Takes the place of the first letter. */
#define HIDDEN '$'

/* A name stands in quotes, or in a binary file between its length and the S of the next string. */
void hide_pivots(char *file, size_t size)
{
    for (size_t at = 1; at < size; at++) {
        if (file[at - 1] != '"' && file[at - 1] != '\0')
            continue;
        char closing = file[at - 1] == '"' ? '"' : 'S';
        for (size_t i = 0; i < PROPERTIES; i++) {
            size_t length = file[at] == *NAMES[i] ? strlen(NAMES[i]) : size;
            if (length < size - at && memcmp(file + at, NAMES[i], length) == 0 &&
                file[at + length] == closing)
                file[at] = HIDDEN;
        }
    }
}

static struct aiVector3D property_of(const struct aiNode *node, enum property property)
{
    const struct aiMetadata *own = node->mMetaData;
    for (unsigned i = 0; own && i < own->mNumProperties; i++) {
        const char *key = own->mKeys[i].data;
        if (*key == HIDDEN && equal(key + 1, NAMES[property] + 1) &&
            own->mValues[i].mType == AI_AIVECTOR3D)
            return *(const struct aiVector3D *)own->mValues[i].mData;
    }
    return property == GEOMETRIC_SCALING ? (struct aiVector3D){1, 1, 1} : (struct aiVector3D){0};
}

/* About X, then Y, then Z. */
static struct aiQuaternion turn_of(struct aiVector3D degrees)
{
    const float half = (float)(AI_MATH_PI / 360);
    struct aiQuaternion x = {.w = cosf(degrees.x * half), .x = sinf(degrees.x * half)},
                        y = {.w = cosf(degrees.y * half), .y = sinf(degrees.y * half)},
                        turn = {.w = cosf(degrees.z * half), .z = sinf(degrees.z * half)};
    aiQuaternionMultiply(&turn, &y);
    aiQuaternionMultiply(&turn, &x);
    return turn;
}

struct pivots pivots_of(const struct aiNode *node)
{
    struct aiVector3D rotation_pivot = property_of(node, ROTATION_PIVOT);
    struct pivots pivots = {.node_name = node->mName.data,
                            .centre = property_of(node, ROTATION_OFFSET),
                            .gap = property_of(node, SCALING_OFFSET),
                            .scaling_pivot = property_of(node, SCALING_PIVOT),
                            .after_turn = turn_of(property_of(node, POST_ROTATION))};
    aiVector3Add(&pivots.centre, &rotation_pivot);
    aiVector3Add(&pivots.gap, &pivots.scaling_pivot);
    aiVector3Subtract(&pivots.gap, &rotation_pivot);
    aiQuaternionConjugate(&pivots.after_turn);
    return pivots;
}

bool pivots_swing(const struct pivots *pivots)
{
    return aiVector3Length(&pivots->gap) > 0 || aiVector3Length(&pivots->scaling_pivot) > 0;
}

/* Assimp gives R and S as one matrix, which does not tell which axis of a mirrored node is the
 * negative one. That matters only if something stands between the two. */
static void check_mirroring(struct job *job, const struct pivots *pivots, struct aiVector3D scale)
{
    const float rounding = 1e-5F;
    bool parted =
        fabsf(pivots->after_turn.w) < 1 ||
        aiVector3Length(&pivots->gap) > rounding * (1 + aiVector3Length(&pivots->scaling_pivot));
    if (parted && scale.x * scale.y * scale.z < 0) {
        job_fail(job,
                 "the node \"%s\" is mirrored and has a post-rotation or two different pivots, "
                 "which Assimp cannot pass on; freeze its scale, or export the rig as glTF",
                 pivots->node_name);
    }
}

struct placement apply_pivots(struct job *job, const struct pivots *pivots, struct placement plain)
{
    check_mirroring(job, pivots, plain.scale);
    aiQuaternionMultiply(&plain.turn, &pivots->after_turn);
    struct aiVector3D shift = pivots->gap, scaled_pivot = pivots->scaling_pivot;
    aiVector3SymMul(&scaled_pivot, &plain.scale);
    aiVector3Subtract(&shift, &scaled_pivot);
    struct aiMatrix3x3 turn;
    aiMatrix3FromQuaternion(&turn, &plain.turn);
    aiTransformVecByMatrix3(&shift, &turn);
    aiVector3Add(&plain.position, &pivots->centre);
    aiVector3Add(&plain.position, &shift);
    return plain;
}

struct aiMatrix4x4 placement_matrix(struct placement placement)
{
    struct aiMatrix4x4 matrix, scale;
    aiMatrix4FromScalingQuaternionPosition(&matrix, &(struct aiVector3D){1, 1, 1}, &placement.turn,
                                           &placement.position);
    /* The call above would scale after turning. */
    aiMatrix4Scaling(&scale, &placement.scale);
    aiMultiplyMatrix4(&matrix, &scale);
    return matrix;
}

struct aiMatrix4x4 geometric_transform(const struct aiNode *node)
{
    return placement_matrix((struct placement){property_of(node, GEOMETRIC_TRANSLATION),
                                               turn_of(property_of(node, GEOMETRIC_ROTATION)),
                                               property_of(node, GEOMETRIC_SCALING)});
}
