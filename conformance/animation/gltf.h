/* A figure and its motions as binary glTF, which is right-handed: X is negated. */
#ifndef CONFORMANCE_GLTF_H
#define CONFORMANCE_GLTF_H

#include "figure.h"

/* No bone may be turned in the bind pose, and track i of each motion drives bone i. */
bytes write_glb(const figure *f, const figure_motion *motions, const char *const *names,
                size_t motion_count);

#endif
