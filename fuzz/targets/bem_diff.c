/* A package, against what the mutator makes of it. */
#include "mutator/mutator.h"
#include "oracles/oracles.h"

void fuzz_bem_diff(const uint8_t *data, size_t size)
{
    struct bytes input = {0};
    bytes_add(&input, data, size);
    struct mutator mutator = {.target = "bem_diff", .dice = {size}};
    for (size_t i = 0; i < size; i++)
        mutator.dice.state = mutator.dice.state * 31 + data[i];
    struct bytes edited = mutate_package(&mutator, input);
    if (edited.size > 0)
        require_diffs_agree(&(modref_input){.data = data, .size = size},
                            &(modref_input){.data = edited.data, .size = edited.size});
    bytes_free(&edited);
    bytes_free(&input);
}
