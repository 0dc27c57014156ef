/* The files that `view` reads, and waiting for them to change. */
#ifndef MODREF_CLI_WATCH_H
#define MODREF_CLI_WATCH_H

#include "cli/command.h"
#include "core/files.h"

/* The X4 mods and the packages in a folder of them; none for any other path, or for NULL. */
struct path_list list_mods(struct arena *arena, const char *folder);

/* A number that changes with the name, size or date of any file that the flags lead to. */
uint64_t inputs_stamp(const struct invocation *call);

/* Returns once the stamp differs and has come to rest, so that a file is not read half saved. */
void wait_for_change(const struct invocation *call, uint64_t stamp);

#endif
