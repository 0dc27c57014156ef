/* Single-model ZIPs and bundles. */
#include "oracles/oracles.h"

void fuzz_bem_zip(const uint8_t *data, size_t size)
{
    run_oracles(data, size, ORACLE_SOURCES | ORACLE_MEMORY | ORACLE_LENIENCE);
}
