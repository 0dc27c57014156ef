/* What a folder or a ZIP holds once its catalogs are read, in override order (spec/x4.md 2.2). */
#ifndef MODREF_X4_CONTENTS_H
#define MODREF_X4_CONTENTS_H

#include "x4/catalog.h"

struct x4_contents {
    struct x4_tree added;       /* loose files, and those of every catalog but subst_*.cat */
    struct x4_tree substituted; /* those of subst_*.cat */
    struct x4_file_list loose;  /* without catalogs */
    LIST(struct x4_catalog) catalogs;
};

/* `files` are the ones that lie there, which this sorts. If `version` is not NULL, the catalogs for
 * other versions of the game are left out. */
void x4_gather(struct x4_contents *contents, struct arena *arena, struct x4_file_list *files,
               const char *version);

/* Adds every file below a folder, with `prefix` before its path. */
void x4_list_folder(struct x4_file_list *files, struct arena *arena, const char *folder,
                    const char *prefix, enum x4_owner owner);

/* Reports a link that was left out. */
void x4_report_escape(struct arena *arena, const char *disk_path, const char *path,
                      enum x4_owner owner);

/* What a file is, by its name. The XML files come last, and among them the libraries. */
enum x4_role {
    X4_OTHER,
    X4_IGNORED, /* signatures, and the litter of macOS */
    X4_INDEX,
    X4_DATA,
    X4_ACTOR,
    X4_MOTION,
    X4_TEXTURE,
    X4_MANIFEST,
    X4_MACROS,
    X4_COMPONENTS,
    X4_POOLS,
    X4_MATERIALS
};
enum x4_role x4_role_of(const char *path);

/* The name of a library's file, such as "character_macros.xml". */
const char *x4_library_name(enum x4_role role);

#endif
