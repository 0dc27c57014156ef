/* Finding a file as Windows does, whatever the letter case, so that a verdict does not depend on
 * the file system: struct case_finder finder = {.arena = arena}; */
#ifndef MODREF_CORE_ANY_CASE_H
#define MODREF_CORE_ANY_CASE_H

#include "core/files.h"
#include "core/names.h"

/* Lists each folder once, however many names are sought in it. */
struct case_finder {
    struct arena *arena;
    struct names index; /* a folder's identity and a name in lower case, to a place in `names` */
    struct path_list names;
};

/* `path`, unless nothing is there and something is at a path that differs only in the case of ASCII
 * letters. Of several such names in a folder, the first in byte order is taken. */
const char *path_in_any_case(struct case_finder *finder, const char *path);

#endif
