/* An X4 mod as the game would see it: its files over the game's, and the three character libraries
 * with its patches applied (spec/x4.md). It is only read once open, so threads may share it. */
#ifndef MODREF_X4_MOD_H
#define MODREF_X4_MOD_H

#include "x4/game.h"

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
};

struct x4_choice {
    const char *ref; /* NULL for an empty slot */
    double weight;
    const struct x4_file *actor; /* NULL if it was not found */
    bool is_own;                 /* the actor is the mod's, not the game's */
};

struct x4_slot {
    const char *type;
    const char *macro; /* the one that states it, which may be an ancestor */
    LIST(struct x4_choice) choices;
};

struct x4_macro {
    const char *name;
    const char *parent, *component; /* may be NULL */
    bool is_own;                    /* the mod adds or changes it */
    LIST(const struct x4_slot *) slots;
};

struct x4_animation {
    const char *name;
    const char *ref;
    const struct x4_file *motion; /* NULL if it was not found */
};

struct x4_component {
    const char *name;
    bool is_own;
    LIST(struct x4_animation) animations;
};

struct x4_material {
    const char *name;                          /* "collection.material" */
    const char *shader, *blend_mode, *diffuse; /* may be NULL */
    bool is_own;
    bool cuts_out; /* texels with alpha below 0.5 are discarded; otherwise alpha is ignored */
    bool is_two_sided;
};

struct x4_mod {
    const char *name;                    /* from content.xml; else that of its folder or file */
    const char *id;                      /* from content.xml, or NULL */
    const struct x4_game *game;          /* may be NULL */
    struct x4_file_list actors, motions; /* its own, by path */
    LIST(struct x4_variant) variants;
    LIST(struct x4_macro) macros;
    LIST(struct x4_component) components;
    LIST(struct x4_material) materials;

    /* For ref/x4 alone. */
    struct x4_contents contents;
    struct x4_file_list files; /* by key */
    struct x4_tree suffixes, textures;
    LIST(const struct x4_extension *) extensions; /* the game's, less an installed copy of this */
    struct names component_names, material_names;
    uint64_t patches_applied, patches_unmatched;
};

/* `path` is a folder, a .cat or its .dat, a ZIP, an XML library or one actor (which brings the
 * textures beside it); NULL gives the game alone. `game` may be NULL. Faults of catalogs and XML
 * are findings, and what is sound is still read. NULL means that the job has failed. */
const struct x4_mod *x4_open_mod(struct arena *arena, const char *path, const struct x4_game *game);

/* The same for an input that is open already. `source` is NULL for a folder. */
const struct x4_mod *x4_read_mod(struct arena *arena, const char *path, const struct source *source,
                                 const struct x4_game *game);

/* By game path with its ending, in any letter case: the mod's file, else the game's, else NULL. In
 * lookup.c. */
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

/* Checks every MD5, and judges every actor and motion, overridden ones too. */
void x4_verify(struct job *job, const struct x4_mod *mod);

/* Adds the mod to job->result (spec/schemas/inspect-x4.schema.json). If `component` is NULL, the
 * animations listed are those of the mod's usual one; an unknown one fails the job. */
void x4_describe(struct job *job, const struct x4_mod *mod, const char *component);

#endif
