/* The language of the command's text. */
#ifndef MODREF_CLI_LANGUAGE_H
#define MODREF_CLI_LANGUAGE_H

#include "core/basics.h"

/* Takes the language of --lang, or else the system's. Since that flag may stand anywhere, even
 * before the command, it is taken out of the arguments; one with a wrong value stays. */
void language_start(int *argc, char **argv);

bool speaks_chinese(void);
/* "en" or "zh" if --lang was given, or NULL. */
const char *asked_language(void);

/* modref's own text in that language, valid until the command ends. say() and its kin do this for
 * their format, and for the values that the format's entry marks. */
const char *tr(const char *english);

#endif
