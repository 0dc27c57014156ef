/* Checking a mod or a package against a baseline, in every frame of its motions (spec/motion.md).
 */
#ifndef MODREF_CHECK_H
#define MODREF_CHECK_H

#include "pose.h"

#ifdef __cplusplus
extern "C" {
#endif

/* An installed X4. Zeroed, none is used. */
typedef struct modref_game {
    const char *folder;
    bool search;           /* without a folder: try X4_GAME_DIR, then where Steam or GOG put it */
    const char *component; /* whose animations are used; NULL for the mod's usual one */
} modref_game;

/* modref_validate, which also follows the links of an X4 mod into the game. `game` may be NULL.
 * Without an input (NULL), it judges every actor and motion that the game ships. */
MODREF_API modref_report *modref_validate_with_game(const modref_input *input,
                                                    const modref_game *game,
                                                    const modref_options *options);

/* What is shown beside the input, and what moves it. Any member may be left out. */
typedef struct modref_scene {
    const char *baseline;      /* an actor, a mod or a package */
    modref_texts motion_files; /* files or folders, in place of the game's or the rig's motions */
    modref_texts animations;   /* only these motions, each by its logical name or its file's */

    modref_rig rig; /* for a package */

    /* For X4. An actor is a path on disk, in the mod or in the game. */
    modref_game game;
    modref_texts variants; /* only these */
    const char *head, *torso, *baseline_head, *baseline_torso;
    bool stock; /* without an input, take the stock actors */
    modref_reserved reserved;
} modref_scene;

typedef struct modref_check_request {
    modref_scene scene;
    bool limits_motions; /* to the `most_motions` that tell the most */
    uint32_t most_motions;
    uint32_t samples; /* frames of each motion; 0 for all */
    bool skeleton_only;
    union {
        /* The file of accepted findings. NULL takes the one kept with the input, if there is one,
         * and "" takes none. */
        const char *accepted;
        modref_reserved reserved;
    };
} modref_check_request;

/* `input` is a package, or the path of an X4 mod or actor. It may be NULL if the scene names
 * actors. */
MODREF_API modref_report *modref_check(const modref_input *input,
                                       const modref_check_request *request,
                                       const modref_options *options);

#ifdef __cplusplus
}
#endif
#endif
