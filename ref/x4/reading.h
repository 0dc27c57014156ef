/* The steps of x4_read_mod, in their order. Each keeps its results in the arena. */
#ifndef MODREF_X4_READING_H
#define MODREF_X4_READING_H

#include "x4/mod.h"
#include "x4/xml.h"

/* mod.c: everything from mod->contents on. `folder` tells an installed copy. */
void x4_assemble(struct x4_mod *mod, struct arena *arena, struct file_identity folder);

/* game.c: from the root of a content.xml, which may be NULL. */
bool x4_manifest_enables(const xmlNode *content);
void x4_read_dependencies(struct path_list *ids, struct arena *arena, const xmlNode *content);

/* roots.c. The two after the first give NULL for a file that lies in no root. */
void x4_find_roots(struct x4_mod *mod, struct arena *arena);
const struct x4_root *x4_root_of(const struct x4_mod *mod, const char *key);
const char *x4_path_in_root(const struct x4_mod *mod, const struct x4_file *file);
/* The folder of the extension whose library this file patches: "" for the game's, and NULL if the
 * game would not read the file where it lies. */
const char *x4_patched_extension(struct arena *scratch, const struct x4_mod *mod,
                                 const struct x4_file *library);

/* lookup.c. What is not found is NULL. */
void x4_index_files(struct x4_mod *mod, struct arena *arena);
bool x4_is_substitute(const struct x4_mod *mod, const struct x4_file *file);
const char *x4_without_ending(struct arena *arena, const char *key);
/* What follows extensions/FOLDER/ in a key; only then is `folder` set. */
const char *x4_inside_extension(struct arena *arena, const char *key, const char **folder);
const struct x4_extension *x4_find_extension(const struct x4_mod *mod, const char *folder);
const struct x4_file *x4_find_in_game(struct arena *scratch, const struct x4_mod *mod,
                                      const char *key);
/* The game's file that a substitute of the mod takes the place of. */
const struct x4_file *x4_replaced_file(struct arena *scratch, const struct x4_mod *mod,
                                       const struct x4_file *file);
/* The file that a library's ref and this ending stand for (spec/x4.md 5.2). `origin` is the file of
 * the mod that holds the ref, or NULL. */
const struct x4_file *x4_resolve(struct arena *scratch, const struct x4_mod *mod,
                                 const struct x4_file *origin, const char *ref, const char *ending);
const struct x4_file *x4_resolve_texture(struct arena *scratch, const struct x4_mod *mod,
                                         const struct x4_file *origin, const char *path);

/* macros.c, components.c, pools.c and materials.c, each from the root of its library: the first
 * before the mod's patches, the others after them. */
void x4_read_stock_macros(struct x4_mod *mod, struct arena *arena, const xmlNode *root);
void x4_read_macros(struct x4_mod *mod, struct arena *arena, const xmlNode *root);
void x4_read_components(struct x4_mod *mod, struct arena *arena, const xmlNode *root);
void x4_read_pools(struct x4_mod *mod, struct arena *arena, const xmlNode *root);
void x4_read_materials(struct x4_mod *mod, struct arena *arena, const xmlNode *root);

const struct x4_macro *x4_find_macro(struct arena *scratch, const struct x4_macros *macros,
                                     const char *name);
/* As x4_find_material, but by the part after the last dot, in any collection. */
const struct x4_material *x4_guess_material(struct arena *scratch, const struct x4_mod *mod,
                                            const char *name);

/* variants.c, then variant_names.c */
void x4_make_variants(struct x4_mod *mod, struct arena *arena);
const char *x4_macro_label(struct arena *arena, const char *macro);
void x4_make_names_unique(struct x4_mod *mod, struct arena *arena);

#endif
