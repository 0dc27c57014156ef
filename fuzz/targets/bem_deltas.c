/* Parameters, channels and delta payloads. */
#include "oracles/oracles.h"

void fuzz_bem_deltas(const uint8_t *data, size_t size)
{
    run_oracles(data, size, ORACLE_DECODE | ORACLE_LENIENCE);
}
