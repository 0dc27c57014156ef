/* The committed cases of conformance/runtime, as inputs for tests. */
#ifndef MODREF_TESTS_RUNTIME_SCENES_H
#define MODREF_TESTS_RUNTIME_SCENES_H

#include "support/support.h"

/* A file of a case: scene_file("matching/bindings", "profile.json"). */
const char *scene_file(const char *scene, const char *name);

/* A scratch copy of a JSON file, with the value at a path set, or removed if `value` is NULL. */
const char *edited_json(const char *file, const char *path, const char *value);

/* Writes `file` to the scratch file `name` with each of its values in turn replaced by one of each
 * other type, and calls `judge` with the path of that value. Of an array, only the first two items
 * are changed. */
void damage_each_value(const char *file, const char *name, void (*judge)(const char *path));

/* JSON written with ' for ", as a scratch file. */
const char *write_json(const char *name, const char *text);

struct load_scene {
    const char *file, *profile;
    const char *script, *platform, *device_formats; /* each may be NULL */
};

modref_report *play_scene(struct load_scene scene, modref_options options);

#endif
