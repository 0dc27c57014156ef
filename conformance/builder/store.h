/* The folder of built cases: brought up to date, or compared with what the sources give. */
#ifndef CONFORMANCE_STORE_H
#define CONFORMANCE_STORE_H

#include "bytes.h"

#include <stdbool.h>

void store_open(const char *folder, bool compare_only, bool large);
/* A run builds either the large cases or all the others. */
bool store_wants_large(void);
void store_file(const char *path, const bytes *content);
/* Stores the file unless one with this key was stored before. Returns the path to use. */
const char *store_once(const char *path, const bytes *content, const char *key);
void store_line(const char *line);
/* Writes the index and removes files that no case made. Returns how many files differed. */
size_t store_close(void);

#endif
