/* Any package through unpack and pack. */
#include "oracles/oracles.h"

void fuzz_bem_repack(const uint8_t *data, size_t size)
{
    run_oracles(data, size, ORACLE_REPACK);
}
