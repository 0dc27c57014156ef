/* spec/drivers.md 1.2: the value of drivers= in runtime.ini. */
#ifndef MODREF_RUNTIME_DRIVERS_SETTINGS_H
#define MODREF_RUNTIME_DRIVERS_SETTINGS_H

#include "runtime/drivers/player.h"

/* Notes, at `place`, each entry that may not do what its author meant. */
void apply_driver_settings(struct player *player, struct job *job, const char *text,
                           struct place place);

#endif
