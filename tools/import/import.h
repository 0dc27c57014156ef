/* Rigs from glTF and FBX files (spec/bem-motion.md 1.2). Assimp reads them, and is not hardened. */
#ifndef MODREF_IMPORT_IMPORT_H
#define MODREF_IMPORT_IMPORT_H

#include "core/text.h"
#include "scene/rig.h"

/* Assimp has dozens of readers, and picks one by the name. Only these get to see a file. */
static inline bool is_importable(const char *path)
{
    return ends_with_ignoring_case(path, ".gltf") || ends_with_ignoring_case(path, ".glb") ||
           ends_with_ignoring_case(path, ".fbx");
}

/* `unit` is the metres in one unit of the file, or 0 for what the file says. NULL means that the
 * job has failed, as it does in a build without Assimp. */
struct rig *import_rig(struct arena *arena, const char *path, double unit);

/* Its second half, in a build that has Assimp. */
struct rig *import_with_assimp(struct arena *arena, const char *path, double unit);

#endif
