/* Choosing models and motions, for `check`, `render` and `view` alike. */
#ifndef MODREF_CLI_SCENE_FLAGS_H
#define MODREF_CLI_SCENE_FLAGS_H

#include "cli/game.h"
#include "cli/package_scene.h"

/* --mod, --variant, --all-variants, --list-variants, --body, --head, --vanilla, --vanilla-body,
 * --vanilla-head, --compare-mod, --baseline, --motion, --anim */
extern const struct flag SCENE_FLAGS[];

/* All that load_scene reads, for a command's table. The command takes 0 or 1 operands. */
#define SCENE_FLAG_GROUPS SCENE_FLAGS, GAME_FLAGS, PACKAGE_FLAG_GROUPS

struct scene_choice {
    const char *path;  /* the mod, actor or package; NULL for --body, --head or --vanilla alone */
    bool all_variants; /* without --variant or --all-variants: all of them, or only the first */
    bool all_motions;  /* --anim only sets first_motion, and drops no motion */
};

/* --mod or the operand, else NULL. */
const char *scene_path(const struct invocation *call);

/* Fills the scene in the arena of the job, which must outlive it. Faults of the files are the job's
 * findings, and what was not found is in scene->missing. False means that there is nothing to show:
 * the job has failed or has an error. If true, there is a variant, and each has an actor. */
bool load_scene(struct invocation *call, struct job *job, const struct scene_choice *choice,
                struct scene *scene);

/* Under --list-variants, shows the mod's variants and gives true: the command is done. */
bool list_variants_if_asked(struct invocation *call);

#endif
