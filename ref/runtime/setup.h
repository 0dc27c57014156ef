/* What stays the same while a game runs: the device, and what is known of its resources. */
#ifndef MODREF_RUNTIME_SETUP_H
#define MODREF_RUNTIME_SETUP_H

#include "runtime/profile_set.h"

struct game_setup {
    enum bem_platform platform;
    bool has_bc, has_astc; /* texture formats of an Android device */
    bool skip_validation;  /* on, whatever a runtime.ini says */
    const struct profile_set *profiles;

    /* Opens a package or a runtime.ini. False if there is none, or if the job has failed. */
    bool (*open)(const struct game_setup *setup, struct source *source, struct arena *arena,
                 const char *path);
    const void *user;           /* for an `open` of the caller's own */
    struct case_finder *finder; /* for the one that reads the disk */
};

/* A setup that reads the disk. `platform` and `device_formats` (bc, astc, both or none) may be
 * NULL for the default; a wrong word fails the job. */
bool game_setup_init(struct game_setup *setup, struct job *job, const struct profile_set *profiles,
                     const char *platform, const char *device_formats);

#endif
