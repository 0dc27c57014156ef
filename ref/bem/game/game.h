/* spec/bem-rulings.md 14.4: what the game's reader does with a package that breaks a rule. It
 * changes no verdict, and another implementation needs none of it. */
#ifndef MODREF_BEM_GAME_GAME_H
#define MODREF_BEM_GAME_GAME_H

#include "bem/package.h"

struct bem_game_result {
    enum { GAME_UNKNOWN, GAME_LOADS, GAME_REFUSES } outcome;
    const char *message; /* what it logs */
    const char *pointer; /* to the value that it read last */
    const char *options; /* a selection that it refuses, or NULL for the default one */
};

/* `package` is as far as the reference read it, and its findings begin at `first_finding`. */
struct bem_game_result bem_read_as_the_game(struct arena *arena, struct bem_package *package,
                                            size_t first_finding);

/* Sets game_refuses and game_message in those findings, if one of them is an error. */
void bem_add_game_claims(struct bem_package *package, size_t first_finding);

#endif
