/* A rig from one of upstream's preview packs (spec/bem-motion.md 1.5). */
#ifndef MODREF_SCENE_RIG_PREVIEW_H
#define MODREF_SCENE_RIG_PREVIEW_H

#include "runtime/profile/profile_fields.h"
#include "scene/rig.h"

/* `path` is any that stands for the pack. NULL if it has no model of that resource, or if the job
 * has failed. A rig that `is_moved` has no shapes. */
struct rig *rig_from_preview(struct arena *arena, const char *path, const char *resource,
                             bool is_moved);

/* Its step in rig_preview_shapes.c: gives mesh i of the rig the triangles and the materials of
 * renderer i. `root` is that of the pack.json that `fields` is labelled with. */
bool preview_read_shapes(struct rig *rig, const struct profile_reader *fields,
                         const struct field *root, const struct game_resource *resource);

#endif
