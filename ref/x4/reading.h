/* The steps of x4_read_mod, in their order. Each keeps its results in the arena. */
#ifndef MODREF_X4_READING_H
#define MODREF_X4_READING_H

#include "x4/mod.h"
#include "x4/xml.h"

/* mod.c: everything from mod->contents on. `folder` tells an installed copy. */
void x4_assemble(struct x4_mod *mod, struct arena *arena, struct file_identity folder);

/* lookup.c */
void x4_index_files(struct x4_mod *mod, struct arena *arena);

/* The file that a library's ref and this ending stand for (spec/x4.md 5.2), or NULL. `origin` is
 * the file of the mod that holds the ref, or NULL. */
const struct x4_file *x4_resolve(struct arena *scratch, const struct x4_mod *mod,
                                 const struct x4_file *origin, const char *ref, const char *ending);

/* macros.c, components.c and materials.c, each from the root of its patched library. */
void x4_read_macros(struct x4_mod *mod, struct arena *arena, const xmlNode *root);
void x4_read_components(struct x4_mod *mod, struct arena *arena, const xmlNode *root);
void x4_read_materials(struct x4_mod *mod, struct arena *arena, const xmlNode *root);

/* variants.c, then variant_names.c */
void x4_make_variants(struct x4_mod *mod, struct arena *arena);
const char *x4_macro_label(struct arena *arena, const char *macro);
void x4_make_names_unique(struct x4_mod *mod, struct arena *arena);

#endif
