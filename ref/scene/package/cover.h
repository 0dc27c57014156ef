/* Few selections that together show every mesh, draw and slider end (spec/bem-motion.md 8). */
#ifndef MODREF_SCENE_PACKAGE_COVER_H
#define MODREF_SCENE_PACKAGE_COVER_H

#include "bem/proof/space.h"

enum { MOST_COVERING_SELECTIONS = 256 };

/* A parameter p has the ends 2p, at its min, and 2p + 1, at its max. */
static inline uint32_t tick_of_end(const struct bem_package *package, uint32_t end)
{
    return end % 2 ? package->parameters[end / 2].max : package->parameters[end / 2].min;
}

/* sights.c: something to be seen. The options lie in `when`, with a slider at `end` unless NONE. */
struct sight {
    node_id when;
    uint32_t end;
};

struct sights {
    LIST(struct sight) list;
    /* For two ends a and b, at a * end_count + b: they pull some vertex in opposite directions. */
    bool *opposed;
    uint32_t end_count;
};

/* Whether a set has a legal member. If so, and `choices` is not NULL, it receives one. */
bool find_legal(struct bem_space *space, node_id set, uint32_t *choices);

/* All that the components of a resource can show. False if the job has failed. */
bool find_sights(struct sights *sights, struct bem_space *space, struct bem_package *package,
                 uint32_t resource);

/* cover.c */
struct covering_selection {
    uint32_t *choices; /* for each group */
    uint32_t *ticks;   /* for each parameter */
};

struct cover {
    LIST(struct covering_selection) selections; /* the default one first */
};

/* The package has passed bem_check_package. `resource` is NONE for a legacy target. False if the
 * job has failed. */
bool cover_package(struct cover *cover, struct arena *arena, struct bem_package *package,
                   uint32_t resource);

#endif
