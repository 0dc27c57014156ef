/* Reads case sources: the statements of conformance/README.md. */
#ifndef CONFORMANCE_SOURCE_H
#define CONFORMANCE_SOURCE_H

/* Builds the file's cases. What a .bases file defines stays defined for the files read later. */
void read_source(const char *path, const char *text);

#endif
