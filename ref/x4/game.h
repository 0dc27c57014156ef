/* An installed X4: its catalogs and extensions in override order (spec/x4.md 3). */
#ifndef MODREF_X4_GAME_H
#define MODREF_X4_GAME_H

#include "core/files.h"
#include "x4/contents.h"

/* The stock actors that mods are compared with, for x4_stock_file. */
#define X4_STOCK_HEAD "assets/characters/argon/heads/char_arg_f_dyn_blend_head.xac"
#define X4_STOCK_TORSO "assets/characters/argon/bodies/char_arg_f_jacket_leggings_civ_01.xac"
#define X4_DEFAULT_COMPONENT "character_argon_female_01"

struct x4_extension {
    const char *folder; /* its name under extensions/ */
    const char *id;     /* from content.xml; else the folder's name */
    struct file_identity identity;
    struct path_list dependencies; /* ids */
    struct x4_contents contents;
};

struct x4_game {
    const char *folder;
    struct x4_contents stock;
    LIST(struct x4_extension *) extensions; /* the enabled ones, in load order */
};

/* `given` if it is not NULL, else the first to hold the game of X4_GAME_DIR and the usual Steam
 * and GOG folders, else NULL. */
const char *x4_locate_game(struct arena *arena, const char *given);

/* Fails the job and gives NULL if the folder holds no game. The game is only read afterwards. */
const struct x4_game *x4_open_game(struct arena *arena, const char *folder);

/* Judges every actor and motion that the game and its official extensions ship, and counts them in
 * job->result. In verify.c. */
void x4_verify_game(struct job *job, const struct x4_game *game);

/* False without a game, and for one of which only the libraries were unpacked. */
bool x4_game_has_assets(const struct x4_game *game);

/* Whether an extension's folder or id is that of one of the game's makers. */
bool x4_is_official(const char *name);

/* The file as the game ships it, which no installed mod has replaced; NULL if there is none or
 * `game` is NULL. */
const struct x4_file *x4_stock_file(struct arena *scratch, const struct x4_game *game,
                                    const char *path);

#endif
