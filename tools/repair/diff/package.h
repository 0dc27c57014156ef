/* The items of a package. */
#ifndef MODREF_REPAIR_DIFF_PACKAGE_H
#define MODREF_REPAIR_DIFF_PACKAGE_H

#include "repair/diff/comparison.h"

/* In the order in which they are paired and told. Choices and draws follow each other by their
 * owners; the others are numbered as in the package. */
enum package_kind {
    PACKAGE_ITEM,
    OPTION_ITEM,
    CHOICE_ITEM,
    SLIDER_ITEM,
    RESOURCE_ITEM,
    PART_ITEM,
    TEXTURE_ITEM,
    SLOT_ITEM,
    MESH_ITEM,
    DRAW_ITEM,
    SHAPE_ITEM,
    DRIVER_ITEM,
    PACKAGE_KINDS
};

/* In options.c, parts.c, textures.c and meshes.c. */
extern const struct kind OPTION_KIND, CHOICE_KIND, SLIDER_KIND, DRIVER_KIND;
extern const struct kind RESOURCE_KIND, PART_KIND;
extern const struct kind TEXTURE_KIND, SLOT_KIND;
extern const struct kind MESH_KIND, DRAW_KIND, SHAPE_KIND;

/* package.c */

static inline struct item *item_at(const struct side *side, enum package_kind kind, size_t index)
{
    return &side->items[kind].list.items[index];
}

static inline const struct item *referred(const struct side *side, enum package_kind kind,
                                          size_t index)
{
    return current(side, item_at(side, kind, index));
}

/* Of the decoded bytes; "" for NONE. */
const char *payload_digest(struct side *side, uint32_t payload);
const char *numbers_text(struct arena *arena, const float *numbers, size_t count);
void add_names(struct details *details, const char *name, enum detail_form form,
               const struct bem_name_table *table);

/* options.c: "hat:on and not tint:red"; and " when " before that, or "" for what always holds. */
const char *condition_text(const struct side *side, struct arena *arena,
                           const struct bem_condition *condition);
const char *when_text(const struct side *side, struct arena *arena,
                      const struct bem_condition *condition);

/* textures.c: a texture or a slot, as a list names it. */
const char *texture_entry_text(const struct side *side, struct arena *arena,
                               struct bem_texture_entry entry);

/* saved.c: adds each way in which what a player has saved for the old package fails in the new. */
void find_losses(struct job *job, struct side *sides);

#endif
