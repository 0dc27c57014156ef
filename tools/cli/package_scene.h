/* A BEM package on a rig, for `pose`, `check`, `render` and `view` alike. */
#ifndef MODREF_CLI_PACKAGE_SCENE_H
#define MODREF_CLI_PACKAGE_SCENE_H

#include "cli/command.h"
#include "scene/rig.h"

extern const struct flag RIG_FLAGS[];  /* --rig, --rig-unit */
extern const struct flag PLAY_FLAGS[]; /* --play */

#define PACKAGE_FLAG_GROUPS RIG_FLAGS, PLAY_FLAGS, SELECTION_FLAGS, PLATFORM_FLAGS

/* True if the file is a package, or if the flags make sense for nothing else. `path` may be NULL.
 */
bool names_package(const struct invocation *call, const char *path);

/* As load_scene, but for --anim. It reads --motion, --baseline and --compare-mod too. */
bool load_package_scene(struct invocation *call, const char *path, struct scene *scene);

/* A file or folder of XSM motions, or the animations of a glTF or FBX file. */
void add_motion_path(struct invocation *call, struct scene *scene, const char *path);

/* An XAC, glTF or FBX file. NULL means that the job has failed. */
const struct rig *open_rig(struct invocation *call, struct arena *arena, const char *path);

#endif
