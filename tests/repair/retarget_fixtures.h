/* A package of three parts, and a game that has changed under it. */
#ifndef MODREF_TESTS_RETARGET_FIXTURES_H
#define MODREF_TESTS_RETARGET_FIXTURES_H

#include "bem/packages.h"

/* The panel is replaced by a triangle on the bones Root, Arm and Cape; Tail is in its palette but
 * moves nothing. The belt is kept, with a new texture on its second material. The hat is hidden. */
struct outfit {
    const char *panel_bones, *panel_extra, *belt_rule, *drivers;
    bool is_explicit;
};

const char *write_figure(const char *name, struct outfit figure);

/* The game, where it differs from what the figure expects. */
struct update {
    const char *hat; /* a whole renderer and a comma, or "" */
    const char *panel_mesh, *panel_path, *panel_bones, *world_bones, *panel_materials;
    const char *belt_bones, *belt_materials;
    const char *resource_extra;
};

#define M(name) "{'name':'" name "'}"
#define BUCKLE(texture) "{'name':'M_buckle','textures':[{'name':'" texture "','property':'_A'}]}"

/* Writes game.json. */
const char *write_game(struct update game);

#endif
