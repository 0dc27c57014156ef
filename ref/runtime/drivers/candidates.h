/* spec/drivers.md 1.1: the sections of a runtime.ini whose package could be the host. */
#ifndef MODREF_RUNTIME_DRIVERS_CANDIDATES_H
#define MODREF_RUNTIME_DRIVERS_CANDIDATES_H

#include "bem/package.h"
#include "runtime/ini.h"

struct host_candidates {
    LIST(struct ini_mod) mods; /* in the game's order, after its fallbacks */
    enum bem_platform platform;
};

/* Reports the packages that the game would skip. False if the file is rejected, or if it is unknown
 * what the game makes of some package. skip_validation is read only `at_launch`. */
bool find_host_candidates(struct host_candidates *candidates, struct arena *arena, const char *path,
                          bool at_launch);

#endif
