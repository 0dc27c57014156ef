/* The forms in which people have a mod (spec/x4.md 2.1). Throughout, `source` is NULL for a folder,
 * and `path` is NULL for an input that is not on disk. */
#ifndef MODREF_X4_INPUT_H
#define MODREF_X4_INPUT_H

#include "x4/contents.h"

enum x4_form { X4_NO_MOD, X4_FOLDER, X4_PAIR, X4_RELEASE_ZIP, X4_LONE_XML, X4_LONE_ACTOR };

/* Reports nothing. */
enum x4_form x4_form_of(struct job *job, const char *path, const struct source *source);

/* The files that lie in the input, before any catalog is read. */
void x4_list_input(struct x4_file_list *files, struct arena *arena, enum x4_form form,
                   const char *path, const struct source *source);

/* Whether the folder has a content.xml, a catalog, or a library in libraries/. Its files depend on
 * each other, so they are judged together. */
bool x4_is_mod_root(struct arena *arena, const char *folder);

/* For judging a folder file by file: signatures, and a .dat that its .cat stands for. */
bool x4_is_skipped_in_folder(struct arena *scratch, const char *path);

#endif
