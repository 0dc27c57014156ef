/* spec/bem-motion.md 7: what a rig adds to a game profile. */
#ifndef MODREF_SCENE_RIG_PROFILE_H
#define MODREF_SCENE_RIG_PROFILE_H

#include "runtime/profile.h"
#include "scene/rig.h"

/* Gives the rig's hierarchy and bind poses to each resource that has no hierarchy yet and whose
 * bones the rig has; a bone that it lacks is a note. Returns how many resources took them. */
uint32_t profile_add_rig(struct game_profile *profile, struct arena *arena, const struct rig *rig);

#endif
