#include "target.h"

#include <stdlib.h>
#include <zlib.h>

bool fuzz_is_searching;

void fuzz_fail(const char *file, int line, const char *condition)
{
    fprintf(stderr, "%s:%d: oracle failed: %s\n", file, line, condition);
    abort();
}

const modref_options *fuzz_options(void)
{
    static modref_options options;
    options = DEFAULT_OPTIONS;
    options.limits[MODREF_LIMIT_MEMORY] = 32 * MIB;
    options.limits[MODREF_LIMIT_DECODED_BYTES] = 4 * MIB;
    options.limits[MODREF_LIMIT_PROOF_WORK] = 200000;
    options.limits[MODREF_LIMIT_ZSTD_WINDOW] = 8 * MIB;
    return &options;
}

bool fuzz_is_sampled(const uint8_t *data, size_t size)
{
    return !fuzz_is_searching || crc32_z(0, data, size) % 16 == 0;
}
