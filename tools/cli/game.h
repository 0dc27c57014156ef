/* Choosing the installed X4, for every command that reads it. */
#ifndef MODREF_CLI_GAME_H
#define MODREF_CLI_GAME_H

#include "cli/command.h"
#include "x4/game.h"

extern const struct flag GAME_FLAGS[]; /* --game-dir, --component */

/* NULL if no game was found or if the arena's job has failed, as a wrong --game-dir makes it. */
const struct x4_game *open_game(struct invocation *call, struct arena *arena);

#endif
