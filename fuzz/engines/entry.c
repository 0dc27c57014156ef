/* The entry point that every engine calls. It is compiled once for each target. */
#include "mutator/mutator.h"
#include "target.h"

#include <stdlib.h>

FUZZ_EXPORTED int LLVMFuzzerInitialize(const int *count, char ***arguments);
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

int LLVMFuzzerInitialize(const int *count, char ***arguments)
{
    (void)count, (void)arguments;
    fuzz_is_searching = !getenv("MODREF_FUZZ_REPLAY");
    return 0;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    FUZZ_TARGET(data, size);
    return 0;
}
