/* Every field of the manifest. */
#include "oracles/oracles.h"

void fuzz_bem_manifest(const uint8_t *data, size_t size)
{
    run_oracles(data, size, ORACLE_PROOF | ORACLE_DECODE | ORACLE_LENIENCE);
}
