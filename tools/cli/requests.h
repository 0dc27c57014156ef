/* From flags to the requests of the library's operations. Each reader gives false after a usage
 * error, and what it fills lives as long as the command. */
#ifndef MODREF_CLI_REQUESTS_H
#define MODREF_CLI_REQUESTS_H

#include "api/api.h"
#include "cli/command.h"

extern const struct flag GAME_DIR_FLAGS[]; /* --game-dir */
extern const struct flag GAME_FLAGS[];     /* --game-dir, --component */
modref_game read_game_flags(const struct invocation *call);

extern const struct flag RIG_FLAGS[];  /* --rig, --rig-unit */
extern const struct flag PLAY_FLAGS[]; /* --play, --up */
#define PACKAGE_FLAG_GROUPS RIG_FLAGS, PLAY_FLAGS, SELECTION_FLAGS, PLATFORM_FLAGS
bool read_rig_flags(struct invocation *call, modref_rig *rig);

/* For `check`, `render` and `view`, which take 0 or 1 operands. */
extern const struct flag SCENE_FLAGS[];
#define SCENE_FLAG_GROUPS SCENE_FLAGS, GAME_FLAGS, PACKAGE_FLAG_GROUPS
bool read_scene_flags(struct invocation *call, modref_scene *scene);
/* --mod or the operand, else NULL. */
const char *scene_path(const struct invocation *call);
/* Valid to the end of the enclosing block; NULL for no path. */
#define input_at(file) ((file) ? &(modref_input){.path = (file)} : NULL)
/* Under --list-variants, shows the mod's variants and gives true: the command is done. */
bool list_variants_if_asked(struct invocation *call);

extern const struct flag CONVERSION_FLAGS[]; /* --rgba32, --normal */
bool read_conversion_flags(struct invocation *call, modref_conversion *conversion);

/* --fit and --max-side */
extern const struct flag FIT_FLAGS[];
struct fit_limits;
bool read_fit_flags(struct invocation *call, struct fit_limits *limits);

#endif
