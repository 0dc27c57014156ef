/* Rigs from glTF and FBX files (spec/bem-motion.md 1.2). Assimp reads them, and is not hardened. */
#ifndef MODREF_IMPORT_IMPORT_H
#define MODREF_IMPORT_IMPORT_H

#include "scene/rig.h"

/* `unit` is the metres in one unit of the file, or 0 for what the file says. NULL means that the
 * job has failed, as it does in a build without Assimp. */
struct rig *import_rig(struct arena *arena, const char *path, double unit);

/* Its second half, in a build that has Assimp. */
struct rig *import_with_assimp(struct arena *arena, const char *path, double unit);

#endif
