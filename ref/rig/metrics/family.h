/* Units and bone roles by rig family (spec/motion.md 2). */
#ifndef MODREF_RIG_METRICS_FAMILY_H
#define MODREF_RIG_METRICS_FAMILY_H

#include "rig/skeleton.h"

enum { LEG_BONES = 3 };

struct rig_family {
    const char *name;
    double centimetres;              /* in one unit */
    const char *prefix;              /* of the raw names of its reference bones */
    const char *left_leg[LEG_BONES]; /* normalised names: thigh, calf, foot */
};

extern const struct rig_family X4_FAMILY, ENDFIELD_FAMILY;

/* The family of the first node that has a family's prefix, or NULL. */
const struct rig_family *family_of(const struct skeleton *skeleton);

#endif
