/* Groups, conditions, rules and slots, and the proof and budgets over them. */
#include "oracles/oracles.h"

void fuzz_bem_proof(const uint8_t *data, size_t size)
{
    run_oracles(data, size, ORACLE_PROOF | ORACLE_DECODE);
}
