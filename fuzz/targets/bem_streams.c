/* Vertex and index streams. */
#include "oracles/oracles.h"

void fuzz_bem_streams(const uint8_t *data, size_t size)
{
    run_oracles(data, size, ORACLE_DECODE | ORACLE_LENIENCE);
}
