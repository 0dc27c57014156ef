/* Parse, validate and free, with no oracle but the sanitizers: the fastest way to the reader. */
#include "target.h"

void fuzz_bem_validate(const uint8_t *data, size_t size)
{
    modref_input input = {.path = "package.bem", .data = data, .size = size};
    modref_report_free(modref_validate(&input, fuzz_options()));
}
