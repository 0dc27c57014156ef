#ifndef MODREF_FUZZ_ORACLES_BUFFERS_H
#define MODREF_FUZZ_ORACLES_BUFFERS_H

#include "oracles/combination.h"
#include "target.h"

/* The decoded buffers of a component are those of spec/bem.md 7.4 and 9.4, and a renderer could use
 * them without leaving any array. `ticks` are the saved ones. */
void require_buffers(const modref_report *decoded, const struct combination *combination,
                     const uint32_t *ticks, uint32_t component);

#endif
