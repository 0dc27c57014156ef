/* The builder's calls to the operating system. */
#ifndef CONFORMANCE_DISK_H
#define CONFORMANCE_DISK_H

#include "bytes.h"

#include <stdbool.h>

bool disk_read(const char *path, bytes *content);
/* Makes the folders on the way. */
void disk_write(const char *path, const bytes *content);
/* Also removes the folders that this leaves empty. */
void disk_remove(const char *path);
/* Visits every file below the folder, in the order of their names. */
void disk_walk(const char *folder, void (*visit)(const char *path));
/* `*` in the pattern matches anything. */
bool name_matches(const char *pattern, const char *name);

#endif
