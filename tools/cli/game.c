#include "cli/game.h"

const struct flag GAME_FLAGS[] = {
    {"--game-dir", "DIR", "the folder of X4 (X4_GAME_DIR, or where Steam or GOG put it)", NULL},
    {"--component", "NAME", "the X4 component whose animations are used", NULL},
    {0},
};

const struct x4_game *open_game(struct invocation *call, struct arena *arena)
{
    const char *folder = x4_locate_game(arena, flag_value(call, "--game-dir"));
    return folder ? x4_open_game(arena, folder) : NULL;
}
