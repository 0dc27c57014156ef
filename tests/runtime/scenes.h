/* The committed cases of conformance/runtime, as inputs for tests. */
#ifndef MODREF_TESTS_RUNTIME_SCENES_H
#define MODREF_TESTS_RUNTIME_SCENES_H

#include "support/support.h"

/* A file of a case: scene_file("matching/bindings", "profile.json"). */
const char *scene_file(const char *scene, const char *name);

struct scene {
    const char *file, *profile;
    const char *script, *platform, *device_formats; /* each may be NULL */
};

/* An operation for replay_faults, on a struct scene. With a script, job->result gets "steps". */
void play_scene(struct job *job, const void *user);

#endif
