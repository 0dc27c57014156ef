/* spec/runtime.md 3 to 7: one package meets one resource. Nothing is bound until every step has
 * passed, so a failure has nothing to undo. */
#ifndef MODREF_RUNTIME_DELIVERY_H
#define MODREF_RUNTIME_DELIVERY_H

#include "runtime/registry.h"

/* What a delivery has bound. It never changes, so clones share it. */
struct bound {
    const struct claim *claim;
    cJSON *bindings;    /* an array */
    cJSON *root_offset; /* or NULL */
    const char *root_path;
    bool replaces_mesh;
};

struct delivery_request {
    const struct claim *claim;
    const char *name;             /* with any suffixes */
    const struct bound *previous; /* what the resource holds now, or NULL */
    const char *variant;          /* a resource of the profile to use if it has one, or NULL */
};

/* Loaded, refused or undecided. Only the first sets *bound, to memory of `arena`. */
enum load_outcome deliver_package(struct prediction *out, const struct game_setup *setup,
                                  struct delivery_request request, struct arena *arena,
                                  const struct bound **bound);

/* 3.1: the name without one final #DIGITS, and then without one final (Clone). */
const char *base_name(struct arena *arena, const char *name);

#endif
