/* A map from names to numbers: struct names names = {.arena = arena};
 * It is a balanced tree, so that no choice of names makes it slow. Names are not copied. */
#ifndef MODREF_CORE_NAMES_H
#define MODREF_CORE_NAMES_H

#include "core/arena.h"

#define NONE UINT32_MAX

struct names {
    struct arena *arena;
    struct name_node *root;
};

/* False if the name was there already, in which case it keeps its first number. */
bool names_add(struct names *names, const char *name, uint32_t number);

/* NONE if the name is absent. */
uint32_t names_find(const struct names *names, const char *name);

#endif
