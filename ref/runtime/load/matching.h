/* spec/runtime.md 4: what the search for a receiver shares with the steps after a miss. */
#ifndef MODREF_RUNTIME_LOAD_MATCHING_H
#define MODREF_RUNTIME_LOAD_MATCHING_H

#include "runtime/load/preparation.h"

struct candidates {
    LIST(const struct game_renderer *) list;
};

/* Does nothing for NULL. This and the next are in matching.c. */
void add_candidate(struct preparation *work, struct candidates *candidates,
                   const struct game_renderer *renderer);
/* The tests of runtime.md 4.2 from the renderer's kind on. */
bool can_receive(const struct part *part, const struct game_renderer *renderer);

/* runtime.md 4.3: true if one of the game's repairs has given the part its receiver. This and the
 * next are in repairs.c. */
bool repair_part(struct preparation *work, struct part *part, const struct candidates *candidates);
/* True if the game would look for this part in the other LODs too. */
bool takes_sibling_lod(const struct preparation *work, const struct part *part);

/* runtime.md 4.4, in unlisted.c. */

/* The candidates, and a renderer for each of the resource's layers. */
struct candidates with_layers(struct preparation *work, const struct part *part,
                              const struct candidates *candidates);
/* After a miss: true unless the profile shows that the game has no receiver either. */
bool may_be_unlisted(const struct preparation *work, const struct part *part,
                     const struct candidates *candidates);
/* The renderer that the package expects. NULL if the job has failed. */
struct game_renderer *assume_receiver(struct preparation *work, const struct part *part);

#endif
