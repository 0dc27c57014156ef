/* An X4 mod as the game would see it: its files over the game's, and the four character libraries
 * with its patches applied (spec/x4.md). It is only read once open, so threads may share it. */
#ifndef MODREF_X4_MOD_H
#define MODREF_X4_MOD_H

#include "x4/game.h"
#include "x4/input.h"

struct x4_part {
    const char *slot; /* "head", "torso", "props", ...; "other" if nothing tells */
    const struct x4_file *actor;
};

/* Actors of the mod that are shown together. Every actor is in at least one variant. */
struct x4_variant {
    const char *name;      /* unique in the mod */
    const char *macro;     /* NULL if it was made from file names */
    const char *component; /* NULL if unknown */
    LIST(struct x4_part) parts;
    const struct x4_macro *source; /* that of `macro` */
    size_t turn;                   /* which of the mod's choices in each slot it takes */
};

struct x4_choice {
    const char *ref; /* NULL for an empty slot */
    double weight;
    const struct x4_file *actor; /* NULL if it was not found */
    bool is_own;                 /* the actor is the mod's, not the game's */
    struct x4_origin origin;
};

struct x4_slot {
    const char *type;
    const char *macro; /* the one that states it, which may be an ancestor */
    LIST(struct x4_choice) choices;
    struct x4_origin origin;
};

struct x4_macro {
    const char *name;
    const char *parent, *component; /* may be NULL */
    bool is_own;                    /* the mod adds or changes it */
    bool is_new;                    /* the mod adds it */
    LIST(const struct x4_slot *) slots;
    struct x4_origin origin, parent_origin, component_origin;
    const struct x4_macro *stock; /* it or its nearest ancestor as the game has it, or NULL */
};

/* A LIST with an index. */
struct x4_macros {
    struct x4_macro *items;
    size_t count, capacity;
    struct names names;
};

struct x4_pool_entry {
    const char *pool, *macro;
    struct x4_origin origin;
};

struct x4_animation {
    const char *name;
    const char *ref;
    const struct x4_file *motion; /* NULL if it was not found */
    struct x4_origin origin;
};

struct x4_component {
    const char *name;
    bool is_own;
    LIST(struct x4_animation) animations;
};

struct x4_bitmap {
    const char *name, *path;
    const struct x4_file *file; /* NULL if it was not found */
    struct x4_origin origin;
};

struct x4_material {
    const char *name;                /* "collection.material" */
    const char *shader, *blend_mode; /* may be NULL */
    LIST(struct x4_bitmap) bitmaps;
    struct x4_bitmap diffuse; /* zeroed if it has none */
    struct x4_origin origin, blend_origin;
    bool is_own;
    bool cuts_out; /* texels with alpha below 0.5 are discarded; otherwise alpha is ignored */
    bool is_two_sided;
};

/* A folder of the input that the game would take for an extension (spec/x4.md 2.4). */
struct x4_root {
    const char *prefix;        /* of its files' keys */
    const char *folder;        /* its name in lower case; NULL for a lone pair or library */
    struct x4_origin manifest; /* without a file if it has no content.xml */
    const char *id, *name;     /* from content.xml, or NULL */
    const char *manifest_fault;
    struct path_list dependencies; /* ids */
};

/* How one library came about. */
struct x4_library {
    bool lacks_base;    /* the game's file was not read */
    bool is_incomplete; /* a file or an operation of the mod had no effect */
    uint64_t files;     /* of the mod */
    uint64_t undecided; /* operations that only the game can tell about */
};

struct x4_mod {
    const char *name;           /* from content.xml; else that of its folder or file */
    const char *id;             /* from content.xml, or NULL */
    const struct x4_game *game; /* may be NULL */
    enum x4_form form;
    struct x4_file_list actors, motions; /* its own, by path */
    LIST(struct x4_variant) variants;
    struct x4_macros macros;
    LIST(struct x4_component) components;
    LIST(struct x4_material) materials;

