/* A Biped-style figure of tubes, 175 cm tall, standing on Y = 0 in a T-pose. It faces -Z with its
 * left at +X. No bone is turned in the bind pose, so every local axis is the world's. */
#ifndef CONFORMANCE_HUMANOID_H
#define CONFORMANCE_HUMANOID_H

#include "figure.h"

/* Indices into `bones`. Each right limb repeats the left one. */
enum humanoid_bone {
    BIP01,
    PELVIS,
    SPINE,
    SPINE1,
    NECK,
    HEAD,
    HEAD_NUB,
    L_CLAVICLE,
    L_UPPER_ARM,
    L_FOREARM,
    L_HAND,
    L_FINGER_NUB,
    R_CLAVICLE,
    R_UPPER_ARM,
    R_FOREARM,
    R_HAND,
    R_FINGER_NUB,
    L_THIGH,
    L_CALF,
    L_FOOT,
    L_TOE,
    L_TOE_NUB,
    R_THIGH,
    R_CALF,
    R_FOOT,
    R_TOE,
    R_TOE_NUB,
    MESH_NODE,
    HUMANOID_BONES
};

/* A member left at zero takes its default. */
typedef struct {
    enum { WHOLE_FIGURE, BODY_ONLY, HEAD_ONLY } part; /* each part has the whole skeleton */
    unsigned sides;                                   /* of each tube: 8 */
    unsigned rings;                                   /* along each bone: 4 */
    double unit;                                      /* lengths in the file per centimetre: 1 */
    const char *prefix;                               /* "Bip01" */
    char separator;                                   /* between the words of a name: a space */
} humanoid_style;

typedef enum { IDLE, WALK, SIT } humanoid_action;

figure humanoid(humanoid_style style);

/* Track i drives bone i, and has rotation keys; the root has position keys too. There are
 * `fps` keys a second for one second, and one more. The lower foot stays on the floor. */
figure_motion humanoid_motion(const figure *f, humanoid_action action, unsigned fps);

#endif
