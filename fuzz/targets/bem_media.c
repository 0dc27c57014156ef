/* Previews, drivers and sounds. */
#include "oracles/oracles.h"

void fuzz_bem_media(const uint8_t *data, size_t size)
{
    run_oracles(data, size, ORACLE_LENIENCE | ORACLE_MEMORY);
}
