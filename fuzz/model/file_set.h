/* The input of the files_* targets: a request, and the files that it is about.
 *
 *   {"file": "a.xac", "files": {"motion": "b/walk.xsm"}, "threads": 2}
 *   -- a.xac --
 *   its bytes
 *   -- b/walk.xsm --
 *   its bytes
 *
 * The request has the members of a conformance request, and those that a target adds. A large set
 * is kept as one Zstandard frame, which `zstd -dc` shows. */
#ifndef MODREF_FUZZ_MODEL_FILE_SET_H
#define MODREF_FUZZ_MODEL_FILE_SET_H

#include "model/tools.h"

enum { SET_FILES = 48, SET_NAME_SIZE = 160, SET_SIZE = 512 << 10 };

struct set_file {
    char name[SET_NAME_SIZE];
    struct bytes content;
};

struct file_set {
    cJSON *request;
    struct set_file files[SET_FILES];
    uint32_t count;
};

/* False if the request is no JSON object. The set must be freed whatever the outcome. */
bool file_set_read(struct file_set *set, const uint8_t *data, size_t size);
/* `level` is Zstandard's, for a set that is large. */
struct bytes file_set_write(const struct file_set *set, int level);
void file_set_free(struct file_set *set);

/* Copies the content. Does nothing if the set is full, or the name is too long or taken. */
void file_set_add(struct file_set *set, const char *name, struct bytes content);
/* NULL if there is none. */
const struct set_file *file_set_find(const struct file_set *set, const char *name);

#endif
