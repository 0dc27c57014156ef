/* spec/runtime.md 1.4: the profiles of a file or a folder, and the choice among them. */
#ifndef MODREF_RUNTIME_PROFILE_SET_H
#define MODREF_RUNTIME_PROFILE_SET_H

#include "runtime/profile.h"

struct profile_set {
    const char *origin;
    LIST(struct game_profile) profiles; /* our own format before catalogs */
    const char *passed_over;            /* a file of the folder that is no valid JSON, or NULL */
};

bool profile_set_load(struct profile_set *set, struct arena *arena, const char *path);

/* The profile that best describes a resource of a character or weapon, or NULL. */
const struct game_profile *profile_set_choose(const struct profile_set *set, const char *id,
                                              const char *resource);

#endif
