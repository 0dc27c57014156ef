/* The header and the directory of a binary package. */
#include "oracles/oracles.h"

void fuzz_bem_container(const uint8_t *data, size_t size)
{
    run_oracles(data, size, ORACLE_SOURCES | ORACLE_MEMORY);
}
