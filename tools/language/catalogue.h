/* zh.po, as embed.cmake compiles it. docs/languages.md describes the entries. */
#ifndef MODREF_LANGUAGE_CATALOGUE_H
#define MODREF_LANGUAGE_CATALOGUE_H

#include <stddef.h>

struct entry {
    const char *english, *chinese;
};

/* Without the entries of the pages, and those that are empty. */
extern const struct entry CATALOGUE[];
extern const size_t CATALOGUE_SIZE;

#endif
