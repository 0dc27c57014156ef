/* A .cat index with its .dat (spec/x4.md 1). */
#ifndef MODREF_X4_CATALOG_H
#define MODREF_X4_CATALOG_H

#include "x4/tree.h"

enum { X4_MD5_DIGITS = 32, X4_LONGEST_PATH = 1024 };

struct x4_entry {
    struct x4_file file;
    const char *md5; /* X4_MD5_DIGITS of them, in either case */
    uint64_t line;
    bool is_readable; /* its path is sound and its bytes are in the .dat */
};

struct x4_catalog {
    const struct x4_file *index;
    const struct x4_file *data; /* NULL if there is none */
    LIST(struct x4_entry) entries;
    uint64_t indexed_bytes;
    bool is_whole; /* every line was read */
};

/* Whether the text, which ends with a NUL, starts with a line of an index. */
bool x4_starts_with_entry(const char *text);

/* Reads catalog->index, and compares its total with catalog->data. An entry's path starts with the
 * folder of the index. The entries do not move afterwards. */
void x4_read_catalog(struct x4_catalog *catalog, struct arena *arena);

/* Whether a file may be listed under this path; reports it if not. */
bool x4_path_is_sound(struct job *job, const struct x4_file *holder, struct place place,
                      const char *path);

#endif
