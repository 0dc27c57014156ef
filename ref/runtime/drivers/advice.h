/* spec/drivers.md 8: the notes of `validate` on drivers. */
#ifndef MODREF_RUNTIME_DRIVERS_ADVICE_H
#define MODREF_RUNTIME_DRIVERS_ADVICE_H

#include "bem/package.h"

/* A bem_adviser: the package, with all its payloads, has no error. */
void advise_on_drivers(struct bem_package *package);

#endif
