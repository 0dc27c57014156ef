/* The files of a mod or of the game, wherever their bytes lie: loose, in a .dat, in a ZIP, or in a
 * .dat in a ZIP. Nothing is unpacked (spec/x4.md 2). */
#ifndef MODREF_X4_TREE_H
#define MODREF_X4_TREE_H

#include "core/archive.h"
#include "core/findings.h"
#include "core/names.h"

enum x4_owner { X4_IN_MOD, X4_IS_INPUT, X4_IN_GAME };

struct x4_zip {
    struct source source;
    struct archive archive;
};

struct x4_file {
    const char *path; /* in its mod or in the game, with / */
    const char *key;  /* the same as x4_key makes it */
    uint64_t size;
    enum x4_owner owner;

    /* Where the bytes are: in `zip`, else in `container`, else in `source`, else at `disk_path`. */
    uint32_t zip_entry;
    const struct x4_zip *zip;
    const struct x4_file *container; /* a .dat */
    uint64_t offset;
    const struct source *source;
    const char *disk_path;
};

/* Where the mod says something. `file` is NULL for what the game says. */
struct x4_origin {
    const struct x4_file *file;
    uint64_t line;
};

struct x4_file_list {
    LIST(const struct x4_file *) files;
};

/* struct x4_tree tree = {.keys.arena = arena}; */
struct x4_tree {
    struct x4_file_list list;
    struct names keys;
};

/* Opens the file for the arena's job, until the arena is cleared. Any thread may do so with a job
 * of its own. False means that the job has failed. */
bool x4_open(struct source *source, struct arena *arena, const struct x4_file *file);

/* The whole file with a NUL after it, or NULL after failing the job. */
uint8_t *x4_load(struct arena *arena, const struct x4_file *file);

/* The same, except that a damaged ZIP entry is a finding. */
uint8_t *x4_load_or_report(struct arena *arena, const struct x4_file *file);
/* For after a read of the file has given false. */
void x4_report_damage(struct job *job, const struct x4_file *file);

/* A finding about a file. Faults of the installed game are not the mod's, so they are listed in the
 * result's "game_faults" instead. */
void x4_report(struct job *job, const struct x4_file *file, enum rule_id rule, struct place place,
               const char *format, ...) PRINTF_LIKE(5, 6);

/* A file on disk, such as one named on the command line. NULL only if the job has failed. */
struct x4_file *x4_disk_file(struct arena *arena, const char *disk_path, const char *path);

/* A path as it is compared: lower case, with single slashes, and none in front. */
const char *x4_key(struct arena *arena, const char *path);

/* The name without its folder and its last ending. */
const char *x4_stem(struct arena *arena, const char *path);

void x4_list_sort(struct x4_file_list *list); /* by key */
void x4_list_add(struct arena *arena, struct x4_file_list *list, const struct x4_file *file);

/* A file replaces any earlier one of the same key. */
void x4_tree_put(struct x4_tree *tree, const char *key, const struct x4_file *file);
const struct x4_file *x4_tree_get(const struct x4_tree *tree, const char *key);

#endif
