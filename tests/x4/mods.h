/* Making X4 mods in the scratch folder. Files are given as path, text, path, text and so on. */
#ifndef MODREF_TESTS_X4_MODS_H
#define MODREF_TESTS_X4_MODS_H

#include "support/support.h"
#include "x4/mod.h"

/* As a file's text, this stands for a sound actor of one node. */
extern const char ACTOR[];

#define MACROS_XML "libraries/character_macros.xml"
#define COMPONENTS_XML "libraries/character_components.xml"
#define POOLS_XML "libraries/charactergroups.xml"
#define MATERIALS_XML "libraries/material_library.xml"
#define MODEL(type, ref) "<model type='" type "' ref='" ref "'/>"
#define MACRO(attributes, models)                                                                  \
    "<macro " attributes "><properties><models>" models "</models></properties></macro>"

#define FILES(...) ((const char *const[]){__VA_ARGS__, NULL})
/* These give the full path of the folder, the .cat and the ZIP. */
const char *write_folder(const char *folder, const char *const *files);
const char *write_pair(const char *stem, const char *const *files);
const char *write_zip(const char *name, const char *const *members);

/* Opens a mod in the test's job, which must not fail. `game` is a scratch folder, or NULL. */
const struct x4_mod *open_mod(const char *path, const char *game);

/* A job of its own, which lives until the test ends, after validating the path. */
struct job *validated(const char *path);

/* The same with the game in a scratch folder, or without one for NULL. */
struct job *validated_in(const char *path, const char *game);

const char *text_in(const struct x4_file *file); /* "absent" for NULL */
/* "name: slot=path slot=path; name: ..." */
const char *variants_of(const struct x4_mod *mod);
/* "name: slot=ref|ref slot=ref; name: ..." */
const char *macros_of(const struct x4_mod *mod);

#endif
