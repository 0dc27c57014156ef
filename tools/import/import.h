/* What a rig needs that the library lacks. Front ends put these into their options. */
#ifndef MODREF_IMPORT_IMPORT_H
#define MODREF_IMPORT_IMPORT_H

#include "scene/rig.h"

/* `unit` is the metres in one unit of the file, or 0 for what the file says. NULL means that the
 * job has failed, as it does in a build without Assimp. */
struct rig *import_fbx(struct arena *arena, const char *path, double unit);

/* PNG or JPEG. If it gives false and the job has not failed, *fault says why. */
bool decode_picture(struct image *image, struct arena *arena, const uint8_t *bytes, size_t size,
                    const char **fault);

#endif
