/* Commands that advice gives, for a user to paste into a shell. */
#ifndef MODREF_REPAIR_COMMAND_TEXT_H
#define MODREF_REPAIR_COMMAND_TEXT_H

#include "core/text.h"

/* The text as one word that sh, cmd and PowerShell all take literally. No quoting serves all three
 * for a text with one of $ ` " % ! or a control character, so such a text gives `placeholder`. */
const char *command_word(struct arena *arena, const char *text, const char *placeholder);

/* The same for a path, which must not be taken for a flag. */
const char *command_path(struct arena *arena, const char *path, const char *placeholder);

/* "mods/coat.bem" and "new" give "mods/coat-new.bem". */
const char *path_with_suffix(struct arena *arena, const char *path, const char *suffix);

#endif
