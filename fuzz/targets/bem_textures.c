/* Texture descriptions and their mip chains. */
#include "oracles/oracles.h"

void fuzz_bem_textures(const uint8_t *data, size_t size)
{
    run_oracles(data, size, ORACLE_PROOF | ORACLE_LENIENCE);
}