    /* For ref/x4 alone. */
    bool is_installed; /* it is a folder in extensions/ */
    struct x4_contents contents;
    struct x4_file_list files; /* by key */
    LIST(struct x4_root) roots;
    struct names root_names;
    struct x4_tree substitutes; /* by game path */
    /* For near misses and guesses: actors, motions and textures by their path in the root, less its
     * ending; and textures by stem. */
    struct x4_tree by_bare_path[X4_TEXTURE - X4_ACTOR + 1], textures;
    LIST(const struct x4_extension *) extensions; /* the game's, less an installed copy of this */
    const char *absent_dependency;                /* the first that is not among those, or NULL */
    struct x4_library libraries[X4_MATERIALS + 1];
    struct x4_macros stock_macros; /* before the mod's patches */
    LIST(struct x4_pool_entry) pool_entries;
    struct names component_names, material_names, bare_material_names, new_collections;
    uint64_t patches_applied, patches_unmatched, selector_steps;
};

/* `path` is a folder, a .cat or its .dat, a ZIP, an XML library or one actor (which brings the
 * textures beside it); NULL gives the game alone. `game` may be NULL. Faults of catalogs and XML
 * are findings, and what is sound is still read. NULL means that the job has failed. */
const struct x4_mod *x4_open_mod(struct arena *arena, const char *path, const struct x4_game *game);

/* The same for an input that is open already. `source` is NULL for a folder. */
const struct x4_mod *x4_read_mod(struct arena *arena, const char *path, const struct source *source,
                                 const struct x4_game *game);

/* Whether this is the mod's file for its path. In lookup.c. */
bool x4_owns(const struct x4_mod *mod, const struct x4_file *file);

/* For a path that a user gives, with its ending, in any letter case: the mod's file whose path ends
 * with it, else the one at that game path, else NULL. In lookup.c. */
const struct x4_file *x4_find_file(struct arena *scratch, const struct x4_mod *mod,
                                   const char *path);

/* These ignore letter case, and give NULL if there is none. A variant is found by its name, its
 * macro's, or a part of a name that only one has. In variant_names.c and components.c. */
const struct x4_variant *x4_find_variant(struct arena *scratch, const struct x4_mod *mod,
                                         const char *name);
const struct x4_component *x4_find_component(struct arena *scratch, const struct x4_mod *mod,
                                             const char *name);

/* The variant of `other` to show beside this one; NULL only if `other` has none. In
 * variant_names.c. */
const struct x4_variant *x4_pair_variant(const struct x4_variant *variant,
                                         const struct x4_mod *other);

/* The game's actor that a part of the variant takes the place of. In baselines.c, as is the next.
 */
struct x4_replaced {
    const struct x4_file *actor; /* NULL if none is known */
    const char *why;             /* to follow its name and a comma */
};
struct x4_replaced x4_find_replaced(struct arena *arena, const struct x4_mod *mod,
                                    const struct x4_variant *variant, struct x4_part part);

/* The game's actors that are worn with the variant's. */
struct x4_parts {
    LIST(struct x4_part) list;
};
struct x4_parts x4_inherited_parts(struct arena *arena, const struct x4_variant *variant);

/* By the name that an actor gives it. Never NULL: an unknown material is opaque and one-sided. In
 * materials.c. */
const struct x4_material *x4_find_material(struct arena *scratch, const struct x4_mod *mod,
                                           const char *name);

/* The diffuse texture of an actor's material, or NULL. `layer` is the texture that the actor names
 * for it, or NULL. The file may be gzipped, and need not hold a DDS. In lookup.c. */
const struct x4_file *x4_find_diffuse(struct arena *scratch, const struct x4_mod *mod,
                                      const char *material, const char *layer);

/* The files on disk that x4_open_mod(path) may read. To watch a mod, list them again and again and
 * compare their file_facts. */
bool x4_watched_files(struct arena *arena, const char *path, struct path_list *files);

/* The mods in a folder of several: its ZIPs, and its folders with a content.xml or a catalog.
 * Empty if the folder is itself one mod. */
bool x4_mods_in_folder(struct arena *arena, const char *folder, struct path_list *mods);

/* What `validate` and `inspect` do with an open mod. In verify.c and describe.c. */

/* Checks every MD5, judges every actor and motion, overridden ones too, and follows every link.
 * Normals and UVs are left to a caller that compares them with a baseline's. */
enum x4_attributes { X4_JUDGE_ATTRIBUTES, X4_LEAVE_ATTRIBUTES };
void x4_verify(struct job *job, const struct x4_mod *mod, enum x4_attributes attributes);

/* Adds the mod to job->result (spec/schemas/inspect-x4.schema.json). If `component` is NULL, the
 * animations listed are those of the mod's usual one; an unknown one fails the job. */
void x4_describe(struct job *job, const struct x4_mod *mod, const char *component);

#endif
